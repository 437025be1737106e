//! What a homework's sources leave open. Each module states doubts, with what might be true instead;
//! the gradebook alone works out which of them hold a mark.

mod class;
mod files;
mod grades;

use rookery_course::Assignment;

pub(crate) use self::class::about_the_class;
pub(crate) use self::files::about_files;
pub(crate) use self::grades::OnTheSite;

/// A cure that ends in a key of the homework.
pub(crate) fn under_homework(lead: &str, homework: &Assignment, line: &str) -> String {
    format!("{lead}, under [assignments.{}]:\n{line}", homework.id)
}

/// The first few, and how many more there are.
fn few<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MOST: usize = 3;
    let more = names.len().saturating_sub(MOST);
    let first = Vec::from_iter(names.take(MOST)).join(", ");
    if more == 0 { first } else { format!("{first} and {more} more") }
}
