//! Giving things of a student's other names, where theirs are taken.

use crate::read::{Code, Dialect, Kind};

/// `text` with an underscore after each of these names. No line moves, and strings stay as they are.
pub fn with_other_names(dialect: Dialect<'_>, text: &str, names: &[String]) -> String {
    let (code, mut text) = (Code::read(dialect, text), text.to_owned());
    for (at, token) in code.tokens.iter().enumerate().rev() {
        if token.kind == Kind::Name && names.iter().any(|name| name == code.word(at)) {
            text.insert(token.end as usize, '_');
        }
    }
    text
}
