//! Exact solvers for rook problems: rook polynomials, walled rooks and one-way rooks.
