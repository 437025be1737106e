//! Bringing a student's Java classes out of their packages, to where a driver in none can call them.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::read::{Code, Dialect, Grammar, Kind, UnitKind};

/// Java imports no member from a class in no package. Where one must be, all classes meet here.
const SHARED: &str = "program";

/// The packages that are to become one.
pub struct JavaPackages {
    /// The longest first, so that `hw.util` is not taken for something in `hw`.
    declared: Vec<Vec<String>>,
    /// Those that the provided sources name, and that stay as they are.
    known: BTreeSet<Vec<String>>,
    needs_a_name: bool,
}

impl JavaPackages {
    /// Those of `own` that the provided sources know nothing of. `None` if there are none, or the
    /// driver is in a package itself.
    pub fn foreign<'t>(
        own: impl Iterator<Item = &'t str>,
        driver: &'t str,
        provided: impl Iterator<Item = &'t str>,
    ) -> Option<Self> {
        let (own, provided) = (Vec::from_iter(own.map(read)), Vec::from_iter(provided.map(read)));
        let declared: BTreeSet<_> = own.iter().filter_map(package_of).collect();
        let mut all = Self {
            declared: Vec::from_iter(declared),
            known: BTreeSet::new(),
            needs_a_name: false,
        };
        all.declared.sort_by_key(|package| usize::MAX - package.len());
        for code in &provided {
            let named =
                (0..code.tokens.len()).filter_map(|at| Some(all.prefix_at(code, at)?.0.clone()));
            all.known.extend(Vec::from_iter(named.chain(package_of(code))));
        }
        all.needs_a_name = own.iter().any(|code| {
            statements(code, "import").any(|tokens| {
                let is_static = code.word(tokens.start + 1) == "static";
                let prefix = all.prefix_at(code, tokens.start + 1 + usize::from(is_static));
                prefix.is_some_and(|(_, end)| is_static || code.word(end + 1) != ";")
            })
        });
        let has_foreign = all.declared.iter().any(|package| !all.known.contains(package));
        (has_foreign && package_of(&read(driver)).is_none()).then_some(all)
    }

    /// A source of the program, the student's or provided, in the one package. No line moves.
    pub fn merge(&self, text: &str) -> String {
        let code = read(text);
        let own = package_of(&code);
        let stays = own.as_ref().is_some_and(|package| self.known.contains(package));
        let (mut edits, mut at) = (Vec::new(), 0);
        while at < code.tokens.len() {
            let statement = code.unit_of(&code.tokens[at]).tokens.clone();
            let (tokens, words) = match (code.word(at), self.prefix_at(&code, at)) {
                ("package", _) if !stays && own.is_some() && statement.start == at => {
                    (statement, String::new())
                }
                (_, Some((_, end))) if self.needs_a_name => (at..end, format!("{SHARED}.")),
                (_, Some(_)) if code.word_before(at) == "import" && statement.start + 1 == at => {
                    (statement, String::new())
                }
                (_, Some((_, end))) => (at..end, String::new()),
                _ => {
                    at += 1;
                    continue;
                }
            };
            at = tokens.end;
            edits.push((
                code.tokens[tokens.start].start as usize..code.tokens[at - 1].end as usize,
                words,
            ));
        }
        let mut merged =
            if self.needs_a_name && !stays { format!("package {SHARED}; ") } else { String::new() };
        let mut done = 0;
        for (bytes, words) in edits {
            merged.extend([&text[done..bytes.start.max(done)], &words]);
            merged.extend(text[bytes.clone()].matches('\n'));
            done = bytes.end;
        }
        merged + &text[done..]
    }

    /// The foreign package whose name starts at this token, and the index of the class or `*` after it.
    fn prefix_at(&self, code: &Code<'_>, at: usize) -> Option<(&Vec<String>, usize)> {
        let is_here = |package: &&Vec<String>| {
            let mut parts = package.iter().zip((at..).step_by(2));
            parts.all(|(part, at)| code.word(at) == part && code.word(at + 1) == ".")
        };
        let package = self
            .declared
            .iter()
            .find(is_here)
            .filter(|&it| !code.is_member(at) && !self.known.contains(it))?;
        let end = at + 2 * package.len();
        // A variable may be called as a package is, but a method is not written as a class is.
        let is_a_class = code.word(end).starts_with(char::is_uppercase);
        let is_imported = matches!(code.word_before(at), "import" | "static");
        (is_a_class || is_imported).then_some((package, end))
    }
}

fn read(text: &str) -> Code<'_> {
    Code::read(Dialect { grammar: Some(Grammar::Java), comments: &[] }, text)
}

fn statements<'c>(code: &'c Code<'_>, first: &'c str) -> impl Iterator<Item = Range<usize>> + 'c {
    let units = code.units.iter().filter(|unit| unit.kind == UnitKind::Import);
    units.map(|unit| unit.tokens.clone()).filter(move |tokens| code.word(tokens.start) == first)
}

fn package_of(code: &Code<'_>) -> Option<Vec<String>> {
    let names =
        statements(code, "package").next()?.filter(|&at| code.tokens[at].kind == Kind::Name);
    Some(names.map(|at| code.word(at).to_owned()).collect()).filter(|it: &Vec<_>| !it.is_empty())
}

#[cfg(test)]
mod tests {
    use super::JavaPackages;

    const OPS: &str = "package hw.util;\npublic class Ops {}";

    fn merged(own: &str, driver: &str) -> Option<[String; 2]> {
        let packages = JavaPackages::foreign([own, OPS].into_iter(), driver, [driver].into_iter())?;
        Some([own, driver].map(|text| packages.merge(text)))
    }

    #[test]
    fn packages_go_with_their_imports_and_prefixes() {
        let own = "package hw;\nimport hw.util.*;\nimport java.util.List;\nclass A { hw.util.Ops hw; int n = hw.size(); }";
        let bare = "\n\nimport java.util.List;\nclass A { Ops hw; int n = hw.size(); }";
        assert_eq!(merged(own, "class Main {}").unwrap(), [bare, "class Main {}"]);
    }

    #[test]
    fn a_static_import_puts_every_class_into_one_package() {
        let own = "package hw;\nimport static hw.util.Ops.add;\nclass A {}";
        let moved = "package program; \nimport static program.Ops.add;\nclass A {}";
        assert_eq!(
            merged(own, "class Main {}").unwrap(),
            [moved, "package program; class Main {}"]
        );
    }

    #[test]
    fn what_the_driver_knows_stays() {
        let own = "package hw;\nimport hw.util.Ops;\nclass A {}";
        assert_eq!(merged(own, "package any; class Main {}"), None);
        assert_eq!(merged(own, "import hw.*; import hw.util.Ops; class Main {}"), None);
        assert_eq!(
            merged(own, "import hw.util.Ops; class Main {}").unwrap()[0],
            "\nimport hw.util.Ops;\nclass A {}"
        );
    }
}
