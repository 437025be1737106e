//! What went wrong with a run, whoever's program it was. It knows no verdicts.

use rookery_course::Language;
use rookery_results::{Limits, Message, printable, words};
use rookery_sandbox::{JobLimits, Outcome, Resource, Termination, Usage};

use crate::machine::job_limits;

/// Why a run did not end well.
pub(crate) enum RunFailure {
    /// It used too much of this.
    Over(Resource),
    FailedAllocation,
    /// A signal, an uncaught error or a status other than 0, in words.
    Crash(Message),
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
            Termination::Exited(status) => words::bad_status(status),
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
    pub(crate) fn dead_thread(&self, language: &Language) -> Option<Message> {
        let stderr = String::from_utf8_lossy(self.stderr);
        let what = || exception(language, &stderr).unwrap_or_else(words::crashed);
        language.shows_a_dead_thread(&stderr).then(|| words::in_a_thread(what()))
    }
}

impl RunFailure {
    pub(crate) fn is_timeout(&self) -> bool {
        matches!(self, Self::Over(Resource::Cpu | Resource::Wall))
    }

    pub(crate) fn in_words(&self, limits: Limits) -> Message {
        let boxed = job_limits(limits);
        let (time, wall) = (limits.time.as_millis(), boxed.wall.as_millis());
        let (memory, output) = (limits.memory.as_u64() >> 10, limits.output.as_u64() >> 10);
        let (files, tasks) = (JobLimits::FILES, JobLimits::TASKS);
        match self {
            Self::Over(Resource::Cpu) => words::too_slow(time),
            Self::Over(Resource::Wall) => words::idle(wall),
            Self::Over(Resource::Memory) => words::too_large(memory),
            Self::Over(Resource::Output) => words::too_much_output(output),
            Self::Over(Resource::Disk) => words::too_much_disk(boxed.disk, files),
            Self::Over(Resource::Tasks) => words::too_many_threads(tasks),
            Self::FailedAllocation => words::failed_allocation(memory),
            Self::Crash(how) => how.clone(),
        }
    }
}

/// The uncaught exception that `stderr` reports, with its meaning if that is known.
fn exception(language: &Language, stderr: &str) -> Option<Message> {
    let said = language.exception.as_ref()?.last_in(stderr)?.replace('\n', " ");
    let quoted = printable(said.trim().as_bytes(), 160);
    let meaning = language.meanings.iter().find(|(sign, _)| said.contains(*sign));
    Some(words::crash(meaning.map_or_else(words::crashed, |(_, it)| it.clone()), quoted))
}

fn signal_in_words(signal: i32) -> Message {
    let (name, meaning) = match signal {
        4 => ("SIGILL", words::illegal_instruction()),
        5 => ("SIGTRAP", words::trap()),
        6 => ("SIGABRT", words::aborted()),
        7 => ("SIGBUS", words::bad_address()),
        8 => ("SIGFPE", words::bad_division()),
        9 => ("SIGKILL", words::killed()),
        11 => ("SIGSEGV", words::segmentation_fault()),
        13 => ("SIGPIPE", words::closed_pipe()),
        _ => return words::signal(signal),
    };
    words::crash(meaning, name)
}
