//! Work that came through the server: its attempts, and which of them count.
//!
//! `grade` and the server's pages get a mark in the same way. Each judges a student's attempts, and
//! any work of theirs from a download, and hands the outcomes to `Terms::settle`. That chooses by
//! `counting`, and states the lateness and the doubts that go with its choice.

mod attempts;
mod counting;
mod judging;
mod terms;

pub use self::attempts::{Attempt, Attempts, Receipt, Store, unreadable};
pub(crate) use self::counting::Outcome;
pub(crate) use self::judging::{count_attempts, keep_share, take_likeliest};
pub(crate) use self::terms::{Source, Terms};
