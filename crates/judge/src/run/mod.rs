//! One built program on one test. `batch` and `interactive` are the ways of running it.

mod attempt;
mod batch;
mod blame;
mod classify;
pub(crate) mod excuses;
mod fairness;
mod interactive;
mod record;
mod reference;
mod refused_forks;
mod runner;
mod transcript;

pub(crate) use self::record::{TestRun, output_hash};
pub(crate) use self::reference::{answer_for, judge_reference};
pub(crate) use self::runner::Runner;
