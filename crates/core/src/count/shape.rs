//! What can be seen of a board at a glance, in O(cells).

use crate::Board;

/// The independent blocks: groups of rows and columns that share no open cell with the rest.
/// Lines with no open cell are in none.
pub(super) fn blocks(board: &Board) -> Vec<Board> {
    // Lines are followed along rows only, so the shorter side is the one to keep sets of.
    if board.columns() > board.rows() {
        return blocks(&board.transposed());
    }
    let mut leader: Vec<usize> = (0..board.columns()).collect();
    for row in 0..board.rows() {
        let mut columns = open_columns(board, row);
        if let Some(first) = columns.next() {
            let root = find(&mut leader, first);
            for column in columns {
                let other = find(&mut leader, column);
                leader[other] = root;
            }
        }
    }
    let mut groups = vec![(Vec::new(), Vec::new()); board.columns()];
    for row in 0..board.rows() {
        if let Some(first) = open_columns(board, row).next() {
            groups[find(&mut leader, first)].0.push(row);
        }
    }
    for column in 0..board.columns() {
        groups[find(&mut leader, column)].1.push(column);
    }
    groups.retain(|(rows, _)| !rows.is_empty());
    groups.iter().map(|(rows, columns)| board.select(rows, columns)).collect()
}

fn find(leader: &mut [usize], mut item: usize) -> usize {
    while leader[item] != item {
        leader[item] = leader[leader[item]];
        item = leader[item];
    }
    item
}

pub(super) fn open_columns(board: &Board, row: usize) -> impl Iterator<Item = usize> {
    board.row(row).iter().enumerate().filter(|&(_, &open)| open).map(|(column, _)| column)
}

/// The number of open cells in each row.
pub(super) fn row_lengths(board: &Board) -> Vec<u32> {
    let length = |row| board.row(row).iter().map(|&open| u32::from(open)).sum();
    (0..board.rows()).map(length).collect()
}

/// The row lengths in rising order, if each row then contains the one before.
pub(super) fn ferrers_lengths(board: &Board) -> Option<Vec<u32>> {
    let lengths = row_lengths(board);
    let mut rows: Vec<usize> = (0..board.rows()).collect();
    rows.sort_by_key(|&row| lengths[row]);
    let inside = |a, b| board.row(a).iter().zip(board.row(b)).all(|(a, b)| a <= b);
    let nested = rows.windows(2).all(|pair| inside(pair[0], pair[1]));
    nested.then(|| rows.iter().map(|&row| lengths[row]).collect())
}

/// The board turned, if need be, to have no more columns than rows.
pub(super) fn upright(board: &Board) -> Board {
    if board.columns() > board.rows() { board.transposed() } else { board.clone() }
}
