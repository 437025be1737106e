//! The document of `hack`.

use rookery_judge as judge;
use rookery_judge::{HackReport, TestName};
use serde::{Deserialize, Serialize};

use super::class::Skipped;
use super::values::{Code, Level, Text};
use super::{FORMAT_VERSION, document};

/// What `hack` found.
pub fn hacks(report: &HackReport) -> String {
    let hacks = report.hacks.iter().map(|hack| Hack {
        file: &hack.file,
        found: Counterexample::from(&hack.found),
        passes_tests: hack.passes_tests,
    });
    let survivors = report.survived.iter().map(|it| Survivor {
        file: &it.file,
        inputs: it.inputs,
        passes_tests: it.passes_tests,
    });
    document(&Report {
        format_version: FORMAT_VERSION,
        problem: report.problem.as_str(),
        isolation: Level(report.isolation),
        hacks: hacks.collect(),
        survived: report.survived.iter().map(|survivor| survivor.file.as_str()).collect(),
        survivors: survivors.collect(),
        skipped: report.skipped.iter().map(Skipped::from).collect(),
        errors: report.errors.iter().map(Skipped::from).collect(),
        saved: report.saved.iter().map(TestName::as_str).collect(),
        refused: &report.refused,
    })
}

#[derive(Serialize)]
struct Report<'a> {
    format_version: u64,
    problem: &'a str,
    isolation: Level,
    hacks: Vec<Hack<'a>>,
    survived: Vec<&'a str>,
    survivors: Vec<Survivor<'a>>,
    skipped: Vec<Skipped<'a>>,
    errors: Vec<Skipped<'a>>,
    saved: Vec<&'a str>,
    refused: &'a [String],
}

#[derive(Serialize)]
struct Hack<'a> {
    file: &'a str,
    #[serde(flatten)]
    found: Counterexample<'a>,
    passes_tests: bool,
}

#[derive(Serialize)]
struct Survivor<'a> {
    file: &'a str,
    inputs: usize,
    passes_tests: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Counterexample<'a> {
    verdict: Code,
    message: Text<'a>,
    input: Text<'a>,
    expected: Text<'a>,
    actual: Text<'a>,
    seed: u64,
    minimal: bool,
}

impl<'a> From<&'a judge::Counterexample> for Counterexample<'a> {
    fn from(found: &'a judge::Counterexample) -> Self {
        Self {
            verdict: Code(found.verdict),
            message: Text::from(&found.message),
            input: Text::from(&found.input),
            expected: Text::from(&found.expected),
            actual: Text::from(&found.actual),
            seed: found.seed,
            minimal: found.minimal,
        }
    }
}

impl From<Counterexample<'_>> for judge::Counterexample {
    fn from(wire: Counterexample) -> Self {
        Self {
            verdict: wire.verdict.0,
            message: wire.message.into(),
            input: wire.input.into(),
            expected: wire.expected.into(),
            actual: wire.actual.into(),
            seed: wire.seed,
            minimal: wire.minimal,
        }
    }
}
