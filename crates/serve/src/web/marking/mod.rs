//! The pages on which the staff mark by hand.

mod actions;
mod desk;
mod listing;
mod other_files;
mod progress;
mod rubric;
mod student;

pub(super) use self::actions::{change, start};
pub(super) use self::desk::page_of;
pub(super) use self::other_files::other_file;
pub(super) use self::progress::progress;
pub(super) use self::rubric::{publish, set_item};
pub(super) use self::student::student;
