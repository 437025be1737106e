//! Reports for scripts, and reading them back.
//!
//! The documents have types of their own, apart from those of `rookery-results`, so that a change
//! there cannot change the format by accident.

mod additions;
mod brief;
mod causes;
mod changes;
mod class;
mod counterexample;
mod diagnosis;
mod hacks;
mod homework;
mod layout;
mod parse;
mod similar;
mod skipped;
mod submission;
mod term;
mod translations;
mod values;
mod verification;

pub use additions::additions;
pub use brief::Brief;
pub use class::results;
pub use diagnosis::diagnosis;
pub use hacks::hacks;
pub(crate) use layout::document;
pub use parse::{BadResults, parse};

pub use similar::similar;
pub use term::term;
pub use verification::verification;

/// Raised only when a field goes away or changes its meaning.
pub(crate) const FORMAT_VERSION: u64 = 1;
