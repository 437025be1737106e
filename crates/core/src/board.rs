//! The board that all three problems share.

/// A rectangle of cells, each open or closed, stored at one byte a cell.
///
/// A closed cell is merely unusable when placements are counted, and is a wall in the two
/// chariot problems. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    cells: Vec<bool>,
}

/// Why a [`Board`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board would have more than [`Board::MAX_CELLS`] cells.
    #[error("a {rows}x{columns} board is past the limit of {} cells", Board::MAX_CELLS)]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// The cells given do not fill the rectangle, or a row of it.
    #[error("expected {expected} cells, found {found}")]
    WrongLength {
        /// How many cells were needed.
        expected: usize,
        /// How many were given.
        found: usize,
    },
}

impl Board {
    /// The most cells that a board may have: 5000×5000, or any other shape of that area.
    pub const MAX_CELLS: usize = 25_000_000;

    /// Makes a board from its cells, row by row, `true` for open. Takes O(1).
    ///
    /// # Errors
    /// Past [`Board::MAX_CELLS`], or if there are not `rows * columns` cells.
    ///
    /// ```
    /// # use rookery_core::Board;
    /// assert!(Board::new(1, 2, vec![true, false])?.is_open(0, 0));
    /// assert!(Board::new(2, 2, vec![true]).is_err());
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn new(rows: usize, columns: usize, cells: Vec<bool>) -> Result<Self, BoardError> {
        let expected = area(rows, columns)?;
        if cells.len() != expected {
            return Err(BoardError::WrongLength { expected, found: cells.len() });
        }
        Ok(Self { rows, columns, cells })
    }

    /// Makes a board by asking `open(row, column)` of each cell, row by row. Takes O(cells).
    ///
    /// # Errors
    /// Past [`Board::MAX_CELLS`].
    ///
    /// ```
    /// # use rookery_core::Board;
    /// let no_diagonal = Board::from_fn(3, 3, |row, column| row != column)?;
    /// assert!(!no_diagonal.is_open(1, 1));
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut open: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, BoardError> {
        let mut cells = Vec::with_capacity(area(rows, columns)?);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| open(row, column)));
        }
        Ok(Self { rows, columns, cells })
    }

    /// Makes a board from a picture in which the character `open` marks an open cell and any
    /// other a closed one. Takes O(cells).
    ///
    /// # Errors
    /// Past [`Board::MAX_CELLS`], or if the rows differ in length.
    ///
    /// ```
    /// # use rookery_core::Board;
    /// let board = Board::from_rows(&["..X", "X.."], '.')?;
    /// assert!(board.is_open(1, 2) && !board.is_open(1, 0));
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<str>], open: char) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let mut cells = Vec::with_capacity(area(rows.len(), expected)?);
        for row in rows {
            let found = row.as_ref().chars().count();
            if found != expected {
                return Err(BoardError::WrongLength { expected, found });
            }
            cells.extend(row.as_ref().chars().map(|cell| cell == open));
        }
        Self::new(rows.len(), expected, cells)
    }

    /// The number of rows. Takes O(1).
    ///
    /// ```
    /// assert_eq!(rookery_core::Board::from_rows(&["..."], '.')?.rows(), 1);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns. Takes O(1).
    ///
    /// ```
    /// assert_eq!(rookery_core::Board::from_rows(&["..."], '.')?.columns(), 3);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether a piece may stand on a cell; `false` off the board. Takes O(1).
    ///
    /// ```
    /// let board = rookery_core::Board::from_rows(&[".X"], '.')?;
    /// assert_eq!([0, 1, 2].map(|column| board.is_open(0, column)), [true, false, false]);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    #[inline]
    pub fn is_open(&self, row: usize, column: usize) -> bool {
        row < self.rows && column < self.columns && self.cells[row * self.columns + column]
    }

    /// The board with rows and columns exchanged, which changes no answer. Takes O(cells).
    ///
    /// ```
    /// # use rookery_core::Board;
    /// assert_eq!(Board::from_rows(&[".X"], '.')?.transposed(), Board::from_rows(&[".", "X"], '.')?);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        let mut cells = Vec::with_capacity(self.cells.len());
        for column in 0..self.columns {
            cells.extend(self.cells.iter().skip(column).step_by(self.columns));
        }
        Self { rows: self.columns, columns: self.rows, cells }
    }

    /// The cells where the given rows and columns cross.
    pub(crate) fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        let mut cells = Vec::with_capacity(rows.len() * columns.len());
        for &row in rows {
            let row = self.row(row);
            cells.extend(columns.iter().map(|&column| row[column]));
        }
        Self { rows: rows.len(), columns: columns.len(), cells }
    }

    pub(crate) fn complement(&self) -> Self {
        Self { cells: self.cells.iter().map(|&open| !open).collect(), ..*self }
    }

    pub(crate) fn open_cells(&self) -> usize {
        self.cells.iter().filter(|&&open| open).count()
    }

    pub(crate) fn row(&self, row: usize) -> &[bool] {
        &self.cells[row * self.columns..][..self.columns]
    }
}

fn area(rows: usize, columns: usize) -> Result<usize, BoardError> {
    // A side is bounded even when the other is 0, since solvers allocate by the side too.
    match rows.max(1).checked_mul(columns.max(1)) {
        Some(..=Board::MAX_CELLS) => Ok(rows * columns),
        _ => Err(BoardError::TooLarge { rows, columns }),
    }
}
