//! The results of a class.

use super::{Comment, Homework, SubmissionResult};
use crate::{Isolation, Locale, ProblemId, StudentId, TestName};

/// One run of `grade`, or one shard of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The course's title.
    pub title: String,
    /// The language of its feedback.
    pub locale: Locale,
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
    /// The teacher's words to these students.
    pub comments: Vec<Comment>,
    /// Which homework this is, if it is one.
    pub homework: Option<Homework>,
}

impl Results {
    /// Whether these are not the marks of a whole homework: some students or problems are left
    /// out, or some scores are lower bounds.
    pub fn is_partial(&self) -> bool {
        self.shard.is_some()
            || self.homework.as_ref().is_some_and(|homework| homework.is_partial)
            || self.submissions.iter().any(|submission| submission.lower_bound)
    }

    /// The sum of the problems' weights, which in a homework are points.
    pub fn points(&self) -> f64 {
        self.problems.iter().map(|problem| problem.weight).sum()
    }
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
    /// The names of its groups, in order.
    pub groups: Vec<String>,
}

/// One row of the gradebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// What identifies the student.
    pub id: StudentId,
    /// The name from the roster or the download, if it differs from the ID.
    pub name: Option<String>,
}

/// A file that is not graded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Its path within the folder or archive of submissions.
    pub file: String,
    /// Whose it is, where that is known.
    pub student: Option<StudentId>,
    /// Why it is not graded, and the cure.
    pub reason: String,
    /// What it answers, where that is known.
    pub problem: Option<ProblemId>,
    /// Whether the cure is the teacher's: an `[[assign]]`, with which the reason ends.
    pub awaits_a_rule: bool,
}

impl Skipped {
    /// The reason for the file that Blackboard adds to every attempt.
    pub const RECEIPT: &str = "it is Blackboard's receipt, not a program";

    /// One whose problem is not known.
    pub fn new(file: String, student: Option<StudentId>, reason: String) -> Self {
        Self { file, student, reason, problem: None, awaits_a_rule: false }
    }
}

/// A score that replaces the judged one.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// Whose score.
    pub student: StudentId,
    /// On which problem.
    pub problem: ProblemId,
    /// From 0 to 100.
    pub score: f64,
    /// Why, as the reports show it.
    pub reason: String,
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
