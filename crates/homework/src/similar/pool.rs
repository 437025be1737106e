//! The programs of one problem in one language. Each text is read and weighed once, however many
//! handed it in: else a hundred copies would make their own code look common.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rayon::prelude::*;
use rookery_results::{Evidence, Identical, Lines, SimilarPair};
use rookery_syntax::Grammar;
use rookery_syntax::likeness::{self, Fingerprint, Given, Score, Span};

use super::entries::{Entry, Groups, Teachers};

/// Identical programs with fewer tokens of their own may be so by chance.
const TELLING: usize = 50;
/// Likewise, if their spacing differs. Short exercises leave beginners little choice of words.
const TELLING_RESPACED: usize = 120;
/// Of more entries than this with one text, only the first is paired with the rest.
const LARGEST_SET: usize = 200;

pub(super) struct Pool<'a> {
    entries: &'a [Entry<'a>],
    given: Given,
    /// The entries of each text. The texts that the class has come first.
    sets: IndexMap<blake3::Hash, Vec<usize>>,
    prints: Vec<Fingerprint>,
}

impl<'a> Pool<'a> {
    /// What is rare differs by language, so each is a class of its own.
    pub(super) fn of_each_family(
        entries: &'a [Entry<'a>],
        teachers: &Teachers,
    ) -> BTreeMap<Result<Grammar, &'a str>, Self> {
        let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, entry) in entries.iter().enumerate() {
            families.entry(entry.family()).or_default().push(at);
        }
        families
            .into_iter()
            .map(|(family, own)| (family, Self::new(entries, &own, teachers)))
            .collect()
    }

    fn new(entries: &'a [Entry<'a>], members: &[usize], teachers: &Teachers) -> Self {
        let mut sets: IndexMap<_, Vec<_>> = IndexMap::new();
        for &at in members {
            sets.entry(entries[at].key).or_default().push(at);
        }
        let mut languages: Vec<_> = members.iter().map(|&at| entries[at].language).collect();
        languages.sort_by_key(|language| &language.id);
        languages.dedup_by_key(|language| &language.id);
        let given = teachers.given(&languages);
        let texts: Vec<_> = sets.values().map(|set| &entries[set[0]].program).collect();
        let prints = texts.par_iter().map(|program| Fingerprint::new(program, &given)).collect();
        Self { entries, given, sets, prints }
    }

    /// The identical pairs, those that stand out and each text's closest match; or all pairs.
    pub(super) fn pairs(&self, groups: &Groups, all: bool) -> Vec<SimilarPair> {
        let is_compared = |[a, b]: [usize; 2]| !self.entries[a].is_outside && !groups.join(a, b);
        let across = |a: usize, b: usize| {
            let [a, b] = [a, b].map(|set| self.paired(set, all));
            a.iter().flat_map(move |&a| b.iter().map(move |&b| [a.min(b), a.max(b)]))
        };
        let class = self.sets.partition_point(|_, set| !self.entries[set[0]].is_outside);
        let ranked =
            likeness::rank(&self.prints, class, all, |a, b| !across(a, b).any(is_compared));
        let mut pairs = Vec::new();
        for Score { a, b, score, stands_out, shares_a_passage, is_respaced } in ranked {
            let identical = is_respaced.then(|| match self.prints[a].tokens() {
                0 => Identical::Given,
                1..TELLING_RESPACED if !stands_out => Identical::Short,
                _ => Identical::Telling,
            });
            // Only identical texts score 1.
            let (flagged, score) = match identical {
                Some(Identical::Telling) => (true, 1.0),
                _ => (stands_out, (f64::from(score) * 1e4).round().min(9999.0) / 1e4),
            };
            let pair = |works| SimilarPair {
                flagged,
                identical,
                shares_a_passage,
                ..scored(works, score)
            };
            pairs.extend(across(a, b).filter(|&works| is_compared(works)).map(pair));
        }
        for (at, (set, print)) in self.sets.values().zip(&self.prints).enumerate() {
            let (why, score) = match print.tokens() {
                0 => (Identical::Given, 0.0),
                1..TELLING => (Identical::Short, 1.0),
                _ => (Identical::Telling, 1.0),
            };
            let (flagged, identical) = (why == Identical::Telling, Some(why));
            let firsts = self.paired(at, all).iter().enumerate();
            let within = firsts.flat_map(|(at, &a)| set[at + 1..].iter().map(move |&b| [a, b]));
            let pair = |works| SimilarPair { flagged, identical, ..scored(works, score) };
            pairs.extend(within.filter(|&works| is_compared(works)).map(pair));
        }
        pairs
    }

    fn paired(&self, set: usize, all: bool) -> &[usize] {
        let set = &self.sets[set];
        if all || set.len() <= LARGEST_SET { set } else { &set[..1] }
    }

    /// Both entries must be in this pool.
    pub(super) fn evidence(&self, works: [usize; 2]) -> Evidence {
        let [a, b] = works.map(|at| &self.entries[at]);
        let other = &self.prints[self.sets.get_index_of(&b.key).expect("it is in this pool")];
        let words = likeness::shared_words(&a.program, other, &self.prints, &self.given);
        let lines = |Span { file, first, last }| Lines { file, first, last };
        let passages = likeness::passages(&a.program, &b.program, &self.given);
        Evidence {
            passages: passages.iter().map(|it| it.map(lines)).collect(),
            names: words.names,
            strings: words.strings,
            comments: words.comments,
            wrong_outputs: Vec::new(),
        }
    }
}

/// A pair of which only the score is known.
pub(super) fn scored(works: [usize; 2], score: f64) -> SimilarPair {
    SimilarPair {
        works,
        score,
        flagged: false,
        identical: None,
        shares_a_passage: false,
        evidence: None,
    }
}
