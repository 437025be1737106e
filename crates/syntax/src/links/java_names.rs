//! Giving a student's Java classes other names, where theirs would hide a framework's.

use crate::read::{Code, Dialect, Grammar, Kind};

const JAVA: Dialect<'_> = Dialect { grammar: Some(Grammar::Java), comments: &[] };

/// `text` with an underscore after each of these names. No line moves, and strings stay as they are.
pub fn with_other_names(text: &str, names: &[String]) -> String {
    let (code, mut text) = (Code::read(JAVA, text), text.to_owned());
    for (at, token) in code.tokens.iter().enumerate().rev() {
        if token.kind == Kind::Name && names.iter().any(|name| name == code.word(at)) {
            text.insert(token.end as usize, '_');
        }
    }
    text
}
