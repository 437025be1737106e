//! The names that a program defines for itself.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::{Binding, Code, Grammar, Kind, UnitKind};

/// How far to look along a statement or a list of arguments.
const REACH: usize = 256;

#[derive(Default)]
pub(super) struct OwnNames {
    ignores_case: bool,
    /// Functions and types, each with the most parameters that one of that name has.
    definitions: FxHashMap<String, usize>,
    /// The files that have each of those, which in Python no other file sees without an import.
    homes: FxHashSet<(usize, String)>,
    /// What can follow a dot, or stand bare inside a class.
    members: FxHashSet<String>,
    /// By the file and the function that they belong to; with neither, if all files see them.
    variables: FxHashSet<(Option<(usize, usize)>, String)>,
    /// For each variable's name, the names in all the types that it is declared with.
    types: FxHashMap<String, Vec<String>>,
}

impl OwnNames {
    pub(super) fn new(files: &[Code<'_>], ignores_case: bool) -> Self {
        let mut own = Self { ignores_case, ..Self::default() };
        for (file, code) in files.iter().enumerate() {
            for at in (0..code.tokens.len()).filter(|&at| code.tokens[at].kind == Kind::Name) {
                own.add(file, code, at);
            }
        }
        own
    }

    fn add(&mut self, file: usize, code: &Code<'_>, at: usize) {
        let (token, name) = (&code.tokens[at], self.key(code.word(at)));
        let (unit, owner) = (code.unit_of(token), code.unit_of(token).owner);
        let value = (at..unit.tokens.end).take(32).find(|&at| code.word(at) == "=");
        match token.binding {
            Some(Binding::Variable)
                if unit.kind == UnitKind::Import
                    || value.is_some_and(|at| code.word(at + 1) == "require") => {}
            Some(Binding::Definition) => {
                let outer = code.outer(owner);
                let is_function = code.units[owner].kind == UnitKind::Function;
                let is_method = code.units[outer].kind == UnitKind::Type || code.is_member(at);
                let may_be_one = code.word_before(at) == ")"
                    || code.grammar.is_none_or(|it| {
                        it == Grammar::JavaScript && code.word_before(at) != "function"
                    });
                self.members.extend((is_method || may_be_one).then(|| name.clone()));
                if !is_method || !is_function {
                    let most = commas(code, at).filter(|_| is_function).unwrap_or(usize::MAX);
                    self.homes.insert((file, name.clone()));
                    let known = self.definitions.entry(name).or_default();
                    *known = most.max(*known);
                }
            }
            Some(Binding::Variable) => {
                let kind = code.units[owner].kind;
                let is_field = kind == UnitKind::Type
                    || is_in_an_enum(code, at)
                    || (owner == 0 && matches!(code.grammar, Some(Grammar::Go | Grammar::Pascal)));
                self.members.extend(is_field.then(|| name.clone()));
                let declared = (unit.tokens.start.max(at.saturating_sub(8))
                    ..unit.tokens.end.min(at + 4))
                    .filter(|&it| it != at && code.tokens[it].binding.is_none());
                self.types
                    .entry(name.clone())
                    .or_default()
                    .extend(declared.map(|at| code.word(at).to_owned()));
                let scope = match kind {
                    UnitKind::Function => Some((file, owner)),
                    _ => (code.grammar == Some(Grammar::Python)).then_some((file, 0)),
                };
                self.variables.insert((scope, name));
            }
            None if [1, 2].iter().any(|back| code.word(at.wrapping_sub(*back)) == "enum")
                && code.word(at + 1) == "{" =>
            {
                self.definitions.insert(name, usize::MAX);
            }
            None if code.word(unit.tokens.start) == "global" => {
                self.variables.extend([(Some((file, 0)), name)])
            }
            Some(Binding::Label) if code.word(at + 1) == ":" => self.members.extend([name]),
            None if code.is_member(at) && code.word(at + 1) == "=" => self.members.extend([name]),
            _ => {}
        }
    }

    fn key(&self, name: &str) -> String {
        if self.ignores_case { name.to_lowercase() } else { name.to_owned() }
    }

    pub(super) fn defines(&self, name: &str) -> bool {
        self.definitions.contains_key(&self.key(name))
    }

    pub(super) fn has_member(&self, name: &str) -> bool {
        self.members.contains(&self.key(name))
    }

    /// Whether what ends at this token is declared, or made, as one of a library's types.
    pub(super) fn is_foreign(&self, code: &Code<'_>, at: usize) -> bool {
        if code.word(at) == ")" {
            let opening = (at.saturating_sub(16)..at).rfind(|&at| code.word(at) == "(");
            let name = opening.and_then(|at| at.checked_sub(1));
            return name
                .is_some_and(|at| code.word_before(at) == "new" && !self.defines(code.word(at)));
        }
        let may_be_own = |word: &String| {
            self.defines(word)
                || word.len() == 1 && word.starts_with(char::is_uppercase)
                || matches!(&**word, "auto" | "var")
        };
        code.grammar == Some(Grammar::Java)
            && self.types.get(code.word(at)).is_some_and(|all| {
                !all.iter().any(may_be_own)
                    && all.iter().any(|word| word.starts_with(char::is_uppercase))
            })
    }

    /// Whether the bare name at this token is the program's own.
    pub(super) fn covers(&self, file: usize, code: &Code<'_>, at: usize) -> bool {
        let (name, next) = (self.key(code.word(at)), code.tokens.get(at + 1));
        let is_in_sight = || {
            code.grammar != Some(Grammar::Python)
                || self.homes.contains(&(file, name.clone()))
                || code
                    .units
                    .iter()
                    .any(|it| it.kind == UnitKind::Import && code.word_before(it.tokens.end) == "*")
        };
        if let Some(&most) = self.definitions.get(&name).filter(|_| is_in_sight()) {
            // C++ would take the library's `sort(a, b)` inside the student's `sort(v)`.
            let has_more = commas(code, at).is_some_and(|count| count > most);
            if !has_more || code.grammar != Some(Grammar::Cpp) {
                return true;
            }
        }
        let first = code.unit_of(&code.tokens[at]).owner;
        let outwards = |&at: &usize| (at != 0).then(|| code.outer(at));
        let owners = std::iter::successors(Some(first), outwards).take(16);
        let is_in_a_class = match code.grammar {
            Some(Grammar::Python) => code.units[first].kind == UnitKind::Type,
            Some(Grammar::Cpp | Grammar::Java | Grammar::Pascal) => owners.clone().any(|owner| {
                let mut head = code.units[owner].tokens.clone().take(12);
                code.units[owner].kind == UnitKind::Type
                    || (owner != 0
                        && head.any(|at| code.is_member(at) && code.tokens[at].binding.is_some()))
            }),
            _ => false,
        };
        let is_called = code.word(at + 1) == "(";
        let mut scopes = owners.map(|owner| Some((file, owner))).chain([None]);
        let is_variable = scopes.any(|scope| self.variables.contains(&(scope, name.clone())))
            // A macro's body may name any function's variable.
            || (!is_called && code.units[first].kind == UnitKind::Type && self.types.contains_key(&name));
        // As in `stack<int> stack`.
        let is_a_type = matches!(code.grammar, Some(Grammar::Cpp | Grammar::Java))
            && code.units[first].kind != UnitKind::Type
            && next.is_some_and(|next| {
                next.binding.is_some() || (code.word(at + 1) == "<" && !next.is_operator)
            });
        let can_be_one = !is_a_type && (!is_called || code.grammar != Some(Grammar::Java));
        (is_in_a_class && self.members.contains(&name))
            || (is_variable && can_be_one && !is_set_by_its_namesake(code, at))
    }
}

fn is_in_an_enum(code: &Code<'_>, at: usize) -> bool {
    let before = (at.saturating_sub(REACH)..at).rev().map(|at| code.word(at));
    before.take_while(|word| !matches!(*word, ";" | "}" | "(")).any(|word| word == "enum")
}

/// As in `sum = sum(numbers)`.
fn is_set_by_its_namesake(code: &Code<'_>, at: usize) -> bool {
    let unit = code.unit_of(&code.tokens[at]);
    let before = unit.tokens.start.max(at.saturating_sub(REACH))..at;
    let is_bound = |it: usize| code.tokens[it].binding.is_some() && code.word(it) == code.word(at);
    let makes_a_function = |it: usize| {
        matches!(code.word(it), "lambda" | "=>" | "->" | "function" | "func" | "{" | "|")
    };
    unit.kind == UnitKind::Statement
        && code.word(at + 1) == "("
        && before.clone().any(is_bound)
        && !before.into_iter().any(makes_a_function)
}

/// How many commas the brackets after a name hold. `None` if there are none, or it is unclear.
fn commas(code: &Code<'_>, name: usize) -> Option<usize> {
    let is_definition = code.tokens[name].binding.is_some();
    let (mut depth, mut count) = (0, 0);
    for word in
        (name + 1..name + REACH).map(|at| code.word(at)).take_while(|_| code.word(name + 1) == "(")
    {
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" if depth == 1 => return Some(count),
            ")" | "]" | "}" => depth -= 1,
            "," if depth == 1 => count += 1,
            "..." => return None,
            // Its commas may be a template's, which only in a definition errs on the safe side.
            "<" if depth == 1 && !is_definition => return None,
            _ => {}
        }
    }
    None
}
