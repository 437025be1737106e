use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rookery_core::{Board, Budget, count_placements, one_way_rooks, walled_rooks};

use crate::run::{
    COUNT, ONE_WAY, WALLED, assert_refused, blocks, generated, open_cells, output, run,
};

fn candidates(program: &str, input: &str) -> Vec<String> {
    let out = output(program, &["shrink"], input);
    assert!(out.is_empty() || out.ends_with('\0'));
    out.split_terminator('\0').map(str::to_owned).collect()
}

/// What the judge does: take the first candidate that still fails, until none does.
fn shrunk(program: &str, mut input: String, fails: impl Fn(&[(Board, usize)]) -> bool) -> String {
    assert!(fails(&blocks(&input)));
    while let Some(next) = candidates(program, &input).into_iter().find(|c| fails(&blocks(c))) {
        input = next;
    }
    input
}

fn the_rook_problems_differ(blocks: &[(Board, usize)]) -> bool {
    blocks.iter().any(|(board, _)| {
        let walled = walled_rooks(board, Budget::default()).unwrap().cover().len();
        walled != one_way_rooks(board, Budget::default()).unwrap().pieces().len()
    })
}

fn rooks_input() -> impl Strategy<Value = String> {
    let block = (1..=6usize, 0.0..0.8).prop_flat_map(|(n, walls)| {
        let cell = prop::bool::weighted(walls).prop_map(|wall| if wall { "X" } else { "." });
        let row = prop::collection::vec(cell, n).prop_map(|cells| cells.concat() + "\n");
        prop::collection::vec(row, n).prop_map(move |rows| format!("{n}\n{}", rows.concat()))
    });
    let blocks = prop_oneof![3 => 1..=3usize, 1 => 4..=40usize]
        .prop_flat_map(move |count| prop::collection::vec(block.clone(), count));
    blocks.prop_map(|blocks| format!("{}\n{}", blocks.len(), blocks.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_one_way_solution_to_walled_rooks_always_ends_on_one_2x2_board(input in rooks_input()) {
        prop_assume!(the_rook_problems_differ(&blocks(&input)));
        prop_assert_eq!(shrunk(WALLED, input, the_rook_problems_differ), "1\n2\n..\nXX\n");
    }
}

#[test]
fn candidates_are_valid_distinct_and_strictly_smaller() {
    let rank = |input: &str| {
        let blocks = blocks(input);
        let sum = |of: fn(&(Board, usize)) -> usize| blocks.iter().map(of).sum::<usize>();
        (
            blocks.len(),
            sum(|b| b.0.rows()),
            sum(|b| open_cells(&b.0)),
            sum(|b| b.1),
            input.to_owned(),
        )
    };
    for program in [COUNT, WALLED, ONE_WAY] {
        for seed in 0..10 {
            let input = generated(program, seed, 1 + seed * 11);
            let found = candidates(program, &input);
            assert_eq!(found.iter().collect::<HashSet<_>>().len(), found.len());
            assert!(found.iter().all(|c| rank(c) < rank(&input) && c.len() <= input.len()));
            for candidate in found.iter().step_by(found.len() / 12 + 1) {
                output(program, &["validate"], candidate);
            }
        }
    }
}

#[test]
fn the_smallest_input_has_no_candidate_and_an_invalid_one_is_refused() {
    assert_eq!(output(COUNT, &["shrink"], "1 1\n.\n-1 -1\n"), "");
    assert_eq!(output(WALLED, &["shrink"], "1\n1\nX\n"), "");
    assert_refused(&run(WALLED, &["shrink"], "1\n7\n"), 2, "n must be");
}

#[test]
fn a_counter_that_is_not_reset_ends_on_two_tiny_blocks() {
    let counts =
        |(board, k): &(Board, usize)| count_placements(board, *k, Budget::default()).unwrap();
    let fails =
        |blocks: &[_]| blocks[..blocks.len() - 1].iter().any(|block| counts(block).bits() > 0);
    let inputs = (0..20).map(|seed| generated(COUNT, seed, 100));
    let ends: HashSet<_> = inputs
        .filter(|input| fails(&blocks(input)))
        .map(|input| shrunk(COUNT, input, fails))
        .collect();
    assert_eq!(ends, HashSet::from(["1 1\n#\n1 1\n.\n-1 -1\n".to_owned()]));
}

#[test]
fn a_bug_that_needs_three_pieces_ends_on_one_spelling() {
    let fails = |blocks: &[(Board, usize)]| {
        blocks
            .iter()
            .any(|(b, k)| *k >= 3 && count_placements(b, *k, Budget::default()).unwrap().bits() > 0)
    };
    let inputs = (0..20).map(|seed| generated(COUNT, seed, 100));
    let ends: HashSet<_> = inputs
        .filter(|input| fails(&blocks(input)))
        .map(|input| shrunk(COUNT, input, fails))
        .collect();
    assert_eq!(ends, HashSet::from(["3 3\n#..\n.#.\n..#\n-1 -1\n".to_owned()]));
}

#[test]
fn a_long_input_has_few_candidates_and_still_shrinks() {
    let walls = "3\nXXX\nX.X\nXXX\n".repeat(10_000);
    let input = format!("20001\n{walls}3\n...\n...\n...\n{walls}");
    let found = candidates(WALLED, &input);
    assert!(found.len() <= 1000 && found.concat().len() < 5 << 20);
    let fails = |blocks: &[(Board, usize)]| blocks.iter().any(|(board, _)| open_cells(board) == 9);
    assert_eq!(shrunk(WALLED, input, fails), "1\n3\n...\n...\n...\n");
}
