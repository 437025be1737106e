//! Small changes to a right program, of the kinds that students make by mistake.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::read::{Binding, Code, Dialect, Grammar, Kind, Unit, UnitKind};

/// What sort of slip a change stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MutationKind {
    /// A bound that is off by one.
    Bound,
    /// Another operator, or the opposite word.
    Operator,
    /// Another constant.
    Constant,
    /// A narrower number type.
    Narrower,
    /// A smaller array.
    Smaller,
    /// A variable that keeps its value from the case before.
    Stale,
    /// A statement left out.
    Dropped,
}

/// One change, within one line. The result may not build, and may still be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mutation {
    pub kind: MutationKind,
    /// The bytes that it replaces.
    pub range: Range<usize>,
    /// What it puts there.
    pub new: String,
}

impl Mutation {
    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.range.start], &self.new, &text[self.range.end..]].concat()
    }

    /// Its line, counted from 1.
    pub fn line(&self, text: &str) -> usize {
        1 + text[..self.range.start].matches('\n').count()
    }
}

/// Every change to a source in C, C++, Python, Java or Rust, in order. Imports, comments and strings
/// are left alone.
pub fn mutations(dialect: Dialect<'_>, text: &str) -> Vec<Mutation> {
    let code = Code::read(dialect, text);
    let Some(grammar) = code.grammar else { return Vec::new() };
    let is_scanned = |&at: &usize| code.word_before(at) == "&" && !code.tokens[at - 1].is_operator;
    let scanned = (0..code.tokens.len()).filter(is_scanned).map(|at| code.word(at)).collect();
    let mut found = Found { code: &code, grammar, scanned, all: Vec::new() };
    for at in
        (0..code.tokens.len()).filter(|&at| code.unit_of(&code.tokens[at]).kind != UnitKind::Import)
    {
        found.at_token(at);
    }
    let parents = code.parents();
    for unit in (1..code.units.len()).filter(|unit| !parents.contains(unit)) {
        found.at_statement(unit);
    }
    found.all.retain(|it| !text[it.range.clone()].contains('\n'));
    found.all.sort_by_key(|it| it.range.start);
    found.all
}

struct Found<'a> {
    code: &'a Code<'a>,
    grammar: Grammar,
    /// The variables whose address is taken. `scanf` would write past a narrower one.
    scanned: FxHashSet<&'a str>,
    all: Vec<Mutation>,
}

impl Found<'_> {
    /// Replaces these tokens.
    fn add(&mut self, kind: MutationKind, tokens: Range<usize>, new: impl ToString) {
        self.all.push(Mutation { kind, range: self.code.bytes(tokens), new: new.to_string() });
    }

    /// Whether a unit lies in the program's `main`, by the first `reach` tokens of its function.
    fn is_in_main(&self, unit: &Unit, reach: usize) -> bool {
        self.code.units[unit.owner]
            .tokens
            .clone()
            .take(reach)
            .any(|it| self.code.word(it) == "main")
    }

    fn at_token(&mut self, at: usize) {
        use MutationKind::{Bound, Narrower, Operator};
        let (code, token, word) = (self.code, &self.code.tokens[at], self.code.word(at));
        let is_python = self.grammar == Grammar::Python;
        let is_stream = || {
            let mut statement = code.unit_of(token).tokens.clone().take(3);
            statement.any(|at| matches!(code.word(at), "cin" | "cout" | "cerr"))
        };
        let (kind, others): (_, &[&str]) = match (token.kind, word) {
            (Kind::Number, _) => return self.at_number(at),
            (Kind::Name, "range") if is_python => return self.at_range(at),
            (Kind::Name, "min") if token.binding.is_none() => (Operator, &["max"]),
            (Kind::Name, "max") if token.binding.is_none() => (Operator, &["min"]),
            (Kind::Keyword, "break") => (Operator, &["continue"]),
            (Kind::Keyword, "continue") => (Operator, &["break"]),
            (Kind::Keyword, "true") => (Operator, &["false"]),
            (Kind::Keyword, "false") => (Operator, &["true"]),
            (Kind::Keyword, "True") => (Operator, &["False"]),
            (Kind::Keyword, "False") => (Operator, &["True"]),
            (_, "long") if code.word_before(at) == "long" => return,
            (_, "long") => {
                let end =
                    (at..).find(|&at| !matches!(code.word(at), "long" | "int")).unwrap_or(at + 1);
                return self.add(Narrower, at..end, "int");
            }
            (_, "int") if self.can_be_short(at) => (Narrower, &["short"]),
            (_, "double") => (Narrower, &["float"]),
            (_, "int64_t" | "ll") if token.binding.is_none() => (Narrower, &["int"]),
            (_, "uint64_t") => (Narrower, &["unsigned"]),
            (_, "i64") => (Narrower, &["i32"]),
            (_, "u64") => (Narrower, &["u32"]),
            (_, "i32") => (Narrower, &["i16"]),
            (_, "u32") => (Narrower, &["u16"]),
            (_, "f64") => (Narrower, &["f32"]),
            _ if !token.is_operator => return,
            (_, "<") => (Bound, &["<="]),
            (_, "<=") => (Bound, &["<"]),
            (_, ">") => (Bound, &[">="]),
            (_, ">=") => (Bound, &[">"]),
            (_, "..") => (Bound, &["..="]),
            (_, "..=") => (Bound, &[".."]),
            (_, "==") => (Operator, &["<=", ">="]),
            (_, "!=") => (Operator, &["<", ">"]),
            (_, "+") => (Operator, &["-"]),
            (_, "-") => (Operator, &["+"]),
            (_, "*") => (Operator, &["+"]),
            (_, "/") => (Operator, &["*"]),
            (_, "//") => (Operator, &["/"]),
            (_, "%") => (Operator, if is_python { &["//"] } else { &["/"] }),
            (_, "&&") => (Operator, &["||"]),
            (_, "||") => (Operator, &["&&"]),
            (_, "and") => (Operator, &["or"]),
            (_, "or") => (Operator, &["and"]),
            (_, "&") => (Operator, &["|"]),
            (_, "|" | "^") => (Operator, &["&"]),
            (_, "<<") if !is_stream() => (Operator, &[">>"]),
            (_, ">>") if !is_stream() => (Operator, &["<<"]),
            (_, "+=" | "-=" | "*=" | "|=" | "&=" | "^=") => (Operator, &["="]),
            _ => return,
        };
        others.iter().for_each(|other| self.add(kind, at..at + 1, other));
    }

    fn can_be_short(&self, at: usize) -> bool {
        let (code, unit) = (self.code, self.code.unit_of(&self.code.tokens[at]));
        unit.kind == UnitKind::Statement
            && unit.tokens.start == at
            && code.word(at.saturating_sub(2)) != "for"
            && !unit.tokens.clone().any(|at| self.scanned.contains(code.word(at)))
    }

    fn at_number(&mut self, at: usize) {
        let (code, word) = (self.code, self.code.word(at));
        let digits = word.trim_end_matches(['l', 'L', 'u', 'U']);
        let (Ok(value), suffix) = (digits.replace('_', "").parse::<i64>(), &word[digits.len()..])
        else {
            return;
        };
        let unit = code.unit_of(&code.tokens[at]);
        let is_the_exit_status = code.word_before(at) == "return" && self.is_in_main(unit, 3);
        if is_the_exit_status {
            return;
        }
        let is_declared = unit
            .tokens
            .clone()
            .take_while(|&it| it < at)
            .any(|it| code.tokens[it].binding.is_some());
        let is_a_size = value >= 4
            && is_declared
            && (code.word(at + 1) == "]"
                || unit.owner == 0
                || unit.kind == UnitKind::Type
                || value >= 100);
        let (kind, changes) = match is_a_size {
            true => (MutationKind::Smaller, [value - 1, value / 2]),
            false => (MutationKind::Constant, [value.saturating_add(1), value - 1]),
        };
        for new in changes.into_iter().filter(|&it| it >= 0) {
            self.add(kind, at..at + 1, format_args!("{new}{suffix}"));
        }
    }

    /// Python's loops have no `<` to change.
    fn at_range(&mut self, at: usize) {
        let (mut depth, mut commas) = (0, 0);
        for next in
            (at + 1..self.code.tokens.len()).take(100).take_while(|_| self.code.word(at + 1) == "(")
        {
            match self.code.word(next) {
                ")" if depth == 1 && commas < 2 => {
                    self.add(MutationKind::Bound, next..next + 1, " - 1)");
                    return if commas == 0 {
                        self.add(MutationKind::Bound, at + 1..at + 2, "(1, ")
                    };
                }
                ")" if depth == 1 => return,
                "(" | "[" => depth += 1,
                ")" | "]" => depth -= 1,
                "," if depth == 1 => commas += 1,
                _ => {}
            }
        }
    }

    /// One that has no other inside it.
    fn at_statement(&mut self, index: usize) {
        let (code, unit) = (self.code, &self.code.units[index]);
        let (tokens, parent) = (unit.tokens.clone(), &code.units[unit.parent]);
        let first = code.word(tokens.start);
        let is_in_a_head = code.word_before(tokens.start) == "(";
        if unit.kind != UnitKind::Statement
            || tokens.len() < 2 && !matches!(first, "break" | "continue")
            || is_in_a_head
        {
            return;
        }
        let is_in_a_loop = code.outwards(parent).take(8).any(|it| {
            it.kind == UnitKind::Statement && matches!(code.word(it.tokens.start), "for" | "while")
        });
        let is_repeated = is_in_a_loop || (unit.owner != 0 && !self.is_in_main(unit, 5));
        let declares =
            tokens.clone().take(4).any(|at| code.tokens[at].binding == Some(Binding::Variable));
        let has_a_start = tokens.clone().any(|at| {
            code.word(at) == "="
                && matches!(
                    code.word(at + 1),
                    "0" | "1" | "{" | "[" | "-" | "false" | "False" | "set"
                )
        });
        match self.grammar {
            Grammar::Python
                if declares
                    && has_a_start
                    && is_in_a_loop
                    && code.word(tokens.start + 1) == "=" =>
            {
                let value = &code.text[self.code.bytes(tokens.start + 2..tokens.end)];
                self.add(
                    MutationKind::Stale,
                    tokens,
                    format_args!("{first} = locals().get('{first}', {value})"),
                );
            }
            Grammar::Python
                if first != "return" && (!declares || parent.kind == UnitKind::Statement) =>
            {
                self.add(MutationKind::Dropped, tokens, "pass")
            }
            Grammar::C | Grammar::Cpp
                if declares
                    && has_a_start
                    && is_repeated
                    && !matches!(first, "static" | "const") =>
            {
                self.add(
                    MutationKind::Stale,
                    tokens.start..tokens.start + 1,
                    format_args!("static {first}"),
                );
            }
            _ if declares
                || self.grammar == Grammar::Python
                || code.word(tokens.end - 1) != ";" => {}
            _ if first == "return" && parent.kind != UnitKind::Statement => {}
            _ if unit.owner == 0 || code.units[unit.owner].kind == UnitKind::Type => {}
            _ => {
                let is_a_reset = has_a_start
                    || tokens
                        .clone()
                        .any(|at| matches!(code.word(at), "memset" | "clear" | "fill" | "assign"));
                self.add(
                    if is_a_reset { MutationKind::Stale } else { MutationKind::Dropped },
                    tokens,
                    ";",
                );
            }
        }
    }
}
