//! The three binaries, as users and the grader run them.

mod flags;
mod generate;
mod run;
mod shrink;
mod solve;
mod validate;
