//! The pages that only the staff see.

mod class;
mod downloads;
mod overview;
mod people;

pub(super) use self::class::class;
pub(super) use self::downloads::{backup, report, uploads};
pub(super) use self::overview::{overview, reload};
pub(super) use self::people::{extend, invitations, people, person};
