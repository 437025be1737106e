//! A failing input, in the documents of `grade` and `hack`.

use rookery_results as plain;
use serde::{Deserialize, Serialize};

use super::values::{Code, English, Text};

#[derive(Serialize, Deserialize)]
pub(super) struct Counterexample<'a> {
    verdict: Code,
    message: English,
    input: Text<'a>,
    expected: Text<'a>,
    actual: Text<'a>,
    seed: u64,
    minimal: bool,
    #[serde(default)]
    unchecked: bool,
}

impl<'a> From<&'a plain::Counterexample> for Counterexample<'a> {
    fn from(found: &'a plain::Counterexample) -> Self {
        Self {
            verdict: Code(found.verdict),
            message: English(found.message.clone()),
            input: Text::from(&found.input),
            expected: Text::from(&found.expected),
            actual: Text::from(&found.actual),
            seed: found.seed,
            minimal: found.minimal,
            unchecked: found.unchecked,
        }
    }
}

impl From<Counterexample<'_>> for plain::Counterexample {
    fn from(wire: Counterexample) -> Self {
        Self {
            verdict: wire.verdict.0,
            message: wire.message.0,
            input: wire.input.into(),
            expected: wire.expected.into(),
            actual: wire.actual.into(),
            seed: wire.seed,
            minimal: wire.minimal,
            unchecked: wire.unchecked,
        }
    }
}
