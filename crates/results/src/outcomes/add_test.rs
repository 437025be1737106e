//! What `add-test` did.

use crate::{DiffLine, TestName};

/// What became of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Added {
    /// It is now this test.
    Stored(TestName),
    /// It is now this test, which is a command, and has files with these endings.
    Command(TestName, Vec<&'static str>),
    /// It is this test already, and was not stored again.
    Duplicate(TestName),
    /// It is invalid, or the answer given with it is wrong. Nothing was stored.
    Refused {
        /// The line and the rule that it breaks.
        reason: String,
        /// The reference's answer against the one given.
        diff: Vec<DiffLine>,
    },
}
