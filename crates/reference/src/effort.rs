//! How long plain backtracking takes on a one-way board.
//!
//! The count of walls does not tell: a lone open cell triples the search (empty, or a piece of
//! either direction), so a chequered board is far worse than an open one.

use rookery_core::Board;

use crate::problem::pairs;
use crate::random::Dice;

/// What the cells so far of a segment allow.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Empty,
    /// It has pieces, so a new one must not attack along it.
    Occupied,
    Attacked,
}

/// Estimates the nodes of a search that tries every cell empty and with each direction, by
/// Knuth's method: follow random paths from the root and multiply the choices on the way.
pub(crate) fn search_nodes(board: &Board, dice: &mut Dice) -> u64 {
    const PATHS: u64 = 256;
    // Fixed point, since the pinned stream must not depend on rounding.
    const UNIT: u128 = 1 << 20;
    let n = board.rows();
    let mut total = 0;
    let mut down = vec![Line::Empty; n];
    for _ in 0..PATHS {
        down.fill(Line::Empty);
        let mut across = Line::Empty;
        let mut width = UNIT;
        for (row, column) in pairs(n) {
            total += width;
            if column == 0 {
                across = Line::Empty;
            }
            if !board.is_open(row, column) {
                (across, down[column]) = (Line::Empty, Line::Empty);
                continue;
            }
            let mut choices = [(across, down[column]); 3];
            let mut count = 1;
            if across == Line::Empty && down[column] != Line::Attacked {
                choices[count] = (Line::Attacked, Line::Occupied);
                count += 1;
            }
            if down[column] == Line::Empty && across != Line::Attacked {
                choices[count] = (Line::Occupied, Line::Attacked);
                count += 1;
            }
            // Most of the tree lies under "leave it empty", so paths lean that way.
            let choice = dice.below(count + 1).saturating_sub(1);
            width = width * (count as u128 + 1) / if choice == 0 { 2 } else { 1 };
            (across, down[column]) = choices[choice];
        }
        total += width;
    }
    (total / u128::from(PATHS) / UNIT) as u64
}
