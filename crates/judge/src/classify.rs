//! The verdict that a run earns before its output is looked at. Precedence lives here only.

use rookery_sandbox::{Outcome, Resource, Termination, Usage};

use crate::Verdict::{MemoryLimitExceeded, OutputLimitExceeded, RuntimeError, TimeLimitExceeded};
use crate::language::Language;
use crate::pool::in_the_box;
use crate::{Limits, Verdict, printable};

/// The parts of an outcome that decide.
#[derive(Clone, Copy)]
pub(crate) struct Ending<'a> {
    termination: Termination,
    usage: Usage,
    asked_too_much: bool,
    stderr: &'a [u8],
}

impl<'a> From<&'a Outcome> for Ending<'a> {
    fn from(outcome: &'a Outcome) -> Self {
        let &Outcome { termination, usage, asked_too_much, ref stderr, .. } = outcome;
        Self { termination, usage, asked_too_much, stderr }
    }
}

/// The verdict and its reason; `None` if the program ended well and within its limits.
///
/// The limit at which it was stopped comes first; then one that it passed between two checks,
/// memory before time; then how it died.
pub(crate) fn failure(
    ending: &Ending<'_>,
    limits: Limits,
    language: Option<&Language>,
) -> Option<(Verdict, String)> {
    let how = match ending.termination {
        Termination::Stopped(resource) => return Some(over(resource, limits)),
        _ if ending.usage.memory > limits.memory => return Some(over(Resource::Memory, limits)),
        _ if ending.usage.cpu > limits.time => return Some(over(Resource::Cpu, limits)),
        Termination::Exited(0) => return None,
        Termination::Exited(status) => format!("exit status {status}; a program must end with 0"),
        Termination::Signaled(signal) => signal_in_words(signal),
    };
    let stderr = String::from_utf8_lossy(ending.stderr);
    let out_of_memory = language.and_then(|language| language.out_of_memory.as_ref());
    if ending.asked_too_much || out_of_memory.is_some_and(|sign| sign.is_in(&stderr)) {
        let limit = limits.memory.as_u64() >> 10;
        return Some((
            MemoryLimitExceeded,
            format!("it died of a failed allocation; the limit is {limit} KiB"),
        ));
    }
    Some((RuntimeError, language.and_then(|language| exception(language, &stderr)).unwrap_or(how)))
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

fn over(resource: Resource, limits: Limits) -> (Verdict, String) {
    let boxed = in_the_box(limits);
    let (time, wall) = (limits.time.as_millis(), boxed.wall.as_millis());
    let (memory, output) = (limits.memory.as_u64() >> 10, limits.output.as_u64() >> 10);
    let (files, tasks) = (rookery_sandbox::Limits::FILES, rookery_sandbox::Limits::TASKS);
    match resource {
        Resource::Cpu => (TimeLimitExceeded, format!("it used more than {time} ms of CPU time")),
        Resource::Wall => (
            TimeLimitExceeded,
            format!("it sat idle (sleeping or blocked) until the wall-clock guard of {wall} ms"),
        ),
        Resource::Memory => {
            (MemoryLimitExceeded, format!("it used more than {memory} KiB of memory"))
        }
        Resource::Output => (OutputLimitExceeded, format!("it printed more than {output} KiB")),
        Resource::Disk => (
            OutputLimitExceeded,
            format!("it wrote more than {} or {files} files to its folder", boxed.disk),
        ),
        Resource::Tasks => (RuntimeError, format!("it started more than {tasks} threads")),
    }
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bytesize::ByteSize;
    use rookery_sandbox::Termination::{Exited, Signaled, Stopped};

    use super::*;

    #[test]
    fn precedence() {
        let languages = crate::language::load(None).unwrap();
        let python = languages.iter().find(|language| language.id == "python");
        let limits = Limits {
            time: Duration::from_millis(100),
            memory: ByteSize(100),
            output: ByteSize(100),
        };
        for (termination, ms, bytes, asked_too_much, stderr, expected) in [
            (Exited(0), 100, 100, false, "", None),
            (Exited(0), 1, 1, true, "MemoryError", None),
            (Exited(0), 101, 100, false, "", Some(TimeLimitExceeded)),
            (Exited(0), 101, 101, false, "", Some(MemoryLimitExceeded)),
            (Exited(1), 1, 1, false, "", Some(RuntimeError)),
            (Exited(1), 1, 1, false, "MemoryError", Some(MemoryLimitExceeded)),
            (Exited(1), 101, 1, false, "MemoryError", Some(TimeLimitExceeded)),
            (Signaled(11), 1, 1, false, "", Some(RuntimeError)),
            (Signaled(11), 1, 1, true, "", Some(MemoryLimitExceeded)),
            (Signaled(11), 1, 101, false, "", Some(MemoryLimitExceeded)),
            (Stopped(Resource::Cpu), 101, 101, false, "", Some(TimeLimitExceeded)),
            (Stopped(Resource::Wall), 1, 1, false, "", Some(TimeLimitExceeded)),
            (Stopped(Resource::Memory), 101, 1, false, "", Some(MemoryLimitExceeded)),
            (Stopped(Resource::Output), 101, 1, false, "", Some(OutputLimitExceeded)),
            (Stopped(Resource::Disk), 1, 1, false, "", Some(OutputLimitExceeded)),
            (Stopped(Resource::Tasks), 1, 1, false, "", Some(RuntimeError)),
        ] {
            let usage = Usage {
                cpu: Duration::from_millis(ms),
                memory: ByteSize(bytes),
                ..Usage::default()
            };
            let ending = Ending { termination, usage, asked_too_much, stderr: stderr.as_bytes() };
            let verdict = failure(&ending, limits, python).map(|(verdict, _)| verdict);
            assert_eq!(verdict, expected, "{termination:?} {ms} ms {bytes} B {stderr:?}");
        }
    }
}
