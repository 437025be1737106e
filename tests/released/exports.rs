//! A program written against the released `rookery-core`. It only has to compile: it names each
//! export, with its types.
#![expect(dead_code, reason = "nothing here is run")]
use std::error::Error as StdError;
use std::fmt::Debug;
use std::num::NonZeroU64;
use std::time::Duration;

/// Each item has this type.
macro_rules! typed {
    ($($item:expr => $type:ty;)*) => { $(let _: $type = $item;)* };
}

/// The enum has these variants, which hold nothing.
macro_rules! variants {
    ($($type:ty { $($variant:ident),* $(,)? })*) => { $($(let _ = <$type>::$variant;)*)* };
}

/// Each type has these traits.
macro_rules! traits {
    ($([$($bound:tt)*] for $types:tt)*) => { $({
        fn has<T: $($bound)*>() {}
        traits!(@each has $types);
    })* };
    (@each $has:ident [$($type:ty),* $(,)?]) => { $($has::<$type>();)* };
}

fn main() {}

fn core() {
    use rookery_core::*;
    typed! {
        Board::MAX_CELLS => usize;
        Board::new => fn(usize, usize, Vec<bool>) -> Result<Board, BoardError>;
        Board::from_fn(1, 1, |row: usize, column: usize| row == column) => Result<Board, BoardError>;
        Board::from_rows(&["."], '.') => Result<Board, BoardError>;
        Board::rows => fn(&Board) -> usize;
        Board::columns => fn(&Board) -> usize;
        Board::is_open => fn(&Board, usize, usize) -> bool;
        Board::transposed => fn(&Board) -> Board;
        BoardError::TooLarge { rows: 0, columns: 0 } => BoardError;
        BoardError::WrongLength { expected: 0, found: 0 } => BoardError;
        const { Budget::new(Duration::ZERO) } => Budget;
        count_placements => fn(&Board, usize, Budget) -> Result<BigUint, TooHard>;
        rook_polynomial => fn(&Board, Budget) -> Result<Vec<BigUint>, TooHard>;
        rook_polynomial_by => fn(&Board, CountMethod, Budget) -> Result<Vec<BigUint>, TooHard>;
        one_way_rooks => fn(&Board, Budget) -> Result<Placement, TooHard>;
        walled_rooks => fn(&Board, Budget) -> Result<ProvenPlacement, TooHard>;
        walled_rooks_las_vegas => fn(&Board, u64, Budget) -> Result<ProvenPlacement, TooHard>;
        walled_rooks_monte_carlo => fn(&Board, NonZeroU64, u64, Budget) -> Result<Placement, TooHard>;
        Placement::pieces => fn(&Placement) -> &[Piece];
        Placement::check => fn(&Placement, &Board) -> Result<(), WitnessError>;
        ProvenPlacement::placement => fn(&ProvenPlacement) -> &Placement;
        ProvenPlacement::cover => fn(&ProvenPlacement) -> &[Segment];
        ProvenPlacement::check => fn(&ProvenPlacement, &Board) -> Result<(), WitnessError>;
        SegmentGraph::new => fn(&Board) -> SegmentGraph;
        SegmentGraph::segment_count => fn(&SegmentGraph) -> usize;
        SegmentGraph::segment => fn(&SegmentGraph, usize) -> Segment;
        |graph| SegmentGraph::neighbours(graph, 0).len() => fn(&SegmentGraph) -> usize;
        Piece { row: 0, column: 0, attack: Attack::Both } => Piece;
        Segment { direction: Direction::Row, row: 0, column: 0, length: 1 } => Segment;
        [WitnessError::NotOpen, WitnessError::Stacked, WitnessError::Uncovered] => [fn((usize, usize)) -> WitnessError; 3];
        WitnessError::Attacks((0, 0), (0, 1)) => WitnessError;
    }
    variants! {
        Attack { Both, Row, Column }
        Direction { Row, Column }
        CountMethod { Auto, Ferrers, Complement, Frontier, Dense }
    }
    let _ = |error: TooHard| match error {
        TooHard::OutOfTime { budget, .. } => budget,
        TooHard::WouldTakeTooLong { estimate, budget, .. } => estimate + budget,
        TooHard::PastLimit { reason, .. } => panic!("{reason}"),
        _ => Duration::ZERO,
    };
    traits! {
        [StdError + Send + Sync] for [BoardError, TooHard, WitnessError]
        [Default] for [Budget, CountMethod, Placement]
        [Clone + Debug + Eq] for [Board, Piece, Placement, Segment]
    }
}
