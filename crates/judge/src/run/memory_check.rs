//! `memory_check`: a test is judged as usual, and then run again in a build that looks for faults.
//!
//! Time, memory and output are those of the first run, so the check costs the student nothing. Of
//! the second only its report counts.

use std::sync::OnceLock;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_results::{Judgement, Limits, Verdict};
use rookery_sandbox::{Outcome, Termination};

use super::memory_fault::{self, Reading};
use super::record::TestRun;
use crate::error::Abort;
use crate::problem::Exercise;
use crate::program::{BuildPlan, CHECK_BEGUN, Executable, Profile};

const RUNTIME: &str = "; install AddressSanitizer's library (Debian, Ubuntu: `apt install gcc`, or \
    for Clang `apt install libclang-rt-dev`)";

const COMPLAINTS: [&str; 3] = ["Sanitizer", "ASan", "libasan"];

/// One program's checked builds: without optimisation, and with its own for a program that needs it.
#[derive(Default)]
pub(super) struct MemoryCheck([OnceLock<Result<Executable, Abort>>; 2]);

impl MemoryCheck {
    /// `Ok` if either build has the check in it.
    pub(super) fn prove(&self, exercise: &Exercise<'_>, plan: &BuildPlan) -> Result<(), Abort> {
        self.built(exercise, plan, false).or_else(|_| self.built(exercise, plan, true)).map(drop)
    }

    /// Fails `run` if the check finds a fault. `again` runs the same test on another build.
    pub(super) fn apply(
        &self,
        (exercise, plan): (&Exercise<'_>, &BuildPlan),
        (run, outcome): (&mut TestRun, &Outcome),
        limits: Limits,
        again: impl Fn(Executable, Limits) -> Result<Outcome, Abort>,
    ) -> Result<(), Abort> {
        use Verdict::*;
        let Judgement { verdict, credit, .. } = run.judgement;
        if !matches!(verdict, Accepted | PresentationError | WrongAnswer | RuntimeError) {
            return Ok(());
        }
        let could_earn = credit > 0.0 || verdict == PresentationError;
        let generous = Limits {
            time: Duration::from_secs(5)
                + limits.time
                + (outcome.usage.cpu * 100).min(limits.time * 50),
            memory: ByteSize::mib(512) + limits.memory + outcome.usage.memory * 8u64,
            ..limits
        };
        let look = |is_optimised| {
            let checked = self.built(exercise, plan, is_optimised)?;
            let ran = again(checked.clone(), generous)?;
            let reading = |ran: &Outcome| {
                memory_fault::read(&String::from_utf8_lossy(&ran.stderr), plan.own_files())
            };
            match reading(&ran) {
                Some(found) if found.is_vague && found.is_a_leak() && could_earn => {
                    Ok(reading(&again(checked.thorough(), generous)?).or(Some(found)))
                }
                None => has_finished(&ran, outcome).map(|()| None),
                found => Ok(found),
            }
        };
        let found = match look(false) {
            // A test that has failed already needs no check.
            Err(Abort::JudgeError(_)) if !could_earn => None,
            Err(Abort::JudgeError(_)) => look(true)?,
            other => other?,
        };
        // A bad access may explain a failure. A leak would only hide it.
        if let Some(Reading { fault, reason, .. }) =
            found.filter(|it| could_earn || !it.is_a_leak())
        {
            let unchecked = (!exercise.problem.rules.memory_check).then_some((verdict, credit));
            let judgement = Judgement { unchecked, ..Judgement::new(RuntimeError, reason) };
            run.fail_for(judgement, fault);
        }
        Ok(())
    }

    fn built(
        &self,
        exercise: &Exercise<'_>,
        plan: &BuildPlan,
        is_optimised: bool,
    ) -> Result<&Executable, Abort> {
        let build = || {
            let plan = plan.with(Profile::Checked { is_optimised });
            match exercise.builder.executable(&plan)? {
                Ok(checked) if checked.has_the_check() => Ok(checked),
                Ok(_) => Err(Abort::because(
                    "`memory_check` does not reach the program; have the build link it with gcc, \
                     g++, cc, c++ or clang from the PATH that it is given",
                )),
                Err(error) => {
                    let cure = if error.to_string().contains("san") { RUNTIME } else { "" };
                    Err(Abort::because(format!(
                        "it does not build with `memory_check`: {error}{cure}"
                    )))
                }
            }
        };
        self.0[usize::from(is_optimised)].get_or_init(build).as_ref().map_err(Abort::clone)
    }
}

/// A check that found nothing proves nothing, unless it got as far as the `judged` run did.
fn has_finished(checked: &Outcome, judged: &Outcome) -> Result<(), Abort> {
    let said = String::from_utf8_lossy(&checked.stderr);
    let complaint = said.lines().find(|line| COMPLAINTS.iter().any(|it| line.contains(it)));
    let has_exited =
        said.contains(CHECK_BEGUN) && matches!(checked.termination, Termination::Exited(_));
    if complaint.is_none() && (has_exited || checked.termination == judged.termination) {
        return Ok(());
    }
    let why = match (complaint, checked.termination) {
        (Some(line), _) => rookery_results::printable(line.as_bytes(), 200),
        (_, Termination::Stopped(_)) => "it was stopped, far beyond the test's limits".into(),
        _ => {
            "the program ends otherwise under the check, as one that uses an unset value may".into()
        }
    };
    Err(Abort::JudgeError(format!("`memory_check` did not finish: {why}")))
}
