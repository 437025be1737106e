//! Unit tests, as they were found by running a right program.

use std::sync::Arc;

use rookery_results::TestName;
use serde::{Deserialize, Serialize};

/// Files of tests that are built and run together.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Part {
    pub(crate) is_sample: bool,
    pub(crate) files: Vec<String>,
    /// Whether the solution passes it in the process that has run the samples.
    #[serde(default)]
    pub(crate) follows: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub(crate) name: TestName,
    /// What the runner knows it by.
    pub(crate) id: String,
    pub(crate) file: String,
    /// Its own lines.
    pub(crate) code: Arc<String>,
    pub(crate) weight: Option<f64>,
    /// How the teacher's own solution fails it, if it does.
    pub(crate) flaw: Option<String>,
    /// Where it usually runs.
    pub(crate) part: Arc<Part>,
}

/// A kit stores that of its samples, so its fields must stay readable.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub(crate) tests: Vec<Arc<Unit>>,
    pub(crate) switched_off: Vec<TestName>,
    /// The labels of the files that turned out to have no test.
    pub(crate) empty: Vec<String>,
}

impl Unit {
    /// Its own file alone.
    pub(crate) fn least_part(&self) -> Part {
        Part { is_sample: self.part.is_sample, files: vec![self.file.clone()], follows: false }
    }
}

impl Listing {
    /// As on Gradescope, a test without a weight counts for nothing once another has one.
    pub(crate) fn weights(&self) -> Vec<f64> {
        let usual = f64::from(self.tests.iter().all(|test| test.weight.is_none()));
        self.tests.iter().map(|test| test.weight.unwrap_or(usual)).collect()
    }
}
