//! Boards to test on.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rookery_core::{Board, Budget};

/// A loaded machine must not turn a right answer into a refusal.
pub(crate) const AMPLE: Budget = Budget::new(std::time::Duration::MAX);

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1321);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Rectangles of every density, the empty ones included.
pub(crate) fn up_to(side: usize) -> impl Strategy<Value = Board> {
    (0..=side, 0..=side, 0..=10u8).prop_flat_map(|(rows, columns, tenths)| {
        let cell = prop::bool::weighted(f64::from(tenths) / 10.0);
        let cells = prop::collection::vec(cell, rows * columns);
        cells.prop_map(move |cells| Board::new(rows, columns, cells).unwrap())
    })
}

pub(crate) fn board(rows: usize, columns: usize, open: impl FnMut(usize, usize) -> bool) -> Board {
    Board::from_fn(rows, columns, open).unwrap()
}

/// Rows separated by `/`.
pub(crate) fn picture(rows: &str, open: char) -> Board {
    Board::from_rows(&rows.split('/').collect::<Vec<_>>(), open).unwrap()
}

pub(crate) fn random(rows: usize, columns: usize, percent_open: u32, seed: u64) -> Board {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    board(rows, columns, |_, _| random.next_u32() % 100 < percent_open)
}

/// Rows and columns in a random order, which keeps the rook numbers.
pub(crate) fn shuffled(original: &Board, seed: u64) -> Board {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let [rows, columns] = [original.rows(), original.columns()].map(|count| {
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_cached_key(|_| random.next_u64());
        order
    });
    board(rows.len(), columns.len(), |r, c| original.is_open(rows[r], columns[c]))
}

/// Transposed and mirrored: with walls, no other order of the lines keeps the answer.
pub(crate) fn images(original: &Board) -> [Board; 3] {
    let (rows, columns) = (original.rows(), original.columns());
    [
        original.transposed(),
        board(rows, columns, |r, c| original.is_open(rows - 1 - r, c)),
        board(rows, columns, |r, c| original.is_open(r, columns - 1 - c)),
    ]
}
