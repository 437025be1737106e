//! The empty sheet that markers fill in.

use rookery_results::gradebook::{Gradebook, PartMark, PartState, Row};
use rookery_results::{DoubtKind, Results};

use crate::spreadsheet::{for_excel, student, text};

/// What stands in a cell that needs no mark.
pub const ALREADY_MARKED: &str = "marked";

/// A row for each student who waits for a marker; `None` if nobody does.
pub fn unmarked(results: &Results) -> Option<String> {
    let gradebook = Gradebook::new(results);
    let waits = |row: &&Row| {
        row.held.iter().any(|it| matches!(it.kind, DoubtKind::Unmarked | DoubtKind::Resubmitted))
    };
    let cell = |it: &PartMark| match it.state {
        PartState::Unmarked | PartState::Outdated(_) => String::new(),
        _ => ALREADY_MARKED.to_owned(),
    };
    let parts = results.rubric().iter().map(|part| text(part.name.as_str()));
    let mut records = vec![vec!["student".into(), "name".into()]];
    records[0].extend(parts.chain(["comment".into(), "work".into()]));
    for row in gradebook.rows.iter().filter(waits) {
        let rest = [String::new(), row.work.clone().unwrap_or_default()];
        records.push(
            student(row.student)
                .into_iter()
                .chain(row.parts.iter().map(cell))
                .chain(rest)
                .collect(),
        );
    }
    (records.len() > 1).then(|| for_excel(&records))
}
