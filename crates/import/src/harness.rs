//! The code that another judge builds with each submission, which becomes secret provided files.

use std::fs;

use indexmap::IndexSet;

use crate::code::{Code, words};
use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::{plain_name, split};

/// Its own judge does not hand it out, and it may hold answers.
pub(super) const HARNESS: &str = "provided/secret";

/// Each built-in language's ID, and what other judges call it.
const LANGUAGES: [(&str, &[&str]); 9] = [
    ("c", &["gcc", "clang"]),
    ("cpp", &["c++", "cc", "cxx", "g++", "clang++", "cppgmp"]),
    ("python", &["py", "pypy", "python3numpy"]),
    ("java", &["javaalgs"]),
    ("rust", &["rs"]),
    ("go", &["golang"]),
    ("javascript", &["js", "nodejs"]),
    ("csharp", &["c#", "cs"]),
    ("pascal", &["pas"]),
];

/// The kinds of code that HUSTOJ and QDUOJ keep for each language.
pub(super) const WRAPPERS: [&str; 3] = ["prepend", "append", "template"];

/// The ID of the built-in language that a judge calls `name`, such as `Python3` or `cc.cc14o2`.
pub(super) fn language(name: &str) -> Option<&'static str> {
    let name = name.trim().to_lowercase();
    if ["python2", "python.2", "py.py2", "pypy2"].iter().any(|old| name.starts_with(old)) {
        return None;
    }
    let bare = name.split('.').next()?.trim_end_matches(|c: char| c.is_ascii_digit());
    LANGUAGES.iter().find(|(id, others)| *id == bare || others.contains(&bare)).map(|it| it.0)
}

impl Draft<'_> {
    /// A file in the language that another judge has `called`.
    pub(super) fn code_in(&self, stem: &str, called: &str, text: &str) -> Code {
        let own = language(called).and_then(|id| self.staging.course.languages().named(id));
        let other = called.trim().to_lowercase();
        let extension = match (own.and_then(|it| it.extensions.first()), other.as_str()) {
            (Some(extension), _) => extension,
            (_, "python2") => "py2",
            (_, "ruby") => "rb",
            (_, "kotlin") => "kt",
            (_, "bash") => "sh",
            (_, other) => &plain_name(other),
        };
        Code::new(&format!("{stem}.{extension}"), text)
    }

    /// The path for a provided file: for the `language` of this ID, or for all.
    pub(super) fn provided(&mut self, language: Option<&str>, name: &str) -> String {
        self.note(format!(
            "what the package builds with each submission is in {HARNESS}/, which no kit has; move \
             up to provided/ what students need to read or to build with"
        ));
        format!("{HARNESS}/{}{name}", language.map(|id| format!("{id}/")).unwrap_or_default())
    }

    pub(super) fn provide(&mut self, language: Option<&str>, name: &str, text: &str) -> Result {
        let to = self.provided(language, name);
        self.write(&to, text)
    }

    /// Stores one of the [`WRAPPERS`] for the language `called`.
    pub(super) fn add_wrapper(&mut self, kind: &str, called: &str, text: &str) -> Result {
        let code = self.code_in(if kind == "template" { "solution" } else { kind }, called, text);
        if text.trim().is_empty() {
            return Ok(());
        }
        let left_out =
            |why| format!("the `{kind}` for {} is left out, because {why}", called.trim());
        if self.buildable_name(&code.name).is_none() {
            self.note(left_out("the language is unknown (add it to course.toml)"));
            return Ok(());
        }
        // The judge takes the two by their extension, so the folder only keeps things tidy.
        let name = match kind {
            "template" => format!("starter/{}", code.name),
            _ => self.provided(language(called), &code.name),
        };
        match fs::read_to_string(self.path(&name)) {
            Err(_) => return self.write(&name, &code.text),
            Ok(first) if first != code.text => self.note(left_out("the language has one already")),
            Ok(_) => {}
        }
        Ok(())
    }

    /// Allows only the languages that another judge calls `names`.
    pub(super) fn allow(&mut self, names: &[String]) -> Result {
        let ids: IndexSet<_> = names.iter().filter_map(|name| language(name)).collect();
        if ids.is_empty() && !names.is_empty() {
            let names = names.join(", ");
            return Err(format!("it allows only {names}, which is not built in; allow more").into());
        }
        self.keys.languages =
            (!ids.is_empty()).then(|| ids.into_iter().map(str::to_owned).collect());
        Ok(())
    }

    /// A driver that imports the student's module needs that under its name. `solutions` are the
    /// names of accepted files, which show it.
    pub(super) fn name_students_files(&mut self, drivers: &[Code], solutions: &[&str]) {
        let entry = |extension: &String| {
            let is_driver = |code: &&Code| {
                let by_module = ["py", "js", "rs", "pas"].contains(&extension.as_str());
                by_module
                    && ["main", "__main__"].iter().any(|it| split(&code.name) == (it, extension))
            };
            let own: Vec<_> = drivers.iter().filter(is_driver).collect();
            let is_named = |module: &str| {
                let is_import = |word| ["import", "require", "mod", "uses"].contains(&word);
                let mut lines = own.iter().flat_map(|code| code.text.lines());
                lines.any(|line| words(line).any(is_import) && words(line).any(|it| it == module))
            };
            let usual = format!("solution.{extension}");
            let mut names = solutions.iter().copied().chain([&*usual]);
            let name = names.find(|name| split(name).1 == extension && is_named(split(name).0));
            (!own.is_empty(), name.map_or(format!("*.{extension}"), str::to_owned))
        };
        let (has_driver, mut entries): (Vec<bool>, Vec<String>) =
            self.staging.course.languages().extensions().iter().map(entry).unzip();
        if has_driver.contains(&true) {
            entries.sort();
            entries.dedup();
            self.keys.files = Some(entries);
        }
    }
}
