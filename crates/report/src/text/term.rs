//! The table of a term.

use rookery_results::gradebook::term::Term;

use super::page::{DIM, Page, span};
use super::student_table::{StudentTable, aligned};
use crate::show;
use crate::term_words::{cell, heading, legend};

/// Each student's points by homework, and the total.
pub fn term(term: &Term) -> String {
    let rows = term.rows();
    let mut table = StudentTable::new(rows.iter().map(|row| row.student));
    for (at, homework) in term.homeworks.iter().enumerate() {
        let cells = rows.iter().map(|row| cell(&row.entries[at]));
        table.add(heading(homework), aligned(cells.collect()));
    }
    table.add("total", aligned(rows.iter().map(|row| show::or_blank(row.total)).collect()));
    let mut page = Page::default();
    page.table(0, table.rows);
    page.line(0, span(DIM, legend(term)));
    page.coloured()
}
