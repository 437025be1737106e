//! The files of a download, listed but not yet read.

use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

use rookery_files::{Decoder, Source, extension, unreadable};
use rookery_results::Message;
use tempfile::SpooledTempFile;

use crate::sites::gradescope::Submitters;

/// One file of the download.
pub(super) struct Listed {
    /// Its path, with a zip counted as a folder.
    pub(super) parts: Vec<String>,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// A file with a source extension, not read yet.
    Source(Place),
    /// Gradescope's list of who handed in the folders beside it, or why it cannot be read.
    Submitters(Result<Submitters, String>),
    /// A file with any other extension, and its size.
    Other(u64),
    /// A file, or something that may hold files, which cannot be read; with the reason.
    Refused(Message),
    /// Stands for the entries of a zip that a later one of the same name hides.
    Shadowed,
    /// No file, but a sign that the parent folder exists, so that its owner gets a row.
    Trace,
}

pub(super) enum Place {
    Disk(PathBuf),
    Store { start: u64, length: u64 },
}

/// The sources that came out of zips.
pub(super) struct Store(pub(super) SpooledTempFile);

impl Store {
    pub(super) fn read(
        &mut self,
        place: &Place,
        name: &str,
        decoder: &Decoder,
    ) -> Result<Source, Message> {
        match *place {
            Place::Disk(ref path) => decoder.read_source(path),
            Place::Store { start, length } => {
                self.0.seek(SeekFrom::Start(start)).map_err(unreadable)?;
                decoder.source(&extension(name), (&mut self.0).take(length), name)
            }
        }
    }
}
