//! Which parts of a program matter, so that padding it with dead code changes nothing.
//!
//! A statement matters if it has an effect, or sets a name that matters. A function or a type
//! matters if its name does. A name matters if anything that matters mentions it. Names are not
//! told apart by scope, which errs towards keeping code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::read::{Binding, Code, Grammar, Kind, UnitKind};

/// Methods that a library calls, though the program never names them.
const CALLED_UNNAMED: [&str; 6] =
    ["toString", "equals", "hashCode", "constructor", "String", "Error"];
const JUMPS: [&str; 12] = [
    "return", "break", "continue", "goto", "throw", "raise", "yield", "assert", "print", "del",
    "delete", "case",
];

/// A program that reaches fewer tokens than this has only a stub of a start.
const STUB: usize = 50;

/// A unit, by its file and its index there.
type Place = (usize, usize);

#[derive(Clone, Default)]
struct Facts<'a> {
    /// The names among its own tokens, which are those in no unit inside it.
    mentions: Vec<&'a str>,
    /// Those that it defines or sets.
    sets: Vec<&'a str>,
    has_effect: bool,
    has_statements: bool,
    /// A type whose methods may be called through its base.
    has_base: bool,
    never_runs: bool,
    /// The units in it that will matter once it does.
    waiting: Vec<usize>,
    is_live: bool,
}

struct Search<'a> {
    files: &'a [Code<'a>],
    facts: Vec<Vec<Facts<'a>>>,
    setters: FxHashMap<&'a str, Vec<Place>>,
    wanted: Vec<Place>,
}

/// For each file, whether each of its units matters. `called` are the names in the teacher's code.
pub(super) fn units(files: &[Code<'_>], called: &FxHashSet<String>) -> Vec<Vec<bool>> {
    let facts = files.iter().map(facts).collect();
    let mut search = Search { files, facts, setters: FxHashMap::default(), wanted: Vec::new() };
    let mut has_entry = false;
    for (file, code) in files.iter().enumerate() {
        search.facts[file][0].is_live = true;
        for unit in 1..code.units.len() {
            has_entry |= search.enlist((file, unit), called);
        }
    }
    for file in 0..files.len() {
        search.mention((file, 0));
    }
    search.finish();
    // With no start, or one that calls next to nothing, all its functions are the work.
    let live = files
        .iter()
        .zip(&search.facts)
        .flat_map(|(code, facts)| code.tokens.iter().filter(|it| facts[it.unit as usize].is_live));
    let (live, all) = (live.count(), files.iter().map(|code| code.tokens.len()).sum::<usize>());
    if !has_entry || (live < STUB && live * 2 < all) {
        for (file, code) in files.iter().enumerate() {
            search.wanted.extend(
                (1..code.units.len()).filter(|&at| code.units[at].owner == at).map(|at| (file, at)),
            );
        }
        search.finish();
    }
    search.facts.iter().map(|units| units.iter().map(|it| it.is_live).collect()).collect()
}

impl Search<'_> {
    /// Notes what would make a unit matter. True if the program starts there.
    fn enlist(&mut self, (file, index): Place, called: &FxHashSet<String>) -> bool {
        let (code, facts) = (&self.files[file], &self.facts[file]);
        let (unit, own) = (&code.units[index], &facts[index]);
        let outer = code.outer(index);
        let (is_entry, is_wanted) = match unit.kind {
            UnitKind::File | UnitKind::Import => return false,
            UnitKind::Statement => {
                let is_top = outer == 0 && code.grammar.is_some_and(Grammar::is_script);
                let sets =
                    own.sets.first().is_some_and(|_| code.word(unit.tokens.start + 1) == "=");
                (is_top && own.has_effect && !sets, own.has_effect)
            }
            UnitKind::Function | UnitKind::Type => {
                let is_function = unit.kind == UnitKind::Function;
                let is_entry = is_function
                    && own.sets.iter().any(|name| *name == "main" || called.contains(*name));
                let is_unnamed = own
                    .sets
                    .first()
                    .is_none_or(|name| name.starts_with("__") || CALLED_UNNAMED.contains(name));
                let is_inline = code.units[unit.parent].kind == UnitKind::Statement;
                (is_entry, is_entry || is_unnamed || is_inline || facts[outer].has_base)
            }
        };
        if is_wanted {
            self.wanted.push((file, index));
        }
        if is_entry && outer != 0 && own.sets.contains(&"main") {
            let owners = std::iter::successors(Some(outer), |&at| {
                Some(code.outer(at)).filter(|&it| it != 0)
            });
            self.wanted.extend(owners.take(8).map(|at| (file, at)));
        }
        for name in
            own.sets.iter().filter(|_| unit.kind != UnitKind::Statement || !own.has_statements)
        {
            if called.contains(*name) {
                self.wanted.push((file, index));
            }
            self.setters.entry(name).or_default().push((file, index));
        }
        is_entry
    }

    fn finish(&mut self) {
        while let Some(place) = self.wanted.pop() {
            self.keep(place);
        }
    }

    /// A unit matters, with the statements around it, as soon as its function or type does.
    fn keep(&mut self, (file, mut index): Place) {
        let units = &self.files[file].units;
        let outer = self.files[file].outer(index);
        if self.facts[file][index].never_runs {
            return;
        }
        if !self.facts[file][outer].is_live {
            return self.facts[file][outer].waiting.push(index);
        }
        while !std::mem::replace(&mut self.facts[file][index].is_live, true) {
            let waiting = std::mem::take(&mut self.facts[file][index].waiting);
            self.wanted.extend(waiting.into_iter().map(|at| (file, at)));
            self.mention((file, index));
            index = units[index].parent;
        }
    }

    fn mention(&mut self, (file, index): Place) {
        for name in &self.facts[file][index].mentions {
            self.wanted.extend(self.setters.remove(name).unwrap_or_default());
        }
    }
}

fn facts<'a>(code: &Code<'a>) -> Vec<Facts<'a>> {
    let mut all = vec![Facts::default(); code.units.len()];
    for (at, token) in code.tokens.iter().enumerate() {
        let (own, word) = (&mut all[token.unit as usize], code.text_of(token));
        let kind = code.unit_of(token).kind;
        match (token.kind, token.binding) {
            (Kind::Name, binding) => {
                own.mentions.push(word);
                let is_set = match kind {
                    UnitKind::Statement => binding.is_some_and(|it| it != Binding::Label),
                    _ => binding == Some(Binding::Definition),
                };
                own.sets.extend(is_set.then_some(word));
                // Pascal calls `writeln` without brackets.
                let is_called = matches!(code.word(at + 1), "(" | "!")
                    || (code.grammar == Some(Grammar::Pascal) && code.word(at + 1) != ":=");
                own.has_effect |= is_called && binding.is_none();
                own.has_base |= kind == UnitKind::Type && code.word(at + 1) == "(";
            }
            (Kind::Keyword, _) => {
                own.has_effect |=
                    JUMPS.contains(&word) || matches!(word, "this" | "self" | "super");
                own.has_base |=
                    kind == UnitKind::Type && matches!(word, "extends" | "implements" | "for");
            }
            (Kind::Symbol, _) => {
                own.has_effect |= matches!(word, "<<" | ">>") && code.grammar == Some(Grammar::Cpp);
                own.has_effect |=
                    word == "(" && matches!(code.word_before(at), ">" | ")" | "]" | "}");
            }
            _ => {}
        }
    }
    for (index, unit) in code.units.iter().enumerate().skip(1) {
        all[unit.parent].has_statements |= unit.kind == UnitKind::Statement;
        all[index].never_runs = all[unit.parent].never_runs || never_runs(code, index);
        let own = &mut all[index];
        if unit.kind == UnitKind::Statement && own.sets.is_empty() {
            own.sets.extend(own.mentions.first());
        }
    }
    all
}

/// Whether a statement is `if (0)`, `while False:` or the like, with no `else`.
fn never_runs(code: &Code<'_>, unit: usize) -> bool {
    let tokens = code.units[unit].tokens.clone();
    if !matches!(code.word(tokens.start), "if" | "while" | "#if") {
        return false;
    }
    let at = tokens.start + 1 + usize::from(code.word(tokens.start + 1) == "(");
    let is_false = match [0, 1, 2].map(|next| code.word(at + next)) {
        [_, next, _]
            if code.tokens.get(at + 1).is_some_and(|it| it.kind == Kind::Symbol)
                && !matches!(next, ")" | ":" | "{") =>
        {
            compares_falsely([0, 1, 2, 3].map(|next| code.word(at + next)))
        }
        [first, ..] => matches!(first, "0" | "false" | "False"),
    };
    let is_else = |at: usize| {
        code.tokens[at].unit as usize == unit && matches!(code.word(at), "else" | "elif" | "#else")
    };
    is_false && !tokens.take(10_000).any(is_else)
}

fn compares_falsely([left, operator, right, end]: [&str; 4]) -> bool {
    let (Ok(left), Ok(right)) = (left.parse::<u64>(), right.parse::<u64>()) else { return false };
    matches!(end, ")" | ":" | "{")
        && match operator {
            "==" => left != right,
            "!=" => left == right,
            "<" => left >= right,
            ">" => left <= right,
            _ => false,
        }
}
