//! End-to-end tests, through the real binaries.

mod sample_class;
mod support;
