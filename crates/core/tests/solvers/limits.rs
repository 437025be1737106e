use std::num::NonZeroU64;
use std::time::Duration;

use rookery_core::*;

use crate::boards::{AMPLE, board, picture, random};

const BRIEF: Budget = Budget::new(Duration::from_millis(5));
const NOTHING: Budget = Budget::new(Duration::ZERO);

#[test]
fn a_board_must_be_a_rectangle_within_the_limit() {
    for (rows, columns) in [(5001, 5000), (usize::MAX, 2), (usize::MAX, 0)] {
        let refused = Board::from_fn(rows, columns, |_, _| true);
        assert_eq!(refused, Err(BoardError::TooLarge { rows, columns }));
    }
    let ragged = Board::from_rows(&["..", "...", "."], '.');
    assert_eq!(ragged, Err(BoardError::WrongLength { expected: 2, found: 3 }));
}

#[test]
fn a_hopeless_count_is_refused_before_it_starts() {
    let dense = |n| rook_polynomial(&random(n, n, 50, 1), Budget::new(Duration::from_secs(10)));
    assert!(matches!(dense(40), Err(TooHard::WouldTakeTooLong { .. })));
    assert!(dense(80).unwrap_err().to_string().contains("80x80 block"));
}

#[test]
fn a_method_that_does_not_apply_says_so() {
    for (method, board, reason) in [
        (CountMethod::Ferrers, picture("#./.#", '#'), "Ferrers"),
        (CountMethod::Dense, board(41, 41, |r, c| r == c), "at most 40"),
        (CountMethod::Frontier, board(40, 40, |_, _| true), "narrow"),
    ] {
        let refusal = rook_polynomial_by(&board, method, AMPLE).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
}

#[test]
fn every_solver_stops_when_the_budget_is_spent() {
    let small = random(10, 10, 70, 1);
    for refusal in [
        rook_polynomial(&small, NOTHING).err(),
        count_placements(&small, 5, NOTHING).err(),
        walled_rooks(&small, NOTHING).err(),
        walled_rooks_las_vegas(&small, 1, NOTHING).err(),
        one_way_rooks(&random(400, 400, 95, 1), BRIEF).err(),
    ] {
        assert!(matches!(refusal, Some(TooHard::OutOfTime { .. })), "{refusal:?}");
    }
    let endless = walled_rooks_monte_carlo(&small, NonZeroU64::MAX, 1, BRIEF);
    assert!(matches!(endless, Err(TooHard::WouldTakeTooLong { .. })));
}

#[test]
fn one_way_boards_past_the_limits_are_refused() {
    let reason = |board| one_way_rooks(&board, AMPLE).err().unwrap().to_string();
    assert!(reason(random(800, 800, 90, 1)).contains("the limit is 50000"));
    assert!(reason(board(2001, 2000, |_, _| false)).contains("at most 4000000 cells"));
}
