//! One program on one input: run, classify, compare. Every command judges through this.

use std::sync::Mutex;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_sandbox::{Outcome, Resource, Termination, Usage};
use serde::{Deserialize, Serialize};

use crate::build::Executable;
use crate::checker::{Case, Checker};
use crate::error::Fault;
use crate::parallel::lock;
use crate::{DiffLine, Judge, Limits, TestName, TestResult, Verdict, classify, printable};

/// How much of each end of stderr is reported.
const STDERR_END: usize = 400;

/// A built program under judgement.
pub(crate) struct Contestant<'j> {
    judge: &'j Judge<'j>,
    executable: Executable<'j>,
    /// Whether it has run out of time with no load to blame.
    is_surely_slow: Mutex<bool>,
}

/// How a program fared on one input. This is what the cache keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) verdict: Verdict,
    pub(crate) message: String,
    cpu: Duration,
    wall: Duration,
    memory: u64,
    diff: Vec<DiffLine>,
    stderr: String,
}

impl<'j> Contestant<'j> {
    pub(crate) fn new(judge: &'j Judge<'j>, executable: Executable<'j>) -> Self {
        Self { judge, executable, is_surely_slow: Mutex::new(false) }
    }

    /// The limits in force for it, given those for native code.
    pub(crate) fn limits(&self, native: Limits) -> Limits {
        self.executable.toolchain().language.limits(native)
    }

    pub(crate) fn try_case(
        &self,
        checker: &Checker<'_>,
        case: Case<'_>,
        limits: Limits,
    ) -> Result<(Trial, Outcome), Fault> {
        let outcome = self.run_fairly(case, limits)?;
        let toolchain = self.executable.toolchain();
        let (verdict, message, diff) =
            match classify::failure(&(&outcome).into(), limits, Some(&toolchain.language)) {
                Some((verdict, message)) => (verdict, message, Vec::new()),
                None => match checker.check(case, crate::data::Data::Output(&outcome.stdout))? {
                    Some(mismatch) => (mismatch.verdict, mismatch.message, mismatch.diff),
                    None => (Verdict::Accepted, String::new(), Vec::new()),
                },
            };
        if verdict == Verdict::RuntimeError {
            // An interpreter that cannot start looks just like a program that crashes.
            toolchain.self_test(self.judge)?;
        }
        let stderr = if verdict == Verdict::Accepted { &[][..] } else { &outcome.stderr };
        let stderr = both_ends(&self.executable.without_its_folder(stderr));
        let Usage { cpu, wall, memory, .. } = outcome.usage;
        Ok((Trial { verdict, message, cpu, wall, memory: memory.as_u64(), diff, stderr }, outcome))
    }

    /// A wall-clock timeout, a kill from outside or a missing library may be the machine's doing.
    pub(crate) fn is_repeatable(&self, outcome: &Outcome) -> bool {
        let language = &self.executable.toolchain().language;
        match outcome.termination {
            Termination::Stopped(Resource::Wall) | Termination::KILLED => false,
            Termination::Exited(0) => true,
            _ => !language.lacks_a_library(&String::from_utf8_lossy(&outcome.stderr)),
        }
    }

    /// Sharing a core makes a program slower, in CPU time too. So until one timeout has been seen
    /// on a calm machine, or with the machine to itself, each is run again alone.
    fn run_fairly(&self, case: Case<'_>, limits: Limits) -> Result<Outcome, Fault> {
        let job = self.executable.job(limits);
        let timed_out = |outcome: &Outcome| {
            let failure = classify::failure(&outcome.into(), limits, None);
            failure.is_some_and(|(verdict, _)| verdict == Verdict::TimeLimitExceeded)
        };
        let mut outcome = self.judge.pool.run(&job, Some(case.input))?;
        if timed_out(&outcome) {
            let mut is_surely_slow = lock(&self.is_surely_slow);
            if !*is_surely_slow && was_crowded(outcome.usage) {
                outcome = self.judge.pool.run_alone(&job, Some(case.input))?;
            }
            *is_surely_slow |= timed_out(&outcome);
        }
        Ok(outcome)
    }
}

/// Whether it waited for a core for more than a fifth of its time.
fn was_crowded(usage: Usage) -> bool {
    usage.queued * 5 > usage.wall
}

fn both_ends(stderr: &[u8]) -> String {
    let text = printable(stderr.trim_ascii_end(), usize::MAX);
    if text.len() <= 2 * STDERR_END {
        return text;
    }
    let (head, tail) =
        (text.floor_char_boundary(STDERR_END), text.ceil_char_boundary(text.len() - STDERR_END));
    format!("{}\n[…]\n{}", &text[..head], &text[tail..])
}

impl Trial {
    pub(crate) fn into_result(self, name: &TestName, cached: bool) -> TestResult {
        let Self { verdict, message, cpu, wall, memory, diff, stderr } = self;
        TestResult {
            name: name.clone(),
            verdict,
            cpu,
            wall,
            memory: ByteSize(memory),
            message,
            diff,
            stderr,
            cached,
        }
    }
}

impl From<Fault> for Trial {
    fn from(Fault(message): Fault) -> Self {
        let (verdict, none) = (Verdict::JudgeError, Duration::ZERO);
        Self {
            verdict,
            message,
            cpu: none,
            wall: none,
            memory: 0,
            diff: Vec::new(),
            stderr: String::new(),
        }
    }
}
