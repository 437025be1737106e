//! Few rooks on a board that is too wide for anything else.

use super::Polynomial;
use super::shape::{open_columns, row_lengths};
use crate::budget::{Clock, MEMORY_LIMIT};
use crate::{Board, TooHard};

const FORMULA_DEGREE: usize = 3;

/// The forecast for [`count`] on an upright board, if it can be used.
pub(super) fn seconds(board: &Board, degree: usize) -> Option<f64> {
    let (rows, columns) = (board.rows() as f64, board.columns() as f64);
    if degree <= FORMULA_DEGREE {
        return Some(rows * columns * 2e-9);
    }
    let (mut sets, mut all_sets, mut bits) = (1.0, 1.0, 0.0);
    for k in (1..=degree.min(board.columns())).map(|k| k as f64) {
        sets *= (columns - k + 1.0) / k;
        all_sets += sets;
        bits += (rows * columns / k).log2();
    }
    let fits = bits < 127.0 && all_sets * size_of::<u128>() as f64 <= MEMORY_LIMIT as f64;
    fits.then_some(all_sets * degree as f64 * rows * 1.5e-9)
}

pub(super) fn count(board: &Board, degree: usize, clock: &Clock) -> Result<Polynomial, TooHard> {
    let numbers = if degree <= FORMULA_DEGREE {
        by_formula(board)[..=degree].to_vec()
    } else {
        by_column_sets(board, degree.min(board.columns()), clock)?
    };
    Ok(numbers.into_iter().map(Into::into).collect())
}

/// All sets of cells, less those in which some share a line.
fn by_formula(board: &Board) -> [u128; FORMULA_DEGREE + 1] {
    let choose_2 = |n: u128| n * n.saturating_sub(1) / 2;
    let choose_3 = |n: u128| choose_2(n) * n.saturating_sub(2) / 3;
    let (across, down) = (row_lengths(board), row_lengths(&board.transposed()));
    let lines = || across.iter().chain(&down).map(|&length| u128::from(length));
    let cells = lines().sum::<u128>() / 2;
    let pairs: u128 = lines().map(choose_2).sum();
    let triples: u128 = lines().map(choose_3).sum();
    let mut elbows = 0;
    for (row, &length) in across.iter().enumerate() {
        let others: u64 = open_columns(board, row).map(|column| u64::from(down[column] - 1)).sum();
        elbows += u128::from(others) * u128::from(length.saturating_sub(1));
    }
    // A clashing pair and any third cell: that counts an elbow twice and a straight triple thrice.
    let clashes = pairs * cells.saturating_sub(2) - elbows - 2 * triples;
    [1, cells, choose_2(cells) - pairs, choose_3(cells) - clashes]
}

/// Row by row, the ways to fill each set of at most `degree` columns. Sets of one size are stored
/// in colexicographic order, where those within the first c columns come first.
fn by_column_sets(board: &Board, degree: usize, clock: &Clock) -> Result<Vec<u128>, TooHard> {
    let mut choose = vec![vec![0; degree + 1]; board.columns() + 1];
    for n in 0..choose.len() {
        choose[n][0] = 1;
        for k in 1..=degree.min(n) {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    }
    let mut ways: Vec<_> = choose[board.columns()].iter().map(|&sets| vec![0; sets]).collect();
    ways[0][0] = 1;
    for row in 0..board.rows() {
        clock.check()?;
        for size in (1..=degree.min(row + 1)).rev() {
            let (smaller, larger) = ways.split_at_mut(size);
            add_rook(&mut larger[0], &smaller[size - 1], size, board.row(row), &choose);
        }
    }
    Ok(ways.iter().map(|sets| sets.iter().sum()).collect())
}

/// Adds to each set of `size` columns the ways of that set less one of its `open` columns.
fn add_rook(to: &mut [u128], from: &[u128], size: usize, open: &[bool], choose: &[Vec<usize>]) {
    for last in size - 1..open.len() {
        let ending_there = &mut to[choose[last][size]..choose[last + 1][size]];
        if open[last] {
            ending_there.iter_mut().zip(from).for_each(|(to, from)| *to += from);
        }
        if size > 1 {
            add_rook(
                ending_there,
                &from[choose[last][size - 1]..],
                size - 1,
                &open[..last],
                choose,
            );
        }
    }
}
