//! A source as a flat list of tokens, and the statements and definitions that they form.
//!
//! The syntax tree is dropped as soon as it has been walked. All else in this crate works on the
//! flat form, in loops, so no depth of nesting can overflow a stack.

mod grammar;
mod plain;
mod roles;
mod tree;

use std::ops::Range;

use rustc_hash::FxHashSet;

pub use self::grammar::{Dialect, Grammar};
pub(crate) use self::tree::parse;

#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    /// Its path among the program's files.
    pub name: &'a str,
    /// Its source, which need not build.
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Comment,
    Name,
    Keyword,
    /// A type that the language has built in, such as `int`.
    Type,
    Number,
    /// A string or a character.
    Text,
    Symbol,
}

/// What a name is being introduced as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Variable,
    /// A function, a type or a macro.
    Definition,
    /// A function that is only announced, and may be a library's.
    Prototype,
    /// A keyword argument, a key or a label, which names nothing elsewhere.
    Label,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) binding: Option<Binding>,
    /// Whether it stands between two operands, as a template's `<` or a pointer's `*` does not.
    pub(crate) is_operator: bool,
    /// Whether it is part of a type hint, which does nothing.
    pub(crate) is_hint: bool,
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The innermost unit that holds it.
    pub(crate) unit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnitKind {
    File,
    Import,
    Function,
    /// A class, a structure, an `impl` or a macro.
    Type,
    Statement,
}

/// A stretch of tokens that stands or falls together. Each comes after its parent.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: UnitKind,
    /// The file is its own parent.
    pub(crate) parent: usize,
    /// The function or type that it is or lies in, or else the file.
    pub(crate) owner: usize,
    pub(crate) tokens: Range<usize>,
}

/// One file, read.
pub(crate) struct Code<'a> {
    pub(crate) text: &'a str,
    /// The one that read it; none if it is in plain tokens.
    pub(crate) grammar: Option<Grammar>,
    pub(crate) tokens: Vec<Token>,
    pub(crate) comments: Vec<Token>,
    pub(crate) units: Vec<Unit>,
}

impl<'a> Code<'a> {
    /// Reads by the grammar, or in plain tokens if there is none or it takes too many steps.
    pub(crate) fn read(dialect: Dialect<'_>, text: &'a str) -> Self {
        let parsed = dialect.grammar.and_then(|grammar| tree::read(grammar, text));
        let mut code = parsed.unwrap_or_else(|| plain::read(dialect, text));
        code.units[0].tokens.end = code.tokens.len();
        code
    }

    /// The units that have others within them.
    pub(crate) fn parents(&self) -> FxHashSet<usize> {
        self.units.iter().map(|unit| unit.parent).collect()
    }

    fn empty(text: &'a str, grammar: Option<Grammar>) -> Self {
        let file = Unit { kind: UnitKind::File, parent: 0, owner: 0, tokens: 0..0 };
        Self { text, grammar, tokens: Vec::new(), comments: Vec::new(), units: vec![file] }
    }

    fn push(&mut self, token: Token) {
        let list = if token.kind == Kind::Comment { &mut self.comments } else { &mut self.tokens };
        list.push(token);
    }

    /// Begins a unit at the next token, and gives its index.
    fn open(&mut self, kind: UnitKind, parent: usize) -> usize {
        let (index, next) = (self.units.len(), self.tokens.len());
        let is_owner = matches!(kind, UnitKind::Function | UnitKind::Type);
        let owner = if is_owner { index } else { self.units[parent].owner };
        self.units.push(Unit { kind, parent, owner, tokens: next..next });
        index
    }

    fn close(&mut self, unit: usize) {
        self.units[unit].tokens.end = self.tokens.len();
    }

    pub(crate) fn text_of(&self, token: &Token) -> &'a str {
        self.text.get(token.start as usize..token.end as usize).unwrap_or_default()
    }

    /// The text of the token at this index, or nothing if there is none.
    pub(crate) fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| self.text_of(token))
    }

    /// The text of the token before this index, or nothing.
    pub(crate) fn word_before(&self, index: usize) -> &'a str {
        self.word(index.wrapping_sub(1))
    }

    pub(crate) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start as usize..self.tokens[tokens.end - 1].end as usize
    }

    pub(crate) fn unit_of(&self, token: &Token) -> &Unit {
        &self.units[token.unit as usize]
    }

    /// The function or type around the unit at this index, or else the file.
    pub(crate) fn outer(&self, unit: usize) -> usize {
        self.units[self.units[unit].parent].owner
    }

    /// A unit, then its parent, and so on. At the file it repeats without end.
    pub(crate) fn outwards<'c>(&'c self, unit: &'c Unit) -> impl Iterator<Item = &'c Unit> {
        std::iter::successors(Some(unit), |it| Some(&self.units[it.parent]))
    }

    /// Whether the token at this index follows `.`, `->` or `::`.
    pub(crate) fn is_member(&self, index: usize) -> bool {
        matches!(self.word_before(index), "." | "->" | "::" | "?.")
    }

    /// The line of a byte, counted from 1.
    pub(crate) fn line_of(&self, at: u32) -> usize {
        1 + self.text.as_bytes()[..at as usize].iter().filter(|&&byte| byte == b'\n').count()
    }
}
