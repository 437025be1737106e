//! Measuring, trimming and clearing the cache.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use bytesize::ByteSize;
use rookery_results::{CacheUsage, ShelfUsage};
use walkdir::WalkDir;

use super::{Cache, Shelf};

struct Stored {
    used: SystemTime,
    bytes: u64,
    path: PathBuf,
}

impl Cache {
    /// What each part holds.
    pub fn usage(&self) -> CacheUsage {
        let usage = |shelf: Shelf| {
            let entries = self.entries(shelf);
            let size = ByteSize(entries.iter().map(|entry| entry.bytes).sum());
            ShelfUsage { name: shelf.name(), entries: entries.len(), size }
        };
        CacheUsage { dir: self.dir.clone(), cap: self.cap, shelves: Shelf::ALL.map(usage).to_vec() }
    }

    /// Removes results and builds, and unless told to keep them, the toolchains' files too.
    pub fn clear(&self, keep_toolchains: bool) -> io::Result<()> {
        let doomed = |shelf: &Shelf| !(keep_toolchains && *shelf == Shelf::Toolchains);
        Shelf::ALL.into_iter().filter(doomed).try_for_each(|shelf| remove(&self.shelf(shelf)))
    }

    /// Brings the cache under its cap, if this process added to it.
    pub(crate) fn trim(&self) {
        if !self.grew.swap(false, Ordering::Relaxed) {
            return;
        }
        let mut entries: Vec<_> =
            Shelf::ALL.iter().flat_map(|&shelf| self.entries(shelf)).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.used));
        let mut room = self.cap.as_u64();
        for entry in entries {
            match room.checked_sub(entry.bytes) {
                Some(left) => room = left,
                None => drop(remove(&entry.path)),
            }
        }
    }

    fn entries(&self, shelf: Shelf) -> Vec<Stored> {
        let listing = fs::read_dir(self.shelf(shelf)).into_iter().flatten().flatten();
        let entries = listing.filter_map(|entry| {
            let files = WalkDir::new(entry.path()).into_iter().flatten();
            let bytes =
                files.flat_map(|file| file.metadata()).map(|file| file.blocks() * 512).sum();
            Some(Stored {
                used: entry.metadata().ok()?.modified().ok()?,
                bytes,
                path: entry.path(),
            })
        });
        entries.collect()
    }
}

/// Removes a file or a folder, if there is one.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result,
    }
}
