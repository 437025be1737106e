//! The words in which the term's tables are shown.

use rookery_results::gradebook::term::{Column, Entry, Term};

use crate::standing;

/// Such as `hw1 /50`.
pub(crate) fn heading(homework: &Column) -> String {
    format!("{} /{}", homework.id, standing::worth(homework.points))
}

/// An entry as tables show it.
pub(crate) fn cell(entry: &Entry) -> String {
    match entry {
        Entry::Earned(points) => points.to_string(),
        Entry::Dropped(points) => format!("{points}*"),
        Entry::Excused => "excused".into(),
        Entry::Ungraded => "-".into(),
        Entry::Held => "held".into(),
        Entry::Outdated => "outdated".into(),
    }
}

/// What the total and the signs mean.
pub(crate) fn legend(term: &Term) -> String {
    let dropped = if term.drop_lowest > 0 { " * dropped, as is best for the student." } else { "" };
    format!("The total is per cent of the points that count.{dropped}")
}
