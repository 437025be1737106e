//! What went wrong with a run, whoever's program it was. It knows no verdicts.

use rookery_course::Language;
use rookery_results::{Limits, printable};
use rookery_sandbox::{JobLimits, Outcome, Resource, Termination, Usage};

use crate::machine::job_limits;

/// Why a run did not end well.
pub(crate) enum RunFailure {
    /// It used too much of this.
    Over(Resource),
    FailedAllocation,
    /// A signal, an uncaught error or a status other than 0, in words.
    Crash(String),
}

/// The parts of an outcome that decide.
#[derive(Clone, Copy)]
pub(crate) struct Ending<'a> {
    pub(crate) termination: Termination,
    pub(crate) usage: Usage,
    pub(crate) asked_too_much: bool,
    pub(crate) stderr: &'a [u8],
}

impl<'a> From<&'a Outcome> for Ending<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        let &Outcome { termination, usage, asked_too_much, ref stderr, .. } = outcome;
        Self { termination, usage, asked_too_much, stderr }
    }
}

impl Ending<'_> {
    /// `None` if the program ended well and within its limits.
    ///
    /// The limit at which it was stopped comes first; then one that it passed between two checks,
    /// memory before time; then how it died.
    pub(crate) fn failure(
        &self,
        limits: Limits,
        language: Option<&Language>,
    ) -> Option<RunFailure> {
        let how = match self.termination {
            Termination::Stopped(resource) => return Some(RunFailure::Over(resource)),
            _ if self.usage.memory > limits.memory => {
                return Some(RunFailure::Over(Resource::Memory));
            }
            _ if self.usage.cpu > limits.time => return Some(RunFailure::Over(Resource::Cpu)),
            Termination::Exited(0) => return None,
            Termination::Exited(status) => {
                format!("exit status {status}; a program must end with 0")
            }
            Termination::Signaled(signal) => signal_in_words(signal),
        };
        let stderr = String::from_utf8_lossy(self.stderr);
        let out_of_memory = language.and_then(|language| language.out_of_memory.as_ref());
        if self.asked_too_much || out_of_memory.is_some_and(|sign| sign.is_in(&stderr)) {
            return Some(RunFailure::FailedAllocation);
        }
        Some(RunFailure::Crash(
            language.and_then(|language| exception(language, &stderr)).unwrap_or(how),
        ))
    }

    /// The uncaught exception of a thread, which may explain a wrong output.
    pub(crate) fn dead_thread(&self, language: &Language) -> Option<String> {
        let stderr = String::from_utf8_lossy(self.stderr);
        let what = || {
            exception(language, &stderr).unwrap_or_else(|| "it ended with an uncaught error".into())
        };
        language.shows_a_dead_thread(&stderr).then(|| format!("in one of its threads, {}", what()))
    }
}

impl RunFailure {
    pub(crate) fn is_timeout(&self) -> bool {
        matches!(self, Self::Over(Resource::Cpu | Resource::Wall))
    }

    pub(crate) fn in_words(&self, limits: Limits) -> String {
        let boxed = job_limits(limits);
        let (time, wall) = (limits.time.as_millis(), boxed.wall.as_millis());
        let (memory, output) = (limits.memory.as_u64() >> 10, limits.output.as_u64() >> 10);
        let (files, tasks) = (JobLimits::FILES, JobLimits::TASKS);
        match self {
            Self::Over(Resource::Cpu) => format!("it used more than {time} ms of CPU time"),
            Self::Over(Resource::Wall) => {
                format!("it sat idle (sleeping or blocked) until the wall-clock guard of {wall} ms")
            }
            Self::Over(Resource::Memory) => format!("it used more than {memory} KiB of memory"),
            Self::Over(Resource::Output) => format!("it printed more than {output} KiB"),
            Self::Over(Resource::Disk) => {
                format!("it wrote more than {} or {files} files to its folder", boxed.disk)
            }
            Self::Over(Resource::Tasks) => format!("it started more than {tasks} threads"),
            Self::FailedAllocation => {
                format!("it died of a failed allocation; the limit is {memory} KiB")
            }
            Self::Crash(how) => how.clone(),
        }
    }
}

/// The uncaught exception that `stderr` reports, with its meaning if that is known.
fn exception(language: &Language, stderr: &str) -> Option<String> {
    let said = language.exception.as_ref()?.last_in(stderr)?.replace('\n', " ");
    let quoted = printable(said.trim().as_bytes(), 160);
    Some(match language.meanings.iter().find(|(sign, _)| said.contains(*sign)) {
        Some((_, meaning)) => format!("{meaning} ({quoted})"),
        None => format!("it ended with an uncaught error ({quoted})"),
    })
}

fn signal_in_words(signal: i32) -> String {
    let (name, meaning) = match signal {
        4 => (
            "SIGILL",
            "it ran into an illegal instruction, often after a function without `return`",
        ),
        5 => ("SIGTRAP", "it ran into a trap that the compiler puts where behaviour is undefined"),
        6 => ("SIGABRT", "it aborted: a failed assertion, or damage to the heap or the stack"),
        7 => ("SIGBUS", "it used an address that does not exist"),
        8 => ("SIGFPE", "it divided by zero, or took a remainder by zero"),
        9 => ("SIGKILL", "it was killed, by itself or by a system short of memory"),
        11 => (
            "SIGSEGV",
            "it used memory that is not its own: an index out of range or a bad pointer",
        ),
        13 => ("SIGPIPE", "it wrote to a closed pipe"),
        _ => return format!("it was ended by signal {signal}"),
    };
    format!("{meaning} ({name})")
}
