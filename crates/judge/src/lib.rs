//! Rookery's judge: toolchains, builds, comparison, verdicts, the cache, scheduling, `verify` and
//! `hack`. It prints nothing: it emits [`Event`]s while it works, and returns plain results.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! use rookery_course::Course;
//! use rookery_judge::{Judge, Options};
//!
//! rookery_sandbox::serve_if_keeper();
//!
//! let (course, scratch) = (Course::find(".".as_ref())?, tempfile::tempdir()?);
//! let judge = Judge::new(&course, Options::new(scratch.path(), rookery_sandbox::Cancel::new()?))?;
//! let verification = judge.verify(&[course.problem("walled-rooks")?.dir], false, &|_| ())?;
//! println!("{:?}", verification.worst());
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

pub use error::Error;
pub use event::{Event, Listener};
pub use machine::cache::Cache;
pub use machine::{Builtins, Options};
pub use workflows::add_test::{Generation, Placement, TestMaker};
pub use workflows::doctor::diagnose;
pub use workflows::grade::{GradeOptions, Judged};
pub use workflows::hack::HackOptions;
pub use workflows::import::Import;
pub use workflows::inspector::Inspector;
pub use workflows::judge::Judge;
