//! Rookery's results as plain data, and the arithmetic on them. This crate does no I/O.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! Each test gets a [`Judgement`]. A [`ScoringPlan`] turns those into a submission's verdict and
//! score. The [`gradebook`] turns a class's scores into the marks that count.
//!
//! ```
//! use rookery_results::{Judgement, Scoring, ScoringPlan, TestName, Verdict, words};
//!
//! let plan = ScoringPlan::new(Scoring::Tests, vec![TestName::new("1"), TestName::new("2")], 0.0);
//! let right = Judgement::accepted();
//! let wrong = Judgement::new(Verdict::WrongAnswer, words::empty_line());
//! let standing = plan.conclude(&right, &[Some(&right), Some(&wrong)]);
//! assert_eq!((standing.verdict, standing.score), (Verdict::WrongAnswer, Some(50.0)));
//! ```

mod cause;
mod clusters;
pub mod gradebook;
mod groups;
mod ids;
mod isolation;
mod judgement;
mod limits;
mod merge_shards;
mod message;
mod outcomes;
mod patterns;
mod printable;
mod test_scoring;
mod verdict;

pub use cause::{Cause, CauseKind, Repair};
pub use groups::{GroupScore, TestGroup};
pub use ids::{ProblemId, StudentId, TestName};
pub use isolation::Isolation;
pub use judgement::{DiffLine, DiffSide, Judgement, Reason};
pub use limits::Limits;
pub use merge_shards::{MergeError, merge};
pub use message::{Gap, Locale, Message, words};
pub use outcomes::*;
pub use patterns::SuspectTest;
pub use printable::{is_unsafe_to_show, printable};
pub use test_scoring::{Scoring, ScoringPlan, Standing};
pub use verdict::Verdict;
