//! The nine verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Message, words};

/// What the judge says of a test or a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// Right.
    Accepted,
    /// The right words, laid out differently.
    PresentationError,
    /// Wrong output.
    WrongAnswer,
    /// Too much CPU time, or idle until the wall-clock guard.
    TimeLimitExceeded,
    /// Too much memory, or death by a failed allocation.
    MemoryLimitExceeded,
    /// Too much output.
    OutputLimitExceeded,
    /// A signal or a non-zero exit.
    RuntimeError,
    /// The source does not build.
    CompileError,
    /// The judge's fault or the problem's, never the student's.
    JudgeError,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 9] = [
        Self::Accepted,
        Self::PresentationError,
        Self::WrongAnswer,
        Self::TimeLimitExceeded,
        Self::MemoryLimitExceeded,
        Self::OutputLimitExceeded,
        Self::RuntimeError,
        Self::CompileError,
        Self::JudgeError,
    ];

    /// The short code, such as `WA`.
    pub fn code(self) -> &'static str {
        self.words().0
    }

    /// The full name, such as `Wrong Answer`.
    pub fn name(self) -> Message {
        self.words().1()
    }

    fn words(self) -> (&'static str, fn() -> Message) {
        match self {
            Self::Accepted => ("AC", words::accepted),
            Self::PresentationError => ("PE", words::presentation_error),
            Self::WrongAnswer => ("WA", words::wrong_answer),
            Self::TimeLimitExceeded => ("TLE", words::time_limit_exceeded),
            Self::MemoryLimitExceeded => ("MLE", words::memory_limit_exceeded),
            Self::OutputLimitExceeded => ("OLE", words::output_limit_exceeded),
            Self::RuntimeError => ("RE", words::runtime_error),
            Self::CompileError => ("CE", words::compile_error),
            Self::JudgeError => ("JE", words::judge_error),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
