//! End-to-end tests, through the real binaries.

mod import;
mod intake;
mod sample_class;
mod support;
