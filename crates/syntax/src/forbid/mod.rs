//! Finding the use of a name, a module, a header or a keyword.
//!
//! A rule and a use are both paths, such as `math.gcd`. A use's first name is expanded by the
//! file's imports, and it breaks a rule that is a run of its parts. Where it is unclear whether a
//! name is the student's own, it is taken to be: a missed use is better than a wrong mark.
//! Only what the student wrote, and what is built and can run, is looked at.

mod idle;
mod imports;
mod own_names;
mod starter;

use std::borrow::Cow;

use self::idle::Trial;
use self::imports::Imports;
use self::own_names::OwnNames;
use self::starter::Context;
use crate::directives;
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

/// What lies around a student's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings<'a> {
    /// What these define counts as the student's own.
    pub provided: &'a [File<'a>],
    /// A use that is taken over from these is not the student's.
    pub starter: &'a [File<'a>],
    /// The compiler's, for the macros that they define.
    pub flags: &'a [String],
    /// The name of the file, the student's or provided, at which the program starts.
    pub entry: Option<&'a str>,
}

struct Rule<'a> {
    given: &'a str,
    path: Vec<&'a str>,
    ignores_case: bool,
}

/// The first use in `files` of one of the rules.
pub fn first_forbidden<'r>(
    dialect: Dialect<'_>,
    files: &[File<'_>],
    around: Surroundings<'_>,
    rules: &'r [String],
) -> Option<Use<'r>> {
    let ignores_case = dialect.grammar == Some(Grammar::Pascal);
    let rules: Vec<_> = rules.iter().map(|rule| Rule::new(rule, ignores_case)).collect();
    let [own, given] = [files, around.starter].map(|files| [files, around.provided].concat());
    let texts = [&own, &given].map(|files| directives::as_built(dialect, files, around.flags));
    let program = Program::new(dialect, &own, &texts[0], around.entry);
    let starter = Program::new(dialect, &given, &texts[1][..around.starter.len()], None);
    let excused = (0..around.starter.len()).flat_map(|file| {
        let (code, uses) = (&starter.read[file], starter.uses(file, &rules, usize::MAX));
        uses.into_iter().map(move |(at, rule)| Context::new(code, at, rule))
    });
    let excused: Vec<_> = excused.collect();
    (0..files.len()).find_map(|file| {
        let (code, uses) = (&program.read[file], program.uses(file, &rules, excused.len() + 1));
        let contexts: Vec<_> =
            uses.iter().map(|&(at, rule)| Context::new(code, at, rule)).collect();
        let (at, rule) = uses[starter::first_new(&contexts, &excused)?];
        Some(Use { rule, file, line: code.line_of(code.tokens[at].start) })
    })
}

/// Files that are built together.
struct Program<'a> {
    grammar: Option<Grammar>,
    names: Vec<&'a str>,
    read: Vec<Code<'a>>,
    own: OwnNames,
    entry: Option<&'a str>,
    calls_main: bool,
}

impl<'a> Program<'a> {
    fn new(
        dialect: Dialect<'_>,
        files: &[File<'a>],
        texts: &'a [Cow<'_, str>],
        entry: Option<&'a str>,
    ) -> Self {
        let read: Vec<_> = texts.iter().map(|text| Code::read(dialect, text)).collect();
        Self {
            grammar: dialect.grammar,
            names: files.iter().map(|file| file.name).collect(),
            own: OwnNames::new(&read, dialect.grammar == Some(Grammar::Pascal)),
            entry,
            calls_main: read.iter().any(idle::calls_main),
            read,
        }
    }

    /// The `most` first uses in a file, each as its token's index and its rule.
    fn uses<'r>(&self, file: usize, rules: &[Rule<'r>], most: usize) -> Vec<(usize, &'r str)> {
        let (code, mut others) = (&self.read[file], self.names.clone());
        let name = others.remove(file);
        let is_imported = self.entry.is_some_and(|entry| entry != name);
        let trial = Trial { is_imported, is_uncalled: is_imported && !self.calls_main };
        let idle = idle::idle_tokens(code, trial);
        let imports = Imports::new(code, self.grammar, &others, &self.own);
        let imported = rules.iter().flat_map(|rule| imports.of(rule).map(|at| (at, rule.given)));
        let used = (0..code.tokens.len()).filter(|&at| !idle[at]).filter_map(|at| {
            let breaks = |rule: &&Rule<'_>| is_use(rule, (file, code), at, &imports, &self.own);
            Some((at, rules.iter().find(breaks)?.given))
        });
        let mut all: Vec<_> =
            imported.filter(|&(at, _)| !idle[at]).chain(used.take(most)).collect();
        all.sort_by_key(|&(at, _)| at);
        all.truncate(most);
        all
    }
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
    let written = match written[..] {
        ["ranges", name] if code.grammar == Some(Grammar::Cpp) => vec!["std", name],
        _ => written,
    };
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
                let after = at + 1 + usize::from(code.word(at + 1) == ")");
                let is_bound = matches!(word, "max" | "min")
                    && [code.word(after), code.word(after + 1)] == ["(", ")"];
                let is_of_limits =
                    (at.saturating_sub(8)..at).any(|at| code.word(at) == "numeric_limits");
                (is_bound && rule.path.len() == 1) || (is_of_limits && head == at)
            }
            false => {
                (!matches!(code.word(at + 1), "(" | "<" | "::" | "!")
                    || code.tokens[at + 1].is_operator)
                    && code.grammar.is_some()
                    && rule.path.len() == 1
            }
        };
        let is_defined = is_data || own.has_member(word) || (is_static && own.defines(word));
        imports.is_own(written[0]) || (is_static && is_data) || (!is_library && is_defined)
    } else {
        token.kind != Kind::Keyword && (imports.is_own(word) || own.covers(file, code, at))
    };
    let is_expanded = !code.is_member(head) && !own.covers(file, code, head);
    let mut paths = imports.meanings(&written).filter(|_| is_expanded).chain([written.clone()]);
    !is_own && paths.any(|path| rule.is_in(&path, 1))
}
