//! Which programs have each run of tokens, and what it weighs.

use super::channels::Channel;
use super::families::Families;
use super::fingerprint::Fingerprint;

/// A passage goes on across so many grams that are not the pair's alone.
const WIDEST_GAP: usize = 40;

/// That of one channel.
pub(super) struct Index {
    /// The programs of one gram after another, each in order.
    holders: Vec<u32>,
    /// By program, for each gram that later programs have too: where those lie, and its weight.
    shared: Vec<Vec<(u32, u32, f32)>>,
    /// By program, the weight of all its grams.
    pub(super) totals: Vec<f32>,
    /// By program, in order, each gram that one later program has and no other; and that program.
    /// Only the channels in which passages are looked for have these.
    private: Vec<Vec<(u32, u32)>>,
}

/// A gram, a program that has it, and whether only its helpers do. One number is quick to sort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn new(gram: u32, holder: usize, in_helpers: bool) -> Self {
        Self(u64::from(gram) << 32 | (holder as u64) << 1 | u64::from(in_helpers))
    }

    fn gram(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn holder(self) -> u32 {
        self.0 as u32 >> 1
    }

    fn is_in_helpers(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Index {
    /// The first `class` of the programs are the class's.
    pub(super) fn new(
        prints: &[Fingerprint],
        class: usize,
        families: &Families,
        channel: Channel,
    ) -> Self {
        let entries = prints.iter().enumerate().flat_map(|(at, print)| {
            let own = print.grams[channel as usize].iter().zip(&print.in_helpers[channel as usize]);
            own.map(move |(&gram, &in_helpers)| Entry::new(gram, at, in_helpers))
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        let (shared, totals) = (vec![Vec::new(); class], vec![0.0; prints.len()]);
        let mut index =
            Self { holders: Vec::new(), shared, totals, private: vec![Vec::new(); class] };
        let [in_class, in_all] = [class, prints.len()].map(|end| families.among(0..end as u32));
        for gram in entries.chunk_by(|a, b| a.gram() == b.gram()) {
            let holders = gram.iter().map(|entry| entry.holder());
            let own = gram.partition_point(|entry| (entry.holder() as usize) < class);
            // Outside programs may show that a gram is common, but never make it rare.
            let rarity = rarity(families.among(holders.clone().take(own)), in_class)
                .min(rarity(families.among(holders.clone()), in_all));
            let Some(weight) = channel.weight(rarity) else { continue };
            // The most that it weighs for anyone, so that one long function hides no copy.
            let factor = |it: &Entry| match it.is_in_helpers() {
                true => prints[it.holder() as usize].helpers_weight,
                false => 1.0,
            };
            let weight = weight * gram.iter().map(factor).fold(0.0, f32::max);
            holders.clone().for_each(|holder| index.totals[holder as usize] += weight);
            if gram.len() > 1 {
                let (first, end) = (index.holders.len(), index.holders.len() + gram.len());
                index.holders.extend(holders.clone());
                for (at, holder) in holders.take(own.min(gram.len() - 1)).enumerate() {
                    index.shared[holder as usize].push((
                        (first + at + 1) as u32,
                        end as u32,
                        weight,
                    ));
                }
            }
            if let (&[a, b], 1.., Channel::Shape | Channel::Whole) = (gram, own, channel) {
                index.private[a.holder() as usize].push((a.gram(), b.holder()));
            }
        }
        index
    }

    /// Sets `row` to the weight that this program shares with each later one.
    pub(super) fn weights(&self, program: usize, row: &mut [f32]) {
        row.fill(0.0);
        for &(from, to, weight) in &self.shared[program] {
            self.holders[from as usize..to as usize]
                .iter()
                .for_each(|&b| row[b as usize] += weight);
        }
    }

    /// For each later program, how many grams the longest passage has that only the two share.
    /// `grams` are those of `program`, as they follow each other.
    pub(super) fn passages(&self, program: usize, grams: &[u32]) -> Vec<usize> {
        let private = &self.private[program];
        let (mut longest, mut open) = (vec![0; self.totals.len()], vec![(0, 0); self.totals.len()]);
        let mut is_counted = vec![false; private.len()];
        for (at, gram) in grams.iter().enumerate() {
            let Ok(found) = private.binary_search_by_key(gram, |it| it.0) else { continue };
            let other = private[found].1 as usize;
            let (last, count) = open[other];
            let is_new = !std::mem::replace(&mut is_counted[found], true);
            open[other] =
                (at, usize::from(is_new) + if at - last > WIDEST_GAP { 0 } else { count });
            longest[other] = longest[other].max(open[other].1);
        }
        longest
    }
}

/// 1 for what two programs have, and less the more have it.
fn rarity(holders: usize, all: usize) -> f32 {
    let all = all as f32 + 1.0;
    if holders <= 2 { 1.0 } else { (all / holders as f32).ln() / (all / 2.0).ln() }
}
