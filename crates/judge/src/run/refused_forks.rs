//! Learning that a program tried to start a process where it may not.
//!
//! A refused call leaves no trace, and to listen for one would cost every run something. So at
//! first the attempt ends the run, which is then made again with the usual refusal. That happens
//! once for a program, and costs one that never tries nothing.

use std::sync::atomic::{AtomicBool, Ordering};

use rookery_results::words;
use rookery_sandbox::Termination;

use super::attempt::{Attempt, Ran};
use crate::error::Abort;

/// For one program, over all its tests.
#[derive(Default)]
pub(super) struct RefusedForks {
    has_tried: AtomicBool,
}

impl RefusedForks {
    /// What `run` makes of the attempt, with a note if the program is known to have tried.
    pub(super) fn run(
        &self,
        mut attempt: Attempt<'_, '_>,
        run: impl Fn(&Attempt<'_, '_>) -> Result<Ran, Abort>,
    ) -> Result<Ran, Abort> {
        let is_trapped = |ran: &Ran| ran.outcome.termination == Termination::TRAPPED;
        let mut was_trapped = false;
        if !attempt.job.may_fork && !self.has_tried.load(Ordering::Relaxed) {
            attempt.job.dies_at_fork = true;
            match run(&attempt) {
                Ok(ran) if is_trapped(&ran) => was_trapped = true,
                // An interactor may have tripped over the program's sudden end.
                Err(Abort::JudgeError(_)) if attempt.exercise.interactor.is_some() => {}
                ran => return ran,
            }
            attempt.job.dies_at_fork = false;
        }
        let mut ran = run(&attempt)?;
        let is_proved = was_trapped && !is_trapped(&ran);
        if self.has_tried.fetch_or(is_proved, Ordering::Relaxed) || is_proved {
            ran.note.get_or_insert_with(words::no_processes);
        }
        Ok(ran)
    }
}
