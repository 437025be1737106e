//! Short functions beside a long one. Honest programs share a reader or a sort that their authors
//! have found in one place, while copies share the work itself. So the structure of a few helpers
//! weighs less. Many of them are the work, as in a program of classes, and lose little.

use super::stream::{Mark, Stream};

/// The most that a helper loses of its weight.
const MOST_LOST: f32 = 2.0 / 3.0;
/// The most that all of them lose together, as a part of the longest function's.
const MOST_LOST_IN_ALL: f32 = 1.0 / 3.0;

/// Whether a stretch of this program's normal form is one.
pub(super) fn of(stream: &Stream<'_>) -> impl Fn(&[Mark]) -> bool {
    let longest = longest(stream);
    move |marks| 2 * marks.len() < longest
}

/// What this program's helpers weigh, from 0 to 1.
pub(super) fn weight(stream: &Stream<'_>) -> f32 {
    let is_one = of(stream);
    let length: usize = stream.normal.iter().filter(|it| is_one(it)).map(Vec::len).sum();
    1.0 - MOST_LOST.min(MOST_LOST_IN_ALL * longest(stream) as f32 / length.max(1) as f32)
}

fn longest(stream: &Stream<'_>) -> usize {
    stream.normal.iter().map(Vec::len).max().unwrap_or(0)
}
