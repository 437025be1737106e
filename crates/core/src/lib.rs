//! Exact solvers for rook problems: rook polynomials, walled rooks and one-way rooks.

mod board;
mod budget;
mod early;
mod placement;
mod segments;

pub use board::{Board, BoardError};
pub use budget::{Budget, TooHard};
pub use early::{count_placements, one_way_rooks, walled_rooks};
pub use num_bigint::BigUint;
pub use placement::{Attack, Piece, Placement, WitnessError};
pub use segments::{Direction, Segment, SegmentGraph};
