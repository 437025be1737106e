//! What each command produces. Reports are made from these and nothing else.

mod add_test;
mod by_hand;
mod cache;
mod class;
mod command;
mod doctor;
mod doubt;
mod hack;
mod homework;
mod similar;
mod statement;
mod submission;
mod verify;

pub use add_test::Added;
pub use by_hand::{ByHand, LineComment, Marking, RubricItem, RubricPart, UnjudgedWork, work_mark};
pub use cache::{CacheUsage, ShelfUsage};
pub use class::{Override, ProblemInfo, Results, Shard, Skipped, Student};
pub use command::{FailedCommand, GivenCommand, Part, WrongPart};
pub use doctor::{Diagnosis, FrameworkStatus, LanguageStatus, LevelStatus};
pub use doubt::{Doubt, DoubtKind, Instead};
pub use hack::{Change, Hack, HackReport, MutantCounts, Survivor};
pub use homework::{Comment, Homework, Inputs, Lateness, Sheet, Site, Team};
pub use similar::{Evidence, Identical, Lines, SimilarPair, SimilarWork, Similarity, Work};
pub use statement::{
    Handout, Sample, Statement, StatementPage, StatementVersion, StatementWarning, Turn,
};
pub use submission::{
    Attachment, Counterexample, FailedUnit, PerCent, Private, SourceFile, SubmissionResult,
    TestResult,
};
pub use verify::{Finding, ProblemCheck, Severity, SolutionCheck, Verification};
