//! Right or held: the one test of whether a doubt holds a mark.
//!
//! A doubt says what might be true instead. It holds the mark if the total would then be another.
//! So nothing is held for a problem that is overridden or worth nothing, for the time of work that
//! earns nothing, or for two candidates that score the same.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::sum::Sum;
use super::{Cell, Row, Status};
use crate::{Doubt, DoubtKind, Homework, Instead, ProblemId, Results, StudentId};

pub(super) struct Holds<'a> {
    homework: &'a Homework,
    worth: f64,
    stated: HashMap<&'a StudentId, Vec<&'a Doubt>>,
    /// The problems whose checkers have given per cent.
    in_per_cent: HashSet<&'a ProblemId>,
}

impl<'a> Holds<'a> {
    /// `None` outside a homework.
    pub(super) fn new(results: &'a Results) -> Option<Self> {
        let (homework, mut stated) = (results.homework.as_ref()?, HashMap::<_, Vec<_>>::new());
        for doubt in &homework.doubts {
            stated.entry(&doubt.student).or_default().push(doubt);
        }
        Some(Self { homework, worth: results.points(), stated, in_per_cent: results.in_per_cent() })
    }

    /// Takes the row's mark away, if a doubt could change it and no `release` covers that.
    pub(super) fn apply(&self, row: &mut Row<'a>, sum: &Sum) {
        let id = &row.student.id;
        let stated = self.stated.get(id).into_iter().flatten().map(|&doubt| Cow::Borrowed(doubt));
        let found = row.cells.iter().filter_map(|cell| self.in_cell(id, cell)).map(Cow::Owned);
        let by_hand = row.parts.iter().filter_map(|it| it.doubt(id, self.homework)).map(Cow::Owned);
        let mut doubts: Vec<_> = found.chain(stated).chain(by_hand).collect();
        if doubts.is_empty() || row.cells.iter().any(|it| it.mark.status == Status::NotInShard) {
            return;
        }

        // Two doubts may matter only together, as do the score and the time of a skipped file.
        let hoped = |is_wanted: fn(&&Instead) -> bool| {
            sum.hoping(doubts.iter().flat_map(|it| &it.instead).filter(is_wanted))
        };
        let with_best_scores = hoped(|it| !matches!(it, Instead::Penalty(_)));
        let with_least_penalty = hoped(|it| matches!(it, Instead::Penalty(_)));
        let sent = self.homework.sheet.as_ref().zip(row.points);
        let sent = sent.map(|(sheet, points)| sheet.site.grade(points, self.worth));
        let matters = |instead: &Instead| match instead {
            Instead::Grade(grade) => grade.zip(sent).is_none_or(|(a, b)| (a - b).abs() > 0.005),
            _ if row.is_excused => false,
            Instead::Penalty(_) => with_best_scores.is_moved_by(instead),
            _ => with_least_penalty.is_moved_by(instead),
        };
        let is_open = sum.total().is_none() && !row.is_excused;
        doubts.retain(|doubt| match doubt.kind {
            DoubtKind::JudgeError => is_open,
            _ => doubt.instead.iter().any(matters),
        });

        let is_released = self.homework.release.contains(id);
        (row.released, row.held) =
            doubts.into_iter().partition(|it| is_released && it.kind.can_be_released());
        if !row.held.is_empty() {
            (row.total, row.before_penalty, row.points) = (None, None, None);
        }
    }

    /// The doubt that a judged result raises.
    fn in_cell(&self, student: &StudentId, cell: &Cell) -> Option<Doubt> {
        let submission = cell.submission.filter(|_| cell.problem.weight > 0.0)?;
        let problem = &cell.problem.id;
        let (kind, text, cure, instead) = if cell.mark.score.is_none() {
            (
                DoubtKind::JudgeError,
                format!("{problem} could not be judged"),
                "Mend the Judge Error, which the class page explains, or override that score"
                    .into(),
                Instead::anything(problem).into(),
            )
        } else {
            let other = submission.per_cent.filter(|_| self.in_per_cent.contains(problem))?;
            (
                DoubtKind::Points,
                format!(
                    "the checker of {problem} gives per cent, but points of up to 1 are read as a fraction"
                ),
                format!(
                    "Say what full marks are, in problems/{problem}/problem.toml:\naccept_score = 100"
                ),
                vec![Instead::Score(problem.clone(), other.score)],
            )
        };
        Some(Doubt { student: student.clone(), kind, text, cure, instead })
    }
}
