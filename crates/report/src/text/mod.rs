//! Reports for a terminal.
//!
//! They are coloured with ANSI codes, so print them through `anstream`, which drops the colour
//! where it is not wanted. No other control character but the newline is ever in them. Each ends
//! in a newline unless it is empty, except for [`test_line`].

mod additions;
mod cache;
mod changes;
mod class;
mod diagnosis;
mod failure;
pub(crate) mod feedback;
mod hacks;
mod homework;
mod mutants;
mod page;
mod run;
mod similar;
mod student_table;
mod term;
mod verification;

pub use additions::additions;
pub use cache::cache;
pub use changes::changes;
pub use class::{class, class_in_brief, worth_a_look};
pub use diagnosis::diagnosis;
pub(crate) use failure::plain_evidence;
pub use hacks::hacks;
pub use homework::to_decide;
pub use run::{run_summary, test_line};
pub use similar::{similar, similar_in_brief};
pub use term::term;
pub use verification::verification;
