//! The cache, in which everything is found by a hash of what it was made from.
//!
//! It is only ever an aid: whatever cannot be read, fails its checksum or cannot be written is
//! simply done again. Nothing is locked. Journals grow by single appends, folders appear by a
//! rename, and a run uses its own links to a folder's files, so another grader may add or remove
//! entries at any moment.

mod folders;
mod journal;
mod key;
mod upkeep;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bytesize::ByteSize;

pub(crate) use self::journal::Journal;
pub(crate) use self::key::Key;

/// Where judged work is remembered.
#[derive(Clone, Debug)]
pub struct Cache {
    dir: PathBuf,
    cap: ByteSize,
    /// Whether this process added anything, and so has to mind the cap.
    grew: Arc<AtomicBool>,
}

/// A part of the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    /// A journal for each build: how it went, and its verdicts.
    Results,
    /// A folder for each built program.
    Builds,
    /// Where toolchains were found, and what was prepared for them.
    Toolchains,
}

impl Shelf {
    const ALL: [Self; 3] = [Self::Results, Self::Builds, Self::Toolchains];

    fn name(self) -> &'static str {
        match self {
            Self::Results => "results",
            Self::Builds => "builds",
            Self::Toolchains => "toolchains",
        }
    }
}

impl Cache {
    /// The cache in `dir`, which need not exist. Past `cap`, what was used least recently goes.
    pub fn new(dir: PathBuf, cap: ByteSize) -> Self {
        Self { dir, cap, grew: Arc::default() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The folder is the user's choice and may hold other things; only this part is ours.
    fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.dir.join("rookery-1").join(shelf.name())
    }
}
