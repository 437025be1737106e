//! A file that the user names, and that belongs to no student.

use rookery_files::Source;

/// A file to run or to break.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its name in the report.
    pub file: String,
    /// Its text.
    pub source: Source,
}
