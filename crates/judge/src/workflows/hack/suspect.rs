//! A program that is being attacked, and how long it may take.

use std::time::Duration;

use rookery_results::{Limits, Verdict};
use rookery_sandbox::{Outcome, Resource};

use crate::error::Abort;
use crate::problem::Case;
use crate::program::RunFailure;
use crate::run::{Runner, TestRun};

/// A slow but right program is no hack, so it gets this many times the limit.
const PATIENCE: u32 = 3;
/// Many mutants never end, so one gets this, and this many times what its original takes.
const BRIEF: Duration = Duration::from_millis(100);
const SLOWER: u32 = 8;

pub(super) struct Suspect<'j> {
    pub(super) runner: Runner<'j>,
    /// Its [`Program::hash`](rookery_class::Program::hash).
    pub(super) hash: String,
    /// Of a mutant, the solution that it was made from.
    pub(super) original: Option<&'j Runner<'j>>,
}

impl Suspect<'_> {
    /// How it fails, if it does. A mutant does not fail where its original does too.
    pub(super) fn fails(
        &self,
        case: Case<'_>,
        native: Limits,
    ) -> Result<Option<(TestRun, Outcome)>, Abort> {
        let limits = self.runner.limits(native);
        let within = |time: Duration| {
            let ran = self.runner.try_checked(case, Limits { time, ..limits }, None)?;
            Ok((!ran.0.judgement.is_accepted()).then_some(ran))
        };
        let Some(original) = self.original else {
            let patient = Limits { time: limits.time * PATIENCE, ..limits };
            let mut ran: Option<(TestRun, Outcome)> = within(patient.time)?;
            // Its author knows the problem's limit, and nothing of this patience.
            if let Some((run, _)) = &mut ran {
                let reason = &mut run.judgement.reason.text;
                let timeouts = [Resource::Cpu, Resource::Wall].map(RunFailure::Over);
                if let Some(timeout) = timeouts.iter().find(|it| it.in_words(patient) == *reason) {
                    *reason = timeout.in_words(limits);
                }
            }
            return Ok(ran);
        };
        let Some(ran) = within(BRIEF.min(limits.time))? else { return Ok(None) };
        let (own, outcome) = original.try_checked(case, limits, None)?;
        match ran.0.judgement.verdict {
            _ if !own.judgement.is_accepted() => Ok(None),
            Verdict::TimeLimitExceeded if outcome.usage.cpu * SLOWER > BRIEF / 2 => {
                within((BRIEF + outcome.usage.cpu * SLOWER).min(limits.time))
            }
            _ => Ok(Some(ran)),
        }
    }
}
