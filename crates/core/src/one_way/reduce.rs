//! Rules that shrink a cover problem without changing its optimum:
//!
//! 1. an element that only one set holds forces that set;
//! 2. a set within another is never needed;
//! 3. an element held by every set that holds some other is covered along with it;
//! 4. parts that share nothing are solved apart.

use std::collections::VecDeque;

use super::cover::{Cover, Lists};
use crate::TooHard;
use crate::budget::Clock;

/// Sets and elements mirror each other, so most of the code takes a side as an index.
const SETS: usize = 0;
const ELEMENTS: usize = 1;

pub(super) struct Reduced {
    /// The vertices of the sets that were taken or forced.
    pub(super) hubs: Vec<u32>,
    /// What is left, smallest first.
    pub(super) parts: Vec<Cover>,
}

/// Sets that a branch has decided on.
#[derive(Default)]
pub(super) struct Decisions {
    pub(super) taken: Vec<u32>,
    pub(super) banned: Vec<u32>,
}

/// Reduces a problem that no rule has seen yet.
pub(super) fn fresh(cover: &Cover, clock: &Clock) -> Result<Reduced, TooHard> {
    let mut reducer = Reducer::new(cover);
    for side in [ELEMENTS, SETS] {
        reducer.lists[side].indices().for_each(|item| reducer.enqueue(side, item));
    }
    Ok(reducer.finish(clock)?.expect("every segment can be its own hub"))
}

/// Reduces a reduced problem again after some decisions; `None` if they leave no cover.
pub(super) fn after(
    cover: &Cover,
    decisions: &Decisions,
    clock: &Clock,
) -> Result<Option<Reduced>, TooHard> {
    let mut reducer = Reducer::new(cover);
    decisions.banned.iter().for_each(|&set| reducer.remove(SETS, set));
    decisions.taken.iter().for_each(|&set| reducer.take(set));
    reducer.finish(clock)
}

#[derive(Clone, Copy)]
struct Item {
    alive: bool,
    queued: bool,
    /// How many on its list are alive.
    size: u32,
}

struct Reducer<'a> {
    cover: &'a Cover,
    lists: [&'a Lists; 2],
    items: [Vec<Item>; 2],
    /// Items whose lists have shrunk, so that a rule may apply to them now.
    queue: VecDeque<(usize, u32)>,
    hubs: Vec<u32>,
}

impl<'a> Reducer<'a> {
    fn new(cover: &'a Cover) -> Self {
        let lists = [&cover.members, &cover.holders];
        let items = lists.map(|lists| {
            let item = |i| Item { alive: true, queued: false, size: lists.of(i).len() as u32 };
            lists.indices().map(item).collect()
        });
        Self { cover, lists, items, queue: VecDeque::new(), hubs: Vec::new() }
    }

    fn item(&self, side: usize, item: u32) -> Item {
        self.items[side][item as usize]
    }

    /// The living part of an item's list.
    fn living(&self, side: usize, item: u32) -> impl Iterator<Item = u32> {
        let list = self.lists[side].of(item).iter().copied();
        list.filter(move |&other| self.item(1 - side, other).alive)
    }

    fn enqueue(&mut self, side: usize, item: u32) {
        let state = &mut self.items[side][item as usize];
        if state.alive && !std::mem::replace(&mut state.queued, true) {
            self.queue.push_back((side, item));
        }
    }

    fn remove(&mut self, side: usize, item: u32) {
        if std::mem::replace(&mut self.items[side][item as usize].alive, false) {
            for &other in self.lists[side].of(item) {
                self.items[1 - side][other as usize].size -= 1;
                self.enqueue(1 - side, other);
            }
        }
    }

    fn take(&mut self, set: u32) {
        self.hubs.push(self.cover.hubs[set as usize]);
        self.remove(SETS, set);
        self.lists[SETS].of(set).iter().for_each(|&element| self.remove(ELEMENTS, element));
    }

    /// The other items of a side whose lists contain `item`'s, which must not be empty.
    fn containing(&self, side: usize, item: u32) -> impl Iterator<Item = u32> {
        let rarest = self.living(side, item).min_by_key(|&entry| self.item(1 - side, entry).size);
        let mut refuter = rarest.expect("the list is not empty");
        self.living(1 - side, refuter).filter(move |&other| {
            let lacks = |entry: &u32| self.lists[side].of(other).binary_search(entry).is_err();
            // What the last candidate lacked, the next mostly lacks too. Trying that first keeps
            // an open board from taking cubic time.
            if other == item
                || self.item(side, other).size < self.item(side, item).size
                || lacks(&refuter)
            {
                return false;
            }
            self.living(side, item).find(lacks).inspect(|&entry| refuter = entry).is_none()
        })
    }

    fn finish(mut self, clock: &Clock) -> Result<Option<Reduced>, TooHard> {
        let mut found = Vec::new();
        let mut steps = 0usize;
        while let Some((side, item)) = self.queue.pop_front() {
            steps += 1;
            if steps.is_multiple_of(256) {
                clock.check()?;
            }
            self.items[side][item as usize].queued = false;
            match (side, self.item(side, item)) {
                (_, Item { alive: false, .. }) => {}
                (SETS, Item { size, .. }) => {
                    if size == 0 || self.containing(SETS, item).next().is_some() {
                        self.remove(SETS, item);
                    }
                }
                (_, Item { size: 0, .. }) => return Ok(None),
                (_, Item { size: 1, .. }) => {
                    found.extend(self.living(ELEMENTS, item));
                    found.drain(..).for_each(|set| self.take(set));
                }
                _ => {
                    found.extend(self.containing(ELEMENTS, item));
                    found.drain(..).for_each(|element| self.remove(ELEMENTS, element));
                }
            }
        }
        Ok(Some(Reduced { parts: self.parts(), hubs: self.hubs }))
    }

    fn parts(&self) -> Vec<Cover> {
        const UNSEEN: u32 = u32::MAX;
        let mut new_index = self.lists.map(|lists| vec![UNSEEN; lists.len()]);
        let mut parts = Vec::new();
        for first in self.lists[SETS].indices().filter(|&set| self.item(SETS, set).alive) {
            if new_index[SETS][first as usize] != UNSEEN {
                continue;
            }
            let mut old_index = [Vec::new(), Vec::new()];
            let mut stack = vec![(SETS, first)];
            new_index[SETS][first as usize] = 0;
            while let Some((side, item)) = stack.pop() {
                old_index[side].push(item);
                for other in self.living(side, item) {
                    if new_index[1 - side][other as usize] == UNSEEN {
                        new_index[1 - side][other as usize] = 0;
                        stack.push((1 - side, other));
                    }
                }
            }
            // Keeping the old order keeps every list sorted.
            for (old_index, new_index) in old_index.iter_mut().zip(&mut new_index) {
                old_index.sort_unstable();
                (0..).zip(&*old_index).for_each(|(new, &old)| new_index[old as usize] = new);
            }
            let [members, holders] = [SETS, ELEMENTS].map(|side| {
                let renumber = |other: u32| new_index[1 - side][other as usize];
                Lists::new(
                    old_index[side].iter().map(|&item| self.living(side, item).map(renumber)),
                )
            });
            let hubs = old_index[SETS].iter().map(|&set| self.cover.hubs[set as usize]).collect();
            let prices =
                old_index[ELEMENTS].iter().map(|&e| self.cover.prices[e as usize]).collect();
            parts.push(Cover { members, holders, hubs, prices });
        }
        parts.sort_by_key(|part| part.hubs.len());
        parts
    }
}
