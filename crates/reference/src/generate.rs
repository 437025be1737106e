//! Random inputs that are meant to break wrong programs and to spare slow ones.

use crate::effort::search_nodes;
use crate::problem::{Block, Problem, pairs};
use crate::random::Dice;

/// The most search nodes that one one-way board may cost plain backtracking, by its side.
/// An input has at most one board of side 6 and four in all.
const NODES_AT_SIX: u64 = 15_000_000;
const NODES_BELOW_SIX: u64 = 2_000_000;

/// An 8×8 board with more usable cells than this is slow to count in an interpreter.
const NEARLY_FULL: usize = 40;

/// One valid input. `size` runs from 1 (boards up to 2×2) to 100; from 70 on, boards reach the
/// statement's limit.
pub(crate) fn generate(problem: Problem, seed: u64, size: u8) -> Vec<Block> {
    let dice = &mut Dice::new(seed, size);
    let limit = problem.max_side();
    let largest = (1 + ((limit - 1) * usize::from(size)).div_ceil(80)).min(limit);
    let mut blocks: Vec<Block> = Vec::new();
    let mut has_heavy = false;
    for index in 0..dice.pick(&[1, 2, 2, 3, 3, 4, 4, 4]) {
        // A smaller board after a larger one finds what a program forgets to reset.
        let top = if dice.percent(if index == 0 { 80 } else { 35 }) { largest } else { 1 };
        let mut block = random_block(problem, dice.between(top, largest), dice);
        if is_heavy(problem, &block) && std::mem::replace(&mut has_heavy, true) {
            block = random_block(problem, limit - 1, dice);
        }
        if problem == Problem::OneWayRooks {
            block = lighten(block, dice);
        }
        blocks.push(block);
    }
    if dice.percent(30) {
        blocks.reverse();
    }
    blocks
}

fn is_heavy(problem: Problem, block: &Block) -> bool {
    block.n() == problem.max_side()
        && match problem {
            Problem::PlacementCount => block.open_cells() > NEARLY_FULL,
            Problem::WalledRooks => false,
            Problem::OneWayRooks => true,
        }
}

/// Adds walls until plain backtracking is quick enough.
fn lighten(mut block: Block, dice: &mut Dice) -> Block {
    let n = block.n();
    let allowed = if n == 6 { NODES_AT_SIX } else { NODES_BELOW_SIX };
    while n > 4 && search_nodes(&block.board, dice) > allowed {
        let open: Vec<_> = pairs(n).filter(|&(r, c)| block.board.is_open(r, c)).collect();
        let wall = dice.pick(&open);
        block = Block::square(n, 1, |r, c| (r, c) != wall && block.board.is_open(r, c));
    }
    block
}

fn random_block(problem: Problem, n: usize, dice: &mut Dice) -> Block {
    let shape = dice.below(100);
    let full_share = if problem.has_k() { 22 } else { 10 };
    let is_dense = shape < full_share + 8;
    let mut cells: Vec<bool> = if shape < full_share {
        vec![true; n * n]
    } else if is_dense {
        scatter(n, 92, dice)
    } else if shape < 80 {
        // Greedy choices fail most often with a quarter to a third of the cells walled.
        let density = dice.pick(&[15, 30, 45, 55, 65, 70, 75, 75, 80, 85]);
        scatter(n, density, dice)
    } else if shape < 96 {
        pattern(n, dice)
    } else {
        vec![false; n * n]
    };
    if !is_dense && dice.percent(25) {
        for _ in 0..dice.between(1, 2) {
            let (line, is_row) = (dice.pick(&[0, n / 2, n - 1]), dice.percent(60));
            (0..n).for_each(|i| cells[if is_row { line * n + i } else { i * n + line }] = false);
        }
    }
    let k = match dice.below(100) {
        _ if !problem.has_k() => 1,
        // The counts of a full board peak at k = n - 2.
        ..60 if is_dense => n.saturating_sub(dice.between(1, 3)),
        ..45 | 60..68 => dice.between(1, n),
        45..60 | 68..76 => n.div_ceil(2),
        76..90 => n,
        _ => 1,
    };
    Block::square(n, k, |row, column| cells[row * n + column])
}

fn scatter(n: usize, density: usize, dice: &mut Dice) -> Vec<bool> {
    (0..n * n).map(|_| dice.percent(density)).collect()
}

/// A regular shape, mirrored at random and sometimes with a flaw. On a staircase, taking the
/// first free cell of each row is as wrong as it can be.
fn pattern(n: usize, dice: &mut Dice) -> Vec<bool> {
    let (kind, line) = (dice.below(8), dice.below(n));
    let (flip_rows, flip_columns) = (dice.percent(50), dice.percent(50));
    let mirror = |flip, i| if flip { n - 1 - i } else { i };
    let mut cells: Vec<bool> = pairs(n)
        .map(|(row, column)| (mirror(flip_rows, row), mirror(flip_columns, column)))
        .map(|(row, column)| match kind {
            0 => row + column < n,
            1 => row == column,
            2 => row != column,
            3 => row == column || row + 1 == column,
            4 => (row + column) % 2 == 0,
            5 => row == line || column == line,
            6 => row % 2 == 0 || column % 2 == 0,
            _ => (row + 2 * column + line) % 4 != 0,
        })
        .collect();
    if dice.percent(40) {
        cells[dice.below(n * n)] ^= true;
    }
    cells
}
