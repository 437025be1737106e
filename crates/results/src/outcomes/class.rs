//! The results of a class.

use std::collections::HashSet;

use super::{Comment, Homework, RubricPart, SubmissionResult};
use crate::{Isolation, Locale, Message, ProblemId, StudentId, TestName};

/// One run of `grade`, or one shard of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub title: Message,
    /// The language of its feedback.
    pub locale: Locale,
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

macro_rules! messages {
    ($results:expr, $iter:ident, $($borrow:tt)*) => {{
        let judged = $results.submissions.$iter().flat_map(|it| {
            let samples = it.tests.$iter().filter(|test| test.name.is_sample());
            (samples.flat_map(|test| [$($borrow)* test.student_message, $($borrow)* test.message]))
                .chain(it.counterexample.$iter().map(|found| $($borrow)* found.message))
                .chain(it.notes.$iter().chain([$($borrow)* it.message]))
        });
        let skipped = $results.skipped.$iter().map(|it| $($borrow)* it.reason);
        judged.chain(skipped).chain([$($borrow)* $results.title])
    }};
}

impl Results {
    /// Whether these are not the marks of a whole homework: some students or problems are left
    /// out, or some scores are lower bounds.
    pub fn is_partial(&self) -> bool {
        self.shard.is_some()
            || self.homework.as_ref().is_some_and(|homework| homework.is_partial)
            || self.submissions.iter().any(|submission| submission.lower_bound)
    }

    /// Each message that a student may read.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        messages!(self, iter, &)
    }

    pub fn messages_mut(&mut self) -> impl Iterator<Item = &mut Message> {
        messages!(self, iter_mut, &mut)
    }

    /// The problems whose checkers are seen to give per cent, with no `accept_score` that says so.
    pub fn in_per_cent(&self) -> HashSet<&ProblemId> {
        let seen = self.submissions.iter().filter(|it| it.per_cent.is_some_and(|it| it.is_seen));
        seen.map(|it| &it.problem).collect()
    }

    /// The sum of the problems' weights; in a homework, its points, with those by hand.
    pub fn points(&self) -> f64 {
        let by_hand = self.homework.as_ref().map_or(0.0, |it| it.by_hand.points());
        self.problems.iter().map(|problem| problem.weight).sum::<f64>() + by_hand
    }

    /// The parts that are marked by hand.
    pub fn rubric(&self) -> &[RubricPart] {
        self.homework.as_ref().map_or(&[], |it| &it.by_hand.rubric)
    }
}

/// A problem, as far as reports need it.
#[derive(Clone, Debug, PartialEq)]
pub struct ProblemInfo {
    pub id: ProblemId,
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
    pub reason: Message,
    /// What it answers, where that is known.
    pub problem: Option<ProblemId>,
    /// If the cure is the teacher's: the lines that tell of the `[[assign]]` which would settle it.
    pub rule: Option<String>,
}

impl Skipped {
    /// One whose problem is not known.
    pub fn new(file: String, student: Option<StudentId>, reason: Message) -> Self {
        Self { file, student, reason, problem: None, rule: None }
    }

    /// The reason with the rule, as the teacher reads them.
    pub fn in_full(&self) -> String {
        self.rule.iter().fold(self.reason.to_string(), |reason, rule| format!("{reason}\n{rule}"))
    }
}

/// A score that replaces the judged one.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub student: StudentId,
    /// `None` sets the total of a homework, on which no late penalty then falls.
    pub problem: Option<ProblemId>,
    /// Per cent. Above 100 it is extra credit.
    pub score: f64,
    /// Why, as the reports show it.
    pub reason: String,
}

/// One part of a class that is graded on several machines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part, counted from 1.
    pub index: usize,
    pub count: usize,
    /// A hash of the whole job: problems, tests, settings and every submission of the class.
    /// Shards belong together only if theirs are equal.
    pub fingerprint: String,
}
