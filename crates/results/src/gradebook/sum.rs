//! The figures that make one student's total, and how it would move if one of them did.

use super::Score;
use crate::{Instead, ProblemId};

#[derive(Clone)]
pub(super) struct Sum<'a> {
    pub(super) shares: Vec<Share<'a>>,
    /// Per cent of the mark.
    pub(super) penalty: f64,
    /// The total, if the teacher has set it.
    pub(super) given: Option<f64>,
}

/// One problem that has weight, or one part of the rubric.
#[derive(Clone)]
pub(super) struct Share<'a> {
    pub(super) name: &'a ProblemId,
    pub(super) weight: f64,
    pub(super) judged: Option<f64>,
    /// The teacher's score. It is not rounded, so that 100 of 300 points stay 100.
    pub(super) given: Option<f64>,
}

impl Sum<'_> {
    /// Before any penalty, and not rounded.
    pub(super) fn mean(&self) -> Option<f64> {
        let weighted = self.shares.iter().map(|it| Some(it.given.or(it.judged)? * it.weight));
        let weights: f64 = self.shares.iter().map(|it| it.weight).sum();
        weighted.sum::<Option<f64>>().filter(|_| weights > 0.0).map(|sum| sum / weights)
    }

    /// What the work earns, whatever total the teacher has set.
    pub(super) fn earned(&self) -> Option<f64> {
        Some(self.mean()? * (1.0 - self.penalty / 100.0))
    }

    pub(super) fn total(&self) -> Option<f64> {
        self.given.or_else(|| self.earned())
    }

    /// Whether the total would be another if this were true.
    pub(super) fn is_moved_by(&self, instead: &Instead) -> bool {
        let mut other = self.clone();
        other.suppose(instead);
        other.total().map(Score::exact) != self.total().map(Score::exact)
    }

    fn suppose(&mut self, instead: &Instead) {
        match instead {
            Instead::Score(problem, score) => self.change(problem, |_| *score),
            Instead::AtLeast(problem, score) => self.change(problem, |own| own.max(*score)),
            Instead::Penalty(penalty) => self.penalty = *penalty,
            Instead::Grade(_) => {}
        }
    }

    /// With each of these taken for true where that is better for the student, and 0 for no score.
    pub(super) fn hoping<'i>(&self, all: impl Iterator<Item = &'i Instead>) -> Self {
        let mut best = self.clone();
        best.shares.iter_mut().for_each(|share| share.judged = share.judged.or(Some(0.0)));
        all.for_each(|instead| best.hope(instead));
        best
    }

    fn hope(&mut self, instead: &Instead) {
        match instead {
            Instead::Score(problem, score) | Instead::AtLeast(problem, score) => {
                self.change(problem, |own| own.max(*score));
            }
            Instead::Penalty(penalty) => self.penalty = self.penalty.min(*penalty),
            Instead::Grade(_) => {}
        }
    }

    fn change(&mut self, problem: &ProblemId, new: impl Fn(f64) -> f64) {
        for share in self.shares.iter_mut().filter(|share| share.name == problem) {
            share.judged = Some(new(share.judged.unwrap_or_default()));
        }
    }
}
