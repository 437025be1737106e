//! Carrying out a [`BuildPlan`].

mod compile;
mod executable;
mod plan;
mod posix_names;
mod self_test;
mod speedup;
mod tool;

pub(crate) use self::compile::BuildReport;
pub(super) use self::compile::Compilation;
pub(crate) use self::executable::Executable;
pub(crate) use self::plan::{BuildPlan, Profile};
pub(super) use self::self_test::self_test;
pub(super) use self::speedup::Speedups;
pub(super) use self::tool::PATIENCE;
