//! The results of a class.

use rookery_course::{Override, ProblemId, Skipped, Student, TestName};
use rookery_sandbox::Isolation;

use super::SubmissionResult;

/// One run of `grade`, or one shard of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The course's title.
    pub title: String,
    /// The isolation that was in force.
    pub isolation: Isolation,
    /// Whether tests after a submission's first failure were dropped.
    pub fail_fast: bool,
    /// The problems that were graded, in order.
    pub problems: Vec<ProblemInfo>,
    /// Every student, with or without a submission, in order. A shard lists the whole class.
    pub students: Vec<Student>,
    /// Sorted by student, then problem. A shard has only its own.
    pub submissions: Vec<SubmissionResult>,
    /// The files that were not graded. A shard lists them all.
    pub skipped: Vec<Skipped>,
    /// The teacher's scores for these students and problems. A shard lists them all.
    pub overrides: Vec<Override>,
    /// Which part of the class this is, if not all of it.
    pub shard: Option<Shard>,
}

/// A problem, as far as reports need it.
#[derive(Clone, Debug, PartialEq)]
pub struct ProblemInfo {
    /// Its ID.
    pub id: ProblemId,
    /// Its title.
    pub title: String,
    /// Its weight in the total.
    pub weight: f64,
    /// All of its tests, in order.
    pub tests: Vec<TestName>,
}

/// One part of a class that is graded on several machines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part, counted from 1.
    pub index: usize,
    /// How many parts there are.
    pub count: usize,
    /// A hash of the whole job: problems, tests, settings and every submission of the class.
    /// Shards belong together only if theirs are equal.
    pub fingerprint: String,
}
