//! What a Rookery course keeps on disk: problems, tests, submissions, archives and other judges'
//! packages. This crate reads and writes files; it runs nothing.
//!
//! It is a part of the `grader` command, and changes with it. Build on the command and its JSON,
//! or on `rookery-core`.
//!
//! ```no_run
//! let course = rookery_course::Course::find(std::path::Path::new("."))?;
//! for problem in course.problems()? {
//!     println!("{}: {} tests", problem.id, problem.tests()?.len());
//! }
//! # Ok::<(), rookery_course::Error>(())
//! ```

mod archive;
mod atomic;
mod class;
mod course;
mod error;
mod ids;
mod import;
mod intake;
mod problem;
mod problem_file;
mod roster;
mod settings;
mod solutions;
mod source;
mod staging;
mod test_files;
mod text;
mod toml_file;

pub use class::{Class, Skipped, Student, Submission};
pub use course::Course;
pub use error::Error;
pub use ids::{ProblemId, StudentId, TestName};
pub use import::{Imported, Unsettled, read_package};
pub use intake::Intake;
pub use problem::{
    Comparison, Limits, Problem, Program, ProgramSource, Protocol, Scoring, TokenRules,
};
pub use settings::{Override, Settings};
pub use solutions::{Expectation, Solution};
pub use source::{Refusal, Source};
pub use test_files::{Stray, TestCase, TestListing};
pub use text::mend;
pub use toml_file::TomlFile;
