//! The rook polynomial of a narrow board, by a sweep that remembers only its unfinished lines.
//!
//! The table holds, for each number of rooks and each set of unfinished lines that have a rook, the
//! number of ways. Those numbers are long, so they are cut into digits, and one digit of every set
//! lies in one *plane*. A step is then a few additions of whole planes, which vectorise and stay in
//! the cache; the digits leave enough spare bits to carry only once, at the end of the step.

use num_bigint::BigUint;

use super::Polynomial;
use super::order::{self, Step};
use crate::budget::{Clock, MEMORY_LIMIT};
use crate::vector::{Kernel, run_fastest};
use crate::{Board, TooHard};

/// One digit of each set's count. Its length is a power of two, and sets past its end count 0.
type Plane = Vec<u64>;

pub(super) struct Frontier {
    steps: Vec<Step>,
    degree: usize,
    digit_bits: u32,
    pub(super) seconds: f64,
}

impl Frontier {
    /// The cheapest sweep found whose table fits in memory.
    pub(super) fn new(
        board: &Board,
        degree: usize,
        clock: &Clock,
    ) -> Result<Option<Self>, TooHard> {
        let most_bits = degree as f64 * (board.open_cells().max(1) as f64).log2();
        let orders = order::candidates(board, clock)?.into_iter();
        let sweeps = orders.filter_map(|steps| Self::forecast(steps, degree, most_bits));
        Ok(sweeps.min_by(|a, b| a.seconds.total_cmp(&b.seconds)))
    }

    fn forecast(steps: Vec<Step>, degree: usize, most_bits: f64) -> Option<Self> {
        let growth =
            |step: &Step| step.crossed.count_ones().ilog2() + 1 + step.finished.count_ones();
        let digit_bits = 63 - steps.iter().map(growth).max().unwrap_or(1);
        let (mut bits, mut seconds) = (0.0, 0.0);
        for step in &steps {
            let crossed = f64::from(step.crossed.count_ones());
            bits = most_bits.min(bits + (1.0 + crossed).log2());
            let digits = (bits / f64::from(digit_bits)).floor() + 1.0;
            let planes = ((step.rooks as usize).min(degree) + 1) as f64 * digits;
            let sets = f64::from(1u32 << step.width);
            let kept = f64::from(1u32 << (step.width - step.finished.count_ones()));
            // Each plane has its `Vec` and the allocator's header; three more are scratch.
            if (planes * (kept + 6.0) + 3.0 * sets) * 8.0 > MEMORY_LIMIT as f64 {
                return None;
            }
            // A plane of more than 2¹⁶ sets falls out of the cache.
            let pace = if step.width > 16 { 0.15e-9 } else { 0.06e-9 };
            seconds += planes * (sets * (crossed + 8.0) * pace + 20e-9);
        }
        Some(Self { steps, degree, digit_bits, seconds })
    }

    pub(super) fn count(&self, clock: &Clock) -> Result<Polynomial, TooHard> {
        let mut table: Vec<Vec<Plane>> = vec![vec![vec![1]]];
        let mut scratch = Default::default();
        for &step in &self.steps {
            table.resize((step.rooks as usize).min(self.degree) + 1, Vec::new());
            for rooks in (0..table.len()).rev() {
                clock.check()?;
                let (fewer, same) = table.split_at_mut(rooks);
                run_fastest(Update {
                    step,
                    digit_bits: self.digit_bits,
                    planes: &mut same[0],
                    one_fewer: fewer.last().map_or(&[], Vec::as_slice),
                    scratch: &mut scratch,
                });
            }
        }
        // Every line is finished, so each plane is down to the empty set.
        let join = |high: BigUint, plane: &Plane| (high << self.digit_bits) + plane[0];
        Ok(table.iter().map(|planes| planes.iter().rev().fold(BigUint::ZERO, join)).collect())
    }
}

/// One step for one number of rooks.
struct Update<'a> {
    step: Step,
    digit_bits: u32,
    planes: &'a mut Vec<Plane>,
    one_fewer: &'a [Plane],
    scratch: &'a mut [Plane; 3],
}

impl Kernel for Update<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const FMA: bool>(self) {
        let Self { step, digit_bits, planes, one_fewer, scratch: [sums, spare, carries] } = self;
        let sets = 1 << step.width;
        let kept = sets >> step.finished.count_ones();
        carries.clear();
        carries.resize(kept, 0);
        let (mut digit, mut carried) = (0, 0);
        while digit < planes.len().max(one_fewer.len()) || carried != 0 {
            if digit == planes.len() {
                planes.push(Plane::new());
            }
            let plane = &mut planes[digit];
            sums.clear();
            sums.extend_from_slice(plane);
            sums.resize(sets, 0);
            if let Some(before) = one_fewer.get(digit) {
                let with_rook = &mut sums[if step.stays { sets / 2 } else { 0 }..];
                for line in bits(step.crossed) {
                    place(with_rook, before, 1 << line);
                }
            }
            for line in bits(step.finished).rev() {
                forget(spare, sums, 1 << line);
                std::mem::swap(spare, sums);
            }
            if plane.len() != kept {
                *plane = vec![0; kept];
            }
            carried = 0;
            for ((out, &sum), carry) in plane.iter_mut().zip(&*sums).zip(&mut *carries) {
                let total = sum.wrapping_add(*carry);
                *out = total & ((1 << digit_bits) - 1);
                *carry = total >> digit_bits;
                carried |= *carry;
            }
            digit += 1;
        }
    }
}

#[inline(always)]
fn bits(mask: u32) -> impl DoubleEndedIterator<Item = u32> {
    (0..u32::BITS - mask.leading_zeros()).filter(move |bit| mask >> bit & 1 == 1)
}

/// Puts a rook on the line `bit` in each set that has none there.
#[inline(always)]
fn place(to: &mut [u64], from: &[u64], bit: usize) {
    #[inline(always)]
    fn by_runs(to: &mut [u64], from: &[u64], bit: usize) {
        for (to, from) in to.chunks_exact_mut(2 * bit).zip(from.chunks_exact(2 * bit)) {
            add(&mut to[bit..], &from[..bit]);
        }
    }
    // Short runs vectorise only if the compiler knows their length.
    match bit {
        _ if bit >= from.len() => add(&mut to[bit..], from),
        1 => by_runs(to, from, 1),
        2 => by_runs(to, from, 2),
        4 => by_runs(to, from, 4),
        8 => by_runs(to, from, 8),
        16 => by_runs(to, from, 16),
        _ => by_runs(to, from, bit),
    }
}

/// Joins the sets that differ only in the line `bit`.
#[inline(always)]
fn forget(to: &mut Plane, from: &[u64], bit: usize) {
    #[inline(always)]
    fn by_runs(to: &mut [u64], from: &[u64], bit: usize) {
        for (to, from) in to.chunks_exact_mut(bit).zip(from.chunks_exact(2 * bit)) {
            for (to, (without, with)) in to.iter_mut().zip(from.iter().zip(&from[bit..])) {
                *to = without.wrapping_add(*with);
            }
        }
    }
    to.resize(from.len() / 2, 0);
    match bit {
        1 => by_runs(to, from, 1),
        2 => by_runs(to, from, 2),
        _ => by_runs(to, from, bit),
    }
}

/// The spare bits rule out overflow; a check for it would stop vectorisation in debug builds.
#[inline(always)]
fn add(to: &mut [u64], from: &[u64]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = to.wrapping_add(*from);
    }
}
