//! The names, strings and comments of a program.

use super::stream::{Stream, hash};
use crate::read::Kind;

pub(super) struct Word<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    pub(super) hash: u32,
}

/// Names that a language, its library or custom gives, in lower case. In a small class, or in a
/// language that few use, only two may have one, and that is still no evidence.
const CUSTOMARY: &str = "main self this cls super init __init__ __name__ __main__ new args argc argv \
    none some null nullptr nil true false err error std stdin stdout stderr system console program \
    solution solve string str int bool list vec map set dict len length size count index \
    input output read readline write writeline print println printf scanf echo parse split trim \
    line lines buf buffer reader scanner data value val key item num number sum total min max \
    res result ans answer tmp temp cnt idx arr array row rows col cols left right mid start end \
    next prev node dfs bfs";

impl Word<'_> {
    pub(super) fn is_customary(&self) -> bool {
        self.kind == Kind::Name && CUSTOMARY.split(' ').any(|it| it.eq_ignore_ascii_case(self.text))
    }
}

pub(super) fn in_comment(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Every chosen name, string and line of a comment that is long enough to mean something.
pub(super) fn all<'a>(stream: &Stream<'a>) -> impl Iterator<Item = Word<'a>> {
    let marks = stream.written.iter().flatten();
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
