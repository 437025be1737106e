//! Wrappings that change no value, and one spelling for declarations, steps and branches.

use std::ops::Range;

use super::{Fate, Plan};
use crate::read::{Binding, Grammar, Kind, UnitKind};

/// Calls that give their argument back, perhaps in a box; and those that open the box.
const WRAPPERS: [&str; 4] = ["of", "ofNullable", "valueOf", "requireNonNull"];
const OPENERS: [&str; 8] = [
    "get",
    "orElse",
    "orElseThrow",
    "intValue",
    "longValue",
    "doubleValue",
    "booleanValue",
    "charValue",
];
/// A condition is looked for through at most so many brackets, negations and variables.
const DEEPEST: usize = 16;

impl Plan<'_> {
    pub(super) fn drop_wrappings(&mut self) {
        let code = self.code;
        for at in 0..self.fates.len() {
            let (word, next) = (code.word(at), code.word(at + 1));
            match word {
                "(" if !self.follows_a_callee(at) => {
                    let is_a_cast =
                        self.closers[at] == at + 2 && code.tokens[at + 1].kind == Kind::Type;
                    self.drop_all(at..at + 1 + usize::from(is_a_cast));
                    self.fates[self.closers[at]] = Fate::Dropped;
                }
                "this" | "std" if matches!(next, "." | "->" | "::") => self.drop_all(at..at + 2),
                "java" if next == "." => {
                    let mut packages = (at..at + 10).step_by(2);
                    let is_a_package = |at: usize| {
                        code.word(at).starts_with(char::is_lowercase) && code.word(at + 1) == "."
                    };
                    self.drop_all(at..packages.find(|&it| !is_a_package(it)).unwrap_or(at));
                }
                _ if next != "(" || code.word_before(at) != "." => {}
                _ if WRAPPERS.contains(&word) => {
                    self.drop_qualifiers(at);
                    self.drop_all(at..at + 2);
                    self.fates[self.closers[at + 1]] = Fate::Dropped;
                }
                _ if OPENERS.contains(&word) => {
                    let end = self.closers[at + 1];
                    if end <= at + if word == "get" { 2 } else { 10 } {
                        self.drop_all(at - 1..end + 1);
                    }
                }
                _ => {}
            }
        }
    }

    fn follows_a_callee(&self, at: usize) -> bool {
        let before = at.checked_sub(1).map(|it| &self.code.tokens[it]);
        before.is_some_and(|it| {
            it.kind == Kind::Name || (self.code.text_of(it) == ">" && !it.is_operator)
        })
    }

    /// `Limits.` before the token at this index.
    pub(super) fn drop_qualifiers(&mut self, mut at: usize) {
        let code = self.code;
        while at >= 2
            && code.is_member(at)
            && code.tokens[at - 2].kind == Kind::Name
            && self.is_kept(at - 1)
        {
            at -= 2;
            self.drop_all(at..at + 2);
        }
    }

    pub(super) fn respell(&mut self) {
        let code = self.code;
        for unit in (0..code.units.len()).filter(|&it| code.units[it].kind == UnitKind::Statement) {
            self.as_assignments(unit);
        }
        let mut tests = vec![None; code.units.len()];
        for at in 0..self.fates.len() {
            let unit = code.tokens[at].unit as usize;
            match code.word(at) {
                word @ ("if" | "elif" | "else") => {
                    if let Some(test) = tests[unit].take().filter(|_| word != "if") {
                        self.order_branches(test, at..code.units[unit].tokens.end);
                    }
                    if word == "else" {
                        self.drop_all(at..at + 1 + usize::from(code.word(at + 1) == ":"));
                    } else {
                        tests[unit] = Some(at);
                        self.read_as(at, "if");
                    }
                }
                "while" => self.read_as(at, "for"),
                ">" if self.is_kept(at) && code.tokens[at].is_operator => self.read_as(at, "<"),
                ">=" if self.is_kept(at) => self.read_as(at, "<="),
                "=" | "+=" | "-=" | "++" | "--" if at > 0 => self.as_a_step(at),
                _ => {}
            }
        }
    }

    /// `int a, b = 1, c = 2;` as `b = 1; c = 2;`.
    fn as_assignments(&mut self, unit: usize) {
        let (code, tokens) = (self.code, self.code.units[unit].tokens.clone());
        let is_own = |&at: &usize| code.tokens[at].unit as usize == unit;
        let is_new = |&at: &usize| code.tokens[at].binding == Some(Binding::Variable);
        let names: Vec<_> =
            self.outermost(tokens.clone()).take_while(is_own).filter(is_new).collect();
        let Some(&first) = names.first().filter(|_| code.word(tokens.end - 1) == ";") else {
            return;
        };
        self.drop_all(tokens.start..first);
        for at in names {
            if matches!(code.word(at + 1), "," | ";") {
                self.drop_all(at..at + 2);
            }
            if at > first && code.word_before(at) == "," {
                self.read_as(at - 1, ";");
            }
        }
    }

    /// `i = i + 1`, `i += 1` and `++i` as `i++`, and `x = x * y` as `x *= y`.
    fn as_a_step(&mut self, at: usize) {
        let code = self.code;
        let (sign, operand) = match code.word(at) {
            "=" if code.word(at - 1) == code.word(at + 1) => (code.word(at + 2), at + 3),
            "=" => return,
            "++" | "--" => {
                let is_first = code.tokens.get(at + 1).is_some_and(|it| it.kind == Kind::Name);
                if is_first && matches!(code.word(at + 2), ";" | ")") && self.swaps[at].is_none() {
                    self.swaps[at] = Some(at + 1..at + 2);
                }
                return;
            }
            word => (&word[..1], at + 1),
        };
        let ends = matches!(code.word(operand + 1), ";" | ")")
            || code.unit_of(&code.tokens[at]).tokens.end == operand + 1;
        let (word, end) = match (sign, ends && code.word(operand) == "1") {
            ("+", true) => ("++", operand + 1),
            ("-", true) => ("--", operand + 1),
            ("+", _) => ("+=", operand),
            ("-", _) => ("-=", operand),
            ("*", _) => ("*=", operand),
            ("/", _) => ("/=", operand),
            ("%", _) => ("%=", operand),
            _ => return,
        };
        self.read_as(at, word);
        self.drop_all(at + 1..end);
    }

    /// Of the `if` at this index, the branch comes first whose condition has no `!`, `!=`, `<=` or `>=`.
    fn order_branches(&mut self, at: usize, second: Range<usize>) {
        let code = self.code;
        let is_python = code.grammar == Some(Grammar::Python);
        let end = match code.word(at + 1) {
            _ if is_python => self.outermost(at + 1..second.start).find(|&it| code.word(it) == ":"),
            "(" => Some(self.closers[at + 1] + 1),
            _ => self.outermost(at + 1..second.start).find(|&it| code.word(it) == "{"),
        };
        let Some(end) = end.filter(|&end| end + 1 < second.start) else { return };
        if self.make_positive(at + 1..end) {
            self.swaps[end + usize::from(is_python)] = Some(second);
        }
    }

    /// Says whether that has turned the condition into its opposite.
    fn make_positive(&mut self, mut tokens: Range<usize>) -> bool {
        let (code, mut is_turned) = (self.code, false);
        for _ in 0..DEEPEST {
            let Range { start, end } = tokens;
            let signs = self.outermost(tokens.clone()).filter(|&at| code.tokens[at].is_operator);
            let signs: Vec<_> = signs.collect();
            let joins = signs.iter().any(|&at| matches!(code.word(at), "&&" | "||" | "and" | "or"));
            tokens = match (code.word(start), self.fates.get(start)) {
                _ if joins || start >= end => break,
                ("(", _) if self.closers[start] + 1 == end => start + 1..end - 1,
                (word @ ("!" | "not"), Some(Fate::Kept)) if word == "not" || signs.is_empty() => {
                    is_turned = !is_turned;
                    self.fates[start] = Fate::Dropped;
                    start + 1..end
                }
                (_, Some(Fate::Replaced(_, value))) if start + 1 == end && value.end <= start => {
                    value.clone()
                }
                _ => {
                    let opposite = |&at: &usize| match code.word(at) {
                        "!=" => Some((at, "==")),
                        ">=" | "<=" => Some((at, "<")),
                        _ => None,
                    };
                    let Some((at, word)) = signs.iter().find_map(opposite) else { break };
                    self.read_as(at, word);
                    return !is_turned;
                }
            };
        }
        is_turned
    }
}
