//! Maximum matching by push-relabel.
//!
//! Each column segment has a *distance*: a lower bound on how many rooks must move to make room in
//! it. A row segment with no rook takes its nearest column segment and evicts the rook there, whose
//! row segment then does the same. From time to time a breadth-first search makes the distances
//! exact, which also retires the row segments that can never have a rook.

use super::ProvenPlacement;
use crate::budget::Clock;
use crate::{Attack, Piece, Placement, SegmentGraph, TooHard};

/// No partner; or, as a distance, no way to make room.
const NONE: u32 = u32::MAX;

pub(super) struct Matching<'a> {
    graph: &'a SegmentGraph,
    /// For each vertex, the vertex that crosses it at its rook.
    partner: Vec<u32>,
}

impl<'a> Matching<'a> {
    pub(super) fn empty(graph: &'a SegmentGraph) -> Self {
        Self { graph, partner: vec![NONE; graph.segment_count()] }
    }

    /// A good start: in reading order, each row segment takes the free column segment that ends
    /// soonest, since that has the fewest chances left.
    pub(super) fn sweep(graph: &'a SegmentGraph) -> Self {
        let mut matching = Self::empty(graph);
        let mut ends = vec![NONE; graph.segment_count()];
        for down in graph.column_vertices() {
            ends[down as usize] = graph.cell_below(down);
        }
        for across in graph.row_vertices() {
            let (end, down) = split(
                graph
                    .adjacent(across)
                    .iter()
                    .fold(u64::MAX, |best, &down| best.min(join(ends[down as usize], down))),
            );
            if end != NONE {
                ends[down as usize] = NONE;
                matching.pair(across, down);
            }
        }
        matching
    }

    /// Puts a rook where two segments cross, unless either has one.
    pub(super) fn try_place(&mut self, across: u32, down: u32) -> bool {
        let free = self.partner[across as usize] == NONE && self.partner[down as usize] == NONE;
        if free {
            self.pair(across, down);
        }
        free
    }

    fn pair(&mut self, across: u32, down: u32) {
        self.partner[across as usize] = down;
        self.partner[down as usize] = across;
    }

    pub(super) fn free_rows(&self) -> Vec<u32> {
        self.graph.row_vertices().filter(|&across| self.partner[across as usize] == NONE).collect()
    }

    fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.graph
            .row_vertices()
            .zip(self.partner.iter().copied())
            .filter(|&(_, down)| down != NONE)
    }

    pub(super) fn placement(&self) -> Placement {
        let cells = self.pairs().map(|(across, down)| self.graph.crossing(across, down));
        cells.map(|(row, column)| Piece { row, column, attack: Attack::Both }).collect()
    }

    /// Finds room for as many of the `waiting` row segments, which are all the free ones, as can be.
    pub(super) fn maximise(
        mut self,
        mut waiting: Vec<u32>,
        clock: &Clock,
    ) -> Result<ProvenPlacement, TooHard> {
        let graph = self.graph;
        let mut distance = vec![NONE; graph.segment_count()];
        let mut queue = Vec::new();
        loop {
            clock.check()?;
            // The pushes between two searches should cost about as much as one search.
            let mut allowance = self.measure(&mut distance, &mut queue) / 2 + 1;
            let reachable = |&down: &u32| distance[down as usize] != NONE;
            waiting.retain(|&across| graph.adjacent(across).iter().any(reachable));
            if waiting.is_empty() {
                break;
            }
            while allowance > 0 && !waiting.is_empty() {
                allowance = allowance.saturating_sub(waiting.len());
                waiting.retain_mut(|across| {
                    *across = self.push(*across, &mut distance);
                    *across != NONE
                });
            }
        }
        // Kőnig's theorem: of each rook's two segments, take the row segment if room can be made
        // in the column segment, and the column segment if not.
        let side = |(across, down)| if distance[down as usize] == NONE { down } else { across };
        let cover = self.pairs().map(|pair| graph.segment(side(pair) as usize)).collect();
        Ok(ProvenPlacement { placement: self.placement(), cover })
    }

    /// Gives a free row segment its nearest column segment, and returns the one evicted.
    #[inline]
    fn push(&mut self, across: u32, distance: &mut [u32]) -> u32 {
        let (mut nearest, mut second) = (u64::MAX, u64::MAX);
        for &down in self.graph.adjacent(across) {
            let candidate = join(distance[down as usize], down);
            second = second.min(nearest.max(candidate));
            nearest = nearest.min(candidate);
        }
        let (steps, down) = split(nearest);
        if steps == NONE {
            return NONE;
        }
        distance[down as usize] = split(second).0.saturating_add(1);
        let evicted = self.partner[down as usize];
        if evicted != NONE {
            self.partner[evicted as usize] = NONE;
        }
        self.pair(across, down);
        evicted
    }

    /// Makes every distance exact, and returns how many are finite.
    fn measure(&self, distance: &mut [u32], queue: &mut Vec<u32>) -> usize {
        queue.clear();
        for down in self.graph.column_vertices() {
            let free = self.partner[down as usize] == NONE;
            distance[down as usize] = if free { 0 } else { NONE };
            if free {
                queue.push(down);
            }
        }
        let mut next = 0;
        while let Some(&down) = queue.get(next) {
            next += 1;
            for &across in self.graph.adjacent(down) {
                let other = self.partner[across as usize];
                if other != NONE && distance[other as usize] == NONE {
                    distance[other as usize] = distance[down as usize] + 1;
                    queue.push(other);
                }
            }
        }
        queue.len()
    }
}

/// A key and a vertex in one number, so that finding the least needs no branch.
fn join(key: u32, vertex: u32) -> u64 {
    u64::from(key) << 32 | u64::from(vertex)
}

fn split(joined: u64) -> (u32, u32) {
    ((joined >> 32) as u32, joined as u32)
}
