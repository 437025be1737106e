//! The sets into which pairs of similar work join.

use std::collections::BTreeMap;

use crate::{Identical, SimilarPair, SimilarWork};

impl SimilarWork {
    /// The works that flagged pairs join, the largest cluster first.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        self.joined(|pair| pair.flagged)
    }

    /// The sets of identical works that are not flagged, each with the reason.
    pub fn excused(&self) -> Vec<(Identical, Vec<usize>)> {
        let sets = [Identical::Short, Identical::Given].into_iter().flat_map(|why| {
            self.joined(|pair| pair.identical == Some(why)).into_iter().map(move |set| (why, set))
        });
        let clusters = self.clusters();
        let is_flagged =
            |set: &[usize]| clusters.iter().any(|it| set.iter().all(|at| it.contains(at)));
        sets.filter(|(_, set)| !is_flagged(set)).collect()
    }

    /// Past the first `kept` pairs, drops those with no evidence that change no cluster or set.
    /// Copies of one text have pairs by the square of their number.
    pub fn thin_out(&mut self, kept: usize) {
        let [mut flagged, mut others] = [(); 2].map(|()| Leaders::new(self.works.len()));
        let mut first = 0..kept;
        self.pairs.retain(|pair| {
            let joins = match pair.flagged {
                true => flagged.join(pair.works),
                false => pair.identical.is_none() || others.join(pair.works),
            };
            let is_kept = first.next().is_some() || joins || pair.evidence.is_some();
            self.dropped.0 += usize::from(!is_kept);
            self.dropped.1 += usize::from(!is_kept && pair.flagged);
            is_kept
        });
        self.pairs.shrink_to_fit();
    }

    fn joined(&self, joins: impl Fn(&SimilarPair) -> bool) -> Vec<Vec<usize>> {
        let mut leaders = Leaders::new(self.works.len());
        for pair in self.pairs.iter().filter(|pair| joins(pair)) {
            leaders.join(pair.works);
        }
        let mut sets: BTreeMap<_, Vec<_>> = BTreeMap::new();
        (0..self.works.len()).for_each(|at| sets.entry(leaders.of(at)).or_default().push(at));
        let mut sets: Vec<_> = sets.into_values().filter(|set| set.len() > 1).collect();
        sets.sort_by_key(|set| usize::MAX - set.len());
        sets
    }
}

/// Disjoint sets, each led by its least member.
struct Leaders(Vec<usize>);

impl Leaders {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn of(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    /// Says whether they were apart.
    fn join(&mut self, pair: [usize; 2]) -> bool {
        let [a, b] = pair.map(|at| self.of(at));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
