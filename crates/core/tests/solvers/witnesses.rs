//! The other tests trust the checks, so these show that the checks can fail.

use proptest::prelude::*;
use rookery_core::{Attack, Piece, Placement, WitnessError, walled_rooks};

use crate::boards::{AMPLE, picture, seeded, up_to};
use crate::brute_force::attacks;

fn piece() -> impl Strategy<Value = Piece> {
    let attack = prop::sample::select(&[Attack::Both, Attack::Row, Attack::Column][..]);
    (0..3usize, 0..3usize, attack).prop_map(|(row, column, attack)| Piece { row, column, attack })
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_placement_passes_exactly_when_the_statement_allows_it(
        board in up_to(5),
        pieces in prop::collection::vec(piece(), 0..4),
    ) {
        let safe = |i: usize| (0..pieces.len()).all(|j| i == j || !attacks(&board, pieces[j], pieces[i]));
        let allowed = (0..pieces.len()).all(|i| board.is_open(pieces[i].row, pieces[i].column) && safe(i));
        prop_assert_eq!(Placement::from_iter(pieces).check(&board).is_ok(), allowed);
    }
}

#[test]
fn each_fault_of_a_placement_is_named() {
    let check = |columns: [usize; 2]| {
        let pieces = columns.map(|column| Piece { row: 0, column, attack: Attack::Row });
        Placement::from_iter(pieces).check(&picture("..X", '.'))
    };
    assert_eq!(check([0, 2]), Err(WitnessError::NotOpen((0, 2))));
    assert_eq!(check([0, usize::MAX]), Err(WitnessError::NotOpen((0, usize::MAX))));
    assert_eq!(check([1, 1]), Err(WitnessError::Stacked((0, 1))));
    assert_eq!(check([0, 1]), Err(WitnessError::Attacks((0, 0), (0, 1))));
}

#[test]
fn a_proof_fails_on_another_board() {
    let best = walled_rooks(&picture("...X", '.'), AMPLE).unwrap();
    assert_eq!(best.check(&picture("...X/XXX.", '.')), Err(WitnessError::Uncovered((1, 3))));
    assert_eq!(best.check(&picture(".X.X", '.')), Err(WitnessError::NotOpen((0, 1))));
}
