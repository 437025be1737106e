//! The scores that count. Every format takes them from here, so they are the same everywhere.

use std::collections::HashMap;
use std::fmt;

use rookery_judge::{Override, ProblemInfo, Results, Student, SubmissionResult, Verdict};

/// A row per student, in the order of the results.
pub(crate) struct Gradebook<'a> {
    pub(crate) rows: Vec<Row<'a>>,
}

/// One student's scores.
pub(crate) struct Row<'a> {
    pub(crate) student: &'a Student,
    /// One for each problem, in order.
    pub(crate) cells: Vec<Cell<'a>>,
    /// The weighted mean; `None` while a cell that has weight has no score.
    pub(crate) total: Option<Score>,
}

/// One student on one problem.
pub(crate) struct Cell<'a> {
    pub(crate) problem: &'a ProblemInfo,
    pub(crate) submission: Option<&'a SubmissionResult>,
    pub(crate) mark: Mark<'a>,
}

/// What a cell says. It holds nothing of any test, so a student may see all of it.
#[derive(Clone, Copy)]
pub(crate) struct Mark<'a> {
    pub(crate) status: Status,
    /// The score that counts.
    pub(crate) score: Option<Score>,
    /// The score before any override.
    pub(crate) judged: Option<Score>,
    /// The reason for the override, if there is one.
    pub(crate) overridden: Option<&'a str>,
}

/// What became of a student's work on a problem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Judged(Verdict),
    Missing,
    /// A shard cannot tell a missing submission from one that another shard has.
    NotInShard,
}

/// From 0 to 100, to two decimals.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Score {
    pub(crate) value: f64,
    /// Whether dropped tests might have raised it.
    pub(crate) lower_bound: bool,
}

impl<'a> Gradebook<'a> {
    pub(crate) fn new(results: &'a Results) -> Self {
        let submissions: HashMap<_, _> =
            results.submissions.iter().map(|it| ((&it.student, &it.problem), it)).collect();
        let overrides: HashMap<_, _> =
            results.overrides.iter().map(|it| ((&it.student, &it.problem), it)).collect();
        let row = |student: &'a Student| {
            let cell = |problem: &'a ProblemInfo| {
                let key = (&student.id, &problem.id);
                let submission = submissions.get(&key).copied();
                let mark = match submission {
                    Some(submission) => Mark::of(submission),
                    None if results.shard.is_some() => Mark::new(Status::NotInShard, None),
                    None => Mark::new(Status::Missing, Some(Score::exact(0.0))),
                };
                Cell { problem, submission, mark: mark.with(overrides.get(&key).copied()) }
            };
            let cells: Vec<_> = results.problems.iter().map(cell).collect();
            Row { student, total: total(&cells), cells }
        };
        Self { rows: results.students.iter().map(row).collect() }
    }

    /// Every cell that these results cover, with its student.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&'a Student, &Cell<'a>)> {
        let all = self.rows.iter().flat_map(|row| row.cells.iter().map(|it| (row.student, it)));
        all.filter(|(_, cell)| cell.mark.status != Status::NotInShard)
    }

    /// The rows that these results say something about: all of them, except in a shard.
    pub(crate) fn covered(&self) -> impl Iterator<Item = &Row<'a>> {
        let covered = |cell: &Cell| cell.mark.status != Status::NotInShard;
        self.rows.iter().filter(move |row| row.cells.is_empty() || row.cells.iter().any(covered))
    }
}

fn total(cells: &[Cell]) -> Option<Score> {
    let (mut sum, mut weights, mut lower_bound) = (0.0, 0.0, false);
    for cell in cells.iter().filter(|cell| cell.problem.weight > 0.0) {
        let score = cell.mark.score?;
        sum += score.value * cell.problem.weight;
        weights += cell.problem.weight;
        lower_bound |= score.lower_bound;
    }
    (weights > 0.0).then(|| Score { lower_bound, ..Score::exact(sum / weights) })
}

impl<'a> Mark<'a> {
    /// A submission's mark before any override.
    pub(crate) fn of(submission: &SubmissionResult) -> Self {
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

    /// The score as tables show it: `+` marks a lower bound, and `*` an override.
    pub(crate) fn figure(&self) -> String {
        let star = if self.overridden.is_some() { "*" } else { "" };
        self.score.map(|score| format!("{score}{star}")).unwrap_or_default()
    }

    /// An override in words. The reason is the teacher's text, with nothing escaped.
    pub(crate) fn override_note(&self) -> Option<String> {
        let (reason, score) = (self.overridden?, self.score?);
        let was = match (self.status, self.judged) {
            (Status::Judged(_), Some(judged)) => format!(" from {judged}"),
            _ => String::new(),
        };
        let colon = if reason.is_empty() { "" } else { ": " };
        Some(format!("overridden{was} to {score}{colon}{reason}"))
    }
}

impl Status {
    pub(crate) fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Judged(verdict) => Some(verdict),
            Self::Missing | Self::NotInShard => None,
        }
    }

    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Judged(verdict) => verdict.code(),
            Self::Missing => "missing",
            Self::NotInShard => "-",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Judged(verdict) => verdict.name(),
            Self::Missing => "No submission",
            Self::NotInShard => "Not in this shard",
        }
    }
}

impl Score {
    pub(crate) fn exact(value: f64) -> Self {
        // Adding zero turns -0 into 0.
        Self { value: (value * 100.0).round() / 100.0 + 0.0, lower_bound: false }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.lower_bound { "+" } else { "" })
    }
}
