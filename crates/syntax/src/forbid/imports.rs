//! What a file imports, and under which names.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::own_names::OwnNames;
use super::{LONGEST_PATH, Rule, parts};
use crate::read::{Code, Grammar, Kind, UnitKind};

/// More than this many are no ordinary student's.
const MOST_WILDCARDS: usize = 64;

type Path<'a> = Vec<&'a str>;

#[derive(Default)]
pub(super) struct Imports<'a> {
    /// Each with the index of its token.
    headers: Vec<(usize, &'a str)>,
    paths: Vec<(usize, Path<'a>)>,
    aliases: FxHashMap<&'a str, Path<'a>>,
    /// The modules whose names can all be used bare.
    wildcards: Vec<Path<'a>>,
    /// Names that come from the program's other files.
    own: FxHashSet<&'a str>,
    own_modules: FxHashSet<&'a str>,
}

impl<'a> Imports<'a> {
    /// `others` are the names of the program's other files.
    pub(super) fn new(
        code: &Code<'a>,
        grammar: Option<Grammar>,
        others: &[&'a str],
        own: &OwnNames,
    ) -> Self {
        let names = others.iter().flat_map(|name| {
            let stem = name.rsplit_once('.').map_or(*name, |(stem, _)| stem);
            stem.split('/').chain(name.rsplit('/').next())
        });
        let own_modules = names.chain(["crate", "self", "super"]).collect();
        let implied: &[&str] = match grammar {
            Some(Grammar::Cpp) => &["std"],
            Some(Grammar::Java) => &["java", "lang"],
            Some(Grammar::Python) => &["builtins"],
            _ => &[],
        };
        let mut imports =
            Self { wildcards: vec![implied.to_vec()], own_modules, ..Self::default() };
        for unit in code.units.iter().filter(|unit| unit.kind == UnitKind::Import) {
            let tokens = unit.tokens.clone();
            match (code.word(tokens.start), grammar) {
                ("package", _) => {}
                (word, _) if word.starts_with('#') => {
                    let name = code.word(tokens.start + 1).trim_matches(['<', '>', '"']);
                    if !imports.own_modules.contains(name) {
                        imports.headers.push((tokens.start, name));
                    }
                }
                ("using" | "use", Some(_)) if own.defines(code.word(tokens.start + 1)) => {}
                (_, Some(Grammar::Go)) => imports.read_go(code, tokens),
                (_, Some(Grammar::JavaScript)) => imports.read_javascript(code, tokens, None),
                _ => imports.read_paths(code, tokens),
            }
        }
        if grammar == Some(Grammar::JavaScript) {
            let is_call = |&at: &usize| code.word(at) == "require" && code.word(at + 1) == "(";
            for at in (0..code.tokens.len().saturating_sub(2)).filter(is_call) {
                let start = code.unit_of(&code.tokens[at]).tokens.start.max(at.saturating_sub(64));
                let member = (code.word(at + 4) == ".").then(|| code.word(at + 5));
                let is_bound = code.word_before(at) == "=" && member.is_none();
                imports.read_javascript(
                    code,
                    if is_bound { start } else { at + 2 }..at + 3,
                    member,
                );
            }
        }
        imports
    }

    /// The tokens that import what the rule names.
    pub(super) fn of(&self, rule: &Rule<'_>) -> impl Iterator<Item = usize> {
        // C++ has `math.h` as `cmath` too.
        let is_twin = |c: &str, cpp: &str| {
            c.strip_suffix(".h").is_some_and(|it| Some(it) == cpp.strip_prefix('c'))
        };
        let headers = self.headers.iter().filter(move |(_, name)| {
            *name == rule.given || is_twin(name, rule.given) || is_twin(rule.given, name)
        });
        let paths = self.paths.iter().filter(|(_, path)| rule.is_in(path, usize::MAX));
        headers.map(|it| it.0).chain(paths.map(|it| it.0))
    }

    pub(super) fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains_key(name)
    }

    pub(super) fn is_own(&self, name: &str) -> bool {
        self.own.contains(name)
    }

    /// The full paths that a written one may stand for.
    pub(super) fn meanings(&self, written: &[&'a str]) -> impl Iterator<Item = Path<'a>> {
        let alias = self.aliases.get(written[0]).map(|path| [path, &written[1..]].concat());
        let wildcards = self.wildcards.iter().filter(|_| !self.is_alias(written[0]));
        alias.into_iter().chain(wildcards.map(move |path| [path, written].concat()))
    }

    /// With no `name`, all of the path's names are imported.
    fn add(&mut self, at: usize, path: Path<'a>, name: Option<&'a str>, is_relative: bool) {
        if is_relative || path.first().is_none_or(|first| self.own_modules.contains(first)) {
            return self.own.extend(name);
        }
        match name {
            Some(name) => drop(self.aliases.insert(name, path.clone())),
            None if self.wildcards.len() < MOST_WILDCARDS => self.wildcards.push(path.clone()),
            None => {}
        }
        self.paths.push((at, path));
    }

    /// The imports of Python, Java, Rust, C++, Pascal and C#, which are all lists of paths.
    fn read_paths(&mut self, code: &Code<'a>, tokens: Range<usize>) {
        let first = code.word(tokens.start);
        let is_relative = first == "from" && code.word(tokens.start + 1).starts_with('.');
        let takes_all = first.eq_ignore_ascii_case("uses")
            || (first == "using" && code.word(tokens.start + 1) == "namespace")
            || (first == "using" && code.grammar.is_none());
        let is_python = code.grammar == Some(Grammar::Python) && first == "import";
        // How much of `path` each open list keeps for all its entries.
        let (mut path, mut kept, mut name) = (Path::new(), vec![0], None);
        let mut is_wildcard = false;
        for at in tokens.start + 1..=tokens.end {
            let word = if at < tokens.end { code.word(at) } else { ";" };
            let prefix = kept.last().copied().unwrap_or(0);
            match word {
                "," | ";" | "}" => {
                    if path.len() > prefix || is_wildcard {
                        path.pop_if(|last| *last == "self");
                        let is_all = is_wildcard || (takes_all && name.is_none());
                        let usual = path.last().copied().filter(|_| !is_all);
                        if is_python && name.is_none() && path.len() > 1 {
                            self.add(at - 1, path[..1].to_vec(), Some(path[0]), false);
                            self.add(at - 1, path.clone(), Some(""), false);
                        } else {
                            self.add(at - 1, path.clone(), name.or(usual), is_relative);
                        }
                    }
                    (name, is_wildcard) = (None, false);
                    kept.pop_if(|_| word == "}");
                    path.truncate(kept.last().copied().unwrap_or(0));
                }
                "{" | "import" => kept.push(path.len()),
                "*" => is_wildcard = true,
                "=" => name = path.pop(),
                "as" | "static" | "namespace" | "use" | "pub" => {}
                _ if code.word_before(at) == "as" => name = Some(word),
                _ if code.tokens[at].kind != Kind::Symbol && path.len() < LONGEST_PATH => {
                    path.extend(parts(word));
                }
                _ => {}
            }
        }
    }

    fn read_go(&mut self, code: &Code<'a>, tokens: Range<usize>) {
        for at in tokens.filter(|&at| code.tokens[at].kind == Kind::Text) {
            let path: Path<'a> = parts(code.word(at).trim_matches(['"', '`'])).collect();
            let name = match code.word_before(at) {
                "." => None,
                name if code.tokens[at - 1].kind == Kind::Name => Some(name),
                _ => path.last().copied(),
            };
            self.add(at, path, name, false);
        }
    }

    /// `import a, {b as c} from "m"`, or `const {b: c} = require("m")`; or `require("m").used`.
    fn read_javascript(&mut self, code: &Code<'a>, tokens: Range<usize>, used: Option<&'a str>) {
        let Some(last) = tokens.clone().rfind(|&at| code.tokens[at].kind == Kind::Text) else {
            return;
        };
        let module = code.word(last).trim_matches(['"', '\'', '`']).trim_start_matches("node:");
        let (path, is_relative): (Path<'a>, _) =
            (parts(module).chain(used).collect(), module.starts_with('.'));
        self.add(last, path.clone(), Some(""), is_relative);
        let mut is_listed = false;
        for at in tokens.start..last {
            let word = code.word(at);
            is_listed = word == "{" || (is_listed && word != "}");
            if code.tokens[at].kind == Kind::Name
                && word != "require"
                && !matches!(code.word(at + 1), "as" | ":")
            {
                let is_renamed = matches!(code.word_before(at), "as" | ":");
                let member = if is_renamed { code.word_before(at - 1) } else { word };
                let full = path.iter().copied().chain(is_listed.then_some(member)).collect();
                self.add(at, full, Some(word), is_relative);
            }
        }
    }
}
