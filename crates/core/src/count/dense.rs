//! The rook polynomial of a board with no shape, by Glynn's formula.
//!
//! Give each of the n columns a sign, and let sᵢ be the sum of the signs on row i's open cells.
//! With eₖ for the k-th elementary symmetric polynomial,
//!
//! ```text
//! rₖ = the mean, over all 2ⁿ choices of signs, of eₖ(signs) · eₖ(s₁, …, sₘ)
//! ```
//!
//! because a term of eₖ(s) that uses a column twice averages to 0. Negating all signs changes
//! nothing, so the last is fixed. eₖ(signs) depends only on the number of minus signs, so the work
//! is to sum the polynomials Π(1 + sᵢx) by that number. That needs no table, and the choices are
//! independent, so they spread over vector lanes and threads.
//!
//! The sums are taken modulo a few odd numbers and joined by the Chinese remainder theorem.
//! Residues are whole numbers below 2⁵³ in an `f64`, where arithmetic on them is exact: vector
//! units multiply those much faster than 64-bit integers.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::Polynomial;
use super::shape::open_columns;
use crate::budget::Clock;
use crate::vector::{Kernel, run_fastest};
use crate::{Board, TooHard};

pub(super) const MAX_COLUMNS: usize = 40;

/// The signs of the first columns vary across the lanes of a vector.
const LANE_BITS: usize = 3;
const LANES: usize = 1 << LANE_BITS;
type Lanes = [f64; LANES];

/// Rows multiplied in between two reductions.
const GROUP: usize = 4;

/// A task sums at most 2¹⁰ residues below 2³⁸ in each lane, which stays exact.
const MAX_TASK_BITS: usize = 10;
const MAX_MODULUS: u64 = 1 << 38;

/// Less work than this does not pay for starting threads.
const PARALLEL_SECONDS: f64 = 0.004;

pub(super) struct Dense {
    /// The open columns of each row, as bits; padded with empty rows.
    rows: Vec<[u64; GROUP]>,
    /// Padded with empty columns to fill the lanes.
    columns: usize,
    degree: usize,
    moduli: Vec<u64>,
}

impl Dense {
    /// `None` if the board, which must be upright, is too wide.
    pub(super) fn new(board: &Board, degree: usize) -> Option<Self> {
        if board.columns() > MAX_COLUMNS {
            return None;
        }
        let mut rows = vec![[0u64; GROUP]; board.rows().div_ceil(GROUP)];
        for (row, mask) in rows.as_flattened_mut().iter_mut().enumerate().take(board.rows()) {
            *mask = open_columns(board, row).map(|column| 1 << column).sum();
        }
        let degree = degree.min(board.columns());
        let longest = rows.as_flattened().iter().map(|row| row.count_ones()).max().unwrap_or(0);
        // A residue is at most half its modulus, and each row multiplies it by 1 + longest at most.
        let largest = ((1 << 53) / u64::from(1 + longest).pow(GROUP as u32)).min(MAX_MODULUS);
        let moduli = coprime_moduli(largest, answer_bits(board, degree));
        Some(Self { rows, columns: board.columns().max(LANE_BITS + 1), degree, moduli })
    }

    /// The forecast, on all cores.
    pub(super) fn seconds(&self) -> f64 {
        let alone = self.cpu_seconds();
        if alone < PARALLEL_SECONDS {
            return alone;
        }
        alone / std::thread::available_parallelism().map_or(1.0, |cores| cores.get() as f64)
    }

    /// The columns whose signs are neither fixed nor spread over the lanes.
    fn free_bits(&self) -> usize {
        self.columns - 1 - LANE_BITS
    }

    fn cpu_seconds(&self) -> f64 {
        let updates: usize = (1..=self.rows.len()).map(|g| (g * GROUP).min(self.degree) + 2).sum();
        (updates * self.moduli.len()) as f64 * (self.free_bits() as f64).exp2() * 2.2e-9
    }

    pub(super) fn count(&self, clock: &Clock) -> Result<Polynomial, TooHard> {
        // The clock is read between tasks, so a very tall board gets shorter ones.
        let height_bits = (self.rows.len() / 64).max(1).ilog2() as usize;
        let bits = MAX_TASK_BITS.saturating_sub(height_bits).min(self.free_bits());
        let tasks = 0..1u64 << (self.free_bits() - bits);
        let zero = || vec![0; self.moduli.len() * (self.degree + 1) * self.columns];
        let add = |mut totals: Vec<i128>, task: u64| {
            clock.check()?;
            run_fastest(Task { dense: self, first: task << bits, bits, totals: &mut totals });
            Ok(totals)
        };
        let totals = if self.cpu_seconds() < PARALLEL_SECONDS {
            tasks.into_iter().try_fold(zero(), add)?
        } else {
            let join =
                |a: Vec<i128>, b: Vec<i128>| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect());
            tasks.into_par_iter().try_fold(zero, add).try_reduce(zero, join)?
        };
        Ok(self.finish(&totals))
    }

    /// From the totals by modulus, degree and number of minus signs to the rook numbers.
    fn finish(&self, totals: &[i128]) -> Polynomial {
        let weights: Vec<_> = (0..self.columns).map(|w| sign_polynomial(self.columns, w)).collect();
        let mut totals = totals.chunks(self.columns);
        let mut numbers = vec![BigUint::ZERO; self.degree + 1];
        let mut known = BigUint::from(1u8);
        for &modulus in &self.moduli {
            let inverse = known.modinv(&modulus.into()).expect("the moduli are coprime");
            let p = i128::from(modulus);
            for (k, (number, totals)) in numbers.iter_mut().zip(&mut totals).enumerate() {
                let sum: i128 = totals.iter().zip(&weights).map(|(t, w)| t % p * w[k]).sum();
                let halve = |x: i128, _| (x + x % 2 * p) / 2;
                let mean = (1..self.columns).fold(sum.rem_euclid(p), halve) as u64;
                let missing = (mean + modulus - &*number % modulus) * &inverse % modulus;
                *number += missing * &known;
            }
            known *= modulus;
        }
        numbers
    }
}

/// An upper bound on the bits of a rook number: of the full board's, and of any k open cells.
fn answer_bits(board: &Board, degree: usize) -> f64 {
    let cells = board.open_cells().max(1) as f64;
    let (mut full, mut any, mut most) = (0.0, 0.0, 0.0f64);
    for k in 0..degree {
        let placed = (k + 1) as f64;
        full += (((board.rows() - k) * (board.columns() - k)) as f64 / placed).log2();
        any += (cells / placed).log2();
        most = most.max(f64::min(full, any));
    }
    most + 1.0
}

/// Odd, pairwise coprime numbers below `largest` whose product has more than `bits` bits.
fn coprime_moduli(largest: u64, mut bits: f64) -> Vec<u64> {
    let coprime = |mut a: u64, mut b: u64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let mut moduli = Vec::new();
    let mut candidate = (largest - 2) | 1;
    while bits > 0.0 {
        if moduli.iter().all(|&other| coprime(other, candidate)) {
            moduli.push(candidate);
            bits -= (candidate as f64).log2();
        }
        candidate -= 2;
    }
    moduli
}

/// The coefficients of (1 − x)^minus · (1 + x)^(n − minus), which are the eₖ(signs).
fn sign_polynomial(n: usize, minus: usize) -> Vec<i128> {
    let mut terms = vec![0; n + 1];
    terms[0] = 1;
    for factor in 0..n {
        for k in (0..=factor).rev() {
            terms[k + 1] += if factor < minus { -terms[k] } else { terms[k] };
        }
    }
    terms
}

/// A polynomial in each lane. Zeros in front spare the inner loop its edge cases, and the alignment
/// keeps each coefficient within one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Padded([Lanes; GROUP + MAX_COLUMNS + 1]);

/// The choices of signs from `first` to `first + 2^bits`, each standing for [`LANES`] of them.
struct Task<'a> {
    dense: &'a Dense,
    first: u64,
    bits: usize,
    totals: &'a mut [i128],
}

impl Kernel for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<const FMA: bool>(self) {
        let Dense { rows, columns, degree, moduli } = self.dense;
        let terms = degree + 1;
        let moduli: Vec<_> = moduli.iter().map(|&p| (p as f64, 1.0 / p as f64)).collect();
        let lane_shifts: [Lanes; LANES] = std::array::from_fn(|row| {
            std::array::from_fn(|lane| -2.0 * f64::from((row & lane).count_ones()))
        });
        let zero = Padded([[0.0; LANES]; _]);
        let mut products = vec![zero; moduli.len()];
        let mut sums = vec![zero; (self.bits + 1) * moduli.len()];

        for choice in 0..1u64 << self.bits {
            let minus = (self.first | choice) << LANE_BITS;
            for Padded(product) in &mut products {
                product[GROUP] = [1.0; LANES];
            }
            for (index, group) in rows.iter().enumerate() {
                let mut row_sums = [[0.0; LANES]; GROUP];
                for (sum, &row) in row_sums.iter_mut().zip(group) {
                    let shared = row.count_ones() as i32 - 2 * (row & minus).count_ones() as i32;
                    *sum = add(lane_shifts[row as usize % LANES], [f64::from(shared); LANES]);
                }
                let factor = expand::<FMA>(row_sums);
                let top = ((index + 1) * GROUP).min(*degree);
                for (Padded(product), &modulus) in products.iter_mut().zip(&moduli) {
                    multiply::<FMA>(&mut product[..=GROUP + top], factor, modulus);
                }
            }
            let sums = &mut sums[choice.count_ones() as usize * moduli.len()..];
            for (Padded(sums), Padded(product)) in sums.iter_mut().zip(&mut products) {
                for (sum, term) in sums[..terms].iter_mut().zip(&mut product[GROUP..]) {
                    *sum = add(*sum, std::mem::take(term));
                }
            }
        }

        for (minus, sums) in sums.chunks(moduli.len()).enumerate() {
            let sums = sums.iter().flat_map(|Padded(sums)| &sums[..terms]);
            for (sum, totals) in sums.zip(self.totals.chunks_mut(*columns)) {
                for (lane, &value) in (0u64..).zip(sum) {
                    let others = (self.first.count_ones() + lane.count_ones()) as usize;
                    totals[minus + others] += i128::from(value as i64);
                }
            }
        }
    }
}

#[inline(always)]
fn add(mut a: Lanes, b: Lanes) -> Lanes {
    for lane in 0..LANES {
        a[lane] += b[lane];
    }
    a
}

#[inline(always)]
fn mul_add<const FMA: bool>(a: Lanes, b: Lanes, mut c: Lanes) -> Lanes {
    for lane in 0..LANES {
        c[lane] = if FMA { a[lane].mul_add(b[lane], c[lane]) } else { a[lane] * b[lane] + c[lane] };
    }
    c
}

/// The coefficients of x to x⁴ in (1 + ax)(1 + bx)(1 + cx)(1 + dx).
#[inline(always)]
fn expand<const FMA: bool>([a, b, c, d]: [Lanes; GROUP]) -> [Lanes; GROUP] {
    // Adding -0.0 changes no number, so the compiler drops it.
    const NOTHING: Lanes = [-0.0; LANES];
    let (left_1, left_2) = (add(a, b), mul_add::<FMA>(a, b, NOTHING));
    let (right_1, right_2) = (add(c, d), mul_add::<FMA>(c, d, NOTHING));
    [
        add(left_1, right_1),
        mul_add::<FMA>(left_1, right_1, add(left_2, right_2)),
        mul_add::<FMA>(left_1, right_2, mul_add::<FMA>(left_2, right_1, NOTHING)),
        mul_add::<FMA>(left_2, right_2, NOTHING),
    ]
}

/// Multiplies a padded polynomial by 1 + `factor`, leaving residues between −p/2 and p/2.
#[inline(always)]
fn multiply<const FMA: bool>(
    terms: &mut [Lanes],
    factor: [Lanes; GROUP],
    (p, inverse): (f64, f64),
) {
    // Next to this number an f64 has no room for a fraction, so adding it rounds.
    const ROUND: f64 = (3u64 << 51) as f64;
    for k in (GROUP + 1..terms.len()).rev() {
        let mut term = terms[k];
        for (shift, &factor) in factor.iter().enumerate() {
            term = mul_add::<FMA>(factor, terms[k - 1 - shift], term);
        }
        let quotient = add(mul_add::<FMA>(term, [inverse; LANES], [ROUND; LANES]), [-ROUND; LANES]);
        terms[k] = mul_add::<FMA>(quotient, [-p; LANES], term);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Processors without FMA take a path that the other tests may never reach.
    #[test]
    fn the_portable_kernel_counts_a_full_board() {
        let dense = Dense::new(&Board::from_fn(20, 14, |_, _| true).unwrap(), 14).unwrap();
        let mut totals = vec![0; dense.moduli.len() * 15 * 14];
        Task { dense: &dense, first: 0, bits: dense.free_bits(), totals: &mut totals }
            .run::<false>();
        assert_eq!(dense.finish(&totals)[14], (7..=20u64).product::<u64>().into());
    }
}
