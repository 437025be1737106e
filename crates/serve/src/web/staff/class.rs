//! The class in one homework, as it stands now.

use std::collections::HashMap;

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use rookery_report::served::{self, Hold};
use rookery_results::gradebook::{Gradebook, Mark, Row};
use rookery_results::{ProblemInfo, Verdict, words};

use crate::edition::Homework;
use crate::refusal::Refusal;
use crate::store::Stage;
use crate::web::pages::{Frame, figure};
use crate::web::reply;
use crate::web::visit::Visit;

const ROWS: usize = 200;

#[derive(Template)]
#[template(path = "class.html")]
struct Page<'a> {
    frame: Frame<'a>,
    homework: &'a Homework,
    /// Each with how many have solved it, and how many have tried.
    problems: Vec<(&'a ProblemInfo, usize, usize)>,
    holds: Vec<Hold>,
    /// Those of the marks by hand.
    faults: &'a [String],
    search: &'a str,
    lines: Vec<Line<'a>>,
    page: usize,
    pages: usize,
}

struct Line<'a> {
    row: &'a Row<'a>,
    cells: Vec<Cell<'a>>,
}

struct Cell<'a> {
    mark: Mark<'a>,
    /// The attempt that counts.
    counted: Option<i64>,
    attempts: usize,
    is_being_judged: bool,
}

pub(in crate::web) fn class(visit: &Visit) -> Result<Response, Refusal> {
    let homework = visit.homework()?;
    let class = homework.class(&visit.app.store)?;
    let marked = homework.ledger.marked();
    let results = class.with(&marked);
    let (marks, gradebook) = (&class.marks, Gradebook::new(&results));
    let mut tries = HashMap::<_, (usize, bool)>::new();
    for entry in &class.entries {
        let (count, is_open) =
            tries.entry((&entry.attempt.student, &entry.attempt.problem)).or_default();
        (*count, *is_open) = (*count + 1, *is_open || entry.stage < Stage::Scored);
    }
    let search = visit.form.field("q").trim();
    let fits = |text: &str| text.to_lowercase().contains(&search.to_lowercase());
    let rows = gradebook
        .rows
        .iter()
        .filter(|it| fits(it.student.id.as_str()) || it.student.name.as_deref().is_some_and(fits));
    let rows: Vec<_> = rows.collect();
    let pages = rows.len().div_ceil(ROWS).max(1);
    let page = visit.form.field("page").parse().unwrap_or(1).clamp(1, pages);
    let lines = rows.into_iter().skip((page - 1) * ROWS).take(ROWS).map(|row| {
        let cells = row.cells.iter().map(|cell| {
            let key = (row.student.id.clone(), cell.problem.id.clone());
            let (attempts, is_open) = tries.get(&(&key.0, &key.1)).copied().unwrap_or_default();
            Cell {
                mark: cell.mark,
                counted: marks.counted.get(&key).copied(),
                attempts,
                is_being_judged: is_open || marks.waiting.contains(&key),
            }
        });
        Line { row, cells: cells.collect() }
    });
    let problems = marks.results.problems.iter().map(|problem| {
        let work = || marks.results.submissions.iter().filter(|it| it.problem == problem.id);
        (problem, work().filter(|it| it.verdict == Verdict::Accepted).count(), work().count())
    });
    let page = Page {
        frame: Frame::new(visit, &homework.assignment().title).refreshing(Some(3000)),
        homework,
        problems: problems.collect(),
        holds: served::holds(&gradebook),
        faults: &marked.faults,
        search,
        lines: lines.collect(),
        page,
        pages,
    };
    Ok(reply::page(StatusCode::OK, &page))
}
