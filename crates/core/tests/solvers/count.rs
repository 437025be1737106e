use proptest::prelude::*;
use rookery_core::CountMethod::{Auto, Complement, Dense, Ferrers, Frontier};
use rookery_core::{BigUint, Board, CountMethod, count_placements, rook_polynomial_by};

use crate::boards::{AMPLE, board, random, seeded, shuffled, up_to};
use crate::brute_force;

fn by(method: CountMethod, board: &Board) -> Vec<BigUint> {
    rook_polynomial_by(board, method, AMPLE).unwrap()
}

fn top(method: CountMethod, board: &Board) -> BigUint {
    by(method, board).pop().unwrap()
}

fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

fn choose(n: usize, k: usize) -> BigUint {
    factorial(n) / factorial(k) / factorial(n - k)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_method_matches_the_brute_force(board in up_to(6)) {
        let expected = brute_force::rook_numbers(&board);
        for method in [Auto, Complement, Frontier, Dense] {
            prop_assert_eq!(&by(method, &board), &expected, "{:?}", method);
        }
        if let Ok(numbers) = rook_polynomial_by(&board, Ferrers, AMPLE) {
            prop_assert_eq!(numbers, expected);
        }
    }

    #[test]
    fn methods_agree_on_larger_boards_and_on_every_k(board in up_to(13)) {
        let expected = by(Dense, &board);
        for method in [Auto, Complement, Frontier] {
            prop_assert_eq!(&by(method, &board), &expected, "{:?}", method);
        }
        for k in 0..expected.len() + 2 {
            let number = expected.get(k).cloned().unwrap_or_default();
            prop_assert_eq!(count_placements(&board, k, AMPLE).unwrap(), number, "k = {}", k);
        }
    }

    #[test]
    fn the_order_of_lines_does_not_matter(board in up_to(13), seed: u64) {
        let expected = by(Auto, &board);
        prop_assert_eq!(&by(Auto, &board.transposed()), &expected);
        prop_assert_eq!(&by(Auto, &shuffled(&board, seed)), &expected);
    }

    #[test]
    fn a_shuffled_ferrers_board_is_recognised(lengths in prop::collection::vec(0..=10usize, 1..14), seed: u64) {
        let board = shuffled(&board(lengths.len(), 10, |r, c| c < lengths[r]), seed);
        prop_assert_eq!(by(Ferrers, &board), by(Dense, &board));
    }
}

#[test]
fn full_boards_follow_the_formula() {
    let formula = |m: usize, n: usize| -> Vec<BigUint> {
        (0..=n).map(|k| choose(m, k) * choose(n, k) * factorial(k)).collect()
    };
    // 21 columns take threads and several moduli; 2000 rows take many digits and short tasks.
    for (method, m, n) in [
        (Auto, 150, 120),
        (Complement, 90, 90),
        (Dense, 21, 21),
        (Dense, 2000, 9),
        (Frontier, 300, 8),
    ] {
        assert_eq!(by(method, &board(m, n, |_, _| true)), formula(m, n), "{method:?}");
    }
}

#[test]
fn derangements_are_oeis_a000166() {
    let mut expected = BigUint::from(1u8);
    for n in 1..=100usize {
        expected = if n % 2 == 0 { expected * n + 1u8 } else { expected * n - 1u8 };
        let board = board(n, n, |r, c| r != c);
        assert_eq!(top(Auto, &board), expected, "n = {n}");
        if n <= 18 {
            assert_eq!(top(Dense, &board), expected, "n = {n}");
        }
        if n == 10 {
            assert_eq!(expected, 1_334_961u32.into());
        }
    }
}

#[test]
fn menage_numbers_are_oeis_a000179() {
    let listed = [0u32, 1, 2, 13, 80, 579, 4738, 43387, 439_792];
    for n in 2..=100 {
        // Touchard's formula.
        let term = |k: usize| choose(2 * n - k, k) * (2 * n) / (2 * n - k) * factorial(n - k);
        let sum = |first: usize| (first..=n).step_by(2).map(term).sum::<BigUint>();
        let seats = shuffled(&board(n, n, |r, c| c != r && c != (r + 1) % n), n as u64);
        let found = top(Auto, &seats);
        assert_eq!(found, sum(0) - sum(1), "n = {n}");
        if let Some(&value) = listed.get(n - 2) {
            assert_eq!(found, value.into());
        }
    }
}

#[test]
fn a_band_of_three_diagonals_gives_fibonacci_numbers() {
    let (_, expected) =
        (0..300).fold((BigUint::ZERO, BigUint::from(1u8)), |(a, b), _| (b.clone(), a + b));
    assert_eq!(top(Auto, &board(300, 300, |r, c| r.abs_diff(c) <= 1)), expected);
}

#[test]
fn a_wide_band_is_found_after_shuffling_and_agrees_with_the_dense_method() {
    let band = |n| board(n, n, |r, c| r.abs_diff(c) <= 5);
    assert_eq!(by(Frontier, &band(20)), by(Dense, &band(20)));
    assert_eq!(by(Auto, &shuffled(&band(50), 1)), by(Frontier, &band(50)));
}

#[test]
fn a_full_row_and_column_do_not_widen_the_sweep() {
    // The corner rook alone, or a rook in the first row paired with one in the first column.
    let arrow = board(200, 200, |r, c| r == 0 || c == 0 || r == c);
    assert_eq!(top(Auto, &arrow), 200u32.into());
}

#[test]
fn independent_blocks_multiply() {
    let block = random(12, 12, 70, 3);
    let ten = board(120, 120, |r, c| r / 12 == c / 12 && block.is_open(r % 12, c % 12));
    assert_eq!(top(Auto, &shuffled(&ten, 4)), top(Dense, &block).pow(10));
}

#[test]
fn a_few_rooks_are_counted_on_a_board_too_wide_for_the_polynomial() {
    // Those with a rook on a cell, and those without, add up.
    for (n, k) in [(300, 2), (300, 3), (45, 4), (42, 5)] {
        let rest = random(n, n, 50, 5);
        let with_corner =
            |open| board(n, n, |r, c| if r + c == 0 { open } else { rest.is_open(r, c) });
        let minor = board(n - 1, n - 1, |r, c| rest.is_open(r + 1, c + 1));
        let count = |board: &Board, k| count_placements(board, k, AMPLE).unwrap();
        assert!(count(&minor, k - 1) > BigUint::ZERO);
        assert_eq!(
            count(&with_corner(true), k),
            count(&with_corner(false), k) + count(&minor, k - 1)
        );
    }
}
