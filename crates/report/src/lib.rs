//! Rookery's reports: results in; terminal text, JSON, CSV, JUnit, Markdown and HTML out.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! This crate runs nothing and prints nothing. Every format takes its scores from one gradebook,
//! and none holds a timestamp, so the same results always give the same bytes.
//!
//! ```no_run
//! let results = rookery_report::json::parse(&std::fs::read("results.json")?)?;
//! print!("{}", rookery_report::markdown(&results));
//! rookery_report::write_folder(&results, "out".as_ref(), &[])?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod by_hand;
mod csv;
pub mod feedback;
mod file_names;
mod folder;
pub mod github;
mod gradescope;
mod holds;
mod html;
pub mod json;
mod junit;
mod likeness;
mod markdown;

pub mod served;
mod show;
mod spreadsheet;

mod standing;
mod statistics;
pub mod term;
mod term_words;
pub mod text;

mod unmarked;
mod view;

pub use crate::csv::csv;

pub use folder::{check_replaceable, write_folder, write_similar};
pub use gradescope::gradescope;
pub use html::statement;
pub use junit::junit;
pub use markdown::markdown;
pub use unmarked::{ALREADY_MARKED, unmarked};

/// The text that `write` writes.
fn in_memory(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("reports are UTF-8")
}
