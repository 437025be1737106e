//! What a teacher does with a homework: grade it, total the term, hand it out, and compare the
//! work. It needs no terminal: it tells a listener as it goes, and returns plain results.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```no_run
//! use rookery_homework::{Grading, Selection, write_report};
//! use rookery_judge::{Judge, Options};
//!
//! rookery_sandbox::serve_if_keeper();
//!
//! let course = rookery_course::Course::find(".".as_ref())?.for_assignment("hw1")?;
//! let selection = Selection::default();
//! let grading = Grading::new(&course, &selection, None, &|_| ())?;
//! let scratch = tempfile::tempdir()?;
//! let mut options = Options::new(scratch.path(), rookery_sandbox::Cancel::new()?);
//! options.secrets = Grading::secrets(&course, &selection, None);
//! let graded = grading.run(&Judge::new(&course, options)?, Default::default(), &|_| ())?;
//! if let Some(dir) = &graded.report {
//!     write_report(&graded.results, dir, Some(&course))?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod by_hand;
mod doubts;
mod grade;
mod handout;
mod inputs;
mod ledger;
mod members;
mod places;
mod record;
mod rules;
mod selection;
mod served;
mod similar;
mod stored;
mod survey;
mod term;
mod trials;

pub use by_hand::Marked;
pub use grade::{Graded, Grading, grade_one};
pub use handout::{KitFiles, kit_files, write_autograder, write_kit};
pub use inputs::judging_basis;
pub use ledger::{Cost, Ledger, Marks, Scored};
pub use members::members;
pub use selection::{Selection, narrowed, read_named};
pub use served::{Attempt, Attempts, Receipt, Store, unreadable};
pub use similar::{Compared, compare, in_order_of_likeness};
pub use stored::{Written, read_brief, read_results, write_report};
pub use term::term;
