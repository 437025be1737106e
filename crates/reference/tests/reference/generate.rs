use rookery_core::{Board, Budget, count_placements};

use crate::run::{COUNT, ONE_WAY, WALLED, blocks, generated, open_cells, output};

/// As many inputs as `grader hack` may get through for a slow language, small ones first.
fn sixty(program: &str) -> Vec<String> {
    (0..60).map(|seed| generated(program, seed, 1 + seed * 99 / 59)).collect()
}

/// Seeds are quoted in reports, so they must name the same inputs in every release.
#[test]
fn the_streams_are_pinned() {
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = |program| sixty(program).concat().bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
    assert_eq!(
        [COUNT, WALLED, ONE_WAY].map(hash),
        [7494502332015124657, 3212854596113382698, 3786378840057911292]
    );
}

#[test]
fn inputs_are_valid_and_have_a_few_blocks() {
    for program in [COUNT, WALLED, ONE_WAY] {
        let inputs = sixty(program);
        for input in inputs.iter().chain([&generated(program, u64::MAX, 100)]) {
            output(program, &["validate"], input);
            assert!(blocks(input).len() <= 4);
        }
        assert!(inputs.iter().filter(|input| blocks(input).len() > 1).count() > 40);
        let mut tiny = (0..20).flat_map(|seed| blocks(&generated(program, seed, 1)));
        assert!(tiny.all(|(board, _)| board.rows() <= 2));
    }
}

#[test]
fn sixty_inputs_hold_the_cases_that_break_programs() {
    type Case = fn(&Board, usize) -> bool;
    let cases: [(&str, Case); _] = [
        ("past 16 bits", |b, k| count_placements(b, k, Budget::default()).unwrap().bits() > 16),
        ("n = 1", |b, _| b.rows() == 1),
        ("k = n", |b, k| k == b.rows() && k > 3),
        ("k = 1", |b, k| k == 1 && b.rows() > 3),
        ("nothing usable", |b, _| open_cells(b) == 0),
        ("an empty first row", |b, _| open_cells(b) > 8 && (0..8).all(|c| !b.is_open(0, c))),
    ];
    let inputs: Vec<_> = sixty(COUNT).iter().map(|input| blocks(input)).collect();
    for (name, case) in cases {
        assert!(
            inputs.iter().flatten().filter(|(board, k)| case(board, *k)).count() >= 2,
            "{name}"
        );
    }
    let falls = inputs.iter().filter(|blocks| !blocks.is_sorted_by_key(|(board, _)| board.rows()));
    assert!(falls.count() > 20);
}

#[test]
fn an_input_has_at_most_one_board_that_is_slow_to_search() {
    for (program, side, cells) in [(COUNT, 8, 41), (ONE_WAY, 6, 0)] {
        let heavy = |seed| {
            let blocks = blocks(&generated(program, seed, 100));
            blocks.iter().filter(|(b, _)| b.rows() == side && open_cells(b) >= cells).count()
        };
        assert_eq!((0..100).map(heavy).max(), Some(1));
    }
}
