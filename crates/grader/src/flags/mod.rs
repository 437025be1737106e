//! The groups of flags that several commands share, each with what it resolves to.

mod class;
mod course;
mod judging;

pub(crate) mod publish;

use clap::ValueEnum;

pub(crate) use self::class::ClassFlags;
pub(crate) use self::course::CourseFlag;
pub(crate) use self::judging::Judging;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}
