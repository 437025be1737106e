//! A student's marks by hand, once they are published.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_report::served;
use rookery_results::gradebook::Gradebook;
use rookery_results::words;

use super::frame::Frame;
use crate::marking::Work;
use crate::refusal::Refusal;
use crate::web::reply;
use crate::web::visit::Visit;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"{% extends "page.html" %}{% block main %}
<header><p class="quiet">{{ homework }}</p><h1>{{ frame.title }}</h1></header>{{ parts|safe }}{% endblock %}"#
)]
struct Page<'a> {
    frame: Frame<'a>,
    homework: &'a str,
    parts: String,
}

pub(in crate::web) fn marks(visit: &Visit) -> Result<Response, Refusal> {
    let (viewer, homework) = (visit.viewer()?, visit.homework()?);
    let marked = viewer.marked(homework).ok_or_else(Refusal::not_found)?;
    let mut work = Work::of(&visit.app.store, homework, &viewer.person.id, &marked)?;
    work.results.locale = visit.locale();
    let parts = served::by_hand(&work.results, &Gradebook::new(&work.results).rows[0]);
    let frame = Frame::new(visit, visit.say(words::marked_by_hand()));
    Ok(reply::page(StatusCode::OK, &Page { frame, homework: &homework.assignment().title, parts }))
}
