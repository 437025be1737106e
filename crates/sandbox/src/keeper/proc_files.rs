//! Single facts about a process or thread, given its folder in `/proc`. It may go at any moment.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The deleted file as which a shared mapping without a file is listed.
pub(super) const SHARED_MEMORY: &str = "/dev/zero (deleted)";

/// Lazy, so that the folder is listed only if a thread is asked for.
pub(super) fn threads(process: &Path) -> impl Iterator<Item = PathBuf> {
    let listing = std::iter::once_with(|| fs::read_dir(process.join("task")));
    listing.flatten().flatten().flatten().map(|entry| entry.path())
}

fn text(file: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(file).ok()?).into_owned())
}

pub(super) fn status_of(task: &Path) -> Option<String> {
    text(&task.join("status"))
}

pub(super) fn field(status: &str, name: &str) -> Option<u64> {
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next()?.parse().ok()
}

/// The process to which a thread belongs.
pub(super) fn process_of(thread: &Path) -> Option<i32> {
    field(&status_of(thread)?, "Tgid:")?.try_into().ok()
}

/// The folder and status of a thread that runs on. A main thread that has exited shows no memory
/// and no files; the others still do.
pub(super) fn living(process: &Path) -> Option<(PathBuf, String)> {
    std::iter::once(process.to_owned()).chain(threads(process)).find_map(|dir| {
        let status = status_of(&dir)?;
        field(&status, "VmRSS:").map(|_| (dir, status))
    })
}

/// Whether it has ended and has not been waited for.
pub(super) fn has_ended(process: &Path) -> bool {
    status_of(process).is_some_and(|status| status.contains("\nState:\tZ"))
}

/// The signals for which it has handlers, a bit for each.
pub(super) fn caught_signals(task: &Path) -> Option<u64> {
    let status = status_of(task)?;
    u64::from_str_radix(status.lines().find_map(|it| it.strip_prefix("SigCgt:"))?.trim(), 16).ok()
}

/// The bytes that it has in memory or in swap.
pub(super) fn resident(status: &str) -> u64 {
    (field(status, "VmRSS:").unwrap_or(0) + field(status, "VmSwap:").unwrap_or(0)) << 10
}

/// As [`resident`], with each page divided among the processes that have it.
pub(super) fn share(task: &Path) -> u64 {
    let Some(maps) = text(&task.join("smaps_rollup")).or_else(|| text(&task.join("smaps"))) else {
        return status_of(task).map_or(0, |status| resident(&status));
    };
    let sizes = maps.lines().filter_map(|line| field(line, "Pss:").or(field(line, "SwapPss:")));
    sizes.sum::<u64>() << 10
}

pub(super) fn open_files(task: &Path) -> impl Iterator<Item = fs::Metadata> {
    let links = fs::read_dir(task.join("fd")).into_iter().flatten().flatten();
    links.flat_map(|link| fs::metadata(link.path()))
}

/// The inodes of the deleted files that it has mapped, if their paths are `wanted`.
pub(super) fn deleted_mappings(task: &Path, wanted: impl Fn(&str) -> bool) -> Vec<u64> {
    let maps = text(&task.join("maps")).unwrap_or_default();
    let deleted = maps.lines().filter(|line| line.ends_with(" (deleted)"));
    let deleted = deleted.filter(|line| line.find('/').is_some_and(|at| wanted(&line[at..])));
    deleted.filter_map(|line| line.split_whitespace().nth(4)?.parse().ok()).collect()
}

/// How long a thread has run, and how long it was ready to run but had no core.
pub(super) fn times_on_and_off_core(thread: &Path) -> (Duration, Duration) {
    let times = text(&thread.join("schedstat")).unwrap_or_default();
    let mut times = times.split(' ').map(|it| Duration::from_nanos(it.parse().unwrap_or(0)));
    (times.next().unwrap_or_default(), times.next().unwrap_or_default())
}

/// Exact, where `/proc` counts in ticks of 10 ms. Zero for a process that has gone.
pub(super) fn cpu_clock(pid: i32) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes to a local of the type that it expects.
    unsafe {
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
