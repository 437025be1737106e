//! What a child learns of itself from `/proc`, at the `landlock` level.
//!
//! Landlock's rules are fixed before any child exists, and a rule for all of `/proc` would show the
//! command line of every process. But AddressSanitizer and Mono cannot start without their own
//! entry. So a process that opens a plain file of a family member's is led to a fresh copy.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::tracee::{self, Tracee};
use crate::keeper::proc_files::process_of;

const FILES: [&str; 9] =
    ["auxv", "cmdline", "comm", "environ", "limits", "maps", "stat", "statm", "status"];
const LARGEST: u64 = 1 << 20;

/// A folder that the program may read. It holds one copy at most for each living task.
pub(super) struct ProcCopies<'a>(pub(super) &'a Path);

impl ProcCopies<'_> {
    /// The copy that `task` is to open in place of `path`, if that is such a file.
    pub(super) fn stand_in(&self, task: Tracee, path: &[u8]) -> Option<PathBuf> {
        let proc = Path::new("/proc");
        let (whose, name) = str::from_utf8(path).ok()?.strip_prefix("/proc/")?.split_once('/')?;
        let name = FILES.into_iter().find(|&it| it == name)?;
        let pid = match whose {
            "self" => process_of(&proc.join(task.0.to_string()))?,
            number => number.parse().ok().filter(|&pid| pid > 0 && tracee::is_ours(pid))?,
        };
        let original = File::open(proc.join(pid.to_string()).join(name)).ok()?;
        // It may still have the last one open.
        self.forget(task);
        let copy = self.0.join(task.0.to_string());
        io::copy(&mut original.take(LARGEST), &mut File::create_new(&copy).ok()?).ok()?;
        Some(copy)
    }

    pub(super) fn forget(&self, task: Tracee) {
        let _ = fs::remove_file(self.0.join(task.0.to_string()));
    }
}
