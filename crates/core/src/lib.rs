//! Exact solvers for three rook problems, on rectangular boards of any shape.
//!
//! | Problem | Functions | Result |
//! |---|---|---|
//! | Placement count: in how many ways do k rooks fit on the open cells? | [`count_placements`], [`rook_polynomial`] | big integers |
//! | Walled rooks: how many fit if walls stop their attacks? | [`walled_rooks`], [`walled_rooks_las_vegas`], [`walled_rooks_monte_carlo`] | a [`Placement`], and from the first two a proof that it is the best |
//! | One-way rooks: how many fit if each attacks along one line only? | [`one_way_rooks`] | a [`Placement`] |
//!
//! ```
//! use rookery_core::{Board, Budget, count_placements, one_way_rooks, walled_rooks};
//!
//! let board = Board::from_rows(&[".X..", "....", "XX..", "...."], '.')?;
//! let budget = Budget::default();
//!
//! assert_eq!(count_placements(&board, 4, budget)?.to_string(), "8");
//!
//! let best = walled_rooks(&board, budget)?;
//! best.check(&board)?;
//! assert_eq!(best.placement().pieces().len(), 5);
//!
//! assert_eq!(one_way_rooks(&board, budget)?.pieces().len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Two of the problems are hard in general. Every solver takes a [`Budget`] of time, keeps within
//! 2 GiB, and returns [`TooHard`] rather than hang. The crate does no I/O.
#![warn(missing_docs)]

mod board;
mod budget;
mod count;
mod one_way;
mod placement;
mod segments;
mod vector;
mod walled;

pub use board::{Board, BoardError};
pub use budget::{Budget, TooHard};
pub use count::{CountMethod, count_placements, rook_polynomial, rook_polynomial_by};
pub use num_bigint::BigUint;
pub use one_way::one_way_rooks;
pub use placement::{Attack, Piece, Placement, WitnessError};
pub use segments::{Direction, Segment, SegmentGraph};
pub use walled::{ProvenPlacement, walled_rooks, walled_rooks_las_vegas, walled_rooks_monte_carlo};
