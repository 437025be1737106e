//! Reading what a running program uses from `/proc`.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::scratch;
use super::user::{User, strays};

/// A file that is deleted but mapped keeps its space and cannot be weighed, so these are counted.
const MAPPED_FILES: usize = 3;

pub(super) struct Meter<'a> {
    pub(super) proc: PathBuf,
    pub(super) leader: Pid,
    /// Whose the program is, if not the keeper's.
    pub(super) user: Option<&'a User>,
    /// Whether there may be more processes than the leader.
    pub(super) whole_group: bool,
    /// The scratch folder, if nothing else bounds it.
    pub(super) scratch: Option<&'a Path>,
    /// The device and inode of stdin.
    pub(super) input: (u64, u64),
}

/// One look at the program.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) cpu: Duration,
    pub(super) resident: u64,
    /// Reading untouched memory all over a huge mapping costs these, and no resident memory.
    pub(super) page_tables: u64,
    pub(super) tasks: usize,
    /// How often its main thread has waited for something.
    pub(super) waits: u64,
    pub(super) disk: u64,
}

impl Meter<'_> {
    pub(super) fn read(&self) -> io::Result<Reading> {
        let Some(user) = self.user else { return Ok(self.look(&[])) };
        let strays = user.strays();
        user.acting(|| self.look(&strays)).map_err(io::Error::other)
    }

    fn look(&self, strays: &[PathBuf]) -> Reading {
        let mut reading = Reading::default();
        if let Some(scratch) = self.scratch {
            let weights = scratch::weigh(scratch).zip(strays::weigh(strays));
            reading.disk = weights.map_or(u64::MAX, |(inside, outside)| inside + outside);
        }
        for pid in self.processes() {
            let dir = self.proc.join(pid.to_string());
            reading.cpu += cpu_clock(pid);
            if self.whole_group {
                reading.cpu += cpu_of_waited_children(&dir).unwrap_or_default();
            }
            // A main thread that has exited shows no memory and no files; the others still do.
            let living = std::iter::once(dir.clone()).chain(threads(&dir)).find_map(|dir| {
                let status = fs::read(dir.join("status")).ok()?;
                let status = String::from_utf8_lossy(&status).into_owned();
                field(&status, "VmRSS:").map(|_| (dir, status))
            });
            let Some((dir, status)) = living else {
                reading.tasks += 1;
                continue;
            };
            let bytes = |name| field(&status, name).unwrap_or(0) << 10;
            reading.resident += bytes("VmRSS:") + bytes("VmSwap:");
            reading.page_tables += bytes("VmPTE:");
            reading.waits += field(&status, "voluntary_ctxt_switches:").unwrap_or(0);
            reading.tasks += field(&status, "Threads:").unwrap_or(1) as usize;
            if let Some(scratch) = self.scratch {
                reading.disk = reading.disk.saturating_add(deleted_but_open(&dir, self.input));
                let writable = if self.user.is_some() { Path::new("/") } else { scratch };
                if deleted_but_mapped(&dir, writable) > MAPPED_FILES {
                    reading.disk = u64::MAX;
                }
            }
        }
        reading
    }

    /// The time for which the program's threads were ready to run but had no core.
    pub(super) fn queued(&self) -> Duration {
        let processes = self.processes().into_iter().map(|pid| self.proc.join(pid.to_string()));
        let waits = processes.flat_map(|dir| threads(&dir).collect::<Vec<_>>()).filter_map(|dir| {
            fs::read_to_string(dir.join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
        });
        waits.map(Duration::from_nanos).sum()
    }

    /// Whether every thread of the program is waiting for something other than a core or a disk.
    pub(super) fn is_asleep(&self) -> bool {
        threads(&self.proc.join(self.leader.as_raw_pid().to_string())).all(|thread| {
            let stat = fs::read_to_string(thread.join("stat")).unwrap_or_default();
            stat.rsplit_once(") ").is_some_and(|(_, state)| !state.starts_with(['R', 'D']))
        })
    }

    pub(super) fn processes(&self) -> Vec<i32> {
        let leader = self.leader.as_raw_pid();
        if !self.whole_group {
            return vec![leader];
        }
        let entries = fs::read_dir(&self.proc).into_iter().flatten().flatten();
        let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        // SAFETY: `getpgid` takes and returns plain numbers. (The safe wrapper cannot return the
        // group 0 of kernel threads.)
        all.filter(|&pid| unsafe { libc::getpgid(pid) } == leader).collect()
    }
}

/// Lazy, so that the folder is listed only if a thread is asked for.
fn threads(process: &Path) -> impl Iterator<Item = PathBuf> {
    let listing = std::iter::once_with(|| fs::read_dir(process.join("task")));
    listing.flatten().flatten().flatten().map(|entry| entry.path())
}

fn field(status: &str, name: &str) -> Option<u64> {
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next()?.parse().ok()
}

/// Exact, where `/proc` counts in ticks of 10 ms. Zero for a process that has gone.
fn cpu_clock(pid: i32) -> Duration {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes to a local of the type that it expects.
    unsafe {
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn cpu_of_waited_children(process: &Path) -> Option<Duration> {
    let stat = fs::read_to_string(process.join("stat")).ok()?;
    let fields = stat.rsplit_once(") ")?.1.split(' ');
    let ticks: u64 = fields.skip(13).take(2).flat_map(str::parse::<u64>).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

/// An open file keeps its space after its name is removed. The input is such a file too, but it
/// is not the program's doing.
fn deleted_but_open(process: &Path, input: (u64, u64)) -> u64 {
    let mut seen = HashSet::from([input]);
    let open = fs::read_dir(process.join("fd")).into_iter().flatten().flatten();
    let files = open.flat_map(|link| fs::metadata(link.path()));
    let deleted = files.filter(|file| {
        file.is_file() && file.nlink() == 0 && seen.insert((file.dev(), file.ino()))
    });
    deleted.map(|file| file.blocks() * 512).sum()
}

fn deleted_but_mapped(process: &Path, scratch: &Path) -> usize {
    let scratch = scratch.to_string_lossy();
    let maps = fs::read(process.join("maps")).unwrap_or_default();
    let maps = String::from_utf8_lossy(&maps);
    let deleted =
        maps.lines().filter(|line| line.ends_with(" (deleted)") && line.contains(&*scratch));
    deleted.filter_map(|line| line.split_whitespace().nth(4)).collect::<HashSet<_>>().len()
}
