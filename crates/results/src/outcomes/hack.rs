//! What `hack` found.

use super::{Counterexample, Skipped};
use crate::{Isolation, ProblemId, TestName};

/// One run of `hack`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HackReport {
    pub problem: ProblemId,
    pub isolation: Isolation,
    /// The files that were broken, in the order given.
    pub hacks: Vec<Hack>,
    /// The files that nothing broke.
    pub survived: Vec<Survivor>,
    /// The files that could not be tried because they do not build.
    pub skipped: Vec<Skipped>,
    /// The files that could not be tried because of a Judge Error.
    pub errors: Vec<Skipped>,
    pub saved: Vec<TestName>,
    /// For each input that `--save` refused, why.
    pub refused: Vec<String>,
    /// Set if the files are mutants.
    pub mutants: Option<MutantCounts>,
    /// Whether the tests are unit tests, so that no input was looked for.
    pub is_of_a_suite: bool,
}

/// The mutants that are neither among the hacks nor among the survivors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MutantCounts {
    /// Those that the present tests catch.
    pub caught: usize,
    /// Those for which there was no time.
    pub untried: usize,
}

/// How a mutant differs from its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Counted from 1.
    pub line: usize,
    /// That line of the solution, without its indentation.
    pub before: String,
    /// That of the mutant.
    pub after: String,
}

/// A file and the input that breaks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Hack {
    /// The file, as it was named.
    pub file: String,
    /// Whether the problem's present tests accept it.
    pub passes_tests: bool,
    pub found: Counterexample,
    /// Set for a mutant.
    pub change: Option<Change>,
}

/// A file that nothing broke.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivor {
    /// The file, as it was named.
    pub file: String,
    /// How many inputs it got right.
    pub inputs: usize,
    /// Set for a mutant.
    pub change: Option<Change>,
    /// Whether the problem's present tests accept it.
    pub passes_tests: bool,
}
