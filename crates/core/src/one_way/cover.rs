//! Domination as set cover, the form that stays the same under reduction and branching.

use std::ops::Range;

use crate::SegmentGraph;

/// Sorted lists of numbers, end to end in one allocation.
pub(super) struct Lists {
    offsets: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub(super) fn new<L: Iterator<Item = u32>>(lists: impl ExactSizeIterator<Item = L>) -> Self {
        let mut offsets = Vec::with_capacity(lists.len() + 1);
        let mut items = Vec::with_capacity(lists.len() * 4);
        offsets.push(0);
        for list in lists {
            items.extend(list);
            offsets.push(items.len() as u32);
        }
        Self { offsets, items }
    }

    pub(super) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub(super) fn total_items(&self) -> usize {
        self.items.len()
    }

    pub(super) fn indices(&self) -> Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub(super) fn of(&self, index: u32) -> &[u32] {
        &self.items
            [self.offsets[index as usize] as usize..self.offsets[index as usize + 1] as usize]
    }
}

/// A *set* is a segment that may become a hub, and an *element* is one that still needs a hub on
/// or across it. Both are numbered from 0 within each `Cover`.
pub(super) struct Cover {
    /// The elements of each set.
    pub(super) members: Lists,
    /// The sets that hold each element.
    pub(super) holders: Lists,
    /// The segment graph's vertex for each set.
    pub(super) hubs: Vec<u32>,
    /// A price for each element, which gives a lower bound and is handed down to sub-problems.
    pub(super) prices: Vec<f64>,
}

impl Cover {
    pub(super) fn of_graph(graph: &SegmentGraph) -> Self {
        let vertices = 0..graph.segment_count() as u32;
        let with_neighbours = |vertex| {
            let others = graph.adjacent(vertex);
            let (before, after) = others.split_at(others.partition_point(|&other| other < vertex));
            before.iter().copied().chain([vertex]).chain(after.iter().copied())
        };
        let [members, holders] =
            [(); 2].map(|()| Lists::new(vertices.clone().map(with_neighbours)));
        let price = |element| {
            let largest = holders.of(element).iter().map(|&set| members.of(set).len()).max();
            1.0 / largest.unwrap_or(1) as f64
        };
        let prices = vertices.clone().map(price).collect();
        Self { members, holders, hubs: vertices.collect(), prices }
    }

    pub(super) fn bytes(&self) -> usize {
        8 * (self.members.total_items() + self.hubs.len()) + 12 * self.prices.len()
    }
}
