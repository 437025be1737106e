//! What the term's page shows.

use std::path::Path;

use askama::Template;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rookery_results::Student;
use rookery_results::gradebook::Score;
use rookery_results::gradebook::term::{Column, Entry, State, Term, TermRow};

use super::charts::Spread;
use super::{ROWS, pieces, render};
use crate::file_names::feedback_names;
use crate::{show, statistics, term_words as words};

/// A total under this, in per cent, puts a student at risk.
const PASS: f64 = 60.0;
/// What is encoded in the address of a file.
const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Template)]
#[template(path = "term.html")]
struct Page<'a> {
    term: &'a Term,
    doubts: Vec<String>,
    legend: String,
    totals: Spread,
    homeworks: Vec<Homework<'a>>,
    /// The last homework that is graded.
    latest: Option<&'a Column>,
    at_risk: usize,
    lines: Vec<Line<'a>>,
}

struct Homework<'a> {
    column: &'a Column,
    heading: String,
    /// The address of its class page.
    page: Option<String>,
    /// In per cent.
    mean: Option<Score>,
}

struct Line<'a> {
    student: &'a Student,
    cells: Vec<Cell>,
    /// Each reason why they are at risk.
    risks: Vec<String>,
    total: Option<Score>,
}

struct Cell {
    text: String,
    points: Option<f64>,
    is_low: bool,
    /// The address of the student's feedback page.
    page: Option<String>,
}

/// The page that is to lie in `dir`. It links only to pages that are there.
pub(crate) fn term(term: &Term, doubts: Vec<String>, dir: &Path) -> String {
    let rows = term.rows();
    let is_graded =
        |it: &Column| matches!(it.state, State::Graded | State::Incomplete) && it.points > 0.0;
    let latest = term.homeworks.iter().rposition(is_graded);
    let lines = rows.iter().map(|row| {
        let cells = row.entries.iter().zip(&term.homeworks).map(|(entry, column)| Cell {
            text: words::cell(entry),
            points: entry.points(),
            is_low: share(*entry, column).is_some_and(|it| it.value < PASS),
            page: feedback_page(column, row.student, dir),
        });
        let risks = risks(term, row, latest);
        Line { student: row.student, cells: cells.collect(), risks, total: row.total }
    });
    let lines: Vec<_> = lines.collect();
    let homeworks = term.homeworks.iter().enumerate().map(|(at, column)| {
        let shares: Vec<_> = rows.iter().filter_map(|row| share(row.entries[at], column)).collect();
        Homework {
            column,
            heading: words::heading(column),
            page: column.report.as_ref().and_then(|it| address(&it.join("index.html"), dir)),
            mean: statistics::mean(&shares),
        }
    });
    render(&Page {
        term,
        doubts,
        legend: words::legend(term),
        totals: Spread::new(rows.iter().map(|row| row.total)),
        homeworks: homeworks.collect(),
        latest: latest.map(|at| &term.homeworks[at]),
        at_risk: lines.iter().filter(|line| !line.risks.is_empty()).count(),
        lines,
    })
}

/// One who is excused or held has not earned nothing.
fn risks(term: &Term, row: &TermRow<'_>, latest: Option<usize>) -> Vec<String> {
    let low = row.total.filter(|it| it.value < PASS).map(|_| format!("under {PASS}%"));
    let idle = latest.filter(|&at| row.entries[at].points() == Some(0.0));
    low.into_iter().chain(idle.map(|at| format!("0 in {}", term.homeworks[at].id))).collect()
}

fn share(entry: Entry, column: &Column) -> Option<Score> {
    let points = entry.points().filter(|_| column.points > 0.0)?;
    Some(Score::exact(points / column.points * 100.0))
}

fn feedback_page(column: &Column, student: &Student, dir: &Path) -> Option<String> {
    let folder = column.report.as_ref().filter(|_| column.lists(&student.id))?.join("feedback");
    let names = feedback_names(std::slice::from_ref(student), &dir.join(&folder));
    address(&folder.join(&names[&student.id]), dir)
}

/// Of a file at this path from `dir`, if there is one.
fn address(path: &Path, dir: &Path) -> Option<String> {
    let bytes = path.as_os_str().as_encoded_bytes();
    dir.join(path).is_file().then(|| percent_encode(bytes, UNSAFE).to_string())
}
