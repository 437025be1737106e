//! One source file of a package, and what its text gives away.

use regex_lite::Regex;
use rookery_files::{base, declare_utf8};

use crate::fault::Result;
use crate::file_names::is_header;
use crate::tree::Tree;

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

    /// The file `path` of a package, under its bare name.
    pub(super) fn read(tree: &Tree, path: &str) -> Result<Self> {
        Ok(Self::new(base(path), tree.text(path)?))
    }

    /// The headers that lie directly in a folder.
    pub(super) fn headers(folder: &Tree) -> Result<Vec<Self>> {
        let names = folder.files().filter(|file| is_header(file) && !file.contains('/'));
        names.filter(|name| *name != "testlib.h").map(|name| Self::read(folder, name)).collect()
    }

    /// Whether it gives points through testlib.
    pub(super) fn gives_points(&self) -> bool {
        let printed = ["\"points ", "'points ", "\"points\"", "'points'"];
        words(&self.text).any(|word| word.starts_with("quitp") || word == "_points")
            || printed.iter().any(|it| self.text.contains(it))
    }

    /// Its quoted texts that lie within one line, without their quotes, each with its line's number.
    pub(super) fn literals(&self) -> Vec<(usize, &str)> {
        let quoted = ['"', '\'', '`'].map(|it| format!(r"{it}(?:[^{it}\\]|\\.)*{it}")).join("|");
        let quoted = Regex::new(&quoted).expect("it is valid");
        let lines = self.text.lines().zip(1..);
        let found =
            lines.flat_map(|(line, at)| quoted.find_iter(line).map(move |it| (at, it.as_str())));
        found.map(|(at, text)| (at, &text[1..text.len() - 1])).collect()
    }

    /// Whether a build brings it along from beside a checker or a validator.
    pub(super) fn is_companion(&self) -> bool {
        is_header(&self.name) || self.name.ends_with(".py")
    }

    pub(super) fn uses_testlib(&self) -> bool {
        self.text.lines().any(|line| line.contains("include") && line.contains("testlib.h"))
    }
}

/// The names and keywords of some code.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
