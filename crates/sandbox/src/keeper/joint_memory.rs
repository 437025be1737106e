//! The memory of several processes, each given by its folder and a number for its address space.

use std::collections::{BTreeMap, HashSet};
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::PathBuf;

use super::proc_files::{field, open_files, share};

/// About what the kernel lets each hold.
const PIPE: u64 = 64 << 10;
const SOCKET: u64 = 256 << 10;

/// Their resident memory, in which a page that they share counts once.
///
/// When one lets go of a page, the others' shares of it grow, so a single round could count it more
/// than once. Those that still have it in a second round had it all through the first.
pub(super) fn resident(processes: &[(PathBuf, u64)]) -> u64 {
    let first: Vec<_> = processes.iter().map(|(dir, _)| share(dir)).collect();
    let mut spaces = BTreeMap::new();
    for ((dir, space), first) in processes.iter().zip(first) {
        let most = spaces.entry(space).or_insert(0);
        *most = first.min(share(dir)).max(*most);
    }
    spaces.values().sum()
}

/// What their pipes and sockets can hold. For one process, the limit on open files bounds that.
pub(super) fn buffers(processes: &[(PathBuf, u64)]) -> u64 {
    let mut seen = HashSet::new();
    let files = processes.iter().flat_map(|(dir, _)| open_files(dir));
    let kinds = files.filter(|it| seen.insert((it.dev(), it.ino()))).map(|it| it.file_type());
    kinds.map(|it| u64::from(it.is_fifo()) * PIPE + u64::from(it.is_socket()) * SOCKET).sum()
}

/// For a process that is not followed: its parent, if it is that one's `vfork`; else itself.
pub(super) fn memory_owner(pid: i32, status: &str) -> u64 {
    const KCMP_VM: i32 = 1;
    let parent = field(status, "PPid:").unwrap_or(0);
    // SAFETY: it takes and returns plain numbers.
    let is_borrowed = unsafe { libc::syscall(libc::SYS_kcmp, pid, parent, KCMP_VM, 0, 0) } == 0;
    if is_borrowed { parent } else { pid as u64 }
}
