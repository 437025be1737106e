//! The identities that need no search. Each stops at `degree` rooks.

use num_bigint::BigUint;

use super::Polynomial;
use crate::TooHard;
use crate::budget::Clock;

/// The polynomial of two boards that share no row and no column.
pub(super) fn product(
    a: &[BigUint],
    b: &[BigUint],
    degree: usize,
    clock: &Clock,
) -> Result<Polynomial, TooHard> {
    let mut result = vec![BigUint::ZERO; (a.len() + b.len() - 1).min(degree + 1)];
    for (shift, factor) in b.iter().enumerate().take(degree + 1) {
        clock.check()?;
        for (sum, term) in result[shift..].iter_mut().zip(a) {
            *sum += term * factor;
        }
    }
    Ok(result)
}

/// The polynomial of a Ferrers board from its row lengths in rising order. The k rooks of the
/// shorter rows all stand in columns of the next row, so they leave it `length - k` cells.
pub(super) fn ferrers(
    lengths: &[u32],
    degree: usize,
    clock: &Clock,
) -> Result<Polynomial, TooHard> {
    let mut numbers = vec![BigUint::from(1u8)];
    for &length in lengths {
        clock.check()?;
        if numbers.len() <= degree.min(length as usize) {
            numbers.push(BigUint::ZERO);
        }
        for k in (0..numbers.len() - 1).rev() {
            let added = &numbers[k] * (length - k as u32);
            numbers[k + 1] += added;
        }
    }
    Ok(numbers)
}

/// The polynomial of a board from that of its closed cells, by inclusion and exclusion:
/// rₖ = Σⱼ (−1)ʲ · closedⱼ · C(rows−j, k−j) · C(columns−j, k−j) · (k−j)!
pub(super) fn complement(
    closed: &[BigUint],
    (rows, columns): (usize, usize),
    degree: usize,
    clock: &Clock,
) -> Result<Polynomial, TooHard> {
    let length = degree.min(rows).min(columns) + 1;
    let mut by_parity = [(); 2].map(|()| vec![BigUint::ZERO; length]);
    for (j, term) in closed.iter().enumerate().take(length) {
        clock.check()?;
        let mut term = term.clone();
        for (k, sum) in by_parity[j % 2].iter_mut().enumerate().skip(j) {
            *sum += &term;
            term *= (rows - k) * (columns - k);
            term /= k - j + 1;
        }
    }
    let [added, taken] = by_parity;
    Ok(added.into_iter().zip(taken).map(|(added, taken)| added - taken).collect())
}
