//! Trying a program on the first few generated inputs.

use rookery_results::Limits;

use super::options::HackOptions;
use super::probes::Prober;
use super::search::size;
use crate::error::Abort;
use crate::machine::cache::Key;
use crate::problem::TestSet;
use crate::run::Runner;

/// They are the small ones, and the same for every program.
const INPUTS: usize = 16;

pub(crate) struct Examiner<'j>(Prober<'j>);

impl<'j> Examiner<'j> {
    /// `None` unless the problem can generate inputs, and answer them.
    pub(crate) fn new(test_set: &'j TestSet<'j>) -> Option<Self> {
        let is_fit = test_set.problem.generator.is_some() && test_set.exercise.suite.is_none();
        is_fit.then(|| Prober::new(test_set, HackOptions::default()).ok().map(Self))?
    }

    /// Covers where the inputs and their answers come from.
    pub(crate) fn key(&self) -> Key {
        self.0.authoring.key()
    }

    pub(crate) fn passes(&self, runner: &Runner<'_>, limits: Limits) -> Result<bool, Abort> {
        for step in 0..INPUTS {
            let Some(probe) = self.0.generated(step, size(step))? else { continue };
            if !runner.try_case(probe.case(), limits)?.0.judgement.is_accepted() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
