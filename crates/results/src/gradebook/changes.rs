//! What differs between two runs.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::gradebook::term::Entry;
use crate::gradebook::{Cell, Gradebook, Mark, Row};
use crate::{ProblemId, ProblemInfo, Results, Student, StudentId, TestName, Verdict};

/// Everything that changed in the part of the class that the later run covers.
pub struct Changes<'a> {
    /// The problems whose tests are not the same.
    pub problems: Vec<TestSetChange<'a>>,
    /// The marks that changed.
    pub marks: Vec<MarkChange<'a>>,
    /// The students whose late penalty or excusal changed.
    pub penalties: Vec<PenaltyChange<'a>>,
    /// In a homework: the students whose points changed.
    pub points: Vec<PointsChange<'a>>,
}

pub struct PointsChange<'a> {
    pub student: &'a Student,
    pub before: Entry,
    pub after: Entry,
}

/// A late penalty before and after, in per cent; `None` for one who is excused.
pub struct PenaltyChange<'a> {
    pub student: &'a Student,
    /// In the baseline.
    pub before: Option<f64>,
    /// Now.
    pub after: Option<f64>,
}

/// Tests that a problem gained or lost.
pub struct TestSetChange<'a> {
    pub problem: &'a ProblemId,
    pub added: Vec<&'a TestName>,
    pub removed: Vec<&'a TestName>,
}

/// One student's change on one problem.
pub struct MarkChange<'a> {
    pub student: &'a Student,
    pub problem: &'a ProblemId,
    /// `None` if the baseline does not cover this student and problem.
    pub before: Option<Mark<'a>>,
    /// The mark now.
    pub after: Mark<'a>,
    /// Whether the file that was handed in is another one.
    pub resubmitted: bool,
    /// The tests that made the difference.
    pub tests: Vec<TestChange<'a>>,
}

/// A test whose verdict changed. A side is `None` if the problem had no such test.
pub struct TestChange<'a> {
    pub name: &'a TestName,
    /// Its verdict in the baseline.
    pub before: Option<Verdict>,
    /// Its verdict now.
    pub after: Option<Verdict>,
}

impl MarkChange<'_> {
    /// What became of the submission: `new`, `removed` or `changed`.
    pub fn kind(&self) -> &'static str {
        match (self.before.and_then(|mark| mark.status.verdict()), self.after.status.verdict()) {
            (None, Some(_)) => "new",
            (Some(_), None) => "removed",
            _ => "changed",
        }
    }
}

impl<'a> Changes<'a> {
    /// Compares two runs, in which only the marks that `may_differ` takes can have changed.
    pub fn new(
        baseline: &'a Results,
        now: &'a Results,
        may_differ: impl Fn(&StudentId, &ProblemId) -> bool,
    ) -> Self {
        let problems: Vec<_> =
            now.problems.iter().filter_map(|problem| test_set(baseline, problem)).collect();
        let (old, new) = (Gradebook::new(baseline), Gradebook::new(now));
        let penalty =
            |row: &Row| (!row.is_excused).then(|| row.lateness.map_or(0.0, |it| it.penalty));
        let earlier: HashMap<_, _> = old.rows.iter().map(|it| (&it.student.id, it)).collect();
        let both = || new.covered().filter_map(|row| Some((*earlier.get(&row.student.id)?, row)));
        let penalties = both().filter_map(|(old, new)| {
            let (before, after) = (penalty(old), penalty(new));
            (before != after).then_some(PenaltyChange { student: new.student, before, after })
        });
        // Points are out of all the problems, and a shard has only some of each student's.
        let is_whole = |it: &Results| it.homework.is_some() && it.shard.is_none();
        let can_compare = is_whole(baseline)
            && is_whole(now)
            && (!now.is_partial() || baseline.problems.len() == now.problems.len());
        let points = both().filter(|_| can_compare).filter_map(|(old, new)| {
            let (before, after) = (Entry::of(old), Entry::of(new));
            (before != after).then_some(PointsChange { student: new.student, before, after })
        });
        let (penalties, points) = (penalties.collect(), points.collect());
        let old: HashMap<_, _> =
            old.cells().map(|(student, cell)| ((&student.id, &cell.problem.id), cell)).collect();
        let cells = new.cells().filter(|(student, cell)| may_differ(&student.id, &cell.problem.id));
        let marks = cells.filter_map(|(student, cell)| {
            let test_set = problems.iter().find(|change| *change.problem == cell.problem.id);
            mark_change(student, old.get(&(&student.id, &cell.problem.id)).copied(), cell, test_set)
        });
        Self { marks: marks.collect(), problems, penalties, points }
    }
}

fn test_set<'a>(baseline: &'a Results, now: &'a ProblemInfo) -> Option<TestSetChange<'a>> {
    let before = baseline.problems.iter().find(|problem| problem.id == now.id)?;
    let only_in = |one: &'a ProblemInfo, other: &ProblemInfo| -> Vec<_> {
        let other: HashSet<_> = other.tests.iter().collect();
        one.tests.iter().filter(|test| !other.contains(test)).collect()
    };
    let (added, removed) = (only_in(now, before), only_in(before, now));
    (added.len() + removed.len() > 0).then_some(TestSetChange { problem: &now.id, added, removed })
}

fn mark_change<'a>(
    student: &'a Student,
    before: Option<&Cell<'a>>,
    after: &Cell<'a>,
    test_set: Option<&TestSetChange>,
) -> Option<MarkChange<'a>> {
    let pair = before.and_then(|cell| cell.submission).zip(after.submission);
    let mut tests = BTreeMap::new();
    if let Some((old, new)) = pair {
        tests.extend(old.tests.iter().map(|test| (&test.name, (Some(test.verdict), None))));
        for test in &new.tests {
            tests.entry(&test.name).or_insert((None, None)).1 = Some(test.verdict);
        }
    }
    // A test that one run dropped, or never reached, says nothing about a change.
    tests.retain(|name, verdicts| match verdicts {
        (Some(old), Some(new)) => old != new,
        _ => test_set.is_some_and(|set| set.added.contains(name) || set.removed.contains(name)),
    });
    let state = |mark: Mark| (mark.status, mark.score.map(|score| score.value));
    let changed = match before {
        None => after.submission.is_some() || after.mark.overridden.is_some(),
        Some(before) => {
            state(before.mark) != state(after.mark)
                || tests.values().any(|(old, new)| old.is_some() && new.is_some())
        }
    };
    let tests = tests.into_iter().map(|(name, (before, after))| TestChange { name, before, after });
    changed.then(|| MarkChange {
        student,
        problem: &after.problem.id,
        before: before.map(|cell| cell.mark),
        after: after.mark,
        resubmitted: pair.is_some_and(|(old, new)| old.source_hash != new.source_hash),
        tests: tests.collect(),
    })
}
