//! Reading what a running program uses from `/proc`.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::family::Family;
use super::joint_memory::{self, memory_owner};
use super::proc_files::{
    SHARED_MEMORY, cpu_clock, deleted_mappings, field, living, open_files, resident, threads,
    times_on_and_off_core,
};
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
    /// All of them, if they are followed. Else they are those of the leader's group.
    pub(super) family: Option<&'a Family<'a>>,
    /// Whether a page that several of them have counts once.
    pub(super) divides_pages: bool,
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
    /// The most that any one of its processes has had resident.
    pub(super) peak: u64,
    /// Reading untouched memory all over a huge mapping costs these, and no resident memory.
    pub(super) page_tables: u64,
    /// What the pipes and sockets between its processes can hold.
    pub(super) buffers: u64,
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
        reading.cpu = self.family.map_or(Duration::ZERO, |family| family.past().cpu);
        let (mut deleted, mut spaces) = (HashSet::from([self.input]), Vec::new());
        for pid in self.processes() {
            let dir = self.proc.join(pid.to_string());
            reading.cpu += cpu_clock(pid);
            if self.whole_group && self.family.is_none() {
                reading.cpu += cpu_of_waited_children(&dir).unwrap_or_default();
            }
            let Some((dir, status)) = living(&dir) else {
                reading.tasks += 1;
                continue;
            };
            reading.resident += resident(&status);
            reading.peak = reading.peak.max(field(&status, "VmHWM:").unwrap_or(0) << 10);
            reading.page_tables += field(&status, "VmPTE:").unwrap_or(0) << 10;
            reading.waits += field(&status, "voluntary_ctxt_switches:").unwrap_or(0);
            reading.tasks += field(&status, "Threads:").unwrap_or(1) as usize;
            if let Some(scratch) = self.scratch {
                reading.disk = reading.disk.saturating_add(deleted_but_open(&dir, &mut deleted));
                if self.deleted_but_mapped(&dir, scratch) > MAPPED_FILES {
                    reading.disk = u64::MAX;
                }
            }
            if self.divides_pages {
                let space =
                    self.family.map_or_else(|| memory_owner(pid, &status), |it| it.space(pid));
                spaces.push((dir, space));
            }
        }
        if spaces.len() > 1 {
            reading.resident = joint_memory::resident(&spaces);
            reading.buffers = joint_memory::buffers(&spaces);
        }
        reading
    }

    fn deleted_but_mapped(&self, process: &Path, scratch: &Path) -> usize {
        let writable = if self.user.is_some() { Path::new("/") } else { scratch };
        let writable = writable.to_string_lossy();
        // Shared memory looks like such a file, and has a bound of its own.
        let counts = |path: &str| {
            path.contains(&*writable) && (self.family.is_none() || path != SHARED_MEMORY)
        };
        deleted_mappings(process, counts).into_iter().collect::<HashSet<_>>().len()
    }

    /// The most that shared mappings can hold, if that may be over `limit`.
    pub(super) fn shared_memory(&self, limit: u64) -> u64 {
        let Some(family) = self.family else { return 0 };
        let look = || family.shared_memory(limit);
        self.user.map_or_else(look, |user| user.acting(look).unwrap_or(0))
    }

    /// The time for which the program's threads were ready to run but had no core.
    pub(super) fn queued(&self) -> Duration {
        let processes = self.processes().into_iter().map(|pid| self.proc.join(pid.to_string()));
        let threads = processes.flat_map(|dir| threads(&dir).collect::<Vec<_>>());
        let others = self.family.map(|family| family.past().queued + family.held_up());
        threads.map(|dir| times_on_and_off_core(&dir).1).chain(others).sum()
    }

    /// Whether every thread of the program is waiting for something other than a core or a disk.
    pub(super) fn is_asleep(&self) -> bool {
        let processes = self.processes().into_iter().map(|pid| self.proc.join(pid.to_string()));
        processes.flat_map(|dir| threads(&dir).collect::<Vec<_>>()).all(|thread| {
            let stat = fs::read_to_string(thread.join("stat")).unwrap_or_default();
            stat.rsplit_once(") ").is_some_and(|(_, state)| !state.starts_with(['R', 'D']))
        })
    }

    pub(super) fn processes(&self) -> Vec<i32> {
        let leader = self.leader.as_raw_pid();
        if let Some(family) = self.family {
            return family.processes();
        } else if !self.whole_group {
            return vec![leader];
        }
        let entries = fs::read_dir(&self.proc).into_iter().flatten().flatten();
        let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        // SAFETY: `getpgid` takes and returns plain numbers. (The safe wrapper cannot return the
        // group 0 of kernel threads.)
        all.filter(|&pid| unsafe { libc::getpgid(pid) } == leader).collect()
    }
}

fn cpu_of_waited_children(process: &Path) -> Option<Duration> {
    let stat = fs::read_to_string(process.join("stat")).ok()?;
    let fields = stat.rsplit_once(") ")?.1.split(' ');
    let ticks: u64 = fields.skip(13).take(2).flat_map(str::parse::<u64>).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

/// An open file keeps its space after its name is removed. The input is such a file too, but it
/// is not the program's doing, and so is `seen` from the start.
fn deleted_but_open(process: &Path, seen: &mut HashSet<(u64, u64)>) -> u64 {
    let deleted = open_files(process).filter(|file| {
        file.is_file() && file.nlink() == 0 && seen.insert((file.dev(), file.ino()))
    });
    deleted.map(|file| file.blocks() * 512).sum()
}
