//! Tests that a package has only the recipe for. The judge makes them, in its sandbox.

use std::path::PathBuf;

use rookery_course::{NamedProgram, Problem, ProgramSource, Protocol};
use rookery_files::{Error, temporary_folder};
use rookery_results::ProblemId;
use tempfile::TempDir;

use super::draft::Draft;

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

impl Draft<'_> {
    /// A folder for made files, which is no part of the problem.
    pub(super) fn workbench(&self) -> Result<TempDir, Error> {
        temporary_folder(self.staging.into)
    }

    /// The stored program `file`, with these arguments.
    pub(super) fn command(&self, file: &str, args: Vec<String>) -> NamedProgram {
        NamedProgram {
            source: ProgramSource::File(self.path(file)),
            protocol: Protocol::Testlib,
            args,
        }
    }

    /// The limits and the problem's own programs must be set by now.
    pub(super) fn make(
        &self,
        orders: &[Order],
        refuse: impl Fn(String) -> Error,
    ) -> Result<(), Error> {
        if orders.is_empty() {
            return Ok(());
        }
        self.keys.write(&self.path(""))?;
        let mut problem = Problem::load(&self.path(""), self.staging.decoder)?;
        problem.id = ProblemId::new(self.name.clone());
        let made = self.staging.maker.map_or_else(
            || Err("that takes running its programs; use `grader import`".to_owned()),
            |maker| maker(&problem, orders),
        );
        made.map_err(|why| refuse(format!("its tests cannot be made: {why}")))
    }
}
