//! Feedback on its way into a site's zip.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Write};

use rookery_results::gradebook::Row;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Renders what one student may see.
pub trait Feedback {
    /// Their page.
    fn page(&self, row: &Row) -> String;
    /// One page for all of a team, of whom there is at least one.
    fn team_page(&self, name: &str, members: &[&Row]) -> String;
    /// Plain lines on the whole, and on any problem at this place in their row.
    fn text(&self, row: &Row, problem: Option<usize>) -> String;
}

/// By their paths in the zip.
pub(super) type Entries = BTreeMap<String, Vec<u8>>;

/// Its entries carry no date of their own, so the same results give the same bytes.
pub(super) fn pack(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut names = HashSet::new();
        for (name, bytes) in entries.into_iter().filter(|(name, _)| names.insert(name.clone())) {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
        zip.finish()
    };
    write().expect("writing to memory cannot fail").into_inner()
}
