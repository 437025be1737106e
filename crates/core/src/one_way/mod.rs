//! One-way rooks: a minimum dominating set of the segment graph.
//!
//! A piece has the segment that it attacks to itself, and may share the one across it. So call each
//! segment either *attacked* or a *hub*. An attacked segment can hold a piece exactly when a hub
//! crosses it, and the most pieces come with the fewest hubs that cross all other segments.

mod bound;
mod cover;
mod reduce;
mod search;

use crate::{Attack, Board, Budget, Piece, Placement, SegmentGraph, TooHard};
use cover::Cover;

/// The reductions take up to 200 bytes a cell.
const MAX_CELLS: usize = 4_000_000;

/// The most pieces that can stand when each attacks along its row only or its column only, as far
/// as the next wall, and none may be attacked. The pieces come in reading order.
///
/// Reductions split the board into parts, and branch and bound solves each, in exponential time at
/// worst. Random boards up to 100×100 take milliseconds. Past about 300×300, those with under a
/// fifth of their cells walled begin to run out of time.
///
/// # Errors
/// At once for a board of over 4,000,000 cells, or if the reductions leave a part of over 50,000
/// segments that its bounds do not settle. Otherwise when the budget runs out, or the search is
/// 1000 levels or 768 MiB deep.
///
/// ```
/// # use rookery_core::{Board, Budget, one_way_rooks};
/// let board = Board::from_rows(&[".X..", "....", "XX..", "...."], '.')?;
/// let placement = one_way_rooks(&board, Budget::default())?;
/// assert_eq!(placement.pieces().len(), 7);
/// placement.check(&board)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn one_way_rooks(board: &Board, budget: Budget) -> Result<Placement, TooHard> {
    let clock = budget.start();
    if board.rows() * board.columns() > MAX_CELLS {
        let reason = format!("one-way rooks are solved on at most {MAX_CELLS} cells");
        return Err(TooHard::PastLimit { reason });
    }
    let graph = SegmentGraph::new(board);
    let mut is_hub = vec![false; graph.segment_count()];
    for hub in search::smallest_cover(&Cover::of_graph(&graph), &clock)? {
        is_hub[hub as usize] = true;
    }
    let piece = |attacked: u32| {
        let hub = graph.adjacent(attacked).iter().find(|&&other| is_hub[other as usize]);
        let (row, column) = graph.crossing(attacked, *hub.expect("the hubs dominate the graph"));
        let along_row = graph.row_vertices().contains(&attacked);
        Piece { row, column, attack: if along_row { Attack::Row } else { Attack::Column } }
    };
    let attacked = (0..is_hub.len() as u32).filter(|&segment| !is_hub[segment as usize]);
    let mut pieces: Vec<_> = attacked.map(piece).collect();
    pieces.sort_unstable_by_key(|piece| (piece.row, piece.column));
    Ok(pieces.into_iter().collect())
}
