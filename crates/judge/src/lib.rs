//! Rookery's judge: languages, builds, comparison, verdicts, the cache, scheduling, `verify` and
//! `hack`. It prints nothing: it emits [`Event`]s while it works, and returns plain results.
//!
//! It is a part of the `grader` command, and changes with it. Build on the command and its JSON,
//! or on `rookery-core`.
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

mod add_test;
mod build;
mod cache;
mod checker;
mod classify;
mod compare;
mod data;
mod doctor;
mod error;
mod grade;
mod grading;
mod hack;
mod helper;
mod judge;
mod language;
mod oracle;
mod own_files;
mod parallel;
mod pool;
mod printable;
mod results;
mod settle;
mod toolchain;
mod trial;
mod verdict;
mod verify;

pub use add_test::{Added, Placement, TestMaker};
pub use cache::{Cache, ShelfUsage};
pub use doctor::diagnose;
pub use error::Error;
pub use grade::GradeOptions;
pub use grading::{Event, Listener};
pub use hack::{HackOptions, Target};
pub use judge::{Builtins, Judge, Options, extensions};
pub use printable::printable;
pub use results::*;
pub use rookery_course::{Limits, Override, ProblemId, Skipped, Student, StudentId, TestName};
pub use rookery_sandbox::{Cancel, Isolation, serve_if_keeper};
pub use verdict::Verdict;
