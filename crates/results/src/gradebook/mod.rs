//! The marks that count: judged scores, with the teacher's rules applied.
//!
//! Every format takes them from here, so they are the same everywhere.

pub mod changes;
mod dropping;
mod holds;
pub mod lateness;
mod parts;
mod sum;
pub mod term;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt;

use self::holds::Holds;
use self::parts::Parts;
pub use self::parts::{PartMark, PartState, Remark};
use self::sum::{Share, Sum};
use crate::{
    Doubt, Lateness, Message, Override, ProblemInfo, Results, Student, SubmissionResult, Verdict,
    words,
};

/// A row per student, in the order of the results.
pub struct Gradebook<'a> {
    pub rows: Vec<Row<'a>>,
}

/// One student's scores.
#[derive(Clone)]
pub struct Row<'a> {
    pub student: &'a Student,
    /// One for each problem, in order.
    pub cells: Vec<Cell<'a>>,
    /// One for each part of the rubric, in order.
    pub parts: Vec<PartMark<'a>>,
    /// With a rubric: the [mark](crate::work_mark) of the files that count, if there are any.
    pub work: Option<String>,
    /// With a rubric: whether they have anything to mark.
    pub has_work: bool,
    /// The weighted mean, after any late penalty; `None` while a cell that has weight has no score,
    /// and for one who is held or excused.
    pub total: Option<Score>,
    /// The same before the penalty.
    pub before_penalty: Option<Score>,
    /// In a homework: `total` as a share of its points, to two decimals.
    pub points: Option<f64>,
    /// The points if nothing were in doubt.
    pub as_judged: Option<f64>,
    /// In a homework: the doubts that could change the mark, and so leave the student without one.
    pub held: Vec<Cow<'a, Doubt>>,
    /// Those that would, but for the homework's `release`.
    pub released: Vec<Cow<'a, Doubt>>,
    /// The teacher's reason for setting the total.
    pub overridden: Option<&'a str>,
    /// Whether an override gives less than the work earns.
    pub is_lowered: bool,
    /// In a homework: when the work came.
    pub lateness: Option<&'a Lateness>,
    /// Whether the homework does not count for this student.
    pub is_excused: bool,
    /// The teacher's words on the whole.
    pub comments: Vec<&'a str>,
}

/// One student on one problem.
#[derive(Clone)]
pub struct Cell<'a> {
    pub problem: &'a ProblemInfo,
    /// What was handed in, if anything.
    pub submission: Option<&'a SubmissionResult>,
    /// What it earns.
    pub mark: Mark<'a>,
    /// Whether files for it were handed in, of which none could be graded.
    pub is_ungraded: bool,
    /// The teacher's words on it.
    pub comments: Vec<&'a str>,
    /// The markers' words on its lines.
    pub remarks: Vec<Remark<'a>>,
}

/// What a cell says. It holds nothing of any test, so a student may see all of it.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    /// The verdict, or why there is none.
    pub status: Status,
    /// The score that counts.
    pub score: Option<Score>,
    /// The score before any override.
    pub judged: Option<Score>,
    /// The reason for the override, if there is one.
    pub overridden: Option<&'a str>,
}

/// What became of a student's work on a problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It was judged.
    Judged(Verdict),
    /// Nothing was handed in.
    Missing,
    /// A shard cannot tell a missing submission from one that another shard has.
    NotInShard,
}

/// Per cent, to two decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub value: f64,
    /// Whether dropped tests might have raised it.
    pub lower_bound: bool,
}

impl<'a> Gradebook<'a> {
    /// Applies the overrides, the weights and any late penalty, and holds the marks that are in doubt.
    pub fn new(results: &'a Results) -> Self {
        let submissions: HashMap<_, _> =
            results.submissions.iter().map(|it| ((&it.student, &it.problem), it)).collect();
        let overrides: HashMap<_, _> =
            results.overrides.iter().map(|it| ((&it.student, it.problem.as_ref()), it)).collect();
        let skipped: HashSet<_> = results
            .skipped
            .iter()
            .filter_map(|it| it.student.as_ref().zip(it.problem.as_ref()))
            .collect();
        let with_files: HashSet<_> = results.skipped.iter().flat_map(|it| &it.student).collect();
        let mut comments = HashMap::<_, Vec<_>>::new();
        for it in &results.comments {
            comments.entry((&it.student, it.problem.as_ref())).or_default().push(it.text.as_str());
        }
        let (homework, holds) = (results.homework.as_ref(), Holds::new(results));
        let row = |student: &'a Student| {
            let given = |problem| overrides.get(&(&student.id, problem)).copied();
            let said = |problem| comments.get(&(&student.id, problem)).cloned().unwrap_or_default();
            let cell = |problem: &'a ProblemInfo| {
                let key = (&student.id, &problem.id);
                let submission = submissions.get(&key).copied();
                let mark = match submission {
                    Some(submission) => Mark::of(submission),
                    None if results.shard.is_some() => Mark::new(Status::NotInShard, None),
                    None => Mark::new(Status::Missing, Some(Score::exact(0.0))),
                };
                let mark = mark.with(given(Some(&problem.id)));
                let is_ungraded = mark.status == Status::Missing && skipped.contains(&key);
                let (comments, remarks) = (said(Some(&problem.id)), Vec::new());
                Cell { problem, submission, mark, is_ungraded, comments, remarks }
            };
            let mut cells: Vec<_> = results.problems.iter().map(cell).collect();
            let Parts { marks: parts, work, has_work } =
                homework.map_or_else(Default::default, |it| {
                    parts::of(
                        &it.by_hand,
                        &student.id,
                        &mut cells,
                        with_files.contains(&student.id),
                    )
                });
            let lateness = homework.and_then(|it| it.lateness.get(&student.id));
            let is_excused = homework.is_some_and(|it| it.excused.contains(&student.id));
            let weighed = || cells.iter().filter(|cell| cell.problem.weight > 0.0);
            let shares = weighed().map(|&Cell { problem, mark, .. }| Share {
                name: &problem.id,
                weight: problem.weight,
                judged: mark.judged.map(|score| score.value),
                given: given(Some(&problem.id)).map(|it| it.score),
            });
            let by_hand = parts.iter().map(|it: &PartMark<'a>| Share {
                name: &it.part.name,
                weight: it.part.points,
                judged: Some(it.earned().unwrap_or(0.0) / it.part.points * 100.0),
                given: None,
            });
            let sum = Sum {
                shares: shares.chain(by_hand).collect(),
                penalty: lateness.map_or(0.0, |it| it.penalty),
                given: given(None).map(|it| it.score),
            };
            let lower_bound = sum.given.is_none()
                && weighed().any(|cell| cell.mark.score.is_some_and(|it| it.lower_bound));
            let score = |value: Option<f64>| {
                value.filter(|_| !is_excused).map(|it| Score { lower_bound, ..Score::exact(it) })
            };
            let points = homework.and(sum.total()).map(|total| total * results.points() / 100.0);
            let points = score(points).map(|it| it.value);
            let pairs = sum.shares.iter().map(|it| (it.given, it.judged));
            let mut pairs = pairs.chain([(sum.given, sum.earned())]).filter_map(|(a, b)| a.zip(b));
            let mut row = Row {
                student,
                total: score(sum.total()),
                before_penalty: score(sum.given.or(sum.mean())),
                points,
                as_judged: points,
                held: Vec::new(),
                released: Vec::new(),
                overridden: given(None).map(|it| &*it.reason),
                is_lowered: pairs.any(|(given, earned)| given < earned - 0.005),
                lateness,
                is_excused,
                comments: said(None),
                cells,
                parts,
                work,
                has_work,
            };
            holds.iter().for_each(|holds| holds.apply(&mut row, &sum));
            row
        };
        Self { rows: results.students.iter().map(row).collect() }
    }

    /// Every cell that these results cover, with its student.
    pub fn cells(&self) -> impl Iterator<Item = (&'a Student, &Cell<'a>)> {
        let all = self.rows.iter().flat_map(|row| row.cells.iter().map(|it| (row.student, it)));
        all.filter(|(_, cell)| cell.mark.status != Status::NotInShard)
    }

    /// The rows that these results say something about: all of them, except in a shard.
    pub fn covered(&self) -> impl Iterator<Item = &Row<'a>> {
        let covered = |cell: &Cell| cell.mark.status != Status::NotInShard;
        self.rows.iter().filter(move |row| row.cells.is_empty() || row.cells.iter().any(covered))
    }
}

impl<'a> Mark<'a> {
    /// A submission's mark before any override.
    pub fn of(submission: &SubmissionResult) -> Self {
        let score = submission.score.filter(|_| submission.verdict != Verdict::JudgeError);
        let lower_bound = submission.lower_bound;
        let score = score.map(|value| Score { lower_bound, ..Score::exact(value) });
        Self::new(Status::Judged(submission.verdict), score)
    }

    fn new(status: Status, judged: Option<Score>) -> Self {
        Self { status, score: judged, judged, overridden: None }
    }

    fn with(self, teacher: Option<&'a Override>) -> Self {
        teacher.map_or(self, |teacher| Self {
            score: Some(Score::exact(teacher.score)),
            overridden: Some(&teacher.reason),
            ..self
        })
    }
}

impl Status {
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Judged(verdict) => Some(verdict),
            Self::Missing | Self::NotInShard => None,
        }
    }

    /// Such as `WA` or `missing`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Judged(verdict) => verdict.code(),
            Self::Missing => "missing",
            Self::NotInShard => "-",
        }
    }

    /// Such as `Wrong Answer` or `No submission`.
    pub fn name(self) -> Message {
        match self {
            Self::Judged(verdict) => verdict.name(),
            Self::Missing => words::no_submission(),
            Self::NotInShard => words::not_in_shard(),
        }
    }
}

impl Score {
    /// `value`, rounded.
    pub fn exact(value: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self { value: (value * 100.0).round() / 100.0 + 0.0, lower_bound: false }
    }
}

impl crate::Gap for Score {
    fn message(self) -> Message {
        Message::verbatim(self)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.lower_bound { "+" } else { "" })
    }
}
