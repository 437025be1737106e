//! Finding the use of a name, a module, a header or a keyword.
//!
//! A rule and a use are both paths, such as `math.gcd`. A use's first name is expanded by the
//! file's imports, and it breaks a rule that is a run of its parts. Where it is unclear whether a
//! name is the student's own, it is taken to be: a missed use is better than a wrong mark.

mod imports;
mod own_names;

use self::imports::Imports;
use self::own_names::OwnNames;
use crate::read::{Binding, Code, Dialect, File, Grammar, Kind, UnitKind};

/// A longer chain of names is looked at only by its end.
const LONGEST_PATH: usize = 12;

/// Where a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use<'a> {
    /// The rule, as it was given.
    pub rule: &'a str,
    /// The file's index.
    pub file: usize,
    /// Counted from 1.
    pub line: usize,
}

struct Rule<'a> {
    given: &'a str,
    path: Vec<&'a str>,
    ignores_case: bool,
}

/// The first use in `files` of one of the rules. What `provided` defines counts as their own.
pub fn first_forbidden<'r>(
    dialect: Dialect<'_>,
    files: &[File<'_>],
    provided: &[File<'_>],
    rules: &'r [String],
) -> Option<Use<'r>> {
    let ignores_case = dialect.grammar == Some(Grammar::Pascal);
    let rules: Vec<_> = rules.iter().map(|rule| Rule::new(rule, ignores_case)).collect();
    let all = files.iter().chain(provided);
    let read: Vec<_> = all.clone().map(|file| Code::read(dialect, file.text)).collect();
    let own = OwnNames::new(&read, ignores_case);
    read.iter().take(files.len()).enumerate().find_map(|(file, code)| {
        let others = all.clone().enumerate().filter(|(at, _)| *at != file);
        let others: Vec<_> = others.map(|(_, other)| other.name).collect();
        let imports = Imports::new(code, dialect.grammar, &others, &own);
        let imported = rules.iter().filter_map(|rule| Some((imports.first_of(rule)?, rule)));
        let used = (0..code.tokens.len()).find_map(|at| {
            let breaks = |rule: &&Rule<'_>| is_use(rule, (file, code), at, &imports, &own);
            Some((at, rules.iter().find(breaks)?))
        });
        let (at, rule) = imported.chain(used).min_by_key(|(at, _)| *at)?;
        Some(Use { rule: rule.given, file, line: code.line_of(code.tokens[at].start) })
    })
}

impl<'a> Rule<'a> {
    fn new(given: &'a str, ignores_case: bool) -> Self {
        Self { given, path: parts(given).collect(), ignores_case }
    }

    fn is_same(&self, a: &str, b: &str) -> bool {
        a == b || (self.ignores_case && a.eq_ignore_ascii_case(b))
    }

    /// Whether it is a run of `path` that reaches into the last `reach` parts.
    fn is_in(&self, path: &[&str], reach: usize) -> bool {
        let is_run = |run: &[&str]| run.iter().zip(&self.path).all(|(a, b)| self.is_same(a, b));
        !self.path.is_empty() && path.windows(self.path.len()).rev().take(reach).any(is_run)
    }
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', ':', '/']).filter(|part| !part.is_empty())
}

/// Whether a path that ends at this token breaks the rule.
fn is_use(
    rule: &Rule<'_>,
    (file, code): (usize, &Code<'_>),
    at: usize,
    imports: &Imports<'_>,
    own: &OwnNames,
) -> bool {
    let (token, word) = (&code.tokens[at], code.word(at));
    if !matches!(token.kind, Kind::Name | Kind::Keyword | Kind::Type)
        || code.unit_of(token).kind == UnitKind::Import
        || token.binding.is_some_and(|binding| binding != Binding::Prototype)
        || !(rule.path.last().is_some_and(|last| rule.is_same(last, word))
            || imports.is_alias(word))
        || is_switched_off(code, at)
    {
        return false;
    }
    let is_word = |at: usize| code.tokens[at].kind != Kind::Symbol;
    let mut head = at;
    while code.is_member(head) && head >= 2 && is_word(head - 2) && at - head < 2 * LONGEST_PATH {
        head -= 2;
    }
    // `std::ranges::sort` is `std::sort`.
    let is_kept = |&part: &usize| {
        part == at || part == head || [code.word(part - 2), code.word(part)] != ["std", "ranges"]
    };
    let written: Vec<_> = (head..=at).step_by(2).filter(is_kept).map(|at| code.word(at)).collect();
    // `::sort` has no receiver, and `f().sort` none with a name.
    let is_global = head == at && code.word_before(at) == "::" && code.word_before(at - 1) != ">";
    let is_own = if code.is_member(at) && !is_global {
        let is_known = |at: usize| code.is_member(head) || own.covers(file, code, at);
        let is_static = code.word_before(at) == "::";
        let is_library = head < at
            && !is_known(head)
            && !is_known(at - 2)
            && (imports.is_alias(written[0])
                || is_static
                || code.word(at - 2).starts_with(char::is_uppercase));
        let is_library = is_library || own.is_foreign(code, at.saturating_sub(2));
        // A field of some object, or the largest `int`, which is no `max`.
        let is_data = match is_static {
            true => {
                (at.saturating_sub(8)..at).any(|at| code.word(at) == "numeric_limits") && head == at
            }
            false => {
                (!matches!(code.word(at + 1), "(" | "<" | "::" | "!")
                    || code.tokens[at + 1].is_operator)
                    && code.grammar.is_some()
                    && rule.path.len() == 1
            }
        };
        let is_defined = is_data || own.has_member(word) || (is_static && own.defines(word));
        imports.is_own(written[0]) || (!is_library && is_defined)
    } else {
        token.kind != Kind::Keyword && (imports.is_own(word) || own.covers(file, code, at))
    };
    let is_expanded = !code.is_member(head) && !own.covers(file, code, head);
    let mut paths = imports.meanings(&written).filter(|_| is_expanded).chain([written.clone()]);
    !is_own && paths.any(|path| rule.is_in(&path, 1))
}

/// Whether a token is in a `#pragma`, or under `#if 0`, which serves as a comment.
fn is_switched_off(code: &Code<'_>, at: usize) -> bool {
    let outwards = code.outwards(code.unit_of(&code.tokens[at]));
    outwards.take(16).take_while(|unit| unit.kind != UnitKind::File).any(|unit| {
        let first = unit.tokens.start;
        let has_else = || (first..at).any(|at| matches!(code.word(at), "#else" | "#elif"));
        code.word(first) == "#pragma"
            || ([code.word(first), code.word(first + 1)] == ["#if", "0"] && !has_else())
    })
}
