//! One built program on one test. `batch`, `prompted`, `interactive` and `unit` are the ways of running
//! it.

mod attempt;
mod batch;
mod blame;
mod classify;
mod command;
pub(crate) mod excuses;
mod fairness;
mod interactive;
mod memory_check;
mod memory_fault;
mod prompted;
mod record;
mod reference;
mod refused_forks;
mod runner;
mod suite;
mod transcript;
mod unit;

pub(crate) use self::memory_fault::MemoryFault;
pub(crate) use self::record::{TestRun, output_hash};
pub(crate) use self::reference::{answer_for, judge_reference, run_reference};
pub(crate) use self::runner::Runner;
pub(crate) use self::suite::{Listings, SuiteRunner, list};
