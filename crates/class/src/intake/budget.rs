//! How much a download may hold.

use rookery_files::tree::Limits;

/// These two count everything that is nested. Their bytes are those of source files and zips, since
/// nothing else is ever taken out of a zip.
pub(super) const DOWNLOAD: Limits = Limits { files: 50_000, bytes: 1 << 30, index: 4 << 20 };
pub(super) const INNER_ZIP: Limits = Limits { files: 2_000, bytes: 64 << 20, index: 1 << 20 };
/// Past this, an inner zip or the store of sources moves to a temporary file that has no name.
pub(super) const IN_MEMORY: usize = 4 << 20;

/// How many zips may lie one within another inside the download.
pub(super) const ZIP_DEPTH: usize = 3;
pub(super) const PATH_DEPTH: usize = 32;
pub(super) const PATH_BYTES: usize = 1024;
