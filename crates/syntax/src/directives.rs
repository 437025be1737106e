//! Leaving out what a preprocessor leaves out: the branches of `#if` that are not taken.
//!
//! A condition is true, false or unknown. Both branches of an unknown one stay.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::read::{Code, Dialect, File, Grammar, Kind};

/// A longer condition is unknown, which also bounds the depth of its brackets.
const LONGEST_CONDITION: usize = 64;
const OF_THIS_SYSTEM: [&str; 5] = ["__linux__", "__unix__", "linux", "unix", "__GNUC__"];
const OF_OTHER_SYSTEMS: [&str; 7] =
    ["_WIN32", "_WIN64", "_MSC_VER", "_DEBUG", "__APPLE__", "__MINGW32__", "__CYGWIN__"];
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 4] = [&["|"], &["&"], &["==", "!="], &["<", ">", "<=", ">="]];

/// `None` if it is unknown.
type Value = Option<i64>;

#[derive(Clone, Copy)]
struct Macro {
    is_defined: Option<bool>,
    value: Value,
}

const UNDEFINED: Macro = Macro { is_defined: Some(false), value: Some(0) };
const UNKNOWN: Macro = Macro { is_defined: None, value: None };

struct Directive<'a> {
    /// Those after the `#`, of which there is at least one.
    words: Vec<&'a str>,
    bytes: Range<usize>,
}

/// One open `#if`.
struct Branch {
    is_built: Option<bool>,
    /// Whether this branch or an earlier one is taken.
    is_settled: Option<bool>,
    /// Whether the text around the `#if` is built.
    outside: Option<bool>,
}

#[derive(Clone)]
struct Macros<'a>(FxHashMap<&'a str, Macro>);

/// Each file's text as it is built under the compiler's `flags`. Its lines keep their numbers.
pub(crate) fn as_built<'a>(
    dialect: Dialect<'_>,
    files: &[File<'a>],
    flags: &[String],
) -> Vec<Cow<'a, str>> {
    let has_comment = |mark: &str| dialect.comments.iter().any(|it| it == mark);
    let has_directives = match dialect.grammar {
        Some(grammar) => grammar.family() == Grammar::C,
        None => has_comment("//") && !has_comment("#"),
    };
    let read = |file: &File<'a>| if has_directives { directives(file.text) } else { Vec::new() };
    let all: Vec<_> = files.iter().map(read).collect();
    let given = Macros::new(dialect.grammar, flags);
    let built = files.iter().enumerate().map(|(at, file)| {
        let mut macros = given.clone();
        // Another file may be included by this one, or include it.
        let others = all.iter().enumerate().filter(|(other, _)| *other != at);
        for directive in others.flat_map(|(_, list)| list) {
            if let ["define", name, ..] = directive.words[..] {
                macros.0.entry(name).or_insert(UNKNOWN);
            }
        }
        without(file.text, &unbuilt(&all[at], macros))
    });
    built.collect()
}

/// The files that a source in C or C++ includes, as it writes them.
pub(crate) fn includes(text: &str) -> Vec<String> {
    let all = directives(text).into_iter().filter(|it| it.words[0] == "include");
    all.map(|it| it.words[1..].concat().trim_matches(['"', '<', '>']).to_owned()).collect()
}

fn directives(text: &str) -> Vec<Directive<'_>> {
    let comments = ["//", "/* */"].map(String::from);
    let code = Code::read(Dialect { grammar: None, comments: &comments }, text);
    let (mut all, mut is_open, mut end) = (Vec::<Directive<'_>>::new(), false, 0);
    for (at, token) in code.tokens.iter().enumerate() {
        let (word, start) = (code.word(at), token.start as usize);
        let starts_a_line =
            at == 0 || (text[end..start].contains('\n') && code.word_before(at) != "\\");
        end = token.end as usize;
        if starts_a_line {
            is_open = word == "#";
            all.extend(is_open.then(|| Directive { words: Vec::new(), bytes: start..end }));
        } else if let Some(directive) = all.last_mut().filter(|_| is_open) {
            directive.bytes.end = end;
            // `&&` and `||` come as two symbols each.
            let is_second = token.kind == Kind::Symbol
                && matches!(word, "&" | "|")
                && directive.words.last() == Some(&word);
            directive.words.extend((word != "\\" && !is_second).then_some(word));
        }
    }
    all.retain(|directive| !directive.words.is_empty());
    all
}

/// The stretches of bytes that are surely not built, in order.
fn unbuilt<'a>(directives: &[Directive<'a>], mut macros: Macros<'a>) -> Vec<Range<usize>> {
    let (mut open, mut found, mut from) = (Vec::<Branch>::new(), Vec::new(), None);
    let is_built = |open: &[Branch]| open.last().map_or(Some(true), |it| it.is_built);
    for Directive { words, bytes } in directives {
        let (word, rest, here) = (words[0], &words[1..], is_built(&open));
        if matches!(word, "if" | "ifdef" | "ifndef") {
            open.push(Branch { is_built: here, is_settled: Some(false), outside: here });
        }
        match (word, rest) {
            ("endif", _) => drop(open.pop()),
            ("define" | "undef", [name, value @ ..]) if here != Some(false) => {
                let set = if word == "define" { Macro::defined(value) } else { UNDEFINED };
                macros.0.insert(name, if here.is_some() { set } else { UNKNOWN });
            }
            _ => {
                if let Some((branch, holds)) = open.last_mut().zip(macros.condition(word, rest)) {
                    let is_first = both(not(branch.is_settled), holds);
                    branch.is_built = both(branch.outside, is_first);
                    branch.is_settled = either(branch.is_settled, holds);
                }
            }
        }
        if is_built(&open) == Some(false) {
            from.get_or_insert(bytes.end);
        } else {
            found.extend(from.take().map(|from| from..bytes.start));
        }
    }
    found
}

fn without<'a>(text: &'a str, stretches: &[Range<usize>]) -> Cow<'a, str> {
    if stretches.is_empty() {
        return text.into();
    }
    let (mut kept, mut from) = (String::new(), 0);
    for stretch in stretches {
        kept += &text[from..stretch.start];
        kept.extend(text[stretch.clone()].matches('\n'));
        from = stretch.end;
    }
    (kept + &text[from..]).into()
}

fn not(a: Option<bool>) -> Option<bool> {
    a.map(|it| !it)
}

fn both(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
}

fn either(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    not(both(not(a), not(b)))
}

fn truth(value: Value) -> Option<bool> {
    value.map(|it| it != 0)
}

impl Macro {
    fn defined(body: &[&str]) -> Self {
        let value = match body {
            [] | ["true"] => Some(1),
            ["false"] => Some(0),
            [number] | ["(", number, ")"] => number.parse().ok(),
            _ => None,
        };
        Self { is_defined: Some(true), value }
    }
}

impl<'a> Macros<'a> {
    fn new(grammar: Option<Grammar>, flags: &'a [String]) -> Self {
        let mut all = FxHashMap::default();
        let unnumbered = Macro { is_defined: Some(true), value: None };
        all.extend(OF_THIS_SYSTEM.map(|name| (name, unnumbered)));
        all.extend(OF_OTHER_SYSTEMS.map(|name| (name, UNDEFINED)));
        let is_cpp = grammar == Some(Grammar::Cpp);
        all.insert("__cplusplus", if is_cpp { unnumbered } else { UNDEFINED });
        all.insert("true", Macro::defined(&[]));
        let before = std::iter::once("").chain(flags.iter().map(String::as_str));
        for (flag, before) in flags.iter().zip(before) {
            let mut signs = ["-D", "-define:", "-d:"].iter();
            let joined = signs.find_map(|sign| flag.strip_prefix(sign));
            if let Some(definition) = joined.or((before == "-D").then_some(flag)) {
                let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
                all.insert(name, Macro::defined(&[value]));
            }
        }
        Self(all)
    }

    /// A name that starts with `_` may be the compiler's.
    fn get(&self, name: &str) -> Macro {
        self.0.get(name).copied().unwrap_or(if name.starts_with('_') { UNKNOWN } else { UNDEFINED })
    }

    /// Whether the condition holds, if this directive begins a branch.
    fn condition(&self, word: &str, rest: &[&str]) -> Option<Option<bool>> {
        Some(match (word, rest) {
            ("ifdef" | "elifdef", [name, ..]) => self.get(name).is_defined,
            ("ifndef" | "elifndef", [name, ..]) => not(self.get(name).is_defined),
            ("if" | "elif", _) if rest.len() <= LONGEST_CONDITION => truth(self.value(rest)),
            ("if" | "elif", _) => None,
            ("else", _) => Some(true),
            _ => return None,
        })
    }

    fn value(&self, words: &[&str]) -> Value {
        if let Some(at) = OPERATORS.iter().find_map(|level| last_outside_brackets(words, level)) {
            let (a, b) = (self.value(&words[..at]), self.value(&words[at + 1..]));
            let holds = match words[at] {
                "|" => either(truth(a), truth(b)),
                "&" => both(truth(a), truth(b)),
                "==" => Some(a? == b?),
                "!=" => Some(a? != b?),
                "<" => Some(a? < b?),
                ">" => Some(a? > b?),
                "<=" => Some(a? <= b?),
                _ => Some(a? >= b?),
            };
            return holds.map(i64::from);
        }
        match words {
            ["!", rest @ ..] => not(truth(self.value(rest))).map(i64::from),
            ["defined", name] | ["defined", "(", name, ")"] => {
                self.get(name).is_defined.map(i64::from)
            }
            ["(", inside @ .., ")"] => self.value(inside),
            [number] if number.starts_with(|c: char| c.is_ascii_digit()) => number.parse().ok(),
            [name] => self.get(name).value,
            _ => None,
        }
    }
}

fn last_outside_brackets(words: &[&str], wanted: &[&str]) -> Option<usize> {
    let mut depth = 0;
    words.iter().rposition(|word| {
        depth += i32::from(*word == ")") - i32::from(*word == "(");
        depth == 0 && wanted.contains(word)
    })
}
