//! Bounds on the size of a cover, from prices on its elements.
//!
//! A set's *slack* is 1 less the prices of its elements. For any prices of 0 or more, a cover has
//! at least (all prices) + (its own sets' slacks) sets, and so at least (all prices) + (all negative
//! slacks). Subgradient steps raise that towards the linear programme's optimum. The prices need
//! not be good for the bound to be true.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cover::Cover;

/// The steps are halved after this many rounds without a better bound.
const PATIENCE: usize = 20;

pub(super) struct Bound {
    pub(super) value: f64,
    pub(super) slacks: Vec<f64>,
    /// How often each set's slack was negative of late: roughly its value in the linear programme.
    pub(super) shares: Vec<f64>,
}

/// The fewest sets that a bound of `value` allows.
pub(super) fn at_least(value: f64) -> usize {
    // The margin is far more than the rounding error of a sum of millions of prices.
    (value * (1.0 - 1e-7) - 1e-6).ceil() as usize
}

/// The bound that some prices give; also writes the slacks.
fn evaluate(cover: &Cover, prices: &[f64], slacks: &mut [f64]) -> f64 {
    let mut value = prices.iter().sum();
    for (set, slack) in (0..).zip(slacks) {
        *slack = cover.members.of(set).iter().fold(1.0, |slack, &e| slack - prices[e as usize]);
        value += slack.min(0.0);
    }
    value
}

/// The fewest sets that the present prices allow. A reduced problem needs two.
pub(super) fn quick(cover: &Cover) -> usize {
    at_least(evaluate(cover, &cover.prices, &mut vec![0.0; cover.hubs.len()])).max(2)
}

/// Improves the prices for some `rounds`, or until they show that a cover has `goal` sets.
pub(super) fn raise(cover: &mut Cover, goal: usize, rounds: usize) -> Bound {
    let sets = cover.hubs.len();
    let mut best = Bound { value: f64::MIN, slacks: vec![0.0; sets], shares: vec![0.0; sets] };
    let mut prices = cover.prices.clone();
    let mut slacks = vec![0.0; sets];
    let mut direction = vec![0.0; prices.len()];
    let (mut pace, mut stalled) = (1.5, 0);
    for _ in 0..rounds {
        let value = evaluate(cover, &prices, &mut slacks);
        stalled += 1;
        if value > best.value {
            (best.value, stalled) = (value, 0);
            best.slacks.copy_from_slice(&slacks);
            cover.prices.copy_from_slice(&prices);
            if at_least(value) >= goal {
                break;
            }
        } else if stalled % PATIENCE == 0 {
            pace /= 2.0;
        }
        // An element gets dearer if no set of negative slack holds it, and cheaper if several do.
        // Keeping some of the last direction damps the zigzag.
        direction.iter_mut().for_each(|d| *d = *d * 0.7 + 1.0);
        for ((set, &slack), share) in (0..).zip(&slacks).zip(&mut best.shares) {
            *share *= 0.95;
            if slack < 0.0 {
                *share += 0.05;
                cover.members.of(set).iter().for_each(|&e| direction[e as usize] -= 1.0);
            }
        }
        let free = direction.iter().zip(&prices);
        let norm: f64 =
            free.map(|(&d, &price)| if d > 0.0 || price > 0.0 { d * d } else { 0.0 }).sum();
        let step = pace * (goal as f64 - value) / norm.max(1.0);
        for (price, d) in prices.iter_mut().zip(&direction) {
            *price = (*price + step * d).clamp(0.0, 1.0);
        }
    }
    best
}

/// A small cover, as vertices: each time the set whose uncovered elements are worth the most.
pub(super) fn greedy(cover: &Cover) -> Vec<u32> {
    let mut held = vec![0u32; cover.prices.len()];
    let worth = |set: u32, held: &[u32]| -> u64 {
        let bare = cover.members.of(set).iter().filter(|&&e| held[e as usize] == 0);
        bare.map(|&e| ((cover.prices[e as usize] + 0.02) * 1e6) as u64).sum()
    };
    let entry = |set| (worth(set, &held), Reverse(set));
    let mut heap: BinaryHeap<_> = cover.members.indices().map(entry).collect();
    let mut chosen = Vec::new();
    while let Some((promised, Reverse(set))) = heap.pop() {
        match worth(set, &held) {
            0 => {}
            now if now < promised => heap.push((now, Reverse(set))),
            _ => {
                cover.members.of(set).iter().for_each(|&e| held[e as usize] += 1);
                chosen.push(set);
            }
        }
    }
    chosen.retain(|&set| {
        let members = cover.members.of(set);
        let needed = members.iter().any(|&e| held[e as usize] == 1);
        if !needed {
            members.iter().for_each(|&e| held[e as usize] -= 1);
        }
        needed
    });
    chosen.iter().map(|&set| cover.hubs[set as usize]).collect()
}
