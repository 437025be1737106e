//! Changes to which statements there are, and to what holds them.

use super::change::Size::{Slip, Statement};
use super::change::{Change, Edit};
use super::outline::{Outline, Piece, Role};
use crate::read::Grammar;

pub(super) fn changes(own: &Outline) -> Vec<Change> {
    let mut all = Vec::new();
    for (at, piece) in own.pieces.iter().enumerate() {
        all.extend(own.dropping(piece).map(|edit| Change::new(Slip, 0.3, vec![edit])));
        all.extend(at_a_head(own, piece));
        let Some(next) = own.pieces.get(at + 1).filter(|it| it.role == Role::Simple) else {
            continue;
        };
        if piece.role == Role::Simple
            && !own.is_needed(next.tokens.start)
            && !own.is_needed(piece.tokens.start)
        {
            all.extend(at_a_pair(own, piece, next));
        }
    }
    all.extend(last_newlines(own));
    all
}

fn at_a_head(own: &Outline, piece: &Piece) -> Vec<Change> {
    let (code, Role::Head(keyword)) = (&own.code, piece.role) else { return Vec::new() };
    let (unit, mut all) = (&code.units[piece.unit], Vec::new());
    let word = piece.tokens.start - if own.is_python() { 1 } else { 2 };
    let whole = own.code.bytes(code.units[unit.parent].tokens.clone());
    match (keyword, code.word(word), code.word_before(word)) {
        (_, "elif", _) => all.push(own.change((Slip, 0.3), word..word + 1, "if")),
        ("if", _, "else") if own.grammar != Grammar::Java => {
            all.push(own.change((Slip, 0.3), word - 1..word, "").reaching(
                own.code.bytes(code.units[code.units[unit.parent].parent].tokens.clone()),
            ));
        }
        ("if", ..) => {
            let mut earlier =
                code.units.iter().filter(|it| it.tokens.end == word && it.parent == unit.parent);
            let has_no_else = |it: &crate::read::Unit| {
                !it.tokens.clone().any(|at| {
                    code.word(at) == "else" && code.unit_of(&code.tokens[at]).tokens == it.tokens
                })
            };
            if earlier.any(|it| code.word(it.tokens.start) == "if" && has_no_else(it)) {
                all.push(
                    own.change(
                        (Slip, 0.5),
                        word..word + 1,
                        if own.is_python() { "elif" } else { "else if" },
                    )
                    .reaching(whole.clone()),
                );
            }
            if !own.words(unit.tokens.clone()).any(|it| matches!(it, "else" | "elif")) {
                all.push(own.change((Slip, 0.2), word..word + 1, "while"));
            }
        }
        _ => {}
    }
    // `if (…);`
    let end = piece.tokens.end + 1;
    if !own.is_python()
        && code.word(end) == ";"
        && word == unit.tokens.start
        && code.word(end + 1) != "}"
    {
        all.push(own.change((Slip, 1.0), end..end + 1, "").reaching(whole));
    }
    all
}

/// Two simple statements, with no other between them.
fn at_a_pair(own: &Outline, first: &Piece, second: &Piece) -> Vec<Change> {
    let code = &own.code;
    let [a, b] = [first, second].map(|it| own.text(it.tokens.clone()));
    let [inner, outer] = [first, second].map(|it| code.units[it.unit].parent);
    let between = Vec::from_iter(own.words(first.tokens.end..second.tokens.start));
    let is_just_outside = inner != outer && code.units[inner].parent == outer;
    let reach = own.code.bytes(code.units[outer].tokens.clone());
    let moved = |edits: Vec<Edit>| Change::new(Statement, 0.4, edits).reaching(reach.clone());
    let both = |one: String, other: String| {
        vec![own.edit(first.tokens.clone(), one), own.edit(second.tokens.clone(), other)]
    };
    match (&between[..], own.indent(first.tokens.start).zip(own.indent(second.tokens.start))) {
        ([], _) if inner == outer => vec![Change::new(Statement, 0.3, both(b.into(), a.into()))],
        ([], Some((deep, shallow))) if is_just_outside && own.is_python() => {
            let indent = |piece: &Piece, old: &str, new: &str| {
                let end = code.tokens[piece.tokens.start].start as usize;
                moved(vec![Edit { range: end - old.len()..end, new: new.into() }])
            };
            let is_alone = code.word_before(first.tokens.start) == ":";
            [Some(indent(second, shallow, deep)), (!is_alone).then(|| indent(first, deep, shallow))]
                .into_iter()
                .flatten()
                .collect()
        }
        ([], _) if is_just_outside && !own.is_python() => {
            let (start, end) = (
                own.code.bytes(first.tokens.clone()).start,
                own.code.bytes(second.tokens.clone()).end,
            );
            vec![moved(vec![Edit {
                range: start..end,
                new: format!("{{ {} }}", &code.text[start..end]),
            }])]
        }
        (["}"], _) if is_just_outside => {
            let brace = first.tokens.end..first.tokens.end + 1;
            let taken_in = vec![
                own.edit(brace.clone(), ""),
                own.edit(second.tokens.clone(), format_args!("{b} }}")),
            ];
            let left_out =
                vec![own.edit(first.tokens.clone(), format_args!("}} {a}")), own.edit(brace, "")];
            vec![moved(taken_in), moved(left_out)]
        }
        _ => Vec::new(),
    }
}

/// After a loop that prints a row.
fn last_newlines(own: &Outline) -> Vec<Change> {
    let newline = match own.grammar {
        Grammar::Python => "print()",
        Grammar::Java => "System.out.println();",
        _ if own.code.text.contains("cout") => "std::cout << \"\\n\";",
        _ => "printf(\"\\n\");",
    };
    let loops = own.pieces.iter().filter(|it| matches!(it.role, Role::Head("for" | "while")));
    let prints = |it: &&Piece| {
        own.words(own.code.units[it.unit].tokens.clone())
            .any(|word| word.starts_with("print") || matches!(word, "putchar" | "cout"))
    };
    loops
        .filter(prints)
        .filter_map(|it| own.adding(it.unit, newline, true))
        .map(|edits| Change::new(Statement, 0.3, edits))
        .collect()
}
