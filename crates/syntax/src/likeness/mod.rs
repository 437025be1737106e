//! How alike programs are, given what the rest of their class looks like.
//!
//! Each program becomes a [`Fingerprint`]: in each of several channels, the set of its runs of
//! tokens. Half of the channels see its `normal` form. A run weighs less the more `families` of
//! programs have it, less if it is only in short `helpers`, and nothing if the teacher gave it.
//! [`rank`] scores each pair by the weight that they share. For a pair that a person will look at,
//! [`passages`] and [`shared_words`] say where and why.
//!
//! Imports, braces and modifiers are dropped, and each function is read by itself, so their order
//! does not matter. A run that d of n different programs have is as rare as
//! ln((n + 1) / d) / ln((n + 1) / 2), and at most 1. Each channel gives the weight that two programs
//! share, as a part of their own. The score is structure + (1 − structure) × surface^1.35, so a
//! disguise can take away only what the surface adds. `rank.rs` has the shares and the thresholds.

mod channels;
mod families;
mod fingerprint;
mod helpers;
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
