//! What a homework's sources leave open. Each module states doubts, with what might be true instead;
//! the gradebook alone works out which of them hold a mark.

mod class;
mod files;
mod grades;
mod lost;

pub(crate) use self::class::about_the_class;
pub(crate) use self::files::about_files;
pub(crate) use self::grades::OnTheSite;
pub(crate) use self::lost::about_lost_work;

/// The first few, and how many more there are.
pub(crate) fn few<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MOST: usize = 3;
    let more = names.len().saturating_sub(MOST);
    let first = Vec::from_iter(names.take(MOST)).join(", ");
    if more == 0 { first } else { format!("{first} and {more} more") }
}
