//! The parts of a test beside its input and answer: arguments, a status, stderr and files.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use rookery_files::{Error, is_litter};
use rookery_results::is_unsafe_to_show;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::Problem;
use crate::TomlFile;
use crate::names::nearest;

/// A file of this name only keeps its folder, which git and archives would lose if it were empty.
pub const KEEPS_FOLDER: &str = ".gitkeep";
/// A program's stderr is held in memory.
pub const LARGEST_STDERR: ByteSize = ByteSize::mib(1);
const MOST_FILES: usize = 1000;

/// A file's path in the working folder, and where it is stored.
pub type TestFile = (String, PathBuf);

/// A test's `N.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TestKeys {
    /// The program's arguments.
    pub args: Option<Vec<String>>,
    /// A shell line that starts the program.
    pub command: Option<String>,
    /// The exit status that is right.
    #[serde(skip_serializing_if = "is_zero")]
    pub status: i32,
}

/// What makes a test a command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestCommand {
    pub keys: TestKeys,
    /// The `.toml` file.
    pub keys_file: Option<PathBuf>,
    /// The `.err` file.
    pub stderr: Option<PathBuf>,
    /// Those under `N.files/`.
    pub files: Vec<TestFile>,
    /// Those under `N.expected/`.
    pub expected: Vec<TestFile>,
}

/// What was found of one test's command, by its name alone.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) keys: Vec<PathBuf>,
    pub(super) stderr: Vec<PathBuf>,
    pub(super) files: Vec<PathBuf>,
    pub(super) expected: Vec<PathBuf>,
}

fn is_zero(status: &i32) -> bool {
    *status == 0
}

impl TestKeys {
    /// As a `N.toml` has them.
    pub fn text(&self) -> String {
        toml::to_string(self).expect("a test's keys are plain data")
    }

    pub fn args(&self) -> &[String] {
        self.args.as_deref().unwrap_or_default()
    }
}

impl TestCommand {
    /// Every file that it is read from.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let files = self.files.iter().chain(&self.expected).map(|(_, path)| path);
        self.keys_file.iter().chain(&self.stderr).chain(files)
    }
}

impl Parts {
    pub(super) fn kinds(&self) -> [&Vec<PathBuf>; 4] {
        [&self.keys, &self.stderr, &self.files, &self.expected]
    }
}

impl Problem {
    /// The line that a student can paste. `stdin` names the file that it reads, if there is one.
    pub fn command_line(&self, keys: &TestKeys, stdin: Option<&str>) -> String {
        let stdin = stdin.filter(|_| self.rules.input_file.is_none()).map(quoted);
        match (keys.command.as_deref().map(str::trim), stdin) {
            (Some(line), None) => line.to_owned(),
            // The line may end in a comment or a here-document.
            (Some(line), Some(file)) if line.contains(['#', '\n']) => {
                format!("({line}\n) < {file}")
            }
            (Some(line), Some(file)) => format!("({line}) < {file}"),
            (None, stdin) => {
                let own =
                    self.rules.run.clone().unwrap_or_else(|| quoted(&format!("./{}", self.id)));
                let words = [own].into_iter().chain(keys.args().iter().map(|it| quoted(it)));
                Vec::from_iter(words.chain(stdin.map(|file| format!("< {file}")))).join(" ")
            }
        }
    }

    /// Whether a `.toml` among the tests has keys, and none that is meant as a test's.
    pub(super) fn is_foreign_toml(&self, path: &Path) -> bool {
        let keys = TomlFile::read(path, &self.decoder).and_then(|it| it.parse::<toml::Table>());
        let is_known =
            |key: &String| nearest(key, ["args", "command", "status"].into_iter()).is_some();
        keys.is_ok_and(|keys| !keys.is_empty() && !keys.keys().any(is_known))
    }

    /// `None` if the test has none of these parts.
    pub(super) fn read_command(&self, parts: &Parts) -> Result<Option<TestCommand>, Error> {
        if parts.kinds().iter().all(|it| it.is_empty()) {
            return Ok(None);
        }
        if let Some(twins) = parts.kinds().into_iter().find(|it| it.len() > 1) {
            let other = twins[1].file_name().unwrap_or_default().display();
            return Err(Error::new(&twins[0], format!("{other} exists too; remove one")));
        }
        let under = |dir: &[PathBuf]| dir.first().map_or(Ok(Vec::new()), |it| files_of_a_test(it));
        let keys_file = parts.keys.first().cloned();
        let command = TestCommand {
            keys: keys_file
                .as_deref()
                .map(|it| self.read_keys(it))
                .transpose()?
                .unwrap_or_default(),
            keys_file,
            stderr: parts.stderr.first().cloned(),
            files: under(&parts.files)?,
            expected: under(&parts.expected)?,
        };
        self.check_command(&command).map(|()| Some(command))
    }

    fn read_keys(&self, path: &Path) -> Result<TestKeys, Error> {
        let file = TomlFile::read(path, &self.decoder)?;
        let keys: TestKeys = file.parse()?;
        self.flaw_of_keys(&keys).map_or(Ok(keys), |(key, why)| Err(file.error_at(key, why)))
    }

    /// The key that is at fault, and the cure.
    pub(super) fn flaw_of_keys(&self, keys: &TestKeys) -> Option<(&'static str, &'static str)> {
        let (line, rules) = (keys.command.as_deref(), &self.rules);
        Some(if line.is_some() && keys.args.is_some() {
            ("command", "a test has `args` or `command`; drop one")
        } else if line.is_some_and(|it| it.trim().is_empty() || it.contains('\0')) {
            ("command", "give a shell line, such as \"./program words.txt | sort\"")
        } else if keys.args().iter().any(|it| it.contains('\0')) {
            ("args", "an argument cannot hold a zero byte; remove it")
        } else if !(0..=255).contains(&keys.status) {
            ("status", "give an exit status from 0 to 255; `exit(-1)` ends with 255")
        } else if keys.status != 0 && rules.prompts {
            ("status", "with `prompts`, a program must end with 0; drop one of the two keys")
        } else if line.is_some() && !rules.processes {
            (
                "command",
                "a shell line starts processes; set `processes = true` in problem.toml, or use `args`",
            )
        } else {
            return None;
        })
    }

    /// Refuses parts that do not go with the problem's keys.
    pub fn check_command(&self, command: &TestCommand) -> Result<(), Error> {
        let rules = &self.rules;
        if let (Some(path), Some(_)) = (command.paths().next(), &rules.interactor) {
            let why =
                "an interactive test has only an input and an answer; remove this, or `interactor`";
            return Err(Error::new(path, why));
        }
        if let Some(path) = &command.stderr {
            if rules.prompts {
                return Err(Error::new(
                    path,
                    "with `prompts`, stderr is not compared; remove this file",
                ));
            } else if path.metadata().is_ok_and(|it| it.len() > LARGEST_STDERR.as_u64()) {
                return Err(Error::new(
                    path,
                    format!("it is over the limit of {LARGEST_STDERR}; shorten it"),
                ));
            }
        }
        let own = rules.build.is_none().then(|| self.id.as_str());
        let is_taken = format!("the program itself is ./{}; rename this file", self.id);
        let provided = own.map(|it| self.dir.join("provided").join(it));
        if let Some(path) = provided.filter(|it| it.is_file()) {
            return Err(Error::new(&path, is_taken));
        }
        for (key, name) in [("input_file", &rules.input_file), ("output_file", &rules.output_file)]
        {
            if own.is_some() && name.as_deref() == own {
                return Err(self.error_at(key, is_taken));
            }
        }
        for (name, path) in command.files.iter().chain(&command.expected) {
            let top = name.split('/').next();
            if top == own {
                return Err(Error::new(path, is_taken));
            } else if [&rules.input_file, &rules.output_file].iter().any(|it| it.as_deref() == top)
            {
                let why = "the test's .in or .ans stands for this file, by `input_file` or `output_file`; remove it";
                return Err(Error::new(path, why));
            }
        }
        Ok(())
    }
}

/// A word as a shell takes it. A report could not show a tab or a newline as it is.
fn quoted(word: &str) -> String {
    if word.contains(|c: char| c.is_control() || is_unsafe_to_show(c)) {
        return format!("$'{}'", word.as_bytes().escape_ascii());
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// The files at any depth of a `N.files/` or `N.expected/`. Hidden ones count, since a test may be
/// about them; what a system or an editor leaves does not.
pub fn files_of_a_test(dir: &Path) -> Result<Vec<TestFile>, Error> {
    let is_left_over = |name: &str| {
        [".DS_Store", ".git"].contains(&name)
            || name.starts_with("._")
            || (!name.starts_with('.') && is_litter(name))
    };
    let walk = WalkDir::new(dir).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for entry in walk.filter_entry(|it| !is_left_over(&it.file_name().to_string_lossy())) {
        let entry = entry?;
        let (kind, path) = (entry.file_type(), entry.into_path());
        match path.strip_prefix(dir).ok().and_then(Path::to_str) {
            None => return Err(Error::new(&path, "its name is not UTF-8; rename it")),
            Some(_) if kind.is_dir() => folders.push(path),
            Some(_) if !kind.is_file() => {
                return Err(Error::new(&path, "this is not an ordinary file; remove it"));
            }
            Some(name) => files.push((name.to_owned(), path)),
        }
        if files.len() + folders.len() > MOST_FILES {
            return Err(Error::new(
                dir,
                format!("it is over the limit of {MOST_FILES} files; remove some"),
            ));
        }
    }
    let why =
        format!("git and archives lose an empty folder; put a file named {KEEPS_FOLDER} in it");
    let empty = folders.iter().find(|it| files.iter().all(|(_, path)| !path.starts_with(it)));
    empty.map_or(Ok(files), |folder| Err(Error::new(folder, why)))
}
