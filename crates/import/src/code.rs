//! One source file of a package, and what its text gives away.

use rookery_files::{Error, base, declare_utf8};

use super::file_names::{is_header, plain_name};
use super::harness;
use super::tree::Tree;

/// A source file.
#[derive(Clone)]
pub(super) struct Code {
    pub(super) name: String,
    pub(super) text: String,
}

impl Code {
    pub(super) fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.to_owned(), text: declare_utf8(text.into()) }
    }

    /// A file in the language that FPS or QDUOJ calls `language`.
    pub(super) fn in_language(stem: &str, language: &str, text: &str) -> Self {
        let other = language.trim().to_lowercase();
        let extension = match (harness::language(language), other.as_str()) {
            (Some((_, extension)), _) => extension,
            (_, "python2") => "py2",
            (_, "ruby") => "rb",
            (_, "kotlin") => "kt",
            (_, "bash") => "sh",
            (_, other) => &plain_name(other),
        };
        Self::new(&format!("{stem}.{extension}"), text)
    }

    /// The file `path` of a package, under its bare name.
    pub(super) fn read(tree: &Tree, path: &str) -> Result<Self, Error> {
        Ok(Self::new(base(path), tree.text(path)?))
    }

    /// The headers that lie directly in a folder.
    pub(super) fn headers(folder: &Tree) -> Result<Vec<Self>, Error> {
        let names = folder.files().filter(|file| is_header(file) && !file.contains('/'));
        names.filter(|name| *name != "testlib.h").map(|name| Self::read(folder, name)).collect()
    }

    /// Whether it gives points through testlib.
    pub(super) fn gives_points(&self) -> bool {
        let mut words = self.text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word.starts_with("quitp") || word == "_points")
            || ["\"points ", "'points ", "\"points\"", "'points'"]
                .iter()
                .any(|it| self.text.contains(it))
    }

    /// Whether a build brings it along from beside a checker or a validator.
    pub(super) fn is_companion(&self) -> bool {
        is_header(&self.name) || self.name.ends_with(".py")
    }

    pub(super) fn uses_testlib(&self) -> bool {
        self.text.lines().any(|line| line.contains("include") && line.contains("testlib.h"))
    }
}
