//! The parts that make a test a command, as programs get them, known by their content.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rookery_course::{KEEPS_FOLDER, Problem, TestCommand, TestKeys};
use rookery_files::base;
use rookery_results::{GivenCommand, printable};
use tempfile::TempDir;

use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::machine::{Data, Machine};

/// How many of its files a failure shows.
const FILES_SHOWN: usize = 4;
const LONGEST_LINE_SHOWN: usize = 4000;

pub(crate) struct Command {
    pub(crate) keys: TestKeys,
    /// The names under which the program lies in the working folder. None under `build`.
    pub(super) names: Vec<String>,
    /// As a job takes them.
    pub(super) files: Vec<(String, PathBuf)>,
    pub(crate) stderr: Option<Expected>,
    pub(crate) expected: Vec<(String, Expected)>,
    pub(crate) shown: Arc<GivenCommand>,
    /// Covers how a program is started.
    pub(crate) given_key: Key,
    /// Covers what it must do.
    pub(crate) expected_key: Key,
    _copies: Option<TempDir>,
}

/// What a program must write to stderr or to a file.
pub(crate) struct Expected {
    pub(crate) clean: PathBuf,
    /// These very bytes are right too, since a program may be meant to write CRLF.
    pub(crate) stored: PathBuf,
}

/// Makes clean copies. The sandbox's keeper may have no right to read the course's own files.
struct Cleaner<'a> {
    machine: &'a Machine,
    problem: &'a Problem,
    copies: Option<TempDir>,
    count: usize,
}

impl Command {
    /// `stdin` is what its line calls the input.
    pub(crate) fn new(
        machine: &Machine,
        problem: &Problem,
        parts: &TestCommand,
        stdin: Option<String>,
    ) -> Result<Self, Error> {
        let mut cleaner = Cleaner { machine, problem, copies: None, count: 0 };
        let (keys, mut files, mut expected) = (parts.keys.clone(), Vec::new(), Vec::new());
        for (name, path) in &parts.files {
            let folder = name.strip_suffix(KEEPS_FOLDER).filter(|_| base(name) == KEEPS_FOLDER);
            if folder != Some("") {
                files.push((folder.unwrap_or(name).to_owned(), cleaner.clean(path)?));
            }
        }
        for (name, path) in parts.expected.iter().filter(|(name, _)| base(name) != KEEPS_FOLDER) {
            expected.push((name.clone(), cleaner.expected(path)?));
        }
        let stderr = parts.stderr.as_deref().map(|path| cleaner.expected(path)).transpose()?;
        // A problem that was imported under another ID has lines that call it by an alias.
        let line = keys.command.as_deref().unwrap_or_default();
        let aliases = problem.aliases.iter().filter(|it| line.contains(&format!("./{it}")));
        let names = [problem.id.to_string()].into_iter().chain(aliases.cloned());
        let names: Vec<_> = names.filter(|_| problem.rules.build.is_none()).collect();

        let mut given_key = Key::of(&(keys.args(), line, &names));
        for (name, path) in &files {
            given_key = given_key.and(Key::of(&(name, hash(path)?)));
        }
        let mut expected_key = Key::of(&keys.status);
        let named = expected.iter().map(|(name, it)| (Some(name), it));
        for (name, it) in named.chain(stderr.iter().map(|it| (None, it))) {
            expected_key = expected_key.and(Key::of(&(name, hash(&it.clean)?, hash(&it.stored)?)));
        }
        let shown = Arc::new(shown(&problem.command_line(&keys, stdin.as_deref()), &files));
        let _copies = cleaner.copies;
        Ok(Self { keys, names, files, stderr, expected, shown, given_key, expected_key, _copies })
    }
}

/// The files that the line names come first.
fn shown(line: &str, files: &[(String, PathBuf)]) -> GivenCommand {
    let mut files: Vec<_> = files.iter().filter(|(name, _)| !name.ends_with('/')).collect();
    files.sort_by_key(|(name, _)| !line.contains(name));
    let start = |(name, path): &&(String, PathBuf)| {
        (printable(name.as_bytes(), usize::MAX), Data::File(path).excerpt())
    };
    GivenCommand {
        line: printable(line.as_bytes(), LONGEST_LINE_SHOWN),
        files: files.iter().take(FILES_SHOWN).map(start).collect(),
    }
}

fn hash(path: &Path) -> Result<Key, Error> {
    Ok(Key::of_file(path).map_err(rookery_files::Error::io(path, "read it"))?)
}

impl Cleaner<'_> {
    fn clean(&mut self, path: &Path) -> Result<PathBuf, Error> {
        let unreadable = rookery_files::Error::io(path, "read it");
        let cleaned = File::open(path).and_then(|file| self.problem.clean(path, file));
        let dir = self.copies.take().map_or_else(|| self.machine.temp_dir(), Ok)?;
        self.count += 1;
        let copy = self.copies.insert(dir).path().join(self.count.to_string());
        match cleaned.map_err(unreadable)? {
            Some(cleaned) => fs::write(&copy, cleaned.bytes),
            None => Data::File(path).save(&copy),
        }
        .map_err(Abort::from)?;
        Ok(copy)
    }

    fn expected(&mut self, path: &Path) -> Result<Expected, Error> {
        Ok(Expected { clean: self.clean(path)?, stored: path.to_owned() })
    }
}
