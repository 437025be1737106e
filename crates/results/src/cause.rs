//! Why a submission fails.

use serde::{Deserialize, Serialize};

use crate::{Message, TestName, words};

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
    /// Set if a change that begins at its place makes every test pass.
    pub repair: Option<Box<Repair>>,
}

/// A change to one of a student's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    /// In order; there is at least one.
    pub lines: Vec<u32>,
    /// The lines before and after. They may be another student's, so this is for the teacher alone.
    pub change: String,
}

impl Cause {
    /// One with no place and no detail.
    pub fn of(kind: CauseKind, test: Option<&TestName>) -> Self {
        Self { kind, place: None, detail: String::new(), test: test.cloned(), repair: None }
    }

    /// In plain words, which tell nothing of any test or of the change.
    pub fn sentence(&self) -> Message {
        let Some(Repair { lines, .. }) = self.repair.as_deref() else {
            return self.kind.sentence();
        };
        let listed = Vec::from_iter(lines.iter().map(u32::to_string)).join(", ");
        match (self.kind, lines.len()) {
            (CauseKind::Logic, 1) => words::change_a_line(listed),
            (CauseKind::Logic, _) => words::change_lines(listed),
            (kind, 1) => words::and_change_a_line(kind.sentence(), listed),
            (kind, _) => words::and_change_lines(kind.sentence(), listed),
        }
    }

    /// Whether a secret test showed it.
    pub fn is_secret(&self) -> bool {
        self.test.as_ref().is_some_and(|test| !test.is_sample())
    }
}

macro_rules! kinds {
    ($($kind:ident: $sentence:ident,)*) => {
        /// The sorts of bug that can be named. In files they are written as `out_of_bounds`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum CauseKind {
            $($kind,)*
        }

        impl CauseKind {
            /// One plain sentence, which tells nothing of any test.
            fn sentence(self) -> Message {
                match self {
                    $(Self::$kind => words::$sentence(),)*
                }
            }
        }
    };
}

kinds! {
    OutOfBounds: out_of_bounds,
    NullPointer: null_pointer,
    FreedMemory: freed_memory,
    WrongRelease: wrong_release,
    Leak: leak,
    Overflow: overflow,
    DivisionByZero: division_by_zero,
    Recursion: recursion,
    UnsetValue: unset_value,
    MissingAmpersand: missing_ampersand,
    WrongFormat: wrong_format,
    ChainedComparison: chained_comparison,
    StringComparison: string_comparison,
    EndOfInput: end_of_input,
    BadValue: bad_value,
    MissingKey: missing_key,
    UnknownName: unknown_name,
    WrongType: wrong_type,
    FailedAssertion: failed_assertion,
    UncaughtError: uncaught_error,
    ExitStatus: exit_status,
    LastNewline: last_newline,
    ExtraText: extra_text,
    Prompt: prints_a_prompt,
    NotANumber: not_a_number,
    LetterCase: letter_case,
    TooFewDecimals: too_few_decimals,
    TooManyDecimals: too_many_decimals,
    LeadingZeros: leading_zeros,
    Spacing: spacing,
    Punctuation: punctuation,
    StrayByte: stray_byte,
    FirstBlockOnly: first_block_only,
    Reversed: reversed,
    NeverPrints: never_prints,
    StaleState: stale_state,
    PrintedAnswers: printed_answers,
    LargeArray: large_array,
    InputLines: input_lines,
    Logic: logic,
}

impl CauseKind {
    /// Whether the values are right, and only the way of printing them is not.
    pub fn is_of_layout(self) -> bool {
        use CauseKind::*;
        matches!(
            self,
            ExtraText
                | LetterCase
                | TooFewDecimals
                | TooManyDecimals
                | LeadingZeros
                | Spacing
                | Punctuation
        )
    }

    /// Whether it is how some other bug shows, which is worth looking for.
    pub fn is_a_symptom(self) -> bool {
        matches!(self, Self::NotANumber | Self::StrayByte)
    }
}
