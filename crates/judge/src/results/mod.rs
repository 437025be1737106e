//! What judging produces. These are plain data: reports are made from them and nothing else.

mod class;
mod diagnosis;
mod hacks;
mod submission;
mod verification;

pub use class::{ProblemInfo, Results, Shard};
pub use diagnosis::{Diagnosis, LanguageStatus, LevelStatus};
pub use hacks::{Counterexample, Hack, HackReport, Survivor};
pub use submission::{DiffLine, DiffSide, SubmissionResult, TestResult};
pub use verification::{Finding, ProblemCheck, Severity, SolutionCheck, Verification};
