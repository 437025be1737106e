//! What `verify` found.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Isolation, ProblemId, TestName, Verdict};

/// One run of `verify`.
#[derive(Clone, Debug, PartialEq)]
pub struct Verification {
    pub isolation: Isolation,
    /// Each problem, in order.
    pub problems: Vec<ProblemCheck>,
}

impl Verification {
    /// The severity of the worst finding.
    pub fn worst(&self) -> Option<Severity> {
        let findings = self.problems.iter().flat_map(|problem| &problem.findings);
        findings.map(|finding| finding.severity).max()
    }
}

/// What was found in one problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProblemCheck {
    pub id: ProblemId,
    /// How many complete tests it has.
    pub tests: usize,
    /// The unit tests that the teacher has switched off. They are not among those.
    pub switched_off: Vec<TestName>,
    /// Each file under `solutions/`.
    pub solutions: Vec<SolutionCheck>,
    /// A time limit for native code that suits those solutions, if there is one.
    pub suggested_time_limit: Option<Duration>,
    /// Everything that is wrong or doubtful.
    pub findings: Vec<Finding>,
}

/// How one of the teacher's solutions fared.
#[derive(Clone, Debug, PartialEq)]
pub struct SolutionCheck {
    /// Its path under `solutions/`.
    pub file: String,
    /// The verdict of its folder.
    pub expected: Verdict,
    /// For one under `solutions/partial/`: the score that it must get, and the one that it got.
    pub scores: Option<(f64, f64)>,
    /// The verdict that it got; `None` if it was skipped for want of its toolchain.
    pub verdict: Option<Verdict>,
    /// The tests that it fails.
    pub caught_by: Vec<TestName>,
    /// Its CPU time on its slowest test.
    pub slowest: Duration,
    /// The time limit in force for its language.
    pub time_limit: Duration,
}

/// One thing that is wrong or doubtful.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    /// The file, as an absolute path.
    pub file: PathBuf,
    /// The line, where one is known.
    pub line: Option<usize>,
    /// What is wrong, and the cure. It may have several lines.
    pub message: String,
}

/// How much a finding matters, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Worth a look.
    Warning,
    /// The problem is wrong.
    Fault,
    /// A file of the problem cannot be read, so the problem was not checked.
    BadFile,
    /// One of the problem's own programs crashed, hung or did not build.
    JudgeError,
}
