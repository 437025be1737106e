//! From sources to programs that can be run: toolchains and builds.

mod build;
mod builder;

mod run_failure;
mod sources;
mod toolchain;

pub(crate) use self::build::{BuildPlan, BuildReport, Executable, Profile};
pub(crate) use self::builder::Builder;

pub(crate) use self::run_failure::{Ending, RunFailure};
pub(crate) use self::sources::{Blob, Files, SourceSet};
