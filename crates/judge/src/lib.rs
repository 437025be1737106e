//! Rookery's judge: languages, builds, comparison, verdicts, the cache, scheduling, `verify` and
//! `hack`. It prints nothing: it emits [`Event`]s while it works, and returns plain results.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! use rookery_course::{Course, Source};
//! use rookery_judge::{Cancel, Judge, Options};
//!
//! rookery_judge::serve_if_keeper();
//!
//! let course = Course::find(".".as_ref())?;
//! let scratch = tempfile::tempdir()?;
//! let judge = Judge::new(&course, Options::new(scratch.path(), Cancel::new()?))?;
//! let source = Source::read("rooks.cpp".as_ref())?;
//! let results = judge.run(&course.problem("walled-rooks")?, "rooks.cpp", source, false, &|_| ())?;
//! println!("{}", results.submissions[0].verdict.name());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the ground up. Each module imports only from those above it in this list.
mod error;

mod event;

mod machine;

mod program;

mod problem;

mod run;

mod schedule;

mod workflows;

mod api;

pub use api::Judge;
pub use error::Error;
pub use event::{Event, Listener};
pub use machine::cache::Cache;
pub use machine::{Builtins, Options};

pub use workflows::add_test::{Generation, Placement, TestMaker};
pub use workflows::doctor::diagnose;
pub use workflows::grade::GradeOptions;
pub use workflows::hack::HackOptions;
pub use workflows::handout::{write_autograder, write_kit};
pub use workflows::import::Import;
pub use workflows::similar::{SimilarOptions, similar};
pub use workflows::target::Target;
