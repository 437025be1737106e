//! The code that another judge builds with each submission, which becomes provided files.

use rookery_files::Error;

use super::code::Code;
use super::draft::Draft;
use super::file_names::split;

/// Each built-in language: its ID, its usual extension, and what other judges call it.
const LANGUAGES: [(&str, &str, &[&str]); 9] = [
    ("c", "c", &["gcc", "clang"]),
    ("cpp", "cpp", &["c++", "cc", "cxx", "g++", "clang++", "cppgmp"]),
    ("python", "py", &["py", "pypy", "python3numpy"]),
    ("java", "java", &["javaalgs"]),
    ("rust", "rs", &["rs"]),
    ("go", "go", &["golang"]),
    ("javascript", "js", &["js", "nodejs"]),
    ("csharp", "cs", &["c#", "cs"]),
    ("pascal", "pas", &["pas"]),
];

/// The ID and the extension of the built-in language that a judge calls `name`, such as `Python3`
/// or `cc.cc14o2`.
pub(super) fn language(name: &str) -> Option<(&'static str, &'static str)> {
    let name = name.trim().to_lowercase();
    if ["python2", "python.2", "py.py2", "pypy2"].iter().any(|old| name.starts_with(old)) {
        return None;
    }
    let bare = name.split('.').next()?.trim_end_matches(|c: char| c.is_ascii_digit());
    let found = LANGUAGES.iter().find(|(id, _, others)| *id == bare || others.contains(&bare));
    found.map(|&(id, extension, _)| (id, extension))
}

impl Draft<'_> {
    /// The path for a provided file: for the `language` of this ID, or for all.
    pub(super) fn provided(&mut self, language: Option<&str>, name: &str) -> String {
        self.note("what the package builds with each submission is in provided/, and students can read it");
        format!("provided/{}{name}", language.map(|id| format!("{id}/")).unwrap_or_default())
    }

    /// Stores HUSTOJ's or QDUOJ's `prepend`, `append` or `template` for the language `called`.
    pub(super) fn add_wrapper(
        &mut self,
        kind: &str,
        called: &str,
        text: &str,
    ) -> Result<(), Error> {
        let code =
            Code::in_language(if kind == "template" { "solution" } else { kind }, called, text);
        if text.trim().is_empty() || self.buildable_name(&code.name).is_none() {
            return Ok(());
        }
        // The judge takes the two by their extension, so the folder only keeps things tidy.
        let name = match kind {
            "template" => format!("starter/{}", code.name),
            _ => self.provided(language(called).map(|(id, _)| id), &code.name),
        };
        if self.has(&name) { Ok(()) } else { self.write(&name, &code.text) }
    }

    /// Allows only the languages that another judge calls `names`.
    pub(super) fn allow(&mut self, names: &[String]) -> Result<(), String> {
        let mut ids: Vec<String> = Vec::new();
        for (id, _) in names.iter().filter_map(|name| language(name)) {
            ids.extend((!ids.iter().any(|known| known == id)).then(|| id.to_owned()));
        }
        if ids.is_empty() && !names.is_empty() {
            return Err(format!(
                "it allows only {}, which is not built in; allow more",
                names.join(", ")
            ));
        }
        self.keys.languages = Some(ids).filter(|ids| !ids.is_empty());
        Ok(())
    }

    /// A driver that imports the student's module needs that under its name. `solutions` are the
    /// names of accepted files, which show it.
    pub(super) fn name_students_files(&mut self, drivers: &[Code], solutions: &[String]) {
        let by_module = |extension: &str| ["py", "js", "rs", "pas"].contains(&extension);
        let entry = |extension: &String| {
            let own = drivers
                .iter()
                .filter(|code| by_module(extension) && split(&code.name).1 == extension);
            let own: Vec<_> =
                own.filter(|code| ["main", "__main__"].contains(&split(&code.name).0)).collect();
            let is_named = |module: &str| {
                let words = |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '_');
                let is_import = |word| ["import", "require", "mod", "uses"].contains(&word);
                let lines = own.iter().flat_map(|code| code.text.lines());
                lines
                    .filter(|line| words(line).any(is_import))
                    .flat_map(words)
                    .any(|it| it == module)
            };
            let usual = format!("solution.{extension}");
            let mut names = solutions.iter().chain([&usual]);
            let name = names.find(|name| split(name).1 == extension && is_named(split(name).0));
            (!own.is_empty(), name.cloned().unwrap_or(format!("*.{extension}")))
        };
        let (has_driver, mut entries): (Vec<bool>, Vec<String>) =
            self.staging.extensions.iter().map(entry).unzip();
        if has_driver.contains(&true) {
            entries.sort();
            entries.dedup();
            self.keys.files = Some(entries);
        }
    }
}
