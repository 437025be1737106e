use std::collections::HashSet;

use proptest::prelude::*;
use rookery_core::{Attack, Board, Placement, SegmentGraph};
use rookery_core::{walled_rooks, walled_rooks_las_vegas, walled_rooks_monte_carlo};

use crate::boards::{AMPLE, board, images, picture, random, seeded, up_to};
use crate::brute_force;

/// The answer, once its proof has been checked.
pub(crate) fn proven(board: &Board) -> usize {
    let best = walled_rooks(board, AMPLE).unwrap();
    best.check(board).unwrap();
    assert_eq!(best.cover().len(), best.placement().pieces().len());
    assert!(best.placement().pieces().iter().all(|piece| piece.attack == Attack::Both));
    best.cover().len()
}

fn monte_carlo(board: &Board, trials: u64, seed: u64) -> Placement {
    walled_rooks_monte_carlo(board, trials.try_into().unwrap(), seed, AMPLE).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn matches_the_brute_force(board in up_to(5)) {
        prop_assert_eq!(proven(&board), brute_force::most_pieces(&board, &[Attack::Both]));
    }

    #[test]
    fn turning_the_board_keeps_the_answer(board in up_to(30)) {
        prop_assert_eq!(images(&board).map(|image| proven(&image)), [proven(&board); 3]);
    }

    #[test]
    fn las_vegas_is_always_right_and_repeats(board in up_to(30), seed: u64) {
        let best = walled_rooks_las_vegas(&board, seed, AMPLE).unwrap();
        prop_assert_eq!(best.check(&board), Ok(()));
        prop_assert_eq!(best.placement().pieces().len(), proven(&board));
        prop_assert_eq!(best, walled_rooks_las_vegas(&board, seed, AMPLE).unwrap());
    }

    #[test]
    fn monte_carlo_is_a_lower_bound_that_rises_with_the_trials(board in up_to(12), seed: u64) {
        let (one, many) = (monte_carlo(&board, 1, seed), monte_carlo(&board, 20, seed));
        prop_assert_eq!(many.check(&board), Ok(()));
        prop_assert_eq!(&many, &monte_carlo(&board, 20, seed));
        let sizes = [one.pieces().len(), many.pieces().len(), proven(&board), 2 * one.pieces().len()];
        prop_assert!(sizes.is_sorted(), "{:?}", sizes);
    }

    #[test]
    fn the_graph_has_one_edge_for_each_open_cell(board in up_to(9)) {
        let graph = SegmentGraph::new(&board);
        let mut cells = Vec::new();
        for vertex in 0..graph.segment_count() {
            let segment = graph.segment(vertex);
            for (step, other) in graph.neighbours(vertex).enumerate() {
                prop_assert!(graph.neighbours(other).any(|back| back == vertex));
                if vertex < other {
                    prop_assert_eq!(graph.segment(other).column, segment.column + step);
                    cells.push((segment.row, segment.column + step));
                }
            }
        }
        let all = (0..board.rows()).flat_map(|r| (0..board.columns()).map(move |c| (r, c)));
        prop_assert_eq!(cells, all.filter(|&(r, c)| board.is_open(r, c)).collect::<Vec<_>>());
    }
}

#[test]
fn seeds_change_the_placement_and_each_keeps_its_own() {
    let open = board(6, 6, |_, _| true);
    let columns = |placement: &Placement| -> Vec<usize> {
        placement.pieces().iter().map(|piece| piece.column).collect()
    };
    let las_vegas = |seed| columns(walled_rooks_las_vegas(&open, seed, AMPLE).unwrap().placement());
    assert!((0..20).map(las_vegas).collect::<HashSet<_>>().len() > 15);
    assert_eq!(las_vegas(1), [4, 5, 1, 3, 2, 0]);
    assert_eq!(columns(&monte_carlo(&open, 5, 2)), [3, 4, 1, 5, 2, 0]);
}

#[test]
fn one_monte_carlo_trial_can_miss_and_many_do_not() {
    // A rook in the corner shuts out both other cells, so a trial fails one time in three.
    let elbow = picture("../.X", '.');
    let misses = |trials| {
        (0..900).filter(|&seed| monte_carlo(&elbow, trials, seed).pieces().len() < 2).count()
    };
    assert!((240..360).contains(&misses(1)), "{}", misses(1));
    assert_eq!(misses(30), 0);
}

#[test]
fn large_boards_need_no_stack() {
    let solve = || {
        let n = 400;
        assert_eq!(proven(&board(n, n, |r, c| r + c < n)), n);
        assert_eq!(proven(&board(n, n, |r, c| (r + c) % 2 == 0)), n * n / 2);
        assert_eq!(proven(&board(1, 100_000, |_, _| true)), 1);
        // Its segment graph is one long path.
        let zigzag = board(2, 60_000, |r, c| (c + 2 * r) % 4 != 3);
        for board in [zigzag, random(n, n, 90, 1), random(n, n, 70, 2), random(n, n, 50, 3)] {
            let other = walled_rooks_las_vegas(&board, 1, AMPLE).unwrap();
            assert_eq!(other.placement().pieces().len(), proven(&board));
        }
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(solve).unwrap().join().unwrap();
}
