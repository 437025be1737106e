//! Small changes that might make a wrong program right, in C, C++, Python and Java.
//!
//! [`changes`] proposes them, the likeliest first: those to one token (`tokens`, `strings`), to
//! whole statements (`statements`), and those that right programs suggest (`borrowing`). [`weave`]
//! puts many of them into one source, which is built once and told by a variable which to make.

mod borrowing;
mod change;
mod outline;
mod statements;
mod strings;
mod tokens;
mod weave;

use rustc_hash::FxHashSet;

use self::borrowing::Lender;
pub use self::change::{Change, Edit, Size};
use self::outline::Outline;
pub use self::weave::{SELECTOR, Weave, can_repair, sites_run, weave};
use crate::read::Dialect;

/// A longer source has too many places for a search to be of use.
const MOST_TOKENS: usize = 6000;

/// The smallest first, and of one size the likeliest. `right` are sources of programs that pass.
pub fn changes(dialect: Dialect<'_>, text: &str, right: &[&str]) -> Vec<Change> {
    let read = |text| Outline::read(dialect, text).filter(|it| it.code.tokens.len() <= MOST_TOKENS);
    let Some(own) = read(text) else { return Vec::new() };
    let lenders = Lender::nearest(&own, right.iter().filter_map(|text| read(text)));
    let mut all = tokens::changes(&own);
    all.extend(strings::changes(&own, &lenders));
    all.extend(statements::changes(&own));
    borrowing::weigh(&own, &lenders, &mut all);
    all.extend(borrowing::changes(&own, &lenders));
    all.sort_by(|a, b| a.size.cmp(&b.size).then(b.likelihood.total_cmp(&a.likelihood)));
    // Several ways lead to one text, and some to the text that there is.
    let mut seen = FxHashSet::from_iter([own.outcome(&[])]);
    all.retain(|change| seen.insert(own.outcome(&change.edits)));
    all
}
