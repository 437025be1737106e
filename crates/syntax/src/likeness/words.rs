//! The names, strings and comments of a program.

use super::stream::{Stream, hash};
use crate::read::Kind;

pub(super) struct Word<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) hash: u32,
}

pub(super) fn in_comment(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Every chosen name, string and line of a comment that is long enough to mean something.
pub(super) fn all<'a>(stream: &Stream<'a>) -> impl Iterator<Item = Word<'a>> {
    let marks = stream.stretches.iter().flatten();
    let tokens = marks.filter(|it| it.is_chosen || it.kind == Kind::Text).filter_map(|mark| {
        let text = stream.word(mark);
        let least = if mark.kind == Kind::Text { 8 } else { 3 };
        (text.len() >= least).then_some(Word { kind: mark.kind, text, hash: mark.text as u32 })
    });
    let lines = (stream.files.iter())
        .flat_map(|code| code.comments.iter().flat_map(|comment| code.text_of(comment).lines()));
    let comments = lines.filter(|line| in_comment(line).map(str::len).sum::<usize>() >= 6);
    tokens.chain(comments.map(|line| Word {
        kind: Kind::Comment,
        text: line.trim(),
        hash: in_comment(line).fold(1, |sum, word| hash((sum, word))) as u32,
    }))
}
