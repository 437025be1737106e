//! What ties the files of one program together: what each imports, offers and needs by name.

mod imports;
mod java_packages;
mod other_names;
mod own_main;

use std::collections::BTreeSet;

pub use self::imports::Import;
pub use self::java_packages::JavaPackages;
pub use self::other_names::with_other_names;
pub use self::own_main::without_main;
use crate::directives::as_built;
use crate::read::{Binding, Code, Dialect, File, Grammar, Kind, UnitKind};

/// A name after one of these is a type's, in Java and in C#.
const TYPE_WORDS: [&str; 5] = ["class", "interface", "enum", "record", "struct"];
/// With one of these, a program can load a file whose name it works out as it runs.
const LOADERS: [&str; 8] = [
    "forName",
    "loadClass",
    "ServiceLoader",
    "importlib",
    "__import__",
    "runpy",
    "pkgutil",
    "exec",
];

/// One of these is in nearly every source that reads its standard input.
const READERS: [&str; 12] = [
    "input",
    "stdin",
    "Stdin",
    "cin",
    "scanf",
    "getchar",
    "Scanner",
    "BufferedReader",
    "ReadLine",
    "Scan",
    "readFileSync",
    "readln",
];

/// One file, as the others see it.
#[derive(Clone, Debug, Default)]
pub struct Links {
    pub imports: Vec<Import>,
    /// What other files can use without importing this one.
    pub offers: BTreeSet<String>,
    /// What it expects some file to offer: in C and C++ what it announces, else every name in it.
    pub needs: BTreeSet<String>,
    /// The names that it calls, which C need not announce.
    pub calls: BTreeSet<String>,
    /// The words in its strings, and with no grammar all its words. One may be a file's name.
    pub words: BTreeSet<String>,
    /// Whether it defines a `main` that no `#if` switches off; a script, whether it calls anything
    /// outside a function.
    pub has_main: bool,
    pub reads_input: bool,
    pub may_load_anything: bool,
}

impl Links {
    /// `flags` are the compiler's, for the macros that they define.
    pub fn of(dialect: Dialect<'_>, flags: &[String], text: &str) -> Self {
        let code = Code::read(dialect, text);
        let names_where = |is_wanted: &dyn Fn(usize) -> bool| -> BTreeSet<String> {
            let names = (0..code.tokens.len()).filter(|&at| code.tokens[at].kind == Kind::Name);
            names.filter(|&at| is_wanted(at)).map(|at| code.word(at).to_owned()).collect()
        };
        let names = names_where(&|_| true);
        let is_a_type = |at: usize| TYPE_WORDS.contains(&code.word_before(at));
        let (offers, needs) = match dialect.grammar.map(Grammar::family) {
            Some(Grammar::C) => (
                &names_where(&|at| is_global(&code, at) && !is_announced(&code, at))
                    | &operators(&code, true),
                &names_where(&|at| is_announced(&code, at)) | &operators(&code, false),
            ),
            Some(Grammar::Go) => (names_where(&|at| is_global(&code, at)), names.clone()),
            Some(Grammar::Java) => (
                outermost_types(&code),
                &(&names - &from_the_jdk(&code)) - &names_where(&is_a_type),
            ),
            // C# calls an extension method without naming its class.
            None => (
                names_where(&|at| {
                    is_a_type(at) || [code.word(at + 1), code.word(at + 2)] == ["(", "this"]
                }),
                names.clone(),
            ),
            Some(_) => Default::default(),
        };
        let built = &as_built(dialect, &[File { name: "", text }], flags)[0];
        let has_main = |code: &Code<'_>| match code.grammar {
            Some(grammar) if grammar.is_script() => {
                (0..code.tokens.len()).any(|at| code.word(at) == "(" && is_run_at_once(code, at))
            }
            _ => own_main::mains(code).next().is_some(),
        };
        let texts =
            code.tokens.iter().filter(|it| it.kind == Kind::Text || dialect.grammar.is_none());
        let words =
            texts.flat_map(|it| code.text_of(it).split(|c: char| !c.is_alphanumeric() && c != '_'));
        Self {
            imports: imports::read(&code, dialect.grammar, built),
            has_main: has_main(&code) && (built == text || has_main(&Code::read(dialect, built))),
            may_load_anything: LOADERS.iter().any(|&it| names.contains(it)),
            offers,
            needs,
            calls: names_where(&|at| code.word(at + 1) == "("),
            words: words.map(str::to_owned).collect(),
            reads_input: READERS.iter().any(|&it| names.contains(it)),
        }
    }
}

/// Whether the name at this index is that of a function or a variable outside any other.
fn is_global(code: &Code<'_>, at: usize) -> bool {
    let token = &code.tokens[at];
    let unit = code.unit_of(token);
    match token.binding {
        Some(Binding::Definition) => {
            let is_a_type = unit.kind == UnitKind::Type;
            code.outer(token.unit as usize) == 0
                && (!is_a_type || code.grammar == Some(Grammar::Go))
        }
        // A prototype's parameters are no variables of the file.
        Some(Binding::Variable) => {
            unit.owner == 0
                && !(unit.tokens.start..at).rev().take(64).any(|it| code.word(it) == "(")
        }
        _ => false,
    }
}

fn is_run_at_once(code: &Code<'_>, at: usize) -> bool {
    let unit = code.unit_of(&code.tokens[at]);
    unit.owner == 0 && unit.kind == UnitKind::Statement
}

/// C++'s, such as `operator+`: those that it defines outside a class, or else those that it announces.
fn operators(code: &Code<'_>, are_defined: bool) -> BTreeSet<String> {
    let is_wanted = |&at: &usize| {
        let token = &code.tokens[at];
        match code.unit_of(token).kind {
            UnitKind::Function => are_defined && code.outer(token.unit as usize) == 0,
            _ => !are_defined,
        }
    };
    let all = (0..code.tokens.len()).filter(|&at| code.word(at) == "operator").filter(is_wanted);
    all.map(|at| format!("operator{}", code.word(at + 1))).collect()
}

fn is_announced(code: &Code<'_>, at: usize) -> bool {
    let token = &code.tokens[at];
    token.binding == Some(Binding::Prototype)
        || (token.binding == Some(Binding::Variable)
            && code.word(code.unit_of(token).tokens.start) == "extern")
}

/// By tokens alone, so that a source which does not parse is still found, and its error shown.
fn outermost_types(code: &Code<'_>) -> BTreeSet<String> {
    let (mut types, mut depth) = (BTreeSet::new(), 0);
    for at in 0..code.tokens.len() {
        match code.word(at) {
            "{" => depth += 1,
            "}" => depth -= 1,
            word if depth <= 0 && TYPE_WORDS.contains(&word) && !code.is_member(at) => {
                types.insert(code.word(at + 1).to_owned());
            }
            _ => {}
        }
    }
    types
}

/// The types that are imported from it one by one, and so are not the student's of that name.
fn from_the_jdk(code: &Code<'_>) -> BTreeSet<String> {
    let imports = code.units.iter().filter(|unit| unit.kind == UnitKind::Import);
    let imports =
        imports.filter(|unit| matches!(code.word(unit.tokens.start + 1), "java" | "javax"));
    imports.map(|unit| code.word_before(unit.tokens.end - 1).to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(grammar: Grammar, text: &str) -> Links {
        Links::of(
            Dialect { grammar: Some(grammar), comments: &[] },
            &["-DONLINE_JUDGE".into()],
            text,
        )
    }

    fn joined(names: &BTreeSet<String>) -> String {
        Vec::from_iter(names.iter().cloned()).join(" ")
    }

    #[test]
    fn c_offers_what_it_defines_and_needs_what_it_announces() {
        let text = "extern int size; int total; int area(int side);\n\
                    struct Box { int plus(int); int inner() { return 0; } };\n\
                    int Box::minus(int by) { int local = abs(by); return local; }";
        let found = links(Grammar::Cpp, text);
        assert_eq!(joined(&found.offers), "minus total");
        assert_eq!(joined(&found.needs), "area plus size");
    }

    #[test]
    fn java_offers_its_outermost_types_even_if_it_does_not_parse() {
        let text =
            "import java.util.Stack;\nclass A { class Inner {} void f( { B.class; } }\nenum C {}";
        let found = links(Grammar::Java, text);
        assert_eq!(joined(&found.offers), "A C");
        assert!(found.needs.contains("B") && !found.needs.contains("Stack"));
    }

    #[test]
    fn a_main_counts_unless_it_is_switched_off() {
        for (text, has_main) in [
            ("int main() {}", true),
            ("#ifndef GUARD\nint x;\n#endif\nmain() {}", true),
            ("#ifdef TRIAL\nint main() {}\n#endif", false),
            ("#ifndef ONLINE_JUDGE\nint main() {}\n#endif", false),
            ("// int main() {}\nint main();\nint domain() {}", false),
        ] {
            assert_eq!(links(Grammar::C, text).has_main, has_main, "{text}");
        }
    }
}
