//! A `/dev/shm` of the program's own, for `sem_open`, `shm_open` and Python's `multiprocessing`.
//!
//! The real one is the whole machine's, and only one level could mount another. So the calls that
//! C libraries make on it are led to hidden files of the scratch folder. That opens nothing new:
//! what the program opens is still checked by the kernel, as any path is.

use std::cell::Cell;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::tracee::Call;

const FOLDER: &[u8] = b"/dev/shm/";
const LONGEST_NAME: usize = 255;

pub(super) struct NamedMemory<'a> {
    /// The scratch folder, as the keeper and as the program name it.
    scratch: &'a Path,
    cwd: &'a Path,
    removed: Cell<u64>,
}

impl<'a> NamedMemory<'a> {
    pub(super) fn new(scratch: &'a Path, cwd: &'a Path) -> Self {
        Self { scratch, cwd, removed: Cell::new(0) }
    }

    /// What the program is to open in place of `path`, if that is in `/dev/shm`.
    pub(super) fn stand_in(&self, path: &[u8]) -> Option<PathBuf> {
        stand_in(path.iter().copied()).map(|name| self.cwd.join(name))
    }

    /// The file only loses its name. Deleted, it would stay mapped and could not be weighed.
    pub(super) fn unlink(&self, call: Call, at: usize) -> io::Result<()> {
        let Some(name) = stand_in(call.text(at)) else { return Ok(()) };
        let aside = format!(".shm-{}", self.removed.replace(self.removed.get() + 1));
        call.skip(errno(fs::rename(self.scratch.join(name), self.scratch.join(aside))))
    }

    /// The program itself may make no link.
    pub(super) fn link(&self, call: Call, at: [usize; 2]) -> io::Result<()> {
        match at.map(|at| stand_in(call.text(at)).map(|name| self.scratch.join(name))) {
            [Some(old), Some(new)] => call.skip(errno(fs::hard_link(old, new))),
            _ => call.skip(libc::ENOSYS),
        }
    }
}

/// The plain name that stands for a path directly in [`FOLDER`].
fn stand_in(mut path: impl Iterator<Item = u8>) -> Option<PathBuf> {
    if !path.by_ref().take(FOLDER.len()).eq(FOLDER.iter().copied()) {
        return None;
    }
    let name: Vec<u8> = b".shm.".iter().copied().chain(path.take(LONGEST_NAME)).collect();
    (!name.contains(&b'/')).then(|| OsStr::from_bytes(&name).into())
}

fn errno(done: io::Result<()>) -> i32 {
    done.err().map_or(0, |error| error.raw_os_error().unwrap_or(libc::EIO))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_directly_in_the_folder_has_a_stand_in() {
        for (path, expected) in [
            ("/dev/shm/sem.a", Some(".shm.sem.a")),
            ("/dev/shm/..", Some(".shm...")),
            ("/dev/shm/a/../../b", None),
            ("/dev/shm", None),
            ("dev/shm/a", None),
        ] {
            assert_eq!(stand_in(path.bytes()), expected.map(PathBuf::from), "{path}");
        }
    }
}
