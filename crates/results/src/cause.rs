//! Why a submission fails.

use serde::{Deserialize, Serialize};

use crate::TestName;

/// The bug behind a failure. It has no part in any verdict or score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// What sort of bug it is.
    pub kind: CauseKind,
    /// The name of one of the student's files, and a line that it has.
    pub place: Option<(String, u32)>,
    /// What a tool said of it, if anything. This may quote the test.
    pub detail: String,
    /// The test that showed it, unless an input that is no test did.
    pub test: Option<TestName>,
}

impl Cause {
    /// One with no place and no detail.
    pub fn of(kind: CauseKind, test: Option<&TestName>) -> Self {
        Self { kind, place: None, detail: String::new(), test: test.cloned() }
    }

    /// Whether a secret test showed it.
    pub fn is_secret(&self) -> bool {
        self.test.as_ref().is_some_and(|test| !test.is_sample())
    }
}

macro_rules! kinds {
    ($($kind:ident: $sentence:literal,)*) => {
        /// The sorts of bug that can be named. In files they are written as `out_of_bounds`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum CauseKind {
            $(#[doc = $sentence] $kind,)*
        }

        impl CauseKind {
            #[cfg(test)]
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            /// One plain sentence, which tells nothing of any test.
            pub fn sentence(self) -> &'static str {
                match self {
                    $(Self::$kind => $sentence,)*
                }
            }
        }
    };
}

kinds! {
    OutOfBounds: "It uses an index or a pointer outside its array, list or string.",
    NullPointer: "It uses a null or invalid pointer or reference.",
    FreedMemory: "It uses or frees memory that is gone, or that it never allocated.",
    Overflow: "A number grows too large for its type.",
    DivisionByZero: "It divides by zero, or takes a remainder by zero.",
    Recursion: "The recursion never ends, or goes too deep.",
    UnsetValue: "It uses a value that was never set, such as a variable with no first value.",
    MissingAmpersand: "`scanf` is given a variable without `&`.",
    WrongFormat: "The format of a `printf` or `scanf` does not fit its arguments.",
    ChainedComparison: "`a < b < c` does not test both; write `a < b && b < c`.",
    StringComparison: "It compares text in double quotes with `==` or `!=`, which compares addresses.",
    EndOfInput: "It reads past the end of the input, or takes from something empty.",
    BadValue: "A value cannot be converted or unpacked, often because the input is laid out otherwise.",
    MissingKey: "It looks up a key that is not in its dictionary.",
    UnknownName: "It uses a name or a module that does not exist.",
    WrongType: "A value is not of the type that it is used as.",
    FailedAssertion: "One of its own assertions fails.",
    UncaughtError: "It ends with an uncaught error.",
    ExitStatus: "It ends with a status other than 0; `main` must return 0.",
    LastNewline: "It counts on a newline at the end of the input, which has none; handle the end of the input too.",
    ExtraText: "The right answer is there, but with more text around it, such as a prompt or debugging output.",
    LetterCase: "The answer is right but for upper and lower case.",
    TooFewDecimals: "A number is printed with too few decimals.",
    TooManyDecimals: "A number is printed with too many decimals.",
    LeadingZeros: "A number lacks its leading zeros.",
    Spacing: "The answer is right but for its spaces, tabs or line breaks.",
    Punctuation: "The words and numbers are right, but not the signs around them.",
    StrayByte: "It prints a byte that is no text, such as `EOF` or the zero that ends a string.",
    FirstBlockOnly: "The output is right but stops early, as if only the first block or line of the input were answered.",
    StaleState: "A block that it answers rightly alone goes wrong after another, so something is not reset between blocks.",
    PrintedAnswers: "It passes the samples by printing their answers, which stand in its source.",
}
