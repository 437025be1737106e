//! Reports for scripts, and reading them back.
//!
//! The documents name their own fields, apart from the types of `rookery-results`, so that a change
//! there cannot change the format by accident.

mod brief;
mod by_hand;
mod causes;
mod changes;
mod class;
mod commands;
mod counterexample;
mod doubts;
mod files;
mod homework;
mod layout;
mod parse;
mod similar;
mod skipped;
mod submission;
mod translations;
mod values;

pub use brief::Brief;
pub use class::results;
pub use commands::{additions, diagnosis, hacks, term, verification};
pub(crate) use layout::document;
pub use parse::{BadResults, parse};

pub use similar::similar;

/// Raised only when a field goes away or changes its meaning.
pub(crate) const FORMAT_VERSION: u64 = 1;
