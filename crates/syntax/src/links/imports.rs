//! The files that a source names, and the paths that can answer to such a name.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::directives::includes;
use crate::read::{Code, Grammar, Kind, UnitKind};

/// A file of one of these names stands for its folder.
const FOLDER_MODULES: [&str; 3] = ["__init__", "mod", "index"];
/// No project is nested deeper.
const MOST_PARTS: usize = 16;

/// A file that a source asks for, which may be a library's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// Its folders, then its name.
    pub parts: Vec<String>,
    /// Whether the file's text takes the import's place in a build.
    pub is_pasted: bool,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// With its extension.
    File,
    /// With or without one, and in any case.
    Path,
    Module,
    /// In `from a import b`, where `b` is not used as a module is.
    Member,
}

impl Import {
    fn new<'t>(parts: impl IntoIterator<Item = &'t str>, form: Form) -> Self {
        let parts = parts.into_iter().filter(|part| !matches!(*part, "" | "." | ".."));
        Self { parts: parts.map(str::to_owned).collect(), is_pasted: false, form }
    }

    fn written(text: &str, form: Form) -> Self {
        Self::new(text.trim_matches(['"', '\'', '`']).split(['/', '\\']), form)
    }

    /// Whether it names a file of any kind, and not one in the importer's language.
    pub fn has_extension(&self) -> bool {
        self.form == Form::File
    }

    /// How many of its last parts are those of `path`; none if that is another file. The folders need
    /// not fit, since a site drops them from files that are uploaded one by one.
    pub fn fit(&self, path: &str) -> usize {
        let bare = path.rsplit_once('.').map_or(path, |(bare, _)| bare);
        let folder = bare.rsplit_once('/').filter(|(_, name)| FOLDER_MODULES.contains(name));
        let is_same = |(own, other): &(&String, &str)| match self.form {
            Form::File | Form::Path => own.eq_ignore_ascii_case(other),
            Form::Module | Form::Member => own == other,
        };
        let shared =
            |key: &str| self.parts.iter().rev().zip(key.rsplit('/')).take_while(is_same).count();
        let as_module = || shared(bare).max(folder.map_or(0, |(folder, _)| shared(folder)));
        match self.form {
            Form::File => shared(path),
            Form::Path => shared(path).max(as_module()),
            Form::Module => as_module(),
            Form::Member => Some(as_module()).filter(|&it| it == self.parts.len()).unwrap_or(0),
        }
    }
}

/// `built` is the text without what `#if` leaves out.
pub(super) fn read(code: &Code<'_>, grammar: Option<Grammar>, built: &str) -> Vec<Import> {
    let units = code.units.iter().filter(|unit| unit.kind == UnitKind::Import);
    let units = units.map(|unit| unit.tokens.clone());
    let names = |tokens: Range<usize>| tokens.filter(|&at| code.tokens[at].kind == Kind::Name);
    let all = 0..code.tokens.len();
    let before = |at: usize, back: usize| code.word(at.wrapping_sub(back));
    let texts = all.clone().filter(|&at| code.tokens[at].kind == Kind::Text);
    let mut imports: Vec<_> = match grammar.map(Grammar::family) {
        Some(Grammar::C) => {
            let pasted = FxHashSet::from_iter(includes(built));
            let import = |name: &str| Import {
                is_pasted: pasted.contains(name),
                ..Import::written(name, Form::File)
            };
            includes(code.text).iter().map(|name| import(name)).collect()
        }
        Some(Grammar::Python) => {
            let dotted =
                all.filter(|&at| code.word(at + 1) == ".").map(|at| code.word(at)).collect();
            units.flat_map(|tokens| python(code, tokens, &dotted)).collect()
        }
        Some(Grammar::JavaScript) => texts
            .filter(|&at| {
                matches!(before(at, 1), "from" | "import")
                    || (before(at, 1) == "(" && matches!(before(at, 2), "require" | "import"))
            })
            .filter(|&at| code.word(at).get(1..2) == Some("."))
            .map(|at| Import::written(code.word(at), Form::Path))
            .collect(),
        Some(Grammar::Rust) => {
            let modules = all.filter(|&at| before(at, 1) == "mod" && code.word(at + 1) == ";");
            let files = texts.filter(|&at| before(at, 2) == "path" || before(at, 3) == "include");
            let files = files.map(|at| Import::written(code.word(at), Form::File));
            modules.map(|at| Import::new([code.word(at)], Form::Module)).chain(files).collect()
        }
        Some(Grammar::Pascal) => {
            let included = code.comments.iter().filter_map(|comment| {
                let (name, file) = code.text_of(comment).strip_prefix("{$")?.split_once(' ')?;
                let is_it = ["i", "include"].iter().any(|it| name.eq_ignore_ascii_case(it));
                is_it.then(|| Import::written(file.trim_end_matches('}').trim(), Form::File))
            });
            let used = units.flat_map(names).map(|at| Import::new([code.word(at)], Form::Path));
            used.chain(included).collect()
        }
        // Their files find each other by the names in them.
        Some(_) => Vec::new(),
        None => {
            let is_imported = |&at: &usize| {
                [1, 2]
                    .map(|back| before(at, back))
                    .iter()
                    .any(|it| ["import", "require"].contains(it))
            };
            let named = units.flat_map(names).chain(texts.filter(is_imported));
            named.map(|at| Import::written(code.word(at), Form::Path)).collect()
        }
    };
    imports.retain(|import| !import.parts.is_empty());
    imports
}

/// `import a.b` brings in `a` as well. `dotted` are the names that a `.` follows somewhere.
fn python(code: &Code<'_>, tokens: Range<usize>, dotted: &FxHashSet<&str>) -> Vec<Import> {
    let (mut imports, mut path, mut from) = (Vec::<Import>::new(), Vec::new(), None);
    for at in tokens.clone().skip(1) {
        match code.word(at) {
            "import" => from = Some(path.len()),
            "," => path.truncate(from.unwrap_or(0)),
            _ if code.word_before(at) == "as" || path.len() >= MOST_PARTS => {}
            word if code.tokens[at].kind == Kind::Name && word != "as" => {
                path.push(word);
                let used = if code.word(at + 1) == "as" { code.word(at + 2) } else { word };
                let is_module = from.is_none() || dotted.contains(used);
                imports.push(Import::new(
                    path.clone(),
                    if is_module { Form::Module } else { Form::Member },
                ));
            }
            _ => {}
        }
    }
    imports
}

#[cfg(test)]
mod tests {
    use crate::{Dialect, Grammar, Import, Links};

    fn imports(grammar: Grammar, text: &str) -> Vec<Import> {
        Links::of(Dialect { grammar: Some(grammar), comments: &[] }, &[], text).imports
    }

    #[test]
    fn each_language_names_its_files() {
        for (grammar, text, expected) in [
            (
                Grammar::C,
                "#include <a.h>\n # include \"..\\b\\c.h\" // d\n/*\n#include \"e.h\"\n*/",
                "a.h b/c.h",
            ),
            (Grammar::Cpp, "enum E {\n#include \"names.inc\"\n};", "names.inc"),
            (Grammar::Python, "import a.b as c, d\ns = 'import e' # import f", "a a/b d"),
            (
                Grammar::Python,
                "def f():\n  from ..a import (b as x, c)\nfrom . import d",
                "a a/b a/c d",
            ),
            (
                Grammar::JavaScript,
                "import x from './a.js'; require('fs'); require(\"../b/c\")",
                "a.js b/c",
            ),
            (
                Grammar::Rust,
                "mod a; mod b {} #[path = \"c.rs\"] mod d; include!(\"e.rs\");",
                "a d c.rs e.rs",
            ),
            (Grammar::Pascal, "program p; uses A, b; {$I c.inc} begin end.", "A b c.inc"),
        ] {
            let found = imports(grammar, text).into_iter().map(|it| it.parts.join("/"));
            assert_eq!(found.collect::<Vec<_>>().join(" "), expected, "{text}");
        }
    }

    #[test]
    fn an_include_is_pasted_unless_it_is_switched_off() {
        let text = "#ifndef A_H\n#define A_H\n#include \"a.c\"\n#ifdef LOCAL\n#include \"b.c\"\n#endif\n\
                    #include \"c.c\"\n#else\n#include \"d.c\"\n#endif\n";
        let pasted: Vec<_> = imports(Grammar::C, text).iter().map(|it| it.is_pasted).collect();
        assert_eq!(pasted, [true, false, true, false]);
    }

    #[test]
    fn a_path_fits_by_its_end() {
        for (text, path, fit) in [
            ("import src.ops", "p/src/ops.py", 2),
            ("import src.ops", "ops.py", 1),
            ("import src.ops", "src/ops/__init__.py", 2),
            ("import queue", "Queue.py", 0),
            ("from math import gcd\ngcd(1, 2)", "gcd.py", 0),
            ("from src import ops\nops.add(1, 2)", "ops.py", 1),
            ("from src import ops", "src/ops.py", 2),
        ] {
            assert_eq!(
                imports(Grammar::Python, text).pop().unwrap().fit(path),
                fit,
                "{text}: {path}"
            );
        }
    }
}
