//! What every way of running a program takes and gives.

use rookery_course::Language;
use rookery_results::{Judgement, Limits, Message};
use rookery_sandbox::{Job, Outcome};

use super::fairness::Fairness;
use crate::problem::{Case, Exercise};

/// One program on one input.
pub(super) struct Attempt<'a, 'j> {
    pub(super) exercise: &'a Exercise<'j>,
    pub(super) job: Job,
    /// `None` for a built-in reference.
    pub(super) language: Option<&'a Language>,
    pub(super) limits: Limits,
    pub(super) case: Case<'a>,
    pub(super) fairness: &'a Fairness,
}

pub(super) struct Ran {
    pub(super) judgement: Judgement,
    pub(super) outcome: Outcome,
    /// Advice that tells nothing of the test, so that a student may see it on a secret one too.
    pub(super) note: Option<Message>,
}
