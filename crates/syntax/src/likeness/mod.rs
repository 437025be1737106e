//! How alike programs are, given what the rest of their class looks like.
//!
//! Each program becomes a [`Fingerprint`]: in each of several channels, the set of its runs of
//! tokens. Half of the channels see its `normal` form. A run weighs less the more `families` of
//! programs have it, and nothing if the teacher gave it.
//! [`rank`] scores each pair by the weight that they share. For a pair that a person will look at,
//! [`passages`] and [`shared_words`] say where and why.

mod channels;
mod families;
mod fingerprint;
mod index;
mod live;
mod normal;
mod passages;
mod rank;
mod stream;
mod words;

pub use self::fingerprint::{Fingerprint, SharedWords, shared_words};
pub use self::passages::{Span, passages};
pub use self::rank::{Score, rank};
pub use self::stream::Given;
use crate::read::{Dialect, File};

/// The sources of one program.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// How to read them.
    pub dialect: Dialect<'a>,
    /// Its files, in any order.
    pub files: Vec<File<'a>>,
}
