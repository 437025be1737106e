//! Tests that a package has only the recipe for. The judge makes them, in its sandbox.

use std::path::PathBuf;

use rookery_course::{NamedProgram, Problem};

/// Makes the files of each order, or says why it cannot.
pub(super) type Maker<'a> = &'a dyn Fn(&Problem, &[Order]) -> Result<(), String>;

/// The files of one test, of which some are still to be made.
#[derive(Clone, Debug)]
pub struct Order {
    /// What the package calls the test.
    pub name: String,
    /// Makes the input, unless that is there. It is run once for all orders that have it.
    pub generator: Option<NamedProgram>,
    /// The file that the generator writes the input to, if it does not print it.
    pub input_file: Option<String>,
    /// The file that it writes the answer to, if it does.
    pub answer_file: Option<String>,
    /// Where the input is, or goes.
    pub input: PathBuf,
    /// Where the answer goes, if one is wanted. With no generator, it is the reference's.
    pub answer: Option<PathBuf>,
}

impl Order {
    pub(super) fn new(name: &str, input: PathBuf, answer: Option<PathBuf>) -> Self {
        let name = name.to_owned();
        Self { name, generator: None, input_file: None, answer_file: None, input, answer }
    }
}
