//! What a program leaves in the folders to which every user may write, such as `/tmp`.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::JobLimits;
use crate::keeper::scratch;

const USUAL: [&str; 6] = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock", "/var/crash"];
/// File systems round their times.
const ROUNDING: Duration = Duration::from_secs(2);

pub(super) struct CommonFolders(Vec<PathBuf>);

impl CommonFolders {
    /// The usual ones, those above `scratch`, and any such folder directly inside them.
    pub(super) fn find(scratch: &Path) -> Self {
        let is_common = |path: &PathBuf| {
            path.symlink_metadata().is_ok_and(|it| it.is_dir() && it.mode() & 0o003 == 0o003)
        };
        let tops = USUAL.iter().map(Path::new).chain(scratch.ancestors());
        let mut all: Vec<_> = tops.flat_map(fs::canonicalize).filter(is_common).collect();
        let inside = all.iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path());
        all.extend(inside.filter(is_common).collect::<Vec<_>>());
        all.sort();
        all.dedup();
        Self(all)
    }

    /// What `owner` has put there `since` then.
    pub(super) fn strays(&self, owner: u32, since: SystemTime) -> Vec<PathBuf> {
        let has_changed = |folder: &&PathBuf| {
            fs::metadata(folder).and_then(|it| it.modified()).is_ok_and(|at| at + ROUNDING > since)
        };
        let entries = self.0.iter().filter(has_changed).flat_map(fs::read_dir).flatten().flatten();
        let own = entries.filter(|entry| entry.metadata().is_ok_and(|it| it.uid() == owner));
        own.map(|entry| entry.path()).collect()
    }
}

/// Their bytes, or `None` if they are too many.
pub(in crate::keeper) fn weigh(strays: &[PathBuf]) -> Option<u64> {
    let bytes = |path: &PathBuf| match path.symlink_metadata() {
        Ok(found) if found.is_dir() => Some(found.blocks() * 512 + scratch::weigh(path)?),
        found => Some(found.map_or(0, |it| it.blocks() * 512)),
    };
    (strays.len() <= JobLimits::FILES).then(|| strays.iter().map(bytes).sum())?
}

pub(super) fn remove(stray: &Path) -> io::Result<()> {
    if !stray.symlink_metadata()?.is_dir() {
        return fs::remove_file(stray);
    }
    scratch::unlock(stray)?;
    scratch::empty(stray)?;
    fs::remove_dir(stray)
}
