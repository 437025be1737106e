//! Placement count: rook numbers in exact integers.

mod algebra;
mod dense;
mod few;
mod frontier;
mod order;
mod plan;
mod shape;

use num_bigint::BigUint;

use crate::{Board, Budget, TooHard};
use plan::Planner;

/// Rook numbers by the number of rooks. Those past the end are 0, or were not asked for.
type Polynomial = Vec<BigUint>;

/// A way to compute a rook polynomial. Below, a board has m rows and n ≤ m columns, or is turned
/// so; costs are in operations on big integers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CountMethod {
    /// Splits the board into independent blocks and takes the cheapest method for each.
    #[default]
    Auto,
    /// The closed form for a board whose rows, in some order, each contain the last. O(mn).
    Ferrers,
    /// Counts on the closed cells, as `Auto` would, and turns that round in O(n²).
    Complement,
    /// Sweeps the board, remembering only the w lines that are begun and not finished.
    /// O(2ʷ·wmn), for as long as its table fits in 1.5 GiB: w up to about 19.
    Frontier,
    /// Glynn's signed sum, for any board with n ≤ 40. O(2ⁿ·mn), in next to no memory. From about
    /// n = 18 it runs on rayon's thread pool.
    Dense,
}

/// The rook numbers r₀, r₁, … of a board, one more than its shorter side: rₖ is the number of ways
/// to put k rooks on open cells with no two in a row or a column. A closed cell blocks nothing.
///
/// The problem is #P-hard, so the cost depends on the board's shape; [`CountMethod`] gives it for
/// each. A board with no shape takes O(2ⁿ·n²): seconds at 26×26, and the default budget near 29×29 on two cores.
///
/// # Errors
/// At once if no method can finish, and otherwise when the budget runs out.
///
/// ```
/// # use rookery_core::{Board, Budget, rook_polynomial};
/// let derangements = Board::from_fn(4, 4, |row, column| row != column)?;
/// let numbers = rook_polynomial(&derangements, Budget::default())?;
/// assert_eq!(numbers, [1u32, 12, 42, 44, 9].map(Into::into));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rook_polynomial(board: &Board, budget: Budget) -> Result<Vec<BigUint>, TooHard> {
    rook_polynomial_by(board, CountMethod::Auto, budget)
}

/// [`rook_polynomial`] by a method of your choice, to compare methods or to teach one.
/// [`CountMethod`] gives the limits and the cost of each.
///
/// # Errors
/// If the method does not apply to the board or cannot finish within the budget.
///
/// ```
/// # use rookery_core::{Board, Budget, CountMethod, rook_polynomial_by};
/// let stairs = Board::from_rows(&["#..", "##.", "###"], '#')?;
/// let stirling = rook_polynomial_by(&stairs, CountMethod::Ferrers, Budget::default())?;
/// assert_eq!(stirling, [1u32, 6, 7, 1].map(Into::into));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rook_polynomial_by(
    board: &Board,
    method: CountMethod,
    budget: Budget,
) -> Result<Vec<BigUint>, TooHard> {
    let degree = board.rows().min(board.columns());
    let planner = Planner { degree, clock: &budget.start() };
    let mut numbers = planner.execute(&planner.by(board, method)?)?;
    numbers.resize(degree + 1, BigUint::ZERO);
    Ok(numbers)
}

/// The single rook number rₖ; see [`rook_polynomial`], which it never costs more than.
///
/// A small k reaches further: k ≤ 3 takes O(cells) on any board, and a larger one O(nᵏ⁺¹/(k−1)!)
/// on an n×n board, which allows k = 6 at 40×40.
///
/// # Errors
/// At once if no method can finish, and otherwise when the budget runs out.
///
/// ```
/// # use rookery_core::{Board, Budget, count_placements};
/// let board = Board::from_rows(&["#.", ".#"], '#')?;
/// assert_eq!(count_placements(&board, 1, Budget::default())?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_placements(board: &Board, k: usize, budget: Budget) -> Result<BigUint, TooHard> {
    let clock = &budget.start();
    let blocks = shape::blocks(board);
    if k > blocks.iter().map(|block| block.rows().min(block.columns())).sum() {
        return Ok(BigUint::ZERO);
    }
    let planner = Planner { degree: k, clock };
    let numbers = planner.execute(&planner.product(&blocks, 0)?)?;
    Ok(numbers.into_iter().nth(k).unwrap_or_default())
}
