//! What a program's threads are doing, as `/proc` tells it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::keeper::proc_files::status_of;

/// An event loop that is due to wake within this many milliseconds has something to do first.
const SOON: i32 = 1000;

#[cfg(target_arch = "x86_64")]
const CALLS: Calls = Calls {
    epoll: &[libc::SYS_epoll_pwait, libc::SYS_epoll_wait],
    poll: &[libc::SYS_ppoll, libc::SYS_poll],
    select: &[libc::SYS_pselect6, libc::SYS_select],
};
#[cfg(target_arch = "aarch64")]
const CALLS: Calls = Calls {
    epoll: &[libc::SYS_epoll_pwait],
    poll: &[libc::SYS_ppoll],
    select: &[libc::SYS_pselect6],
};

struct Calls {
    epoll: &'static [i64],
    poll: &'static [i64],
    select: &'static [i64],
}

/// What a sleeping thread is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sleep {
    /// For a file to be ready.
    Files,
    /// For a timer of its event loop.
    Timer,
    Other,
}

/// Of the first thread of the process with this folder.
pub(super) fn sleep_of(process: &Path) -> Sleep {
    fs::read_to_string(process.join("syscall"))
        .ok()
        .and_then(|it| parse(&it))
        .unwrap_or(Sleep::Other)
}

/// The line has the number of a system call, and then its arguments.
fn parse(line: &str) -> Option<Sleep> {
    let mut words = line.split_whitespace();
    let call: i64 = words.next()?.parse().ok()?;
    let mut argument =
        |at| u64::from_str_radix(words.nth(at)?.strip_prefix("0x")?, 16).ok().map(|it| it as i32);
    if CALLS.epoll.contains(&call) {
        return match argument(3)? {
            ..0 => Some(Sleep::Files),
            0..=SOON => Some(Sleep::Timer),
            _ => None,
        };
    }
    let files = match call {
        _ if CALLS.poll.contains(&call) => argument(1)?,
        _ if CALLS.select.contains(&call) => argument(0)?,
        _ => return None,
    };
    (files > 0).then_some(Sleep::Files)
}

/// Each thread with how often it has left a core; `None` unless all are asleep. If two of these are
/// equal, nothing of the program ran in between.
pub(super) fn at_rest(processes: &[PathBuf]) -> Option<Vec<(PathBuf, String)>> {
    let mut threads = Vec::new();
    for process in processes {
        for entry in fs::read_dir(process.join("task")).ok()? {
            let thread = entry.ok()?.path();
            let status = status_of(&thread)?;
            let state = status.lines().find_map(|line| line.strip_prefix("State:"))?;
            if state.trim_start().starts_with(['R', 'D']) {
                return None;
            }
            let switches = status.lines().filter(|line| line.contains("ctxt_switches:"));
            threads.push((thread, switches.collect()));
        }
    }
    Some(threads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sleep_by_way_of_select_or_epoll_is_no_wait_for_input() {
        for (call, arguments, expected) in [
            (libc::SYS_pselect6, "0x1 0x7f00 0x0 0x0", Some(Sleep::Files)),
            (libc::SYS_pselect6, "0x0 0x0 0x0 0x0", None),
            (libc::SYS_ppoll, "0x7f00 0x1 0x0 0x0", Some(Sleep::Files)),
            (libc::SYS_ppoll, "0x0 0x0 0x7f00 0x0", None),
            (libc::SYS_epoll_pwait, "0x3 0x7f00 0x400 0xffffffff", Some(Sleep::Files)),
            (libc::SYS_epoll_pwait, "0x3 0x7f00 0x400 0x64", Some(Sleep::Timer)),
            (libc::SYS_epoll_pwait, "0x3 0x7f00 0x400 0x1f40", None),
            (libc::SYS_futex, "0x7f00 0x80 0x0 0x0", None),
        ] {
            assert_eq!(parse(&format!("{call} {arguments}\n")), expected, "{call} {arguments}");
        }
        assert_eq!(parse("running\n"), None);
    }
}
