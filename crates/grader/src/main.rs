//! The `grader` command line.
fn main() {}
