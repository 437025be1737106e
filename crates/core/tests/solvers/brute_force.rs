//! The three statements, word for word: no segments, no graphs, no pruning.

use rookery_core::{Attack, BigUint, Board, Piece};

/// Calls `visit` with every set of pieces in which no piece `attacks` another.
fn each_placement(
    board: &Board,
    kinds: &[Attack],
    attacks: &dyn Fn(Piece, Piece) -> bool,
    visit: &mut dyn FnMut(&[Piece]),
) {
    let mut options = Vec::new();
    for (row, column) in (0..board.rows()).flat_map(|r| (0..board.columns()).map(move |c| (r, c))) {
        if board.is_open(row, column) {
            options.extend(kinds.iter().map(|&attack| Piece { row, column, attack }));
        }
    }
    let mut stack = vec![(Vec::new(), options)];
    while let Some((pieces, options)) = stack.pop() {
        visit(&pieces);
        for (index, &new) in options.iter().enumerate() {
            let mut rest = options[index + 1..].to_vec();
            rest.retain(|&other| !attacks(new, other) && !attacks(other, new));
            stack.push(([&pieces[..], &[new]].concat(), rest));
        }
    }
}

pub(crate) fn rook_numbers(board: &Board) -> Vec<BigUint> {
    let mut counts = vec![0u64; board.rows().min(board.columns()) + 1];
    let share_a_line = |a: Piece, b: Piece| a.row == b.row || a.column == b.column;
    each_placement(board, &[Attack::Both], &share_a_line, &mut |pieces| counts[pieces.len()] += 1);
    counts.into_iter().map(Into::into).collect()
}

/// Whether `a` attacks `b` with no wall between; a piece attacks its own cell.
pub(crate) fn attacks(board: &Board, a: Piece, b: Piece) -> bool {
    let between = |x: usize, y: usize| x.min(y)..x.max(y);
    let along_row = a.attack != Attack::Column
        && a.row == b.row
        && between(a.column, b.column).all(|column| board.is_open(a.row, column));
    let along_column = a.attack != Attack::Row
        && a.column == b.column
        && between(a.row, b.row).all(|row| board.is_open(row, a.column));
    along_row || along_column
}

pub(crate) fn most_pieces(board: &Board, kinds: &[Attack]) -> usize {
    let mut most = 0;
    let attacks = |a, b| attacks(board, a, b);
    each_placement(board, kinds, &attacks, &mut |pieces| most = most.max(pieces.len()));
    most
}
