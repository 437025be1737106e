//! How much a download may hold.

use std::io;

use rookery_files::archive::ArchiveError;
use rookery_results::Message;

/// What a download, or a zip inside it, may hold with everything that is nested in it.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) files: usize,
    /// Bytes of source files and zips. Nothing else is ever unpacked.
    pub(super) bytes: u64,
    /// Bytes of one zip's list of files.
    pub(super) index: u64,
}

pub(super) const DOWNLOAD: Budget = Budget { files: 50_000, bytes: 1 << 30, index: 4 << 20 };
pub(super) const INNER_ZIP: Budget = Budget { files: 2_000, bytes: 64 << 20, index: 1 << 20 };
/// Past this, an inner zip or the store of sources moves to a temporary file that has no name.
pub(super) const IN_MEMORY: usize = 4 << 20;

/// How many zips may lie one within another inside the download.
pub(super) const ZIP_DEPTH: usize = 3;
pub(super) const PATH_DEPTH: usize = 32;
pub(super) const PATH_BYTES: usize = 1024;

/// Why a whole zip is given up.
#[derive(Debug)]
pub(super) enum Stop {
    /// It is over a limit.
    Limit(Message),
    Archive(ArchiveError),
    /// The machine's fault, which must not pass for the student's.
    Scratch(io::Error),
}

impl From<ArchiveError> for Stop {
    fn from(error: ArchiveError) -> Self {
        Self::Archive(error)
    }
}

impl Stop {
    pub(super) fn message(self) -> Message {
        match self {
            Self::Limit(why) | Self::Archive(ArchiveError(why)) => why,
            Self::Scratch(error) => Message::verbatim(format_args!(
                "cannot write a temporary file: {error}; free some space, or set TMPDIR"
            )),
        }
    }
}
