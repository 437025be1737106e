//! One run of a compiler, in the sandbox.

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use bytesize::ByteSize;
use regex_lite::Regex;
use rookery_class::Files;
use rookery_results::printable;
use rookery_sandbox::{Job, JobLimits, Resource, Termination};
use tempfile::TempDir;

use crate::error::Abort;
use crate::machine::{Machine, Turn};

/// The CPU time for building the judge's own sources.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);
pub(super) const MEMORY: ByteSize = ByteSize::gib(1);
pub(super) const DISK: ByteSize = ByteSize::mib(256);

/// How it ended, what it said, and the files that it left.
pub(super) struct Attempt {
    pub(super) termination: Termination,
    pub(super) said: String,
    pub(super) dir: TempDir,
    was_short_of_room: bool,
}

/// Node names a source by its whole path, which means nothing to a student.
static WORKING_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"/\S*/box-\w+/work/").expect("it is a regex"));

impl Attempt {
    pub(super) fn succeeded(&self) -> bool {
        self.termination == Termination::Exited(0)
    }

    /// Whether it might have gone better with a precompiled header, a calmer machine or more room.
    pub(super) fn may_be_bad_luck(&self) -> bool {
        matches!(self.termination, Termination::Stopped(Resource::Cpu | Resource::Wall))
            || (self.was_short_of_room && !self.succeeded())
            || self.was_killed()
    }

    fn was_killed(&self) -> bool {
        let has_failed = matches!(self.termination, Termination::Exited(1..));
        self.termination == Termination::KILLED
            || (has_failed && self.said.lines().any(is_of_a_kill))
    }
}

pub(super) fn limits(time: Duration) -> JobLimits {
    let mut limits = JobLimits::new(time, MEMORY, ByteSize::mib(4));
    limits.disk = DISK;
    limits
}

/// Runs `job` in a folder that holds `files`, and keeps what it leaves there.
pub(super) fn run_tool(machine: &Machine, job: Job, files: &Files) -> Result<Attempt, Abort> {
    let attempt = attempt(machine, job, files, Turn::Shared)?;
    if attempt.was_killed() {
        return Err(Abort::JudgeError(
            "the system killed the compiler, perhaps for want of memory".into(),
        ));
    }
    Ok(attempt)
}

/// As [`run_tool`], for a script, which can kill itself or say that it was killed. So it is run
/// again with the machine to itself, and that counts.
pub(super) fn run_script(machine: &Machine, job: Job, files: &Files) -> Result<Attempt, Abort> {
    let first = attempt(machine, job.clone(), files, Turn::Shared)?;
    if first.was_killed() { attempt(machine, job, files, Turn::Alone) } else { Ok(first) }
}

fn attempt(machine: &Machine, mut job: Job, files: &Files, turn: Turn) -> Result<Attempt, Abort> {
    let dir = machine.temp_dir()?;
    for (name, blob) in files {
        if let Some((folder, _)) = name.rsplit_once('/') {
            fs::create_dir_all(dir.path().join(folder))?;
        }
        fs::write(dir.path().join(name), blob.bytes())?;
    }
    if job.command.is_empty() {
        return Ok(Attempt {
            termination: Termination::Exited(0),
            said: String::new(),
            dir,
            was_short_of_room: false,
        });
    }
    job.may_fork = true;
    job.seeds.push((dir.path().to_owned(), String::new()));
    job.keep = Some(dir.path().to_owned());
    let outcome = match turn {
        Turn::Shared => machine.run(&job, None)?,
        Turn::Alone => machine.run_in_turn(turn, &job, None)?,
    };
    let said = [outcome.stdout.head(16 << 10)?, outcome.stderr].concat();
    let said = WORKING_FOLDER.replace_all(&printable(&said, usize::MAX), "").into_owned();
    let was_short_of_room = outcome.was_short_of_room;
    Ok(Attempt { termination: outcome.termination, said, dir, was_short_of_room })
}

/// GCC's driver outlives the part that was killed, and then fails as it does for a bad source.
fn is_of_a_kill(line: &str) -> bool {
    let signs = ["Killed signal terminated program", "ld terminated with signal 9"];
    let complaint = line.split_once(": fatal error: ").filter(|(who, _)| !who.contains([':', ' ']));
    complaint.is_some_and(|(_, what)| signs.iter().any(|sign| what.starts_with(sign)))
}
