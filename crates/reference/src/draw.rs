//! Witnesses as pictures, one character a cell.

use std::io::{self, Write};

use rookery_core::{Attack, Board, Direction, Placement, Segment};

/// `R` is a rook; `-` and `|` are pieces that attack along their row and along their column.
pub(crate) fn placement(
    board: &Board,
    placement: &Placement,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut picture = blank(board);
    for piece in placement.pieces() {
        picture[at(board, piece.row, piece.column)] = match piece.attack {
            Attack::Both => b'R',
            Attack::Row => b'-',
            Attack::Column => b'|',
        };
    }
    out.write_all(&picture)
}

/// `-` is a cell of a row segment, `|` of a column segment, and `+` of both.
pub(crate) fn cover(board: &Board, cover: &[Segment], out: &mut impl Write) -> io::Result<()> {
    let mut picture = blank(board);
    for segment in cover {
        let (stride, mark) = match segment.direction {
            Direction::Row => (1, b'-'),
            Direction::Column => (at(board, 1, 0), b'|'),
        };
        let cells = picture[at(board, segment.row, segment.column)..].iter_mut().step_by(stride);
        for cell in cells.take(segment.length) {
            *cell = if *cell == b'.' { mark } else { b'+' };
        }
    }
    out.write_all(&picture)
}

fn blank(board: &Board) -> Vec<u8> {
    let mut picture = Vec::with_capacity(at(board, board.rows(), 0));
    for row in 0..board.rows() {
        picture
            .extend((0..board.columns()).map(|c| if board.is_open(row, c) { b'.' } else { b'X' }));
        picture.push(b'\n');
    }
    picture
}

fn at(board: &Board, row: usize, column: usize) -> usize {
    row * (board.columns() + 1) + column
}
