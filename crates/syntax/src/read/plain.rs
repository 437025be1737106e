//! Reading a source with no grammar: words, numbers, strings, symbols and comments.

use std::ops::Range;

use super::{Binding, Code, Dialect, Kind, Token, UnitKind};

const USUAL_COMMENTS: [&str; 3] = ["//", "/* */", "#"];

/// Words that nearly every language reserves. They keep their text where names lose theirs.
const KEYWORDS: [&str; 24] = [
    "if", "then", "else", "elif", "elsif", "for", "foreach", "while", "do", "until", "switch",
    "case", "break", "continue", "return", "new", "try", "catch", "end", "and", "or", "not", "in",
    "using",
];
/// A name after one of these is being defined.
const DEFINERS: [&str; 11] = [
    "def",
    "defun",
    "fn",
    "fun",
    "func",
    "function",
    "procedure",
    "proc",
    "sub",
    "class",
    "struct",
];

pub(super) fn read<'a>(dialect: Dialect<'_>, text: &'a str) -> Code<'a> {
    let named: Vec<_> = dialect.comments.iter().map(String::as_str).collect();
    let usual = dialect.grammar.map_or(&USUAL_COMMENTS[..], |grammar| grammar.comments());
    let mut code = Code::empty(text, None);
    tokens_of(text, 0..text.len(), if named.is_empty() { usual } else { &named })
        .for_each(|token| code.push(token));
    let (mut opened, mut imported) = (Vec::new(), 0);
    for at in 0..code.tokens.len() {
        let defined = match code.word(at) {
            "(" => {
                opened.push(at);
                None
            }
            ")" => {
                opened.pop().filter(|_| matches!(code.word(at + 1), "{" | "=>")).and_then(|at| {
                    let name = at.checked_sub(1)?;
                    let before = code.word_before(name);
                    (before != "new" && !KEYWORDS.contains(&before) && !code.is_member(name))
                        .then_some(name)
                })
            }
            "import" | "using" | "use" | "from" if at >= imported => {
                imported = import(&mut code, at);
                None
            }
            word => DEFINERS.contains(&word).then_some(at + 1),
        };
        if let Some(name) = defined.and_then(|at| code.tokens.get_mut(at)) {
            name.binding = (name.kind == Kind::Name).then_some(Binding::Definition);
        }
    }
    code
}

/// Makes an import of the line that starts at this token, if one does. Gives the index after it.
fn import(code: &mut Code<'_>, first: usize) -> usize {
    let starts_a_line = |at: usize| {
        let from = at.checked_sub(1).map(|before| code.tokens[before].end as usize);
        from.is_none_or(|from| code.text[from..code.tokens[at].start as usize].contains('\n'))
    };
    if !starts_a_line(first) || matches!(code.word(first + 1), "(" | "var") {
        return first;
    }
    let is_beyond = |&at: &usize| starts_a_line(at) || code.word_before(at) == ";";
    let end = (first + 1..code.tokens.len()).find(is_beyond).unwrap_or(code.tokens.len());
    let unit = code.open(UnitKind::Import, 0);
    code.units[unit].tokens = first..end;
    code.tokens[first..end].iter_mut().for_each(|token| token.unit = unit as u32);
    end
}

/// The tokens in a range of `text`.
pub(super) fn tokens_of<'a>(
    text: &'a str,
    range: Range<usize>,
    comments: &'a [&'a str],
) -> impl Iterator<Item = Token> + 'a {
    let mut rest = text.get(range.clone()).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (kind, length) = next_token(rest, comments)?;
        let start = (range.end - rest.len()) as u32;
        rest = &rest[length..];
        Some(Token {
            kind,
            binding: None,
            is_operator: false,
            is_hint: false,
            start,
            end: start + length as u32,
            unit: 0,
        })
    })
}

fn next_token(rest: &str, comments: &[&str]) -> Option<(Kind, usize)> {
    let first = rest.chars().next()?;
    let comment = comments.iter().filter_map(|form| {
        let (opening, closing) = form.split_once(' ').unwrap_or((form, "\n"));
        let inside = rest.strip_prefix(opening).filter(|_| !opening.is_empty())?;
        Some((opening.len(), inside, closing))
    });
    // Lua's `--[[` also starts with its `--`.
    if let Some((opening, inside, closing)) = comment.max_by_key(|(opening, ..)| *opening) {
        let end = inside.find(closing).map(|at| opening + at + closing.trim_end().len());
        return Some((Kind::Comment, end.unwrap_or(rest.len())));
    }
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
    Some(if is_in_a_word(first) {
        let length = rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len());
        let kind = match &rest[..length] {
            _ if first.is_ascii_digit() => Kind::Number,
            word if KEYWORDS.contains(&word) => Kind::Keyword,
            _ => Kind::Name,
        };
        (kind, length)
    } else if let Some(length) = quoted(rest, first) {
        (Kind::Text, length)
    } else {
        let is_pair =
            ["::", "->", "=>", "==", "!=", "<=", ">="].iter().any(|it| rest.starts_with(it));
        (Kind::Symbol, if is_pair { 2 } else { first.len_utf8() })
    })
}

/// The length of a string that closes on its line. A lone quote may be a prime or a lifetime.
fn quoted(rest: &str, quote: char) -> Option<usize> {
    if let Some(inside) = rest.strip_prefix("\"\"\"") {
        return Some(inside.find("\"\"\"").map_or(rest.len(), |at| at + 6));
    }
    let mut inside = rest.char_indices().skip(1).take(4096);
    while let Some((at, c)) = inside.next().filter(|_| matches!(quote, '"' | '\'')) {
        match c {
            '\\' => drop(inside.next()),
            '\n' => break,
            _ if c == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}
