//! The graph behind both chariot problems.

use std::ops::Range;

use crate::Board;

/// The way that a [`Segment`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From left to right.
    Row,
    /// From top to bottom.
    Column,
}

/// A run of open cells in one row or column, from a wall or the edge to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// The way that it runs.
    pub direction: Direction,
    /// The row of its first cell.
    pub row: usize,
    /// The column of its first cell.
    pub column: usize,
    /// How many cells it has.
    pub length: usize,
}

/// The bipartite graph with a vertex for each [`Segment`] and an edge for each open cell, which
/// joins the two segments that cross there.
///
/// Vertices are numbered from 0: the row segments in reading order, then the column segments in
/// the reading order of their first cells. So segments that are near on the board are near in
/// memory.
#[derive(Clone, Debug)]
pub struct SegmentGraph {
    columns: u32,
    row_segments: usize,
    /// For each vertex, the index of its first cell on the board.
    first_cell: Vec<u32>,
    /// For each vertex, where its neighbours begin in `adjacent`; then the end of the last.
    offsets: Vec<u32>,
    adjacent: Vec<u32>,
}

impl SegmentGraph {
    /// Builds the graph of any board, in O(cells) time and 8 bytes for each open cell and
    /// each segment.
    ///
    /// ```
    /// # use rookery_core::{Board, SegmentGraph};
    /// let graph = SegmentGraph::new(&Board::from_rows(&[".X.", "..."], '.')?);
    /// assert_eq!(graph.segment_count(), 3 + 3);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn new(board: &Board) -> Self {
        let width = board.columns();
        let closed = vec![false; width];
        let above = |row: usize| row.checked_sub(1).map_or(&closed[..], |row| board.row(row));
        let starts = |before: &[bool], cells: &[bool]| {
            before.iter().zip(cells).map(|(&a, &b)| u32::from(b & !a)).sum::<u32>() as usize
        };
        let (mut row_segments, mut column_segments, mut edges) = (0, 0, 0);
        for row in 0..board.rows() {
            let cells = board.row(row);
            if let Some((&first, rest)) = cells.split_first() {
                row_segments += usize::from(first) + starts(cells, rest);
            }
            column_segments += starts(above(row), cells);
            edges += starts(&closed, cells);
        }
        let vertices = row_segments + column_segments;

        // Walls are unpredictable, so this loop has no branch on them: it writes each array's
        // next slot at every cell, and moves on from the slot only if the value belongs there.
        // The last write to a slot is the right one, but for the row segments' spare slot.
        let mut first_cell = vec![0; vertices + 2];
        let mut offsets = vec![0; vertices + 2];
        let mut adjacent = vec![0; 2 * edges];
        let mut crossing = vec![0; width];
        let (mut across, mut down, mut edge) = (0, row_segments + 1, 0);
        for row in 0..if edges == 0 { 0 } else { board.rows() } {
            let mut left = false;
            let cells = board.row(row).iter().zip(above(row)).zip(&mut crossing);
            for (((&open, &up), crossing), cell) in cells.zip((row * width) as u32..) {
                first_cell[across] = cell;
                offsets[across] = edge as u32;
                across += usize::from(open & !left);
                first_cell[down] = cell;
                *crossing = std::hint::select_unpredictable(up, *crossing, down as u32 - 1);
                down += usize::from(open & !up);
                adjacent[edge] = *crossing;
                edge += usize::from(open);
                left = open;
            }
        }
        first_cell.remove(row_segments);
        first_cell.truncate(vertices);

        // The column segments' lists are the row segments' lists inverted by a counting sort.
        let (forward, backward) = adjacent.split_at_mut(edges);
        offsets[row_segments] = edges as u32;
        for &down in &*forward {
            offsets[down as usize + 2] += 1;
        }
        offsets[row_segments + 1] = edges as u32;
        for vertex in row_segments + 2..vertices + 2 {
            offsets[vertex] += offsets[vertex - 1];
        }
        // Counting the row segments by their starts keeps this loop free of branches too.
        let mut across = 0;
        for (edge, &down) in forward.iter().enumerate() {
            across += usize::from(offsets[across + 1] as usize == edge);
            let slot = &mut offsets[down as usize + 1];
            backward[*slot as usize - edges] = across as u32;
            *slot += 1;
        }
        offsets.truncate(vertices + 1);
        Self { columns: width as u32, row_segments, first_cell, offsets, adjacent }
    }

    /// The number of vertices. Takes O(1).
    ///
    /// ```
    /// # use rookery_core::{Board, SegmentGraph};
    /// assert_eq!(SegmentGraph::new(&Board::from_rows(&[".."], '.')?).segment_count(), 3);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn segment_count(&self) -> usize {
        self.first_cell.len()
    }

    /// Where a vertex lies on the board. Takes O(1).
    ///
    /// # Panics
    /// If there is no such vertex.
    ///
    /// ```
    /// # use rookery_core::{Board, Direction, Segment, SegmentGraph};
    /// let graph = SegmentGraph::new(&Board::from_rows(&["X.."], '.')?);
    /// let expected = Segment { direction: Direction::Row, row: 0, column: 1, length: 2 };
    /// assert_eq!(graph.segment(0), expected);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn segment(&self, vertex: usize) -> Segment {
        let cell = self.first_cell[vertex];
        Segment {
            direction: if vertex < self.row_segments { Direction::Row } else { Direction::Column },
            row: (cell / self.columns) as usize,
            column: (cell % self.columns) as usize,
            length: self.adjacent(vertex as u32).len(),
        }
    }

    /// The vertices that cross a vertex, one for each of its cells in order. Takes O(1) for each.
    ///
    /// # Panics
    /// If there is no such vertex.
    ///
    /// ```
    /// # use rookery_core::{Board, SegmentGraph};
    /// let graph = SegmentGraph::new(&Board::from_rows(&[".."], '.')?);
    /// assert_eq!(graph.neighbours(0).collect::<Vec<_>>(), [1, 2]);
    /// # Ok::<(), rookery_core::BoardError>(())
    /// ```
    pub fn neighbours(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        assert!(vertex < self.segment_count(), "the graph has no vertex {vertex}");
        self.adjacent(vertex as u32).iter().map(|&other| other as usize)
    }

    #[inline]
    pub(crate) fn adjacent(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.adjacent[self.offsets[vertex] as usize..self.offsets[vertex + 1] as usize]
    }

    pub(crate) fn row_vertices(&self) -> Range<u32> {
        0..self.row_segments as u32
    }

    pub(crate) fn column_vertices(&self) -> Range<u32> {
        self.row_segments as u32..self.segment_count() as u32
    }

    /// The index on the board of the cell after a column segment's last.
    pub(crate) fn cell_below(&self, down: u32) -> u32 {
        self.first_cell[down as usize] + self.adjacent(down).len() as u32 * self.columns
    }

    /// The row and column of the cell that two neighbours share.
    pub(crate) fn crossing(&self, a: u32, b: u32) -> (usize, usize) {
        let (across, down) = (a.min(b) as usize, a.max(b) as usize);
        let row = self.first_cell[across] / self.columns;
        (row as usize, (self.first_cell[down] % self.columns) as usize)
    }
}
