//! The crate as its users see it, on fixtures that the tests build.

mod archives;
mod attempts;
mod downloads;
mod roster;
mod support;
