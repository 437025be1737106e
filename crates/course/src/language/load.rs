//! Overlaying the built-in languages with those of `course.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use crate::TomlFile;
use rookery_files::{Error, extension};
use serde::Deserialize;
use toml::{Spanned, Table};

use super::pattern::known_to_be_sound;
use super::{Language, load_frameworks};

/// The `[languages]` table of a file whose other keys are not ours to check.
#[derive(Deserialize)]
struct Section<T> {
    #[serde(default = "BTreeMap::new")]
    languages: BTreeMap<Spanned<String>, T>,
}

/// The keys of each built-in language.
static BUILTIN: LazyLock<BTreeMap<String, Table>> = LazyLock::new(|| {
    let mut builtin: BTreeMap<String, Table> =
        toml::from_str(include_str!("builtin.toml")).expect("the built-in languages are valid");
    let mut clues: BTreeMap<String, Table> =
        toml::from_str(include_str!("causes.toml")).expect("the built-in languages are valid");
    clues.insert("cpp".into(), clues["c"].clone());
    clues.into_iter().for_each(|(id, keys)| builtin.entry(id).or_default().extend(keys));
    // PyPy differs from Python in its commands and its allowance alone.
    let mut pypy = builtin["python"].clone();
    let launch = pypy["run"].as_array().and_then(|run| run.last_chunk::<2>().cloned());
    pypy.extend(builtin["pypy"].clone());
    if let Some((run, launch)) = pypy["run"].as_array_mut().zip(launch) {
        run.extend(launch);
    }
    builtin.insert("pypy".into(), pypy);
    builtin
});

/// Every language of a course, its own first, so that they win an extension that is claimed twice.
#[derive(Clone, Debug)]
pub struct Languages {
    all: Vec<Language>,
    extensions: Vec<String>,
    /// The course's folder, and the keys that it sets for frameworks.
    course: Option<PathBuf>,
    changes: BTreeMap<String, Table>,
    /// Most courses need none, so they are made on demand.
    frameworks: Arc<OnceLock<Vec<Language>>>,
}

impl Default for Languages {
    fn default() -> Self {
        Self::with(Vec::new())
    }
}

impl Languages {
    pub(crate) fn read(course_file: &TomlFile, course: &Path) -> Result<Self, Error> {
        let languages = Self::with(overlay(course_file)?);
        let changes = load_frameworks::changes(course_file, &languages.all)?;
        Ok(Self { course: Some(course.to_owned()), changes, ..languages })
    }

    fn with(mut all: Vec<Language>) -> Self {
        static READ: LazyLock<Vec<Language>> = LazyLock::new(|| {
            let read = BUILTIN.iter().map(|(id, keys)| finish(id, keys.clone()));
            known_to_be_sound(|| read.collect::<Result<_, _>>())
                .expect("the built-in languages are valid")
        });
        let is_unchanged = |it: &&Language| all.iter().all(|own| own.id != it.id);
        all.extend(Vec::from_iter(READ.iter().filter(is_unchanged).cloned()));
        let extensions = all.iter().flat_map(|it| it.extensions.clone()).collect();
        let (course, changes, frameworks) = Default::default();
        Self { all, extensions, course, changes, frameworks }
    }

    /// For each framework of unit tests, its language as it builds and runs that.
    pub fn frameworks(&self) -> &[Language] {
        let read = || load_frameworks::all(&self.changes, &self.all, self.course.as_deref());
        self.frameworks.get_or_init(|| known_to_be_sound(read))
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Language> {
        self.all.iter()
    }

    /// Those that a problem need not name in order to take them.
    pub fn usual(&self) -> impl DoubleEndedIterator<Item = &Language> {
        self.iter().filter(|language| !language.on_request)
    }

    pub fn named(&self, id: &str) -> Option<&Language> {
        self.iter().find(|language| language.id == id)
    }

    /// The one that a file of this name is in, unless its problem says otherwise.
    pub fn of_file(&self, name: &str) -> Option<&Language> {
        self.usual().find(|language| language.is_source(name))
    }

    /// Those of their sources, in lower case and without the dot.
    pub fn extensions(&self) -> &[String] {
        &self.extensions
    }

    pub fn is_source(&self, name: &str) -> bool {
        self.extensions.contains(&extension(name))
    }

    /// Whether it is a source or a header in any of them.
    pub fn is_code(&self, name: &str) -> bool {
        self.iter().any(|language| language.is_code(name))
    }
}

/// The languages that `file` adds or changes.
fn overlay(file: &TomlFile) -> Result<Vec<Language>, Error> {
    // Read with its types first, while a mistake can still be traced to its line.
    file.parse::<Section<Language>>()?;

    let mut languages = Vec::new();
    for (id, changes) in file.parse::<Section<Table>>()?.languages {
        let refuse = |what: &str| file.error(id.span(), format!("language `{id}`: {what}"));
        let mut keys = BUILTIN.get(id.get_ref()).cloned().unwrap_or_default();
        if changes.contains_key("build") {
            // They are prepared by the built-in compiler, and may not suit this one.
            keys.remove("speedups");
        }
        let runs_otherwise = changes.contains_key("run") && !changes.contains_key("speedups");
        keys.extend(changes);
        let mut language = finish(id.get_ref(), keys).map_err(|error| refuse(error.message()))?;
        language.speedups.retain(|speedup| !runs_otherwise || speedup.run_flags.is_empty());
        if !language.build.iter().any(|word| word == "{flags}") {
            language.retries.clear();
            language.speedups.clear();
            language.instrumented = None;
        }
        check(&language).map_err(refuse)?;
        languages.push(language);
    }
    Ok(languages)
}

fn finish(id: &str, keys: Table) -> Result<Language, toml::de::Error> {
    let mut language: Language = keys.try_into()?;
    language.id = id.to_owned();
    if language.name.is_empty() {
        language.name = id.to_owned();
    }
    for extension in &mut language.extensions {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    Ok(language)
}

fn check(language: &Language) -> Result<(), &'static str> {
    if language.extensions.is_empty() || language.run.is_empty() {
        return Err("a new language needs `extensions` and `run`; the built-in ones are c, cpp, \
                    csharp, go, java, javascript, pascal, pypy, python and rust");
    }
    if !(0.1..=100.0).contains(&language.time_factor()) {
        return Err("set `time_factor` from 0.1 to 100");
    }
    if language.memory_allowance_kib > 64 << 20 {
        return Err("`memory_allowance_kib` is in KiB; set it from 0 to 67108864");
    }
    let files = language.retries.iter().flat_map(|it| it.files.keys().chain(&it.posix_header));
    let files = files.chain(language.speedups.iter().flat_map(|speedup| speedup.files.keys()));
    if files.chain(&language.source).any(|name| name.contains('/') || name.starts_with('.')) {
        return Err("give `source` and `files` as plain file names, such as \"main.c\"");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Course;

    #[test]
    fn the_built_in_patterns_are_sound() {
        let read = BUILTIN.iter().map(|(id, keys)| finish(id, keys.clone()).unwrap());
        let frameworks = load_frameworks::all(&BTreeMap::new(), &Vec::from_iter(read), None);
        assert_eq!(frameworks.len(), Languages::default().frameworks().len());
        let bad = toml::from_str("main_sign = '('").unwrap();
        assert!(finish("c", bad).is_err());
    }

    #[test]
    fn only_missing_semicolons_spare_a_source_the_try_as_cpp20() {
        let languages = Languages::default();
        let mut retries = languages.iter().flat_map(|language| &language.retries);
        let retry = retries.find(|retry| retry.flags[0] == "-std=gnu++2a").unwrap();
        let is_tried = |errors: &[&str]| {
            let said = errors.iter().map(|it| format!("p.cpp:3:9: error: {it}\n    3 | f();\n"));
            retry.when.as_ref().unwrap().is_in(&said.collect::<String>())
        };
        let slips = ["expected ‘;’ before ‘}’ token", "expected ',' or ';' before 'return'"];
        assert!(!is_tried(&slips));
        for error in [
            "‘concept’ does not name a type",
            "‘span’ was not declared in this scope; did you mean ‘nan’?",
            "expected ‘;’ at end of member declaration",
            "expected primary-expression before ‘;’ token",
        ] {
            assert!(is_tried(&[error]) && is_tried(&[slips[0], error, slips[1]]), "{error}");
        }
    }

    #[test]
    fn a_course_changes_and_adds_extensions() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::create_dir(dir.path().join("problems")).unwrap();
        let own = "[languages.c]\nextensions = ['.C99']\n\
                   [languages.lua]\nextensions = ['lua']\nrun = ['lua', '{source}']\n";
        for (text, has_c) in [("", true), (own, false)] {
            std::fs::write(dir.path().join("course.toml"), text).unwrap();
            let course = Course::open(dir.path()).unwrap();
            let is_source = |name| course.languages().is_source(name);
            assert_eq!(["a.c", "a.c99", "a.lua"].map(is_source), [has_c, !has_c, !has_c]);
        }
    }
}
