//! The sandboxes of one command, and the choice of their isolation.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use rookery_results::{Isolation, Limits};
use rookery_sandbox::{Cancel, JobLimits, Sandbox, SetupError};

use crate::error::{Abort, Error, scratch_cure};

/// The levels that isolate, the strongest first.
pub(crate) const ISOLATING: [Isolation; 2] = [Isolation::Namespaces, Isolation::Landlock];

/// Whether a run may share the machine with our others.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Shared,
    /// It waits until nothing else of ours is running, and nothing starts meanwhile.
    Alone,
}

pub(crate) struct Sandboxes {
    pub(crate) isolation: Isolation,
    scratch: PathBuf,
    cancel: Cancel,
    /// A stack, so that a thread tends to get back the sandbox that is set up for its program.
    idle: Mutex<Vec<Sandbox>>,
    /// Held shared by every run, and exclusively by one that must have the machine to itself.
    turns: RwLock<()>,
}

/// A panic in another thread ends the command anyway, when its work is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A problem's limits, with the sandbox's own for the clock and the disk.
pub(crate) fn job_limits(limits: Limits) -> JobLimits {
    JobLimits::new(limits.time, limits.memory, limits.output)
}

/// A sandbox at this level that has been seen to work; else why not, with the cure.
pub(crate) fn prove(level: Isolation, scratch: &Path, cancel: &Cancel) -> Result<Sandbox, String> {
    let proven = Sandbox::start(level, scratch, cancel)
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
        Isolation::None => error.to_string(),
    })
}

impl Sandboxes {
    /// Uses the level asked for; or else the strongest that works, but never `none`.
    pub(crate) fn new(
        asked: Option<Isolation>,
        scratch: &Path,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let mut reasons = String::new();
        for &isolation in if asked.is_some() { asked.as_slice() } else { &ISOLATING } {
            match prove(isolation, scratch, cancel) {
                Ok(first) => {
                    let (scratch, cancel) = (scratch.to_owned(), cancel.clone());
                    let idle = Mutex::new(vec![first]);
                    return Ok(Self { isolation, scratch, cancel, idle, turns: RwLock::default() });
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

    /// Lends `N` sandboxes at once. There is no limit to wait for, so this cannot deadlock.
    pub(crate) fn lend<const N: usize, T>(
        &self,
        turn: Turn,
        work: impl FnOnce([&mut Sandbox; N]) -> Result<T, SetupError>,
    ) -> Result<T, Abort> {
        let _guards = match turn {
            Turn::Shared => (Some(self.turns.read()), None),
            Turn::Alone => (None, Some(self.turns.write())),
        };
        self.still_wanted()?;
        let failed = |error: SetupError| self.still_wanted().err().unwrap_or_else(|| error.into());
        let idle: Vec<_> = {
            let mut idle = lock(&self.idle);
            (0..N).map(|_| idle.pop()).collect()
        };
        let start = || Sandbox::start(self.isolation, &self.scratch, &self.cancel);
        let lent = idle.into_iter().map(|idle| idle.map_or_else(start, Ok));
        let lent = lent.collect::<Result<Vec<_>, _>>().map_err(failed)?;
        let mut lent: [Sandbox; N] = lent.try_into().expect("that many were taken");
        // After an error they are dropped, in case a keeper is what failed.
        let done = work(lent.each_mut()).map_err(failed)?;
        lock(&self.idle).extend(lent.into_iter().rev());
        Ok(done)
    }

    pub(crate) fn still_wanted(&self) -> Result<(), Abort> {
        if self.cancel.is_cancelled() { Err(Abort::Cancelled) } else { Ok(()) }
    }
}
