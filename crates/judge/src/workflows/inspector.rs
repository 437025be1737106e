//! Telling at once whether some files can be built at all, so that a server can refuse them.

use rookery_class::Program;
use rookery_course::{Course, Problem};
use rookery_results::Message;

use crate::error::Error;
use crate::machine::Options;
use crate::problem::Exercise;
use crate::program::Builder;

/// It runs no program of a student's, and keeps no hold on its course.
pub struct Inspector(Builder);

impl Inspector {
    /// Proves the isolation.
    pub fn new(course: &Course, options: Options) -> Result<Self, Error> {
        Builder::new(Some(course), options).map(Self)
    }

    /// Why the program cannot be put together with the problem's files: one is missing, say, or its
    /// language is not allowed. A fault of the problem's own is left for the judge to find.
    pub fn misfit(&self, problem: &Problem, program: &Program) -> Option<Message> {
        Exercise::new(&self.0, problem).ok()?.assemble_freely(program).ok()?.err()
    }
}
