//! Smaller inputs for `grader hack` to try, the boldest first.
//!
//! Every candidate comes before its parent in the order of [`rank`], so shrinking ends.

use std::collections::HashSet;

use crate::problem::{Block, Problem, pairs};

const MAX_CANDIDATES: usize = 1000;
const MAX_BYTES: usize = 4 << 20;

/// Blocks are dropped in at most this many parts, and only this many are edited.
const MAX_PARTS: usize = 16;

/// Ways to make one block smaller, the boldest first.
const EDITS: [fn(&Block) -> Vec<Block>; 8] =
    [tiny, diagonals, corners, drop_lines, lower_k, clear_lines, clear_cells, rearrange];

pub(crate) fn candidates(problem: Problem, blocks: &[Block]) -> Vec<Vec<u8>> {
    let edited = (0..blocks.len()).filter(|&i| i.min(blocks.len() - 1 - i) < MAX_PARTS / 2);
    let edits = EDITS.into_iter().flat_map(|edit| {
        edited.clone().flat_map(move |i| {
            edit(&blocks[i])
                .into_iter()
                .map(move |new| [&blocks[..i], &[new], &blocks[i + 1..]].concat())
        })
    });
    let swaps = edited.clone().skip(1).map(|i| {
        let mut swapped = blocks.to_vec();
        swapped.swap(i - 1, i);
        swapped
    });

    let parent = rank(problem, blocks);
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    let mut bytes = 0;
    for candidate in fewer_blocks(blocks).chain(edits).chain(swaps) {
        let rank = rank(problem, &candidate);
        if rank < parent && seen.insert(rank.1.clone()) {
            bytes += rank.1.len();
            found.push(rank.1);
        }
        // Both halves of an input are offered, however large they are.
        if found.len() >= MAX_CANDIDATES || (bytes >= MAX_BYTES && found.len() >= MAX_PARTS + 2) {
            break;
        }
    }
    found
}

/// Blocks, then sides, open cells and k, then the text itself.
fn rank(problem: Problem, blocks: &[Block]) -> ([usize; 4], Vec<u8>) {
    let total = |measure: fn(&Block) -> usize| blocks.iter().map(measure).sum();
    let sizes = [blocks.len(), total(Block::n), total(Block::open_cells), total(|block| block.k)];
    (sizes, problem.render(blocks))
}

/// One block alone; then all but a half, a quarter and so on.
fn fewer_blocks(blocks: &[Block]) -> impl Iterator<Item = Vec<Block>> {
    let count = blocks.len();
    let mut alone: Vec<&Block> = blocks.iter().collect();
    alone.sort_by_key(|block| (block.n(), block.open_cells()));
    let alone = alone.into_iter().take(MAX_PARTS).map(|block| vec![block.clone()]);
    let splits = (1..=MAX_PARTS.ilog2()).map(move |power| count.min(1 << power));
    let rests = splits.flat_map(move |parts| {
        (0..parts).rev().map(move |part| {
            [&blocks[..count * part / parts], &blocks[count * (part + 1) / parts..]].concat()
        })
    });
    alone.chain(rests.filter(|rest| !rest.is_empty()))
}

/// The block whose cell (r, c) is the old cell `source(r, c)`.
fn view(
    block: &Block,
    n: usize,
    k: usize,
    source: impl Fn(usize, usize) -> (usize, usize),
) -> Block {
    Block::square(n, k, |row, column| {
        let (row, column) = source(row, column);
        block.board.is_open(row, column)
    })
}

fn cleared(block: &Block, k: usize, clear: impl Fn(usize, usize) -> bool) -> Block {
    Block::square(block.n(), k, |r, c| block.board.is_open(r, c) && !clear(r, c))
}

/// Every block up to 2×2, whatever the parent holds. Small steps do not always lead there: the
/// two rook problems differ on `../XX` and on an open 3×3 board, but agree on every crop of the
/// latter. And this way students with the same bug get the same input.
fn tiny(block: &Block) -> Vec<Block> {
    let mut blocks = Vec::new();
    for n in 1..=block.n().min(2) {
        for k in 1..=n.min(block.k) {
            let masks = 0..1 << (n * n);
            blocks
                .extend(masks.map(|mask| Block::square(n, k, |r, c| mask >> (r * n + c) & 1 == 1)));
        }
    }
    blocks.sort_by_key(|block| (block.n(), block.open_cells(), block.k));
    blocks
}

/// A bug that needs many lines or many pieces seldom needs more than one cell in each line, and
/// clearing the others one at a time would take thousands of runs.
fn diagonals(block: &Block) -> Vec<Block> {
    (3..=block.n()).map(|n| Block::square(n, block.k, |row, column| row == column)).collect()
}

/// The sub-squares in the four corners, from 3×3 up.
fn corners(block: &Block) -> Vec<Block> {
    let crops = (3..block.n()).flat_map(|n| pairs(2).map(move |corner| (n, corner)));
    crops
        .map(|(n, (low, right))| {
            let margin = block.n() - n;
            view(block, n, block.k, |r, c| (r + low * margin, c + right * margin))
        })
        .collect()
}

/// Any row with any column, also with the piece that may have stood where they cross.
fn drop_lines(block: &Block) -> Vec<Block> {
    let n = block.n();
    let choices = [block.k - 1, block.k].into_iter().filter(|_| n > 1);
    let choices = choices.flat_map(|k| pairs(n).map(move |lines| (k, lines)));
    let skip = |i, dropped| i + usize::from(i >= dropped);
    choices
        .map(|(k, (row, column))| view(block, n - 1, k, |r, c| (skip(r, row), skip(c, column))))
        .collect()
}

fn lower_k(block: &Block) -> Vec<Block> {
    (1..block.k).map(|k| Block { board: block.board.clone(), k }).collect()
}

fn clear_lines(block: &Block) -> Vec<Block> {
    let rows = (0..block.n()).map(|row| cleared(block, block.k, |r, _| r == row));
    rows.chain((0..block.n()).map(|column| cleared(block, block.k, |_, c| c == column))).collect()
}

fn clear_cells(block: &Block) -> Vec<Block> {
    let with_k = |k| pairs(block.n()).map(move |cell| cleared(block, k, |r, c| (r, c) == cell));
    with_k(block.k).chain(with_k(block.k - 1)).collect()
}

/// Turns, mirror images and exchanges of neighbouring lines. Only those whose text sorts earlier
/// are offered, which leads different failures to one spelling.
fn rearrange(block: &Block) -> Vec<Block> {
    let (n, k) = (block.n(), block.k);
    let mirror = |flip: u8, i| if flip == 0 { i } else { n - 1 - i };
    let mut blocks: Vec<Block> = (1..8)
        .map(|way| {
            view(block, n, k, |r, c| {
                let (r, c) = (mirror(way & 1, r), mirror(way & 2, c));
                if way & 4 == 0 { (r, c) } else { (c, r) }
            })
        })
        .collect();
    for line in 1..n {
        let swap = |i| if i == line || i + 1 == line { 2 * line - 1 - i } else { i };
        blocks.push(view(block, n, k, |r, c| (swap(r), c)));
        blocks.push(view(block, n, k, |r, c| (r, swap(c))));
    }
    blocks
}
