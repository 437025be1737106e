//! Plain exact solvers for small boards.

use crate::{BigUint, Board, Budget, SegmentGraph, TooHard};

fn limit(board: &Board, side: usize) -> Result<(), TooHard> {
    if board.rows().max(board.columns()) > side {
        return Err(TooHard::PastLimit { reason: format!("a side is longer than {side}") });
    }
    Ok(())
}

/// The ways to place `k` rooks.
pub fn count_placements(board: &Board, k: usize, _: Budget) -> Result<BigUint, TooHard> {
    limit(board, 20)?;
    let mut ways = vec![0u128; 1 << board.columns()];
    ways[0] = 1;
    for row in 0..board.rows() {
        for set in (0..ways.len()).rev() {
            for column in (0..board.columns()).filter(|&c| set >> c & 1 == 1) {
                if board.is_open(row, column) {
                    ways[set] += ways[set ^ 1 << column];
                }
            }
        }
    }
    let sets = (0..ways.len()).filter(|set| set.count_ones() as usize == k);
    Ok(sets.map(|set| ways[set]).sum::<u128>().into())
}

/// The most walled rooks.
pub fn walled_rooks(board: &Board, _: Budget) -> Result<usize, TooHard> {
    fn augment(graph: &SegmentGraph, v: usize, seen: &mut [bool], mate: &mut [usize]) -> bool {
        for w in graph.neighbours(v) {
            if !std::mem::replace(&mut seen[w], true)
                && (mate[w] == usize::MAX || augment(graph, mate[w], seen, mate))
            {
                mate[w] = v;
                return true;
            }
        }
        false
    }
    limit(board, 100)?;
    let graph = SegmentGraph::new(board);
    let n = graph.segment_count();
    let mut mate = vec![usize::MAX; n];
    let rows = graph.row_vertices();
    Ok(rows.filter(|&v| augment(&graph, v as usize, &mut vec![false; n], &mut mate)).count())
}

/// The most one-way rooks.
pub fn one_way_rooks(board: &Board, _: Budget) -> Result<usize, TooHard> {
    fn search(near: &[u128], left: u128, used: usize, best: &mut usize) {
        if left == 0 {
            *best = used.min(*best);
        } else if used + 1 < *best {
            let members = |set: u128| (0..near.len()).filter(move |v| set >> v & 1 == 1);
            let hardest = members(left).min_by_key(|&v| near[v].count_ones()).unwrap_or(0);
            members(near[hardest]).for_each(|v| search(near, left & !near[v], used + 1, best));
        }
    }
    limit(board, 8)?;
    let graph = SegmentGraph::new(board);
    let n = graph.segment_count();
    let near: Vec<u128> =
        (0..n).map(|v| graph.neighbours(v).fold(1 << v, |set, w| set | 1 << w)).collect();
    let mut best = graph.row_vertices().len();
    search(&near, (1 << n) - 1, 0, &mut best);
    Ok(n - best)
}
