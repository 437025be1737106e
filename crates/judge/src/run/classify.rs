//! The verdict that a run earns by how it ended.

use rookery_course::Language;
use rookery_results::Verdict::{
    MemoryLimitExceeded, OutputLimitExceeded, RuntimeError, TimeLimitExceeded, WrongAnswer,
};
use rookery_results::{Judgement, Limits};
use rookery_sandbox::Resource;

use crate::program::{Ending, RunFailure};

/// `None` if the program ended well and within its limits.
pub(super) fn classify(
    ending: &Ending<'_>,
    limits: Limits,
    language: Option<&Language>,
) -> Option<Judgement> {
    let failure = ending.failure(limits, language)?;
    let verdict = match failure {
        RunFailure::Over(Resource::Cpu | Resource::Wall) => TimeLimitExceeded,
        RunFailure::Over(Resource::Memory) | RunFailure::FailedAllocation => MemoryLimitExceeded,
        RunFailure::Over(Resource::Output | Resource::Disk) => OutputLimitExceeded,
        RunFailure::Over(Resource::Tasks) | RunFailure::Crash(_) => RuntimeError,
    };
    Some(Judgement::new(verdict, failure.in_words(limits)))
}

/// What is said of a run that ended well, given what is said of its output.
pub(super) fn after_checking(
    ending: &Ending<'_>,
    language: Option<&Language>,
    output: Judgement,
) -> Judgement {
    let is_wrong = output.verdict == WrongAnswer && output.credit == 0.0;
    match language.and_then(|language| ending.dead_thread(language)).filter(|_| is_wrong) {
        Some(why) => Judgement::new(RuntimeError, why),
        None => output,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bytesize::ByteSize;
    use rookery_sandbox::Termination::{Exited, Signaled, Stopped};
    use rookery_sandbox::Usage;

    use super::*;

    #[test]
    fn precedence() {
        let languages = rookery_course::Languages::default();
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
            let verdict = classify(&ending, limits, python).map(|it| it.verdict);
            assert_eq!(verdict, expected, "{termination:?} {ms} ms {bytes} B {stderr:?}");
        }
    }
}
