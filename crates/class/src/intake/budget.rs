//! How much a download may hold.

use std::io;

use rookery_files::archive::ArchiveError;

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
/// The most files of one program, and their most bytes together.
pub(super) const PROGRAM_FILES: usize = 100;
pub(super) const PROGRAM_BYTES: usize = 1 << 20;
/// How many zips may lie one within another inside the download.
pub(super) const ZIP_DEPTH: usize = 3;
pub(super) const PATH_DEPTH: usize = 32;
pub(super) const PATH_BYTES: usize = 1024;

/// Why a whole zip is given up.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("it holds more than the limit of {0} files; leave out all but the source files")]
    Files(usize),
    #[error("it unpacks to more than the limit of {} MiB; leave out all but the source files", .0 >> 20)]
    Bytes(u64),
    #[error("it has zips nested more than {ZIP_DEPTH} deep; pack the files in one zip")]
    Depth,
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    /// The machine's fault, which must not pass for the student's.
    #[error("cannot write a temporary file: {0}; free some space, or set TMPDIR")]
    Scratch(io::Error),
}
