//! Walled rooks: a maximum matching between row segments and column segments.

mod matching;
mod random;

pub use random::{walled_rooks_las_vegas, walled_rooks_monte_carlo};

use crate::{Board, Budget, Direction, Placement, Segment, SegmentGraph, TooHard, WitnessError};
use matching::Matching;

/// A placement of walled rooks, with the proof that no larger one exists.
///
/// The proof is a cover: as many segments as there are rooks, which between them hold every open
/// cell. A segment has room for one rook, so no placement is larger than any cover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvenPlacement {
    placement: Placement,
    cover: Vec<Segment>,
}

/// The most rooks that can stand on a board whose closed cells stop their attacks.
///
/// Works on any [`Board`], without recursion and in under 70 bytes a cell. The method is
/// push-relabel: O(cells · segments) at worst, and little more than O(cells) on random boards,
/// mazes and staircases.
///
/// # Errors
/// If the budget runs out.
///
/// ```
/// # use rookery_core::{Board, Budget, walled_rooks};
/// let board = Board::from_rows(&[".X..", "....", "XX..", "...."], '.')?;
/// assert_eq!(walled_rooks(&board, Budget::default())?.placement().pieces().len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn walled_rooks(board: &Board, budget: Budget) -> Result<ProvenPlacement, TooHard> {
    let clock = budget.start();
    let graph = SegmentGraph::new(board);
    let matching = Matching::sweep(&graph);
    let waiting = matching.free_rows();
    matching.maximise(waiting, &clock)
}

impl ProvenPlacement {
    /// The rooks, in reading order. Takes O(1).
    ///
    /// ```
    /// # use rookery_core::{Board, Budget, walled_rooks};
    /// let best = walled_rooks(&Board::from_rows(&["X."], '.')?, Budget::default())?;
    /// assert_eq!(best.placement().pieces()[0].column, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The cover. Its i-th segment is one of the two that the i-th rook stands in. Takes O(1).
    ///
    /// ```
    /// # use rookery_core::{Board, Budget, walled_rooks};
    /// let best = walled_rooks(&Board::from_rows(&["..."], '.')?, Budget::default())?;
    /// assert!(matches!(best.cover(), [segment] if segment.length == 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cover(&self) -> &[Segment] {
        &self.cover
    }

    /// Checks the placement and its proof against a board, without trusting the solver. Takes
    /// O(cells) time and a byte a cell.
    ///
    /// # Errors
    /// The first fault found.
    ///
    /// ```
    /// # use rookery_core::{Board, Budget, walled_rooks};
    /// let board = Board::from_rows(&[".X", "XX"], '.')?;
    /// let best = walled_rooks(&board, Budget::default())?;
    /// assert!(best.check(&board).is_ok());
    /// assert!(best.check(&Board::from_rows(&[".X", "X."], '.')?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, board: &Board) -> Result<(), WitnessError> {
        self.placement.check(board)?;
        let width = board.columns();
        let mut covered = vec![false; board.rows() * width];
        // Only one segment for each rook may count, or the cover would prove nothing.
        for segment in self.cover.iter().take(self.placement.pieces().len()) {
            for step in 0..segment.length {
                let (row, column) = match segment.direction {
                    Direction::Row => (segment.row, segment.column + step),
                    Direction::Column => (segment.row + step, segment.column),
                };
                if !board.is_open(row, column) {
                    return Err(WitnessError::NotOpen((row, column)));
                }
                covered[row * width + column] = true;
            }
        }
        let bare = (0..covered.len()).filter(|&i| !covered[i]).map(|i| (i / width, i % width));
        match bare.into_iter().find(|&(row, column)| board.is_open(row, column)) {
            Some(cell) => Err(WitnessError::Uncovered(cell)),
            None => Ok(()),
        }
    }
}
