//! The one folder in which the package's tests all run, and what each of them uses of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rookery_files::base;

use super::line::{commands, words, written};
use crate::fault::Result;
use crate::file_names::split;
use crate::tree::Tree;

/// The endings of the files that the script reads, and a program has no use for.
const PARTS: [&str; 8] = ["run", "out", "err", "rc", "desc", "pre", "post", "other"];
/// How much of a file is searched for the names of others.
const HEAD: u64 = 64 << 10;

pub(super) struct Folder<'a> {
    /// By its path there, each file's tree and its name in that.
    files: BTreeMap<String, (&'a Tree, &'a str)>,
    tests: &'a [String],
}

impl<'a> Folder<'a> {
    /// `top` is the folder above `dir`, if the package has it.
    pub(super) fn new(top: Option<&'a Tree>, dir: &'a Tree, tests: &'a [String]) -> Self {
        let above =
            top.into_iter().flat_map(|top| top.files().map(move |it| (it.to_owned(), (top, it))));
        // That is where a run of the script has left a solution's output.
        let above = above.filter(|(path, _)| !path.starts_with("tests-out/"));
        let inside = dir.files().map(|it| (format!("tests/{it}"), (dir, it)));
        Self { files: above.chain(inside).collect(), tests }
    }

    pub(super) fn peek(&self, path: &str) -> Option<&'a Path> {
        self.files.get(path).and_then(|(tree, name)| tree.peek(name))
    }

    pub(super) fn take(&self, path: &str) -> Result<&'a Path> {
        let (tree, name) = self.files[path];
        tree.take(name)
    }

    pub(super) fn text(&self, path: &str) -> Result<String> {
        let (tree, name) = self.files[path];
        tree.text(name)
    }

    /// A file's start; nothing if it is not there, or is no text.
    pub(super) fn head(&self, path: &str) -> String {
        let mut head = Vec::new();
        let file = self.peek(path).and_then(|it| File::open(it).ok());
        let _ = file.map(|it| it.take(HEAD).read_to_end(&mut head));
        if head.contains(&0) { String::new() } else { String::from_utf8_lossy(&head).into_owned() }
    }

    pub(super) fn is_a_script(&self, path: &str) -> bool {
        self.head(path).starts_with("#!")
    }

    /// The test after which a file of `tests/` is named, as `2.in` and `2b.in` are.
    fn owner(&self, path: &str) -> Option<&str> {
        let file = path.strip_prefix("tests/")?;
        let owns = |test: &&String| {
            file.strip_prefix(*test)
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        self.tests.iter().filter(owns).max_by_key(|it| it.len()).map(String::as_str)
    }

    /// The files that a test's line names, and those that they name in turn. Of a folder that a file
    /// names, no answer and nothing of another test is taken: a program could read it.
    pub(super) fn used_by(&self, test: &str, line: &str, program: &str) -> BTreeSet<String> {
        let is_free = |path: &str| {
            self.owner(path).is_none_or(|it| it == test && !PARTS.contains(&split(path).1))
        };
        let (mut used, mut texts) = (BTreeSet::new(), vec![(line.to_owned(), true)]);
        while let Some((text, is_the_line)) = texts.pop() {
            for word in BTreeSet::from_iter(words(&text)) {
                let pattern = word.find(['*', '?', '[', '{', '$']).filter(|_| is_the_line);
                let start = pattern.map_or(word.trim_end_matches('/'), |at| &word[..at]);
                let glob = glob::Pattern::new(word).ok().filter(|_| !word.contains(['{', '$']));
                let near = self.files.range(start.to_owned()..).map(|it| it.0);
                for path in near.take_while(|it| it.starts_with(start)) {
                    let is_named = match (pattern, &glob) {
                        (Some(_), Some(glob)) => glob.matches(path),
                        (Some(_), None) => !start.is_empty() && is_free(path),
                        (None, _) if path == word => true,
                        (None, _) => {
                            path[start.len()..].starts_with('/') && (is_the_line || is_free(path))
                        }
                    };
                    if is_named && path != program && used.insert(path.clone()) {
                        texts.push((self.head(path), false));
                    }
                }
            }
        }
        used
    }

    /// Whether the line or one of its files calls a script among them.
    pub(super) fn calls_a_script(&self, line: &str, used: &BTreeSet<String>) -> bool {
        let scripts: Vec<_> =
            used.iter().filter(|it| self.is_a_script(it)).map(|it| base(it)).collect();
        let mut texts = used.iter().map(|it| self.head(it)).chain([line.to_owned()]);
        texts.any(|text| commands(&text).any(|name| scripts.contains(&base(name))))
    }

    /// Whether they may leave the working folder, after which a path from it would lead astray.
    pub(super) fn moves(&self, line: &str, used: &BTreeSet<String>) -> bool {
        let files = used.iter().map(|it| self.head(it));
        let mut texts = files.chain([line.to_owned()]).filter(|it| it.contains("/tmp/"));
        texts.any(|text| commands(&text).any(|it| it == "cd"))
    }

    /// The paths under `/tmp` that the line names, or to which one of its files sends output.
    pub(super) fn temporary_files(&self, line: &str, used: &BTreeSet<String>) -> BTreeSet<String> {
        let texts: Vec<_> = used.iter().map(|it| self.head(it)).collect();
        let paths = words(line).chain(texts.iter().flat_map(|it| written(it)));
        paths.filter(|it| it.starts_with("/tmp/")).map(str::to_owned).collect()
    }
}
