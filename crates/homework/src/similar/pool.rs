//! The programs of one problem in one language. Each text is read and weighed once, however many
//! handed it in: else a hundred copies would make their own code look common.

use std::collections::HashMap;

use rayon::prelude::*;
use rookery_results::{Evidence, Identical, Lines, SimilarPair};
use rookery_syntax::likeness::{self, Fingerprint, Given, Score, Span};

use super::entries::{Entry, Groups, Teachers};

/// Identical programs with fewer tokens of their own may be so by chance.
const TELLING: usize = 50;
/// Of more entries than this with one text, only the first is paired with the rest.
const LARGEST_SET: usize = 200;

pub(super) struct Pool<'a> {
    entries: &'a [Entry<'a>],
    given: Given,
    /// The entries of each text. The texts that the class has come first.
    sets: Vec<Vec<usize>>,
    set_of: HashMap<usize, usize>,
    prints: Vec<Fingerprint>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(entries: &'a [Entry<'a>], members: &[usize], teachers: &Teachers) -> Self {
        let (mut sets, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
        let mut set_of = HashMap::new();
        for &at in members {
            let set = *places.entry(entries[at].key).or_insert(sets.len());
            sets.resize_with(sets.len().max(set + 1), Vec::new);
            sets[set].push(at);
            set_of.insert(at, set);
        }
        let mut languages: Vec<_> = members.iter().map(|&at| entries[at].language).collect();
        languages.sort_by_key(|language| &language.id);
        languages.dedup_by_key(|language| &language.id);
        let given = teachers.given(&languages);
        let prints =
            sets.par_iter().map(|set| Fingerprint::new(&entries[set[0]].program, &given)).collect();
        Self { entries, given, sets, set_of, prints }
    }

    /// The identical pairs, those that stand out and each text's closest match; or all pairs.
    pub(super) fn pairs(&self, groups: &Groups, all: bool) -> Vec<SimilarPair> {
        let is_compared = |[a, b]: [usize; 2]| !self.entries[a].is_outside && !groups.join(a, b);
        let across = |a: usize, b: usize| {
            let [a, b] = [a, b].map(|set| self.paired(set, all));
            a.iter().flat_map(move |&a| b.iter().map(move |&b| [a.min(b), a.max(b)]))
        };
        let class = self.sets.partition_point(|set| !self.entries[set[0]].is_outside);
        let ranked =
            likeness::rank(&self.prints, class, all, |a, b| !across(a, b).any(is_compared));
        let mut pairs = Vec::new();
        for Score { a, b, score, stands_out } in ranked {
            // Only identical texts score 1.
            let score = (f64::from(score) * 1e4).round().min(9999.0) / 1e4;
            let pair = |works| SimilarPair {
                works,
                score,
                flagged: stands_out,
                identical: None,
                evidence: None,
            };
            pairs.extend(across(a, b).filter(|&works| is_compared(works)).map(pair));
        }
        for (at, (set, print)) in self.sets.iter().zip(&self.prints).enumerate() {
            let (why, score) = match print.tokens() {
                0 => (Identical::Given, 0.0),
                1..TELLING => (Identical::Short, 1.0),
                _ => (Identical::Telling, 1.0),
            };
            let (flagged, identical) = (why == Identical::Telling, Some(why));
            let firsts = self.paired(at, all).iter().enumerate();
            let within = firsts.flat_map(|(at, &a)| set[at + 1..].iter().map(move |&b| [a, b]));
            let pair = |works| SimilarPair { works, score, flagged, identical, evidence: None };
            pairs.extend(within.filter(|&works| is_compared(works)).map(pair));
        }
        pairs
    }

    fn paired(&self, set: usize, all: bool) -> &[usize] {
        let set = &self.sets[set];
        if all || set.len() <= LARGEST_SET { set } else { &set[..1] }
    }

    /// `None` unless both entries are in this pool.
    pub(super) fn evidence(&self, [a, b]: [usize; 2]) -> Option<Evidence> {
        let (_, other) = self.set_of.get(&a).zip(self.set_of.get(&b))?;
        let [a, b] = [a, b].map(|at| &self.entries[at].program);
        let words = likeness::shared_words(a, &self.prints[*other], &self.prints, &self.given);
        let lines = |Span { file, first, last }| Lines { file, first, last };
        Some(Evidence {
            passages: likeness::passages(a, b, &self.given)
                .iter()
                .map(|it| it.map(lines))
                .collect(),
            names: words.names,
            strings: words.strings,
            comments: words.comments,
            wrong_outputs: Vec::new(),
        })
    }
}
