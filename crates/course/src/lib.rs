//! What a Rookery course keeps on disk: problems, tests, submissions, archives and other judges'
//! packages. This crate reads and writes files; it runs nothing.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! let course = rookery_course::Course::find(std::path::Path::new("."))?;
//! for problem in course.problems()? {
//!     println!("{}: {} tests", problem.id, problem.tests()?.len());
//! }
//! # Ok::<(), rookery_course::Error>(())
//! ```

mod archive;
mod class;
mod course;
mod error;
mod files;
mod import;
mod names;
mod packing;
mod problem;
mod settings;
mod staging;
mod text;

pub use class::assignment::Assignment;
pub use class::{Class, Intake, OutsideWork, Submission, Unplaced};
pub use course::Course;
pub use error::Error;
pub use import::{Imported, LooseTest, LooseTests, Order, Unsettled, read_package};
pub use problem::{
    Block, Cleaned, Comparison, Example, Expectation, FileList, Lines, Problem, Program,
    ProgramSource, Protocol, Solution, Stray, TestCase, TestListing, TokenRules,
};

pub use settings::Settings;
pub use text::{Decoder, Refusal, Source, TomlFile, hash_of_words};
