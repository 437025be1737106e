//! What a wrong program is told beyond its cause: a small failing input, and the line to change.

use rookery_class::Program;
use rookery_course::Problem;
use rookery_results::SubmissionResult;

use super::hack::explain;
use super::judge::Judge;
use super::repair;
use crate::error::Error;
use crate::event::Listener;
use crate::problem::TestSet;
use crate::schedule::Request;

impl Judge<'_> {
    /// Adds both to the `result` that this program has on all the problem's tests. `right` are
    /// programs that pass them.
    pub fn advise(
        &self,
        problem: &Problem,
        (program, result): (&Program, &mut SubmissionResult),
        right: &[Program],
        listener: Listener<'_>,
    ) -> Result<(), Error> {
        let test_set = &self.test_set(problem, |_| ())?.with_groups()?;
        let request =
            Request { test_set, student: result.student.clone(), file: &program.path, program };
        let is_asked_for = problem.generator.is_some();
        add(test_set, vec![(&request, result)], right, is_asked_for, listener)
    }
}

/// `all` answer the problem of `test_set`. Unless a small input `is_asked_for`, it gets little effort.
pub(super) fn add(
    test_set: &TestSet<'_>,
    mut all: Vec<(&Request<'_>, &mut SubmissionResult)>,
    right: &[Program],
    is_asked_for: bool,
    listener: Listener<'_>,
) -> Result<(), Error> {
    if test_set.exercise.suite.is_none() {
        let wrong = all.iter_mut().filter(|it| it.1.has_failed_a_test());
        let wrong = wrong.map(|(request, result)| (*request, &mut **result));
        explain(test_set.exercise.builder, test_set, wrong.collect(), is_asked_for, listener)?;
    }
    repair::find(test_set, all, right, listener)
}
