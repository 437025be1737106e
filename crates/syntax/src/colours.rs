//! The stretches of a source that a page shows in a colour.

use std::ops::Range;

use crate::read::{Code, Dialect, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Comment,
    Keyword,
    Number,
    Text,
}

/// By their bytes, in order. None overlaps another.
pub fn colours(dialect: Dialect<'_>, text: &str) -> Vec<(Range<usize>, Colour)> {
    let code = Code::read(dialect, text);
    let coloured = code.tokens.iter().chain(&code.comments).filter_map(|token| {
        let colour = match token.kind {
            Kind::Comment => Colour::Comment,
            Kind::Keyword | Kind::Type => Colour::Keyword,
            Kind::Number => Colour::Number,
            Kind::Text => Colour::Text,
            Kind::Name | Kind::Symbol => return None,
        };
        let range = token.start as usize..token.end as usize;
        text.get(range.clone()).map(|_| (range, colour))
    });
    let mut all: Vec<_> = coloured.collect();
    all.sort_by_key(|it| it.0.start);
    all.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    all
}
