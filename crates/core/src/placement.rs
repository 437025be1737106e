//! Witnesses, and checks of them that share no code with the solvers.

use crate::Board;

/// The lines along which a piece attacks, as far as the next wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attack {
    /// Its row and its column: an ordinary rook.
    Both,
    /// Its row only.
    Row,
    /// Its column only.
    Column,
}

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Its row, from 0.
    pub row: usize,
    /// Its column, from 0.
    pub column: usize,
    /// Where it attacks.
    pub attack: Attack,
}

/// Pieces that are claimed to stand in peace; [`Placement::check`] tests the claim.
///
/// Collect one from an iterator of [`Piece`]s to check a placement of your own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    pieces: Vec<Piece>,
}

/// What is wrong with a witness. Cells are (row, column), from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WitnessError {
    /// A piece or a segment lies on a wall or off the board.
    #[error("cell {0:?} is a wall or off the board")]
    NotOpen((usize, usize)),
    /// Two pieces share a cell.
    #[error("two pieces stand on cell {0:?}")]
    Stacked((usize, usize)),
    /// The piece on the first cell attacks the piece on the second.
    #[error("the piece on {0:?} attacks the piece on {1:?}")]
    Attacks((usize, usize), (usize, usize)),
    /// An open cell lies in no segment of a cover.
    #[error("no segment of the cover holds cell {0:?}")]
    Uncovered((usize, usize)),
}

impl Placement {
    /// The pieces, whose number is the answer. Takes O(1).
    ///
    /// ```
    /// # use rookery_core::{Attack, Piece, Placement};
    /// let rook = Piece { row: 0, column: 0, attack: Attack::Both };
    /// assert_eq!(Placement::from_iter([rook]).pieces(), [rook]);
    /// ```
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Checks that each piece has an open cell to itself and that none is attacked. Takes
    /// O(cells + pieces) time and a byte a cell, on any board.
    ///
    /// # Errors
    /// The first fault found.
    ///
    /// ```
    /// # use rookery_core::{Attack, Board, Piece, Placement};
    /// let ends = Placement::from_iter([0, 2].map(|column| Piece { row: 0, column, attack: Attack::Both }));
    /// assert!(ends.check(&Board::from_rows(&[".X."], '.')?).is_ok());
    /// assert!(ends.check(&Board::from_rows(&["..."], '.')?).is_err());
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn check(&self, board: &Board) -> Result<(), WitnessError> {
        let index = |(row, column)| row * board.columns() + column;
        let mut taken = vec![false; board.rows() * board.columns()];
        for piece in &self.pieces {
            let cell = (piece.row, piece.column);
            if !board.is_open(piece.row, piece.column) {
                return Err(WitnessError::NotOpen(cell));
            }
            if std::mem::replace(&mut taken[index(cell)], true) {
                return Err(WitnessError::Stacked(cell));
            }
        }
        for piece in &self.pieces {
            let steps: &[(isize, isize)] = match piece.attack {
                Attack::Both => &[(0, -1), (0, 1), (-1, 0), (1, 0)],
                Attack::Row => &[(0, -1), (0, 1)],
                Attack::Column => &[(-1, 0), (1, 0)],
            };
            let from = (piece.row, piece.column);
            for &(down, right) in steps {
                let step = |&(row, column): &(usize, usize)| {
                    Some((row.checked_add_signed(down)?, column.checked_add_signed(right)?))
                        .filter(|&(row, column)| board.is_open(row, column))
                };
                let mut ray = std::iter::successors(step(&from), step);
                if let Some(hit) = ray.find(|&cell| taken[index(cell)]) {
                    return Err(WitnessError::Attacks(from, hit));
                }
            }
        }
        Ok(())
    }
}

impl FromIterator<Piece> for Placement {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self { pieces: pieces.into_iter().collect() }
    }
}
