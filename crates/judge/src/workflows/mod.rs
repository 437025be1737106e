//! What each command does, from its first step to its plain result.

mod add_command;
pub(crate) mod add_test;
mod advice;
mod causes;
pub(crate) mod doctor;
pub(crate) mod grade;
pub(crate) mod hack;
pub(crate) mod import;
pub(crate) mod inspector;
pub(crate) mod judge;
mod progress;
mod repair;
mod solutions;
mod test_sets;
mod verify;
