//! The changes to `course.toml` that are made while marking.

use axum::http::StatusCode;
use axum::response::Response;
use rookery_course::MOST_POINTS;
use rookery_results::{RubricItem, RubricPart, words};

use super::desk::{Desk, typed_points};
use crate::course_file;
use crate::refusal::Refusal;
use crate::web::reply;
use crate::web::visit::Visit;

/// With no `id`, it adds one. It leads back to the page of the `student`, if one is named.
pub(in crate::web) fn set_item(visit: &Visit) -> Result<Response, Refusal> {
    let (desk, form) = (Desk::of(visit)?, &visit.form);
    let (homework, text) = (desk.homework, form.field("text").trim());
    let part =
        homework.assignment().rubric.iter().find(|it| it.name.as_str() == form.field("part"));
    let part = part.ok_or_else(Refusal::not_found)?;
    let points =
        typed_points(form.field("points")).filter(|it| it.abs() <= MOST_POINTS && !text.is_empty());
    // Most who type 2 for a new item mean to take it away.
    let is_signed = form.field("points").trim().starts_with('+') || !form.field("id").is_empty();
    let points = points.filter(|&it| it <= 0.0 || is_signed).ok_or_else(|| {
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, words::give_text_and_points())
    })?;
    let known = Some(form.field("id")).filter(|id| !id.is_empty());
    let known = known.map(|id| part.item(id).ok_or_else(Refusal::not_found)).transpose()?;
    if known.is_some_and(|it| {
        format!("{} {}", it.points, it.text) != form.field("was").replace("\r\n", "\n")
    }) {
        return Err(Refusal::new(StatusCode::CONFLICT, words::item_changed_meanwhile()));
    }
    let student =
        Some(form.field("student")).filter(|it| !it.is_empty()).map(|it| desk.student(it));
    let back = desk.link(student.transpose()?.as_ref());
    let id = known.map_or_else(|| new_id(part, text), |it| it.id.clone());
    let (item, place) =
        (RubricItem { id, text: text.into(), points }, (homework.id(), part.name.as_str()));
    visit.take_up(
        homework,
        course_file::set_item(&visit.edition.course, place, &item, known.is_none()),
    )?;
    Ok(reply::redirect(&back))
}

/// Its first words, so that a student's file of marks can be read.
fn new_id(part: &RubricPart, text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).take(3);
    let stem: String = Vec::from_iter(words).join("-").to_lowercase().chars().take(24).collect();
    let mut ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    ids.find(|id| !id.is_empty() && part.item(id).is_none()).expect("the numbers do not run out")
}

pub(in crate::web) fn publish(visit: &Visit) -> Result<Response, Refusal> {
    let (desk, is_published) = (Desk::of(visit)?, !visit.form.field("published").is_empty());
    let written =
        course_file::set_published(&visit.edition.course, desk.homework.id(), is_published);
    visit.take_up(desk.homework, written)?;
    Ok(reply::redirect(&desk.link(None)))
}
