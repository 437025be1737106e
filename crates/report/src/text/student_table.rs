//! A table with a row per student, to which columns are added.

use std::fmt::Display;

use rookery_results::{Student, printable};

use super::page::{BOLD, PLAIN, Span, plain, span};

/// One very long name must not push every score off the screen.
const LONGEST_NAME: usize = 40;

pub(super) struct StudentTable {
    /// The headings come first.
    pub(super) rows: Vec<Vec<Span>>,
}

impl StudentTable {
    /// It starts with the IDs, and the names if there are any.
    pub(super) fn new<'a>(students: impl Iterator<Item = &'a Student> + Clone) -> Self {
        let is_named = students.clone().any(|student| student.name.is_some());
        let headings = vec![span(BOLD, "student"), span(BOLD, if is_named { "name" } else { "" })];
        let cut = |text: &str| plain(printable(text.as_bytes(), LONGEST_NAME));
        let rows = students
            .map(|it| vec![cut(it.id.as_str()), cut(it.name.as_deref().unwrap_or_default())]);
        Self { rows: [headings].into_iter().chain(rows).collect() }
    }

    pub(super) fn add(&mut self, heading: impl Display, cells: impl IntoIterator<Item = Span>) {
        let column = [span(BOLD, heading)].into_iter().chain(cells);
        self.rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
    }
}

/// Numbers with their units digits under one another.
pub(super) fn aligned(figures: Vec<String>) -> Vec<Span> {
    let whole = |figure: &String| figure.bytes().take_while(u8::is_ascii_digit).count();
    let most = figures.iter().map(whole).max().unwrap_or(0);
    figures.iter().map(|it| Span::default().left(most - whole(it)).and(PLAIN, it)).collect()
}
