//! Branch and bound over reduced cover problems.

use super::bound::{self, Bound, at_least};
use super::cover::Cover;
use super::reduce::{self, Decisions, Reduced};
use crate::TooHard;
use crate::budget::{Clock, MEMORY_LIMIT};

/// A search over more sets than this is not worth starting.
const MAX_SETS: usize = 50_000;

/// This many levels of recursion fit well within a thread's default 2 MiB of stack.
const MAX_DEPTH: usize = 1000;

/// Rounds of improving the prices, for a new part and for one that inherits them.
const FIRST_ROUNDS: usize = 300;
const LATER_ROUNDS: usize = 120;

/// What the search holds on the way to a node.
#[derive(Clone, Copy)]
struct Path<'a> {
    clock: &'a Clock,
    depth: usize,
    bytes: usize,
}

impl Path<'_> {
    fn enter(self, part: &Cover) -> Result<Self, TooHard> {
        self.clock.check()?;
        // The part, its bound, its best cover so far, and the parts that it falls into.
        let bytes = self.bytes + 3 * part.bytes();
        if self.depth == MAX_DEPTH || bytes > MEMORY_LIMIT / 2 {
            let reason = format!("the search is still branching {} levels down", self.depth);
            return Err(TooHard::PastLimit { reason });
        }
        Ok(Self { depth: self.depth + 1, bytes, ..self })
    }
}

/// The hubs of a smallest cover.
pub(super) fn smallest_cover(cover: &Cover, clock: &Clock) -> Result<Vec<u32>, TooHard> {
    let Reduced { mut hubs, parts } = reduce::fresh(cover, clock)?;
    clock.check()?;
    // The largest part comes first, being the one that may be refused.
    for mut part in parts.into_iter().rev() {
        let mut best = bound::greedy(&part);
        // On a huge part the rounds are few, so that a refusal comes soon.
        let rounds = (100_000_000 / part.members.total_items()).min(FIRST_ROUNDS);
        let goal = best.len();
        if bound::quick(&part) < goal
            && at_least(bound::raise(&mut part, goal, rounds).value) < goal
        {
            if part.hubs.len() > MAX_SETS {
                let reason = format!(
                    "the reductions leave a part of {} segments to search, and the limit is {MAX_SETS}",
                    part.hubs.len()
                );
                return Err(TooHard::PastLimit { reason });
            }
            best = search(part, goal, Path { clock, depth: 0, bytes: 0 })?.unwrap_or(best);
        }
        clock.check()?;
        hubs.extend(best);
    }
    Ok(hubs)
}

/// A smallest cover of one part, if it has fewer sets than `limit`.
fn search(mut part: Cover, mut limit: usize, path: Path) -> Result<Option<Vec<u32>>, TooHard> {
    let path = path.enter(&part)?;
    let bound = bound::raise(&mut part, limit, LATER_ROUNDS);
    let floor = at_least(bound.value);
    if floor >= limit {
        return Ok(None);
    }
    let mut best = Some(bound::greedy(&part)).filter(|hubs| hubs.len() < limit);
    let set = branching_set(&part, &bound);
    for take in [true, false] {
        limit = best.as_ref().map_or(limit, Vec::len);
        if floor >= limit {
            break;
        }
        // Going against the sign of a set's slack raises the bound by that slack.
        let mut decisions = Decisions::default();
        let is_forced = |slack: f64| at_least(bound.value + slack.abs()) >= limit;
        let slack = bound.slacks[set as usize];
        if is_forced(slack) && take != (slack < 0.0) {
            continue;
        }
        for (other, &slack) in (0..).zip(&bound.slacks) {
            if other == set || is_forced(slack) {
                let taken = if other == set { take } else { slack < 0.0 };
                if taken { &mut decisions.taken } else { &mut decisions.banned }.push(other);
            }
        }
        if let Some(reduced) = reduce::after(&part, &decisions, path.clock)? {
            best = search_parts(reduced, limit, path)?.or(best);
        }
    }
    Ok(best)
}

/// Like [`search`], for parts that share one limit.
fn search_parts(reduced: Reduced, limit: usize, path: Path) -> Result<Option<Vec<u32>>, TooHard> {
    let Reduced { mut hubs, parts } = reduced;
    let floors: Vec<usize> = parts.iter().map(bound::quick).collect();
    let mut reserved: usize = floors.iter().sum();
    if hubs.len() + reserved >= limit {
        return Ok(None);
    }
    for (part, floor) in parts.into_iter().zip(floors) {
        reserved -= floor;
        match search(part, limit - hubs.len() - reserved, path)? {
            Some(found) => hubs.extend(found),
            None => return Ok(None),
        }
    }
    Ok(Some(hubs))
}

/// A large set that the linear programme is unsure of, so that both branches raise the bound.
fn branching_set(part: &Cover, bound: &Bound) -> u32 {
    let score = |&set: &u32| {
        let share = bound.shares[set as usize];
        (share * (1.0 - share) + 0.01) * part.members.of(set).len() as f64
    };
    part.members.indices().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use rand_core::Rng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::Budget;
    use crate::one_way::cover::Lists;

    /// Each element is held by two or three of the sets, as bits. Most are within one of two
    /// halves, so that the problem falls apart during the search.
    fn random_holders(sets: u32, random: &mut Pcg64Mcg) -> Vec<u32> {
        let element = |index| {
            let (first, span) =
                if index < 2 { (0, sets) } else { (index % 2 * (sets / 2), sets / 2) };
            let mut holders = 0u32;
            while holders.count_ones() < 2 + u32::from(index % 3 == 0) {
                holders |= 1 << (first + random.next_u32() % span);
            }
            holders
        };
        (0..3 * sets).map(element).collect()
    }

    /// On small boards the first bound is nearly always tight, so they hardly reach the search.
    /// These problems have a wide gap between the bound and the optimum.
    #[test]
    fn the_search_matches_a_brute_force_where_the_bounds_are_weak() {
        let random = &mut Pcg64Mcg::new(1321);
        for sets in (10..=18).cycle().take(180) {
            let holders = &random_holders(sets, random);
            let covers = |chosen: &u32| holders.iter().all(|holders| holders & chosen != 0);
            let fewest = (0..1 << sets).filter(covers).map(u32::count_ones).min().unwrap() as usize;
            let elements = 0..holders.len() as u32;
            let holds = move |set: u32, element: u32| holders[element as usize] >> set & 1 == 1;
            let cover = Cover {
                members: Lists::new(
                    (0..sets).map(|s| elements.clone().filter(move |&e| holds(s, e))),
                ),
                holders: Lists::new(elements.map(|e| (0..sets).filter(move |&s| holds(s, e)))),
                hubs: (0..sets).collect(),
                prices: vec![0.0; holders.len()],
            };
            let clock = &Budget::new(std::time::Duration::MAX).start();
            let below = |limit| {
                let path = Path { clock, depth: 0, bytes: 0 };
                search_parts(reduce::fresh(&cover, clock).unwrap(), limit, path).unwrap()
            };
            assert_eq!(below(fewest), None);
            for hubs in [smallest_cover(&cover, clock).ok(), below(fewest + 1), below(99)] {
                let hubs = hubs.unwrap();
                assert!(covers(&hubs.iter().map(|set| 1 << set).sum()));
                assert_eq!(hubs.len(), fewest);
            }
        }
    }
}
