//! A program as a compiler is given it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rookery_course::{Language, Recipe, Sources};
use serde::Serialize;

/// A file's bytes, which many programs may share. In a key it stands as its hash.
#[derive(Clone, Debug, Serialize)]
pub struct Blob {
    hash: Arc<str>,
    #[serde(skip)]
    bytes: Arc<[u8]>,
}

impl Blob {
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self {
            hash: blake3::hash(bytes.as_ref()).to_hex().as_str().into(),
            bytes: bytes.as_ref().into(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Every source has been made UTF-8. Anything else reads as empty.
    pub fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap_or_default()
    }
}

/// By their paths within the program.
pub type Files = BTreeMap<String, Blob>;

/// A student's files with the provided ones, or a checker with its headers.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SourceSet {
    /// The language's ID.
    pub language: String,
    pub files: Files,
    /// The source at which the program starts, and for Java its class.
    pub entry: String,
    pub class: String,
    /// The sources that the compiler is given, the entry point first.
    pub units: Vec<String>,
    /// The files that must be gone before it runs.
    pub secret: Vec<String>,
    /// What takes the place of the language's build.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
    /// Set if a framework of unit tests builds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suite: Option<SuiteBuild>,
    /// The path here of each of the student's files, with its index among those.
    #[serde(skip)]
    pub own: Vec<(String, usize)>,
    /// Whether the provided code is not seen to turn to any of those.
    #[serde(skip)]
    pub is_bypassed: bool,
    /// How many provided lines come before the student's in each source.
    #[serde(skip)]
    pub shift: usize,
}

/// What a build with unit tests has besides.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SuiteBuild {
    /// The framework's own files, where the course has them.
    pub brought: Files,
    /// The files of tests. With none, the program is only checked, and cannot be run.
    pub tests: Vec<String>,
    /// Those of the units that are the suite's.
    pub units: Vec<String>,
}

impl SourceSet {
    /// One source under the name that its language gives it, with files that it may include.
    pub fn single(language: &Language, text: &str, mut beside: Files) -> Self {
        let (entry, class) = language.entry(text);
        beside.insert(entry.clone(), Blob::new(text));
        let (language, units) = (language.id.clone(), vec![entry.clone()]);
        Self { language, files: beside, entry, class, units, ..Self::default() }
    }

    /// `entry` is one of the files.
    pub fn several(language: &Language, files: Files, entry: String) -> Self {
        let is_unit = |name: &&String| match language.sources {
            Sources::Entry => false,
            Sources::All | Sources::Each => true,
            Sources::Folder => folder(name) == folder(&entry),
        };
        let others =
            files.keys().filter(|name| **name != entry && language.is_source(name)).filter(is_unit);
        let units = std::iter::once(&entry).chain(others).cloned().collect();
        let (_, class) = language.entry(files[&entry].text());
        Self { language: language.id.clone(), files, entry, class, units, ..Self::default() }
    }

    /// The flags with which a compiler finds each header or unit by its name alone.
    pub fn include_flags(&self, language: &Language) -> Vec<String> {
        let code =
            self.files.keys().filter(|name| language.is_header(name) || language.is_source(name));
        let folders: BTreeSet<_> = code.clone().map(|name| folder(name)).collect();
        let Some(flag) = language.include.as_ref().filter(|_| code.count() > 1) else {
            return Vec::new();
        };
        folders.into_iter().map(|folder| flag.replace("{folder}", folder)).collect()
    }
}

fn folder(name: &str) -> &str {
    name.rsplit_once('/').map_or(".", |(folder, _)| folder)
}
