//! What a Rookery course defines: its settings, its problems and its languages. This crate reads and
//! writes files; it runs nothing.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! let course = rookery_course::Course::find(std::path::Path::new("."))?;
//! for problem in course.problems()? {
//!     println!("{}: {} tests", problem.id, problem.tests()?.len());
//! }
//! # Ok::<(), rookery_files::Error>(())
//! ```

mod course;
mod language;
mod names;

mod problem;
mod settings;
mod staging;
mod times;
mod toml_file;

pub use course::Course;
pub use language::{
    Framework, Hint, Instrumented, LITTER, Language, Languages, Litter, Pattern, Retry, Signs,
    Sources, Speedup, Stage,
};
pub use names::{fold, nearest};
pub use problem::{
    Block, Cleaned, Comparison, Example, Expectation, FileList, KEEPS_FOLDER, KIT_LISTING,
    LARGEST_STDERR, Lines, NamedProgram, NewCommand, Problem, ProgramSource, Protocol,
    ProvidedFile, PublicSample, Recipe, RunRules, STAND_INS, Solution, Stray, SuiteFile,
    SuiteFiles, TestCase, TestCommand, TestFile, TestKeys, TestListing, TokenRules,
    files_of_a_test, schema,
};
pub use settings::{
    Assign, Assignment, Counts, MOST_POINTS, OverrideEntry, Remark, Reveal, Serving, Settings,
};
pub use times::{Stamp, Time, deadline, machines_zone, spoken};
pub use toml_file::TomlFile;
