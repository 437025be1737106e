//! What can go wrong in reading, joining and writing results.

use std::io;
use std::path::PathBuf;

/// Why results could not be read, joined or written. Each message is complete and has the cure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes are not a results file. The caller knows the file's name, and adds it.
    #[error(
        "{}{reason}; expected the output of `grader grade --format json`, or a report's results.json",
        line.map(|line| format!("line {line}: ")).unwrap_or_default()
    )]
    Malformed {
        /// The line, where one is known.
        line: Option<usize>,
        /// What is wrong.
        reason: String,
    },
    /// The results are in a later format than this version reads.
    #[error(
        "these results have format_version {0}, and this grader reads up to {known}; \
         upgrade it to the version that wrote them",
        known = crate::json::FORMAT_VERSION
    )]
    NewerFormat(u64),

    /// A file could not be written.
    #[error("cannot write {}: {cause}; {}", path.display(), cure(cause))]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn writing(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.into(), cause }
    }
}

fn cure(cause: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some space, or write to another disk",
        AlreadyExists | NotADirectory | IsADirectory => {
            "move what has that name out of the way, or choose another folder"
        }
        _ => "choose a folder that you can write to",
    }
}
