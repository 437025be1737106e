//! Running a program again, alone, when the machine's load may have failed it.

use std::sync::Mutex;

use rookery_results::Limits;
use rookery_sandbox::{Outcome, Termination, Usage};

use crate::error::Abort;
use crate::machine::{Turn, lock};
use crate::program::Ending;

/// For one program, over all its tests.
#[derive(Default)]
pub(super) struct Fairness {
    /// Whether it has run out of time with no load to blame.
    is_surely_slow: Mutex<bool>,
}

impl Fairness {
    /// Runs nothing again for its time.
    pub(super) fn waived() -> Self {
        Self { is_surely_slow: Mutex::new(true) }
    }

    /// Sharing a core makes a program slower, in CPU time too. So until one timeout has been seen
    /// on a calm machine, or with the machine to itself, each is run again alone.
    ///
    /// `outcome` gives the program's own in what `run` returns, unless that does not count.
    pub(super) fn run<T>(
        &self,
        limits: Limits,
        run: impl Fn(Turn) -> Result<T, Abort>,
        outcome: impl Fn(&T) -> Option<&Outcome>,
    ) -> Result<T, Abort> {
        let timed_out = |ran: &T| {
            outcome(ran)
                .and_then(|it| Ending::from(it).failure(limits, None))
                .is_some_and(|it| it.is_timeout())
        };
        let mut ran = run(Turn::Shared)?;
        // The kernel kills like this when the programs together leave the machine no memory.
        if outcome(&ran).is_some_and(|it| it.termination == Termination::KILLED) {
            ran = run(Turn::Alone)?;
        }
        if timed_out(&ran) {
            let mut is_surely_slow = lock(&self.is_surely_slow);
            if !*is_surely_slow && outcome(&ran).is_some_and(|it| was_crowded(it.usage)) {
                ran = run(Turn::Alone)?;
            }
            *is_surely_slow |= timed_out(&ran);
        }
        Ok(ran)
    }
}

/// Whether it waited for a core for more than a fifth of its time.
fn was_crowded(usage: Usage) -> bool {
    usage.queued * 5 > usage.wall
}
