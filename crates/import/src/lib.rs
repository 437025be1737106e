//! Turning another judge's package into ordinary problem folders.
//!
//! Each format has a reader that takes files from a tree and puts them in a draft. The tree
//! remembers what was taken, so whatever a reader passes over ends up in a note. A reader carries
//! across all that can change a mark, or refuses the problem.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! # use std::path::Path;
//! let course = rookery_course::Course::find(Path::new("."))?;
//! let (package, into) = (Path::new("sum.kpp"), Path::new("converted"));
//! let runs_nothing = |_: &_, _: &_| Err("that takes running its programs".to_owned());
//! for problem in rookery_import::read_package(&course, package, into, runs_nothing)?.problems {
//!     println!("{}: {}", problem.id, problem.notes.join("; "));
//! }
//! # Ok::<(), rookery_files::Error>(())
//! ```

mod code;
mod commands;
mod dmoj;
mod domjudge;
mod draft;
mod fault;
mod file_names;
mod formats;
mod fps;
mod harness;
mod imported;
mod kattis;
mod loose_tests;
mod order;
mod plain;
mod points;
mod polygon;
mod programs;
mod standard;
mod statement;
mod test_data;
mod tree;
mod unpack;
mod values;
mod xml;

pub use self::formats::{Package, read_package};
pub use self::imported::{Imported, Unsettled};
pub use self::loose_tests::{LooseTest, LooseTests, loose_tests};
pub use self::order::Order;
