use std::collections::HashMap;

use proptest::prelude::*;
use rookery_core::{Attack, Board, one_way_rooks};

use crate::boards::{AMPLE, board, images, random, seeded, up_to};
use crate::{brute_force, walled};

/// The answer, once its placement has been checked.
pub(crate) fn checked(board: &Board) -> usize {
    let placement = one_way_rooks(board, AMPLE).unwrap();
    placement.check(board).unwrap();
    assert!(placement.pieces().iter().all(|piece| piece.attack != Attack::Both));
    placement.pieces().len()
}

/// An independent exact method for boards past the brute force: cell by cell, the most pieces for
/// each state of the lines in sight, which are empty (0), occupied (1) or attacked (2).
fn by_profile(board: &Board) -> usize {
    let mut best = HashMap::from([(0u64, 0)]);
    for (row, column) in (0..board.rows()).flat_map(|r| (0..board.columns()).map(move |c| (r, c))) {
        let shift = 2 * column + 2;
        let (goes_right, goes_down) =
            (board.is_open(row, column + 1), board.is_open(row + 1, column));
        for (state, pieces) in std::mem::take(&mut best) {
            let (across, down) = (state & 3, state >> shift & 3);
            let open = board.is_open(row, column);
            let moves = [
                (true, across, down, 0),
                (open && across == 0 && down != 2, 2, 1, 1),
                (open && down == 0 && across != 2, 1, 2, 1),
            ];
            for (_, across, down, added) in moves.into_iter().filter(|option| option.0) {
                let lines =
                    (across * u64::from(goes_right)) | (down * u64::from(goes_down)) << shift;
                let most = best.entry(state & !(3 | 3 << shift) | lines).or_insert(0);
                *most = (pieces + added).max(*most);
            }
        }
    }
    best[&0]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn matches_the_brute_force(board in up_to(4)) {
        let expected = brute_force::most_pieces(&board, &[Attack::Row, Attack::Column]);
        prop_assert_eq!((checked(&board), by_profile(&board)), (expected, expected));
    }

    #[test]
    fn turning_the_board_keeps_the_answer_which_walled_rooks_never_beat(board in up_to(14)) {
        let answer = checked(&board);
        prop_assert_eq!(images(&board).map(|image| checked(&image)), [answer; 3]);
        prop_assert!(answer >= walled::proven(&board));
    }
}

#[test]
fn matches_a_dynamic_programme_on_longer_boards() {
    for seed in 0..120 {
        let board = random(6 + seed as usize % 25, 6, 65 + seed as u32 % 4 * 8, seed);
        assert_eq!(checked(&board), by_profile(&board), "seed {seed}");
    }
}

#[test]
fn large_boards_are_solved() {
    assert_eq!(checked(&board(600, 500, |_, _| true)), 600 + 500 - 2);
    assert_eq!(checked(&board(2, 60_000, |_, _| true)), 60_000);
    assert_eq!(checked(&board(1, 50_000, |_, _| true)), 50_000);
    for percent_open in [35, 70, 80, 90, 95, 98] {
        let board = random(100, 100, percent_open, 1);
        assert_eq!(images(&board).map(|image| checked(&image)), [checked(&board); 3]);
    }
}
