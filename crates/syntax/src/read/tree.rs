//! Parsing with a grammar, and flattening the tree.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::plain::tokens_of;
use super::roles::{Role, Roles};
use super::{Binding, Code, Grammar, Kind, Token, UnitKind};

/// The parser reports once in a hundred steps. Steps are counted, and not time, so that a source
/// is read the same way on every machine. A step that recovers from an error costs far more.
const MOST_REPORTS: usize = 5000;
const COST_AFTER_AN_ERROR: usize = 5;
/// One step can scan to the end of the source, as each unclosed `/*` does. So the source is handed
/// over in chunks, and those are counted too.
const CHUNK: usize = 256;
const MOST_CHUNKS: usize = 40_000;

/// `None` if the source takes too many steps.
pub(super) fn read(grammar: Grammar, text: &str) -> Option<Code<'_>> {
    let (tree, roles) = (parse(grammar, text, 1)?, Roles::of(grammar));
    let mut code = Code::empty(text, Some(grammar));
    // For each node above the cursor: its role, and the unit that was open outside it.
    let mut above: Vec<(Role, usize)> = Vec::new();
    let (mut cursor, mut unit) = (tree.walk(), 0);
    loop {
        let node = cursor.node();
        let mut role = roles.get(node.kind_id());
        role.is_hint |= above.last().is_some_and(|(parent, _)| parent.is_hint);
        let is_whole = role.token.is_some() || (role.is_string && !has_code(roles, node));
        if !is_whole && !role.is_raw && cursor.goto_first_child() {
            above.push((role, unit));
            let is_unit = |_: &_| !role.needs_body || node.child_by_field_name("body").is_some();
            unit = role.unit.filter(is_unit).map_or(unit, |kind| code.open(kind, unit));
            continue;
        }
        let range = node.byte_range();
        let own = text.get(range.clone()).unwrap_or_default();
        if role.is_raw {
            for token in tokens_of(text, range, grammar.comments()) {
                code.push(Token { unit: unit as u32, ..token });
            }
        } else if let Some(first) = own.trim_start().chars().next() {
            let kind = role.token.unwrap_or(match first {
                _ if role.is_string => Kind::Text,
                _ if first.is_alphabetic() => Kind::Keyword,
                _ => Kind::Symbol,
            });
            let parent =
                above.last().filter(|(parent, _)| kind == Kind::Name && !parent.needs_body);
            let binding = parent.and_then(|(parent, _)| match parent.ends_in_a_variable {
                true if node.next_sibling().is_none() => Some(Binding::Variable),
                _ => roles.binding(parent, cursor.field_id()),
            });
            let (start, end) = (range.start as u32, range.end as u32);
            let is_operator = above.last().is_some_and(|(parent, _)| parent.has_operator);
            let (is_hint, unit) = (role.is_hint, unit as u32);
            code.push(Token { kind, binding, is_operator, is_hint, start, end, unit });
        }
        while !cursor.goto_next_sibling() {
            let Some((_, outside)) = above.pop() else { return Some(code) };
            cursor.goto_parent();
            if outside != unit {
                code.close(unit);
                bind_deep_names(&mut code, unit);
                unit = outside;
            }
        }
    }
}

/// A source without errors may take `patience` times the usual steps.
pub(crate) fn parse(grammar: Grammar, text: &str, patience: usize) -> Option<Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
    }
    let (mut spent, chunks) = (0, Cell::new(0));
    let mut report = |state: &ParseState| {
        spent += if state.has_error() { COST_AFTER_AN_ERROR * patience } else { 1 };
        if spent > MOST_REPORTS * patience || chunks.get() > MOST_CHUNKS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    PARSER.with_borrow_mut(|parser| {
        // This also forgets a parse that was broken off.
        parser.set_language(&grammar.language()).expect("the grammars suit the library");
        let options = ParseOptions::new().progress_callback(&mut report);
        let mut read = |at: usize, _| {
            chunks.set(chunks.get() + 1);
            text.as_bytes().get(at..text.ceil_char_boundary(at + CHUNK)).unwrap_or_default()
        };
        parser.parse_with_options(&mut read, None, Some(options))
    })
}

fn has_code(roles: &Roles, string: Node<'_>) -> bool {
    string.children(&mut string.walk()).any(|part| roles.get(part.kind_id()).is_interpolation)
}

/// Binds the names whose own node does not tell that they are new.
fn bind_deep_names(code: &mut Code<'_>, unit: usize) {
    let mut head = code.units[unit].tokens.clone().take(64);
    let (names, binding) = match (code.grammar.map(Grammar::family), code.units[unit].kind) {
        // The name lies deep in a declarator, perhaps after its class's.
        (Some(Grammar::C), UnitKind::Function) => {
            (head.find(|&at| code.word(at + 1) == "(").map(|at| at..at + 1), Binding::Definition)
        }
        (Some(Grammar::C), UnitKind::Type) => {
            (head.nth(1).map(|at| at..at + 1), Binding::Definition)
        }
        // `vector<int> all(n);` could be a prototype, but nobody means it so.
        (Some(Grammar::C), UnitKind::Statement) if code.grammar == Some(Grammar::Cpp) => {
            let is_built = |&at: &usize| {
                code.tokens[at].binding == Some(Binding::Prototype)
                    && code.units[code.units[unit].owner].kind != UnitKind::Type
                    && code.tokens.get(at + 2).is_some_and(|first| first.kind == Kind::Name)
                    && matches!(code.word(at + 3), ")" | "," | "[" | "(")
            };
            for at in head.filter(is_built).collect::<Vec<_>>() {
                code.tokens[at].binding = Some(Binding::Variable);
            }
            return;
        }
        (Some(Grammar::Python), UnitKind::Statement) => return bind_captures(code, unit),
        (Some(Grammar::Go), UnitKind::Statement) => {
            let end = head.find(|&at| matches!(code.word(at), ":=" | "{" | "(" | "."));
            let end = end.filter(|&at| code.word(at) == ":=");
            (end.map(|end| code.units[unit].tokens.start..end), Binding::Variable)
        }
        _ => return,
    };
    for token in
        code.tokens[names.unwrap_or_default()].iter_mut().filter(|it| it.kind == Kind::Name)
    {
        token.binding = Some(binding);
    }
}

/// In the pattern of Python's `case`, a name is new unless it is a class's or part of a path.
fn bind_captures(code: &mut Code<'_>, unit: usize) {
    let tokens = code.units[unit].tokens.clone();
    if code.word(tokens.start) != "match" {
        return;
    }
    // How deep in a pattern's brackets the token is, if it is in a pattern.
    let mut depth = None;
    for at in tokens {
        let token = code.tokens[at];
        depth = match (code.word(at), depth) {
            ("case", _) if token.kind == Kind::Keyword => Some(0),
            ("if" | ":", Some(0)) | (_, None) => None,
            ("(" | "[" | "{", Some(depth)) => Some(depth + 1),
            (")" | "]" | "}", Some(depth)) => Some(depth - 1),
            _ => depth,
        };
        if depth.is_some() && token.kind == Kind::Name && !code.is_member(at) {
            code.tokens[at].binding = match code.word(at + 1) {
                "(" | "." => None,
                "=" => Some(Binding::Label),
                _ => Some(Binding::Variable),
            };
        }
    }
}
