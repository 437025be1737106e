//! A source as its simple statements, the heads of its others, and its variables.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::change::{Change, Edit, Size, applied};
use crate::read::{Binding, Code, Dialect, Grammar, Kind, UnitKind};

pub(super) struct Outline<'a> {
    pub(super) code: Code<'a>,
    pub(super) grammar: Grammar,
    /// In order.
    pub(super) pieces: Vec<Piece<'a>>,
    pub(super) variables: Vec<Variable<'a>>,
}

pub(super) struct Piece<'a> {
    pub(super) tokens: Range<usize>,
    /// The statement that it is, or heads.
    pub(super) unit: usize,
    pub(super) role: Role<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role<'a> {
    Simple,
    Declaration,
    /// What follows this keyword, without the brackets around it.
    Head(&'a str),
}

pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    /// The token that declares it, and those that can see it.
    pub(super) at: usize,
    scope: Range<usize>,
    /// The same for two of which one could stand where the other does.
    pub(super) sort: (&'a str, bool),
}

/// The sort of a plain number, and of anything in Python.
pub(super) const NUMBER: (&str, bool) = ("", false);

impl<'a> Outline<'a> {
    pub(super) fn read(dialect: Dialect<'_>, text: &'a str) -> Option<Self> {
        let code = Code::read(dialect, text);
        let is_known = |it: &Grammar| {
            matches!(it, Grammar::C | Grammar::Cpp | Grammar::Java | Grammar::Python)
        };
        let grammar = code.grammar.filter(is_known)?;
        let mut own = Self { code, grammar, pieces: Vec::new(), variables: Vec::new() };
        own.pieces = own.find_pieces();
        own.variables = (0..own.code.tokens.len()).filter_map(|at| own.variable_at(at)).collect();
        Some(own)
    }

    fn find_pieces(&self) -> Vec<Piece<'a>> {
        let code = &self.code;
        let mut pieces: Vec<_> =
            (0..code.tokens.len()).filter_map(|at| self.head_after(at)).collect();
        let in_heads: FxHashSet<_> = pieces.iter().flat_map(|it| it.tokens.clone()).collect();
        let parents = code.parents();
        for (unit, own) in
            code.units.iter().enumerate().filter(|it| it.1.kind == UnitKind::Statement)
        {
            let is_label = matches!(code.word(own.tokens.start), "case" | "default" | "")
                || code.word(own.tokens.start).starts_with('#');
            let is_compound = parents.contains(&unit) || pieces.iter().any(|it| it.unit == unit);
            if !is_compound
                && !is_label
                && !own.tokens.is_empty()
                && !in_heads.contains(&own.tokens.start)
            {
                let declares = own
                    .tokens
                    .clone()
                    .any(|at| code.tokens[at].binding.is_some_and(|it| it != Binding::Label));
                let role =
                    if declares && !self.is_python() { Role::Declaration } else { Role::Simple };
                pieces.push(Piece { tokens: own.tokens.clone(), unit, role });
            }
        }
        pieces.sort_by_key(|it| it.tokens.start);
        pieces
    }

    fn head_after(&self, at: usize) -> Option<Piece<'a>> {
        let (code, word) = (&self.code, self.code.word(at));
        if code.tokens[at].kind != Kind::Keyword || !matches!(word, "if" | "elif" | "while" | "for")
        {
            return None;
        }
        let tokens = match self.is_python() {
            true => at + 1..self.indent(at).and(self.next_outside_brackets(at + 1, ":"))?,
            false => {
                at + 2
                    ..self
                        .next_outside_brackets(at + 2, ")")
                        .filter(|_| code.word(at + 1) == "(")?
            }
        };
        let role = Role::Head(if word == "elif" { "if" } else { word });
        (!tokens.is_empty()).then(|| Piece { tokens, unit: code.tokens[at].unit as usize, role })
    }

    /// The first token from `from` on that is `wanted`, and in no bracket that opens there.
    pub(super) fn next_outside_brackets(&self, from: usize, wanted: &str) -> Option<usize> {
        let mut depth = 0;
        for at in from..self.code.tokens.len() {
            match self.code.word(at) {
                word if word == wanted && depth == 0 => return Some(at),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 0 => return None,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
        }
        None
    }

    fn variable_at(&self, at: usize) -> Option<Variable<'a>> {
        let (code, token) = (&self.code, &self.code.tokens[at]);
        let unit = code.unit_of(token);
        if token.binding != Some(Binding::Variable) || code.is_member(at) {
            return None;
        }
        let holder = match unit.kind {
            _ if self.is_python() => &code.units[unit.owner],
            UnitKind::Statement if code.word(unit.tokens.start) != "for" => {
                &code.units[unit.parent]
            }
            _ => unit,
        };
        let (before, is_list) = (code.word_before(at), code.word(at + 1) == "[");
        let types = (unit.tokens.start..at).rev().take_while(|&it| {
            unit.kind == UnitKind::Statement || !matches!(code.word(it), "," | "(")
        });
        let first = types
            .filter(|&it| {
                !matches!(code.word(it), "const" | "static" | "final" | "private" | "public")
            })
            .last();
        let is_number = |it: usize| {
            code.tokens[it].kind == Kind::Type
                || matches!(code.word(it), "long" | "unsigned" | "short")
        };
        let sort = match first.map(|it| (is_number(it), code.word(it))) {
            _ if self.is_python() => NUMBER,
            Some((true, _)) if !is_list && !matches!(before, "*" | "]") => NUMBER,
            other => (other.map_or("?", |it| it.1), is_list),
        };
        Some(Variable { name: code.word(at), at, scope: at + 1..holder.tokens.end, sort })
    }

    pub(super) fn is_python(&self) -> bool {
        self.grammar == Grammar::Python
    }

    /// Those that the token at this index can see, each name once.
    pub(super) fn visible(&self, at: usize) -> Vec<&Variable<'a>> {
        let mut names = FxHashSet::default();
        self.variables
            .iter()
            .rev()
            .filter(|it| it.scope.contains(&at) && names.insert(it.name))
            .collect()
    }

    /// The one that the token at this index names.
    pub(super) fn variable(&self, at: usize) -> Option<&Variable<'a>> {
        let (word, is_name) = (self.code.word(at), self.code.tokens.get(at)?.kind == Kind::Name);
        let mut named = self.variables.iter().rev().filter(|it| it.name == word);
        named
            .find(|it| it.at == at || it.scope.contains(&at))
            .filter(|_| is_name && !self.code.is_member(at))
    }

    pub(super) fn text(&self, tokens: Range<usize>) -> &'a str {
        &self.code.text[self.code.bytes(tokens)]
    }

    pub(super) fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> {
        tokens.map(|at| self.code.word(at))
    }

    /// The blanks before the token at this index, if it is the first on its line.
    pub(super) fn indent(&self, at: usize) -> Option<&'a str> {
        let before = &self.code.text[..self.code.tokens[at].start as usize];
        before.rsplit('\n').next().filter(|it| it.trim().is_empty())
    }

    pub(super) fn edit(&self, tokens: Range<usize>, new: impl ToString) -> Edit {
        Edit { range: self.code.bytes(tokens), new: new.to_string() }
    }

    pub(super) fn change(
        &self,
        (size, likelihood): (Size, f32),
        tokens: Range<usize>,
        new: impl ToString,
    ) -> Change {
        Change::new(size, likelihood, vec![self.edit(tokens, new)])
    }

    /// What leaves a simple statement out. Java refuses a method without some of them.
    pub(super) fn dropping(&self, piece: &Piece) -> Option<Edit> {
        let is_free = piece.role == Role::Simple && !self.is_needed(piece.tokens.start);
        is_free
            .then(|| self.edit(piece.tokens.clone(), if self.is_python() { "pass" } else { ";" }))
    }

    /// Whether Java could refuse the lines that follow, were the statement that starts here another.
    pub(super) fn is_needed(&self, at: usize) -> bool {
        let is_unset =
            |it: &Variable| self.code.word(it.at + 1) != "=" && self.code.word(at + 1) == "=";
        self.grammar == Grammar::Java
            && (matches!(self.code.word(at), "return" | "throw" | "super" | "this")
                || self.variable(at).is_some_and(is_unset))
    }

    /// What puts `statement` before a whole statement, or after it.
    pub(super) fn adding(&self, unit: usize, statement: &str, is_after: bool) -> Option<Vec<Edit>> {
        let tokens = self.code.units[unit].tokens.clone();
        let Range { start, end } = self.code.bytes(tokens.clone());
        let at = |at: usize, new: String| Edit { range: at..at, new };
        Some(match (self.is_python().then(|| self.indent(tokens.start)), is_after) {
            (Some(indent), true) => vec![at(end, format!("\n{}{statement}", indent?))],
            (Some(indent), false) => vec![at(start, format!("{statement}\n{}", indent?))],
            // It may be all that an `if` has, or a loop.
            (None, _) if matches!(self.code.word_before(tokens.start), ")" | "else" | "do") => {
                let own = &self.code.text[start..end];
                let [first, second] = if is_after { [own, statement] } else { [statement, own] };
                vec![self.edit(tokens, format_args!("{{ {first} {second} }}"))]
            }
            (None, true) => vec![at(end, format!(" {statement}"))],
            (None, false) => vec![at(start, format!("{statement} "))],
        })
    }

    /// The same for edits that give the same program, as far as is cheap to tell.
    pub(super) fn outcome(&self, edits: &[Edit]) -> u64 {
        FxBuildHasher.hash_one(applied(self.code.text, 0..self.code.text.len(), edits))
    }
}
