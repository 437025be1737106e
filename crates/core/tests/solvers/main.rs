//! The solvers against brute forces, known sequences, each other and symmetry.

mod boards;
mod brute_force;
mod count;
mod known;
mod limits;
mod one_way;
mod walled;
mod witnesses;
