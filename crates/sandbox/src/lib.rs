//! Runs one process under limits.

mod isolation;

pub use isolation::Isolation;
