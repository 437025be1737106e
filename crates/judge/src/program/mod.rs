//! From sources to programs that can be run: toolchains and builds.

mod build;
mod builder;
mod own_file;
mod run_failure;
mod toolchain;

pub(crate) use self::build::{BuildPlan, BuildReport, CHECK_BEGUN, Executable, Profile};
pub(crate) use self::builder::Builder;
pub(crate) use self::own_file::own_file;
pub(crate) use self::run_failure::{Ending, RunFailure};
