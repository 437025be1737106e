//! A problem made ready for judging: its tests, its own programs, and what counts as right.

pub(crate) mod authoring;
mod checker;
mod command;
mod compare;
mod credit;
mod drivers;
mod exercise;
mod forbidden;
mod interactor;
mod models;
mod own_program;
mod own_sources;
mod prompts;
mod provided;
mod ruling;
mod secret_code;
mod stage;
mod suite;
mod test_case;
mod test_set;

pub(crate) use self::authoring::Authoring;
pub(crate) use self::checker::Case;
pub(crate) use self::command::{Command, Expected};
pub(crate) use self::compare::{compare, slip};
pub(crate) use self::exercise::Exercise;
pub(crate) use self::interactor::Interactor;
pub(crate) use self::own_program::{OwnProgram, Role};
pub(crate) use self::prompts::{Prompts, Reading, on_a_terminal};
pub(crate) use self::stage::Stage;
pub(crate) use self::suite::{Listing, Part, Suite, TestFile, Unit};
pub(crate) use self::test_case::Test;
pub(crate) use self::test_set::TestSet;
