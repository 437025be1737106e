//! Programs that are one program under other names. They count once towards how common a run of
//! tokens is: else many copies would make their own code look like the class's.

use std::cmp::Ordering;

use super::channels::Channel;
use super::fingerprint::Fingerprint;

/// Programs with fewer grams can be the same by chance, and then their code is indeed common.
const FEWEST_GRAMS: usize = 120;
/// Of the grams of two relatives together, at most one in so many is not the other's too.
const ODD_ONE_IN: usize = 7;
/// Nor are more than so many: those would be each author's own work, beside a lecture's code.
const MOST_ODD: usize = 48;

/// For each program the first of its family, unless it has no relative.
pub(super) struct Families(Vec<Option<u32>>);

impl Families {
    pub(super) fn new(prints: &[Fingerprint]) -> Self {
        let grams = |at: usize| &prints[at].grams[Channel::Flow as usize][..];
        let (mut all, mut firsts) = (vec![None; prints.len()], Vec::new());
        for at in (0..prints.len()).filter(|&at| grams(at).len() >= FEWEST_GRAMS) {
            match firsts.iter().find(|&&first| are_akin(grams(first), grams(at))) {
                Some(&first) => [all[first], all[at]] = [Some(first as u32); 2],
                None => firsts.push(at),
            }
        }
        Self(all)
    }

    /// How many families these programs are of.
    pub(super) fn among(&self, programs: impl ExactSizeIterator<Item = u32>) -> usize {
        let count = programs.len();
        let mut firsts: Vec<_> = programs.filter_map(|at| self.0[at as usize]).collect();
        let alone = count - firsts.len();
        firsts.sort_unstable();
        firsts.dedup();
        alone + firsts.len()
    }

    pub(super) fn joins(&self, a: usize, b: usize) -> bool {
        self.0[a].is_some() && self.0[a] == self.0[b]
    }
}

/// Both are in order.
fn are_akin(mut a: &[u32], mut b: &[u32]) -> bool {
    let mut allowance = ((a.len() + b.len()) / ODD_ONE_IN).min(MOST_ODD);
    while a.len().abs_diff(b.len()) <= allowance {
        let Some((one, other)) = a.first().zip(b.first()) else { return true };
        match one.cmp(other) {
            Ordering::Equal => (a, b) = (&a[1..], &b[1..]),
            _ if allowance == 0 => break,
            Ordering::Less => (a, allowance) = (&a[1..], allowance - 1),
            Ordering::Greater => (b, allowance) = (&b[1..], allowance - 1),
        }
    }
    false
}
