//! The nine verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Message, words};

macro_rules! verdicts {
    ($($(#[$note:meta])* $verdict:ident: $code:literal, $name:ident;)*) => {
        /// What the judge says of a test or a submission.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub enum Verdict {
            $($(#[$note])* $verdict,)*
        }

        impl Verdict {
            pub const ALL: [Self; 9] = [$(Self::$verdict),*];

            /// Such as `WA`.
            pub fn code(self) -> &'static str {
                match self { $(Self::$verdict => $code,)* }
            }

            /// Such as `Wrong Answer`.
            pub fn name(self) -> Message {
                match self { $(Self::$verdict => words::$name(),)* }
            }
        }
    };
}

verdicts! {
    Accepted: "AC", accepted;
    /// The right words, laid out differently.
    PresentationError: "PE", presentation_error;
    WrongAnswer: "WA", wrong_answer;
    /// Too much CPU time, or idle until the wall-clock guard.
    TimeLimitExceeded: "TLE", time_limit_exceeded;
    /// Too much memory, or death by a failed allocation.
    MemoryLimitExceeded: "MLE", memory_limit_exceeded;
    OutputLimitExceeded: "OLE", output_limit_exceeded;
    /// A signal or a non-zero exit.
    RuntimeError: "RE", runtime_error;
    CompileError: "CE", compile_error;
    /// The judge's fault or the problem's, never the student's.
    #[default]
    JudgeError: "JE", judge_error;
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
