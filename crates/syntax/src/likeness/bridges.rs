//! Two copies of one original are each other's too, however differently they are disguised.

use rustc_hash::FxHashMap;

/// How many of a program's closest matches it can link.
const NEIGHBOURS: usize = 16;
/// How far a pair's score goes towards the weaker half of its best bridge.
const PULL: f32 = 0.4;

/// By program, its closest matches and their scores, the closest first.
pub(super) struct Bridges(Vec<Vec<(usize, f32)>>);

impl Bridges {
    pub(super) fn new(programs: usize) -> Self {
        Self(vec![Vec::new(); programs])
    }

    pub(super) fn note(&mut self, a: usize, b: usize, score: f32) {
        for (one, other) in [(a, b), (b, a)] {
            let near = &mut self.0[one];
            if near.get(NEIGHBOURS - 1).is_none_or(|last| last.1 < score) {
                near.insert(near.partition_point(|it| it.1 >= score), (other, score));
                near.truncate(NEIGHBOURS);
            }
        }
    }

    /// Gives what raises the score of a pair that a third program is close to. The pair's first
    /// program is the earlier one.
    pub(super) fn finish(self) -> impl Fn(usize, usize, f32) -> f32 {
        let mut best = FxHashMap::<_, f32>::default();
        for near in &self.0 {
            for (at, &(a, weaker)) in near.iter().enumerate() {
                for &(b, _) in &near[..at] {
                    let known = best.entry([a.min(b) as u32, a.max(b) as u32]).or_default();
                    *known = known.max(weaker);
                }
            }
        }
        move |a, b, score| {
            best.get(&[a as u32, b as u32]).map_or(score, |it| score + PULL * (it - score).max(0.0))
        }
    }
}
