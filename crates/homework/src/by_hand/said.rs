//! What one file of marks says, before its students are looked up.

use std::path::Path;

use rookery_course::Course;
use rookery_files::Error;
use rookery_results::Marking;

#[derive(Default)]
pub(super) struct Said {
    pub(super) entries: Vec<Entry>,
    pub(super) faults: Vec<String>,
    pub(super) warnings: Vec<String>,
}

/// What it says of one student.
pub(super) struct Entry {
    /// As the file names them, on this line.
    pub(super) student: String,
    pub(super) line: usize,
    pub(super) markings: Vec<Marking>,
}

impl From<Error> for Said {
    fn from(error: Error) -> Self {
        Self { faults: vec![error.to_string()], ..Self::default() }
    }
}

/// The same on every machine, so that shards agree.
pub(super) fn origin(course: &Course, path: &Path) -> String {
    path.strip_prefix(course.root()).unwrap_or(path).display().to_string()
}
