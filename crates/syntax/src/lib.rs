//! What Rookery reads in source code: links between files, forbidden uses, likeness, mutants
//! and repairs.
//! Sources go in and facts come out. This crate runs nothing, does no I/O, and takes sources that do not build.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```
//! use rookery_syntax::{Dialect, File, Grammar, Surroundings, first_forbidden};
//!
//! let python = Dialect { grammar: Some(Grammar::Python), comments: &[] };
//! let file = File { name: "gcd.py", text: "import math as m\nprint(m.gcd(4, 6))\n" };
//! let rules = ["math.gcd".to_owned()];
//! let found = first_forbidden(python, &[file], Surroundings::default(), &rules).unwrap();
//! assert_eq!((found.rule, found.line), ("math.gcd", 2));
//! ```

mod colours;
mod directives;
mod docstrings;
mod forbid;
mod java;
pub mod likeness;
mod links;
mod mutations;
mod read;
pub mod repair;

pub use colours::{Colour, colours};
pub use docstrings::docstrings_only;
pub use forbid::{Surroundings, Use, first_forbidden};
pub use java::java_entry;
pub use links::{Import, JavaPackages, Links, with_other_names, without_main};
pub use mutations::{Mutation, MutationKind, mutations};
pub use read::{Dialect, File, Grammar};
