//! Noticing that files have changed, without reading them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use walkdir::WalkDir;

/// It differs after any file under some paths is written, added or removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub(crate) fn of(paths: &[impl AsRef<Path>]) -> Self {
        let mut hasher = DefaultHasher::new();
        for path in paths {
            let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
            // An editor keeps its hidden files beside the one that is open.
            let is_seen = |it: &walkdir::DirEntry| {
                it.depth() == 0 || !rookery_files::is_litter(&it.file_name().to_string_lossy())
            };
            for entry in walk.filter_entry(is_seen).flatten() {
                entry.path().hash(&mut hasher);
                let file = entry.metadata().ok().filter(|it| it.is_file());
                // The time of the last change of status would move whenever a file is linked to.
                file.map(|it| (it.ino(), it.len(), it.mode(), it.mtime(), it.mtime_nsec()))
                    .hash(&mut hasher);
            }
        }
        Self(hasher.finish())
    }
}
