//! Changes to one operator, number, name or type.

use super::change::Size::{Slip, Statement};
use super::change::{Change, Size};
use super::outline::{NUMBER, Outline, Piece, Role};
use crate::read::{Binding, Grammar, Kind, UnitKind};

pub(super) fn changes(own: &Outline) -> Vec<Change> {
    let mut found = Found { own, all: Vec::new() };
    for piece in &own.pieces {
        for at in piece.tokens.clone() {
            found.at_word(piece, at);
            found.at_number(piece, at);
            found.at_name(piece, at);
        }
    }
    for at in 0..own.code.tokens.len() {
        found.outside_statements(at);
    }
    found.all
}

struct Found<'a> {
    own: &'a Outline<'a>,
    all: Vec<Change>,
}

impl Found<'_> {
    fn add(&mut self, rank: (Size, f32), at: usize, new: impl ToString) {
        self.all.push(self.own.change(rank, at..at + 1, new));
    }

    /// Of several others, each is half as likely as the one before.
    fn at_word(&mut self, piece: &Piece, at: usize) {
        let (own, code) = (self.own, &self.own.code);
        let (token, is_python) = (&code.tokens[at], own.is_python());
        let is_a_test = matches!(piece.role, Role::Head("if" | "while"));
        let (likelihood, others): (f32, &[&str]) = match code.word(at) {
            _ if token.kind == Kind::Text => return,
            "min" if token.binding.is_none() => (0.8, &["max"]),
            "max" if token.binding.is_none() => (0.8, &["min"]),
            "break" => (0.4, &["continue"]),
            "continue" => (0.4, &["break"]),
            "true" => (0.6, &["false"]),
            "false" => (0.6, &["true"]),
            "True" => (0.6, &["False"]),
            "False" => (0.6, &["True"]),
            "!" | "not" => (0.6, &[""]),
            "int" if is_python => (0.4, &["float", "round"]),
            "float" if is_python => (0.4, &["int"]),
            "int" | "short" if own.grammar == Grammar::Java => (0.3, &["long", "double"]),
            "int" | "short" if code.word_before(at) != "long" => (0.2, &["long long", "double"]),
            "char" if own.grammar != Grammar::Java && code.word(at + 1) != "*" => (0.3, &["int"]),
            "float" => (0.2, &["double"]),
            "++" => (0.4, &["--"]),
            "--" => (0.4, &["++"]),
            "=" if is_a_test && !is_python => (1.0, &["=="]),
            "=" if piece.role == Role::Simple && !own.is_needed(piece.tokens.start) => {
                (0.4, &["+=", "*="])
            }
            "+=" => (0.4, &["=", "-=", "*="]),
            "-=" => (0.8, &["+=", "="]),
            "*=" => (0.3, &["+=", "="]),
            "/=" if is_python => (0.9, &["//=", "%="]),
            "/=" | "//=" => (0.3, &["%=", "-="]),
            "%=" => (0.3, if is_python { &["//="] } else { &["/="] }),
            _ if !token.is_operator => return,
            // A loop ends too soon or too late; an `if` is more often the wrong way round.
            "<" if piece.role == Role::Head("if") => (1.2, &[">", "<=", "==", ">="]),
            ">" if piece.role == Role::Head("if") => (1.2, &["<", ">=", "==", "<="]),
            "<" => (1.0, &["<=", ">", "==", ">="]),
            "<=" => (1.0, &["<", ">=", "==", ">"]),
            ">" => (1.0, &[">=", "<", "==", "<="]),
            ">=" => (1.0, &[">", "<=", "==", "<"]),
            "==" if piece.role == Role::Simple && at == piece.tokens.start + 1 => (1.0, &["="]),
            "==" => (0.6, &["!=", "<=", ">=", "<", ">"]),
            "!=" => (0.6, &["==", "<", ">", "<=", ">="]),
            "+" => (0.6, &["-", "*"]),
            "-" => (0.8, &["+"]),
            "*" => (0.5, &["+", "/"]),
            "/" if is_python => (0.9, &["//", "%", "*"]),
            "/" => {
                self.add((Slip, 0.7), at, "* 1.0 /");
                (0.4, &["%", "*"])
            }
            "//" => (0.8, &["/", "%"]),
            "%" => (0.4, if is_python { &["//"] } else { &["/"] }),
            "^" if is_python => (0.8, &["**"]),
            "&&" => (0.7, &["||"]),
            "||" => (0.7, &["&&"]),
            "and" => (0.7, &["or"]),
            "or" => (0.7, &["and"]),
            "&" | "|" if is_a_test => (0.5, if is_python { &["and", "or"] } else { &["&&", "||"] }),
            _ => return,
        };
        for (other, halvings) in others.iter().zip(0..) {
            self.add((Slip, likelihood * 0.5_f32.powi(halvings)), at, other);
        }
    }

    fn at_number(&mut self, piece: &Piece, at: usize) {
        let (own, code) = (self.own, &self.own.code);
        let is_status = code.word_before(at) == "return"
            && own
                .words(code.units[code.units[piece.unit].owner].tokens.clone())
                .take(3)
                .any(|it| it == "main");
        let Some(value) = self.near_numbers(at).filter(|_| !is_status) else { return };
        if piece.role == Role::Declaration && code.word_before(at) == "[" {
            return self.add((Slip, 0.3), at, value.saturating_mul(100));
        }
        for variable in own.visible(at).into_iter().filter(|it| it.sort == NUMBER) {
            self.add((Statement, 0.1), at, variable.name);
            if value > 1 {
                self.add((Statement, 0.05), at, format_args!("({} - 1)", variable.name));
            }
        }
        // The first of a search for the least or the greatest.
        if code.word_before(at) == "=" && matches!(value, 0 | 1) && piece.role != Role::Head("for")
        {
            ["1000000000", "-1000000000"].into_iter().for_each(|it| self.add((Slip, 0.4), at, it));
        }
    }

    /// Gives the token's value, if it is a whole number.
    fn near_numbers(&mut self, at: usize) -> Option<i64> {
        let value: i64 = self
            .own
            .code
            .word(at)
            .parse()
            .ok()
            .filter(|_| self.own.code.tokens[at].kind == Kind::Number)?;
        for (likelihood, new) in
            [(0.6, value.saturating_add(1)), (0.6, value - 1), (0.2, 0), (0.2, 1)]
        {
            self.add(
                (Slip, likelihood),
                at,
                if new < 0 { format!("({new})") } else { new.to_string() },
            );
        }
        Some(value)
    }

    fn at_name(&mut self, piece: &Piece, at: usize) {
        let (own, code) = (self.own, &self.own.code);
        let (word, before, after) = (code.word(at), code.word_before(at), code.word(at + 1));
        if word == "range" && own.is_python() {
            return self.at_range(at);
        }
        let Some(variable) = own.variable(at) else { return };
        if variable.at == at && !own.is_python() {
            let is_unset = piece.role == Role::Declaration
                && variable.sort == NUMBER
                && matches!(after, "," | ";");
            for value in [0, 1].into_iter().filter(|_| is_unset && own.grammar != Grammar::Java) {
                let change = own.change((Slip, 0.9), at..at + 1, format_args!("{word} = {value}"));
                self.all.push(Change { sets_a_variable: true, ..change });
            }
            return;
        }
        if at == piece.tokens.start && own.is_needed(at) {
            return;
        }
        let others =
            own.visible(at).into_iter().filter(|it| it.sort == variable.sort && it.name != word);
        let others: Vec<_> = others.take(8).collect();
        for other in &others {
            self.add((Slip, 0.6 / (1 + others.len()) as f32), at, other.name);
        }
        if after == "," && own.variable(at + 2).is_some() && matches!(code.word(at + 3), "," | ")")
        {
            self.all.push(own.change(
                (Slip, 0.4),
                at..at + 3,
                format_args!("{}, {word}", code.word(at + 2)),
            ));
        }
        let is_written = matches!(before, "&" | "++" | "--" | ">>" | "for")
            || matches!(
                after,
                "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "//=" | "++" | "--" | "[" | "." | "("
            )
            || code.tokens[at].binding == Some(Binding::Variable);
        if variable.sort == NUMBER && !is_written {
            let likelihood =
                if before == "[" || matches!(piece.role, Role::Head(_)) { 0.3 } else { 0.15 };
            for sign in ['+', '-'] {
                self.add((Statement, likelihood), at, format_args!("({word} {sign} 1)"));
            }
        }
    }

    /// Python's loops have no `<` to change.
    fn at_range(&mut self, at: usize) {
        let own = self.own;
        let Some(end) =
            own.next_outside_brackets(at + 2, ")").filter(|_| own.code.word(at + 1) == "(")
        else {
            return;
        };
        let mut commas =
            std::iter::successors(Some(at + 1), |&it| own.next_outside_brackets(it + 1, ","))
                .skip(1);
        let (first, second) = (commas.next(), commas.next());
        let stop = second.unwrap_or(end);
        for sign in ['+', '-'] {
            self.add((Slip, 1.0), stop, format_args!(" {sign} 1{}", own.code.word(stop)));
        }
        if first.is_none() {
            self.add((Slip, 0.6), at + 1, "(1, ");
            let edits = vec![own.edit(at + 1..at + 2, "(1, "), own.edit(end..end + 1, " + 1)")];
            self.all.push(Change::new(Slip, 0.9, edits));
        }
    }

    /// A macro's number, and what `main` returns.
    fn outside_statements(&mut self, at: usize) {
        let code = &self.own.code;
        match code.unit_of(&code.tokens[at]).kind {
            UnitKind::Type if code.word(at.saturating_sub(2)) == "#define" => {
                if let Some(value) = self.near_numbers(at).filter(|&it| it > 4) {
                    self.add((Slip, 0.3), at, value.saturating_mul(100));
                }
            }
            UnitKind::Function
                if code.word(at + 1) == "main" && self.own.grammar.family() == Grammar::C =>
            {
                self.add((Slip, 1.0), at, "int");
            }
            _ => {}
        }
    }
}
