//! Rookery's judge.

mod printable;
mod results;
mod verdict;

pub use printable::printable;
pub use results::*;
pub use rookery_course::{Limits, Override, ProblemId, Skipped, Student, StudentId, TestName};
pub use rookery_sandbox::Isolation;
pub use verdict::Verdict;
