//! The two probabilistic algorithms. Both begin with a random greedy placement.

use std::num::NonZeroU64;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::ProvenPlacement;
use super::matching::Matching;
use crate::{Board, Budget, Placement, SegmentGraph, TooHard};

/// [`walled_rooks`](crate::walled_rooks) as a Las Vegas algorithm: the rooks' cells and the time
/// taken depend on the seed, but the answer is always the best, and comes with its proof.
///
/// It places rooks greedily in a random order, then lets the row segments that got none, again in
/// a random order, move the others aside. A seed gives the same placement on every machine. The
/// limits and the worst case are those of `walled_rooks`, which is a few times faster.
///
/// # Errors
/// If the budget runs out.
///
/// ```
/// # use rookery_core::{Board, Budget, walled_rooks_las_vegas};
/// let board = Board::from_rows(&[".X..", "....", "XX..", "...."], '.')?;
/// let best = walled_rooks_las_vegas(&board, 7, Budget::default())?;
/// assert_eq!((best.placement().pieces().len(), best.cover().len()), (5, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn walled_rooks_las_vegas(
    board: &Board,
    seed: u64,
    budget: Budget,
) -> Result<ProvenPlacement, TooHard> {
    let clock = budget.start();
    let graph = SegmentGraph::new(board);
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let (matching, _) = greedy(&graph, &mut open_cells(&graph), random);
    let mut waiting = matching.free_rows();
    shuffle(&mut waiting, random);
    matching.maximise(waiting, &clock)
}

/// The textbook's Monte Carlo algorithm: put rooks on random safe cells until none is left, and keep
/// the best of `trials` tries. **The result is a lower bound**: at least half the best, and on a
/// large board seldom the best.
///
/// Works on any [`Board`] in O(trials · cells). A seed gives the same placement on every machine,
/// and more trials with the same seed never give fewer rooks.
///
/// # Errors
/// If the trials do not fit in the budget.
///
/// ```
/// # use rookery_core::{Board, Budget, walled_rooks_monte_carlo};
/// let board = Board::from_rows(&[".X..", "....", "XX..", "...."], '.')?;
/// let found = walled_rooks_monte_carlo(&board, 100.try_into()?, 7, Budget::default())?;
/// assert!(found.check(&board).is_ok() && found.pieces().len() <= 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn walled_rooks_monte_carlo(
    board: &Board,
    trials: NonZeroU64,
    seed: u64,
    budget: Budget,
) -> Result<Placement, TooHard> {
    let clock = budget.start();
    let graph = SegmentGraph::new(board);
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut cells = open_cells(&graph);
    clock.admit(trials.get() as f64 * (cells.len() + 10) as f64 * 4e-9)?;
    let (mut best, mut most) = greedy(&graph, &mut cells, random);
    for _ in 1..trials.get() {
        clock.check()?;
        let (matching, rooks) = greedy(&graph, &mut cells, random);
        if rooks > most {
            (best, most) = (matching, rooks);
        }
    }
    Ok(best.placement())
}

/// Each open cell, as its row segment and its column segment.
fn open_cells(graph: &SegmentGraph) -> Vec<(u32, u32)> {
    let cells = |across| graph.adjacent(across).iter().map(move |&down| (across, down));
    graph.row_vertices().flat_map(cells).collect()
}

/// Trying the cells in a random order is the same as drawing a random safe cell each time.
fn greedy<'a>(
    graph: &'a SegmentGraph,
    cells: &mut [(u32, u32)],
    random: &mut Pcg64Mcg,
) -> (Matching<'a>, usize) {
    shuffle(cells, random);
    let mut matching = Matching::empty(graph);
    let rooks = cells.iter().filter(|&&(across, down)| matching.try_place(across, down)).count();
    (matching, rooks)
}

/// Written out because `rand` does not promise the same shuffle from one release to the next.
fn shuffle<T>(items: &mut [T], random: &mut Pcg64Mcg) {
    for last in 1..items.len() {
        let other = (u128::from(random.next_u64()) * (last as u128 + 1)) >> 64;
        items.swap(last, other as usize);
    }
}
