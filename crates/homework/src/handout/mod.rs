//! `handout`: a homework as students get it, or as Gradescope runs it. Nothing is run.

mod autograder;
mod check_script;
mod kit;
mod kit_folder;
mod packing;
mod portability;
mod samples;
mod suite;

pub use self::autograder::write_autograder;
pub use self::kit::{KitFiles, kit_files, write_kit};
pub(crate) use self::packing::judging_keys;
