//! The ranking of a homework.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_results::gradebook::{Gradebook, Row};
use rookery_results::{ProblemInfo, StudentId, words};

use super::frame::{Frame, figure};
use crate::refusal::Refusal;
use crate::web::reply;
use crate::web::visit::Visit;

/// Past these, a student sees only their own row.
const MOST_ROWS: usize = 200;

#[derive(Template)]
#[template(path = "standings.html")]
struct Page<'a> {
    frame: Frame<'a>,
    homework: &'a str,
    is_sealed: bool,
    problems: &'a [ProblemInfo],
    rows: Vec<(usize, &'a Row<'a>)>,
    viewer: &'a StudentId,
}

pub(in crate::web) fn standings(visit: &Visit) -> Result<Response, Refusal> {
    let (viewer, homework) = (visit.viewer()?, visit.homework()?);
    if !homework.assignment().serving.standings {
        return Err(Refusal::not_found());
    }
    let (class, is_sealed) = (homework.class(&visit.app.store)?, viewer.is_sealed(homework));
    let gradebook = Gradebook::new(&class.marks.results);
    let has_work = |row: &&Row| row.cells.iter().any(|cell| cell.submission.is_some());
    // Whether someone is held is not for the class to know.
    let mut ranked: Vec<_> = gradebook
        .rows
        .iter()
        .filter(|row| !is_sealed && has_work(row) && !row.is_excused)
        .collect();
    let points = |row: &Row| row.as_judged.unwrap_or_default();
    ranked.sort_by(|a, b| points(b).total_cmp(&points(a)));
    let rank = |row: &Row| 1 + ranked.partition_point(|it| points(it) > points(row));
    let shown = ranked
        .iter()
        .enumerate()
        .filter(|(at, row)| *at < MOST_ROWS || row.student.id == viewer.person.id);
    let page = Page {
        frame: Frame::new(visit, visit.say(words::standings())),
        homework: &homework.assignment().title,
        is_sealed,
        problems: &class.marks.results.problems,
        rows: shown.map(|(_, &row)| (rank(row), row)).collect(),
        viewer: &viewer.person.id,
    };
    Ok(reply::page(StatusCode::OK, &page))
}
