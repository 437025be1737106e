//! A whole suite of unit tests: which tests it has, and one program under all of them.

mod listing;
mod naming;
mod sequence;

pub(crate) use self::listing::{Listings, list};
pub(crate) use self::sequence::SuiteRunner;
