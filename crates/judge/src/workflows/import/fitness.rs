//! Why a package's solution may be unable to run here, which says nothing of the tests' answers.

use std::path::{Path, PathBuf};

use rookery_class::Program;
use rookery_course::{Expectation, Problem};

use crate::error::Error;
use crate::problem::Exercise;

pub(super) fn lacks_its_toolchain(exercise: &Exercise<'_>, solution: &Path) -> bool {
    let language = exercise.read_solution(solution).and_then(|it| exercise.language_of(&it));
    language.is_ok_and(|language| exercise.builder.toolchain(language).is_err())
}

/// The accepted solutions.
pub(super) fn accepted(problem: &Problem) -> Result<Vec<PathBuf>, Error> {
    let (mut solutions, _) = problem.solutions()?;
    solutions.retain(|solution| solution.expected == Expectation::Accepted);
    Ok(solutions.into_iter().map(|solution| solution.path).collect())
}

/// Whether it is a whole program where the harness is one too. Sites store such a solution to make
/// the answers with, and never judge it.
pub(super) fn rivals_the_harness(exercise: &Exercise<'_>, program: &Program) -> bool {
    exercise.language_of(program).is_ok_and(|language| {
        let mut harness = exercise.provided_for(language).iter();
        program.texts().any(|text| language.starts_a_program(text))
            && harness
                .any(|(name, it)| language.is_source(name) && language.starts_a_program(it.text()))
    })
}
