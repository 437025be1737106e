//! The sandboxes of one command, and the choice of their isolation.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use bytesize::ByteSize;
use rookery_results::{Isolation, Limits};
use rookery_sandbox::{Cancel, Job, JobLimits, Sandbox, Secrets, SetupError};

use super::memory;
use super::turns::{Turn, Turns, lock};
use crate::error::{Abort, Error, scratch_cure};

/// The levels that isolate, the strongest first.
pub(crate) const ISOLATING: [Isolation; 3] =
    [Isolation::Namespaces, Isolation::Landlock, Isolation::User];

/// The server has many judges, and they have one machine between them.
static TURNS: LazyLock<Turns> = LazyLock::new(|| Turns::new(memory::budget(Path::new("/"))));

pub(crate) struct Sandboxes {
    pub(crate) isolation: Isolation,
    scratch: PathBuf,
    secrets: Secrets,
    cancel: Cancel,
    /// A stack, so that a thread tends to get back the sandbox that is set up for its program.
    idle: Mutex<Vec<Sandbox>>,
}

/// A problem's limits, with the sandbox's own for the clock and the disk.
pub(crate) fn job_limits(limits: Limits) -> JobLimits {
    JobLimits::new(limits.time, limits.memory, limits.output)
}

/// A sandbox at this level that has been seen to work; else why not, with the cure.
pub(crate) fn prove(
    level: Isolation,
    scratch: &Path,
    secrets: &Secrets,
    cancel: &Cancel,
) -> Result<Sandbox, String> {
    let proven = Sandbox::start(level, scratch, secrets, cancel)
        .and_then(|mut sandbox| sandbox.prove().map(|()| sandbox));
    proven.map_err(|error| match level {
        _ if let Some(cure) = scratch_cure(&error) => format!("{error}{cure}"),
        Isolation::Namespaces => format!(
            "{error}. It needs user namespaces, which default Docker forbids; on Ubuntu 24.04, \
             allow them with `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
        ),
        Isolation::Landlock => format!(
            "{error}. It needs Linux 5.13 or later with `landlock` among its security modules, \
             and under Docker, version 23 or later"
        ),
        Isolation::User if error.errno().is_some() => format!("{error}. It needs root"),
        Isolation::User | Isolation::None => error.to_string(),
    })
}

impl Sandboxes {
    /// Uses the level asked for; or else the strongest that works, but never `none`.
    pub(crate) fn new(
        asked: Option<Isolation>,
        scratch: &Path,
        secrets: Secrets,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let mut reasons = String::new();
        for &isolation in if asked.is_some() { asked.as_slice() } else { &ISOLATING } {
            match prove(isolation, scratch, &secrets, cancel) {
                Ok(first) => {
                    let (scratch, cancel) = (scratch.to_owned(), cancel.clone());
                    let idle = Mutex::new(vec![first]);
                    return Ok(Self { isolation, scratch, secrets, cancel, idle });
                }
                Err(reason) => reasons += &format!("\n  {isolation}: {reason}"),
            }
        }
        let other = if asked.is_some() { "Try `--isolation auto`. " } else { "" };
        Err(Error::Isolation(format!(
            "programs cannot be isolated on this machine:{reasons}\n{other}If you trust the code, \
             or the machine is a throwaway one, `--isolation none` runs it with limits only."
        )))
    }

    /// Lends a sandbox for each of `jobs`. They wait for their memory together, so this cannot
    /// deadlock.
    pub(crate) fn lend<const N: usize, T>(
        &self,
        turn: Turn,
        jobs: [&Job; N],
        work: impl FnOnce([&mut Sandbox; N]) -> Result<T, SetupError>,
    ) -> Result<T, Abort> {
        let need = jobs.iter().fold(0, |sum: u64, job| sum.saturating_add(self.memory_for(job)));
        let _share = TURNS.take(turn, ByteSize(need));
        self.still_wanted()?;
        let failed = |error: SetupError| self.still_wanted().err().unwrap_or_else(|| error.into());
        let idle: Vec<_> = {
            let mut idle = lock(&self.idle);
            (0..N).map(|_| idle.pop()).collect()
        };
        let start = || Sandbox::start(self.isolation, &self.scratch, &self.secrets, &self.cancel);
        let lent = idle.into_iter().map(|idle| idle.map_or_else(start, Ok));
        let lent = lent.collect::<Result<Vec<_>, _>>().map_err(failed)?;
        let mut lent: [Sandbox; N] = lent.try_into().expect("that many were taken");
        // After an error they are dropped, in case a keeper is what failed.
        let done = work(lent.each_mut()).map_err(failed)?;
        lock(&self.idle).extend(lent.into_iter().rev());
        Ok(done)
    }

    /// Whether `count` jobs like this one could run at once.
    pub(crate) fn has_room_for(&self, count: usize, job: &Job) -> bool {
        self.memory_for(job) <= TURNS.budget / count as u64
    }

    /// The most that it may take. In namespaces, its scratch folder is held in memory too.
    fn memory_for(&self, job: &Job) -> u64 {
        let files =
            if self.isolation == Isolation::Namespaces { job.limits.disk.as_u64() } else { 0 };
        job.limits.memory.as_u64().saturating_add(files)
    }

    pub(crate) fn still_wanted(&self) -> Result<(), Abort> {
        if self.cancel.is_cancelled() { Err(Abort::Cancelled) } else { Ok(()) }
    }
}
