//! Carrying out a [`BuildPlan`].

mod compile;
mod executable;
mod harness;
mod missing_tool;
mod plan;
mod posix_names;
mod recipe;
mod self_test;
mod speedup;
mod stand_ins;
mod tool;

pub(crate) use self::compile::BuildReport;
pub(super) use self::compile::Compilation;
pub(crate) use self::executable::{CHECK_BEGUN, Executable};
pub(super) use self::harness::Harness;
pub(super) use self::missing_tool::require_runner;
pub(crate) use self::plan::{BuildPlan, Profile};
pub(super) use self::self_test::self_test;
pub(super) use self::speedup::Speedups;
pub(super) use self::stand_ins::StandIns;
pub(super) use self::tool::PATIENCE;
