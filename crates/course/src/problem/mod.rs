//! A validated problem: its limits, comparison, scoring and own programs.

mod cleaning;
mod examples;
mod file_list;
mod groups;
mod load;
mod new_test;
mod public;
pub mod schema;
mod solutions;
mod test_files;

use std::path::PathBuf;

use rookery_files::{Decoder, Error, files_under};
use rookery_results::{Limits, ProblemId, Scoring};
use serde::{Deserialize, Serialize};

pub use self::cleaning::Cleaned;
pub use self::examples::{Block, Example};
pub use self::file_list::FileList;
use self::groups::Group;
pub use self::solutions::{Expectation, Solution};
pub use self::test_files::{Stray, TestCase, TestListing};
use crate::names::fold;
use crate::{Language, Languages, TomlFile};

/// One folder under `problems/`.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The folder's name.
    pub id: ProblemId,
    /// The folder.
    pub dir: PathBuf,
    /// The name shown in reports.
    pub title: String,
    /// Other names that a submitted file may carry.
    pub aliases: Vec<String>,
    /// The limits for native code.
    pub limits: Limits,
    /// How output is held against the answer when there is no checker.
    pub comparison: Comparison,
    /// How passed tests add up.
    pub scoring: Scoring,
    /// Whether its test files are taken byte for byte.
    pub raw_tests: bool,
    /// Prints the right answer for an input.
    pub reference: Option<NamedProgram>,
    /// Each of these must accept an input.
    pub validators: Vec<NamedProgram>,
    /// Prints an input for a seed and a size.
    pub generator: Option<NamedProgram>,
    /// Prints smaller versions of an input.
    pub shrinker: Option<NamedProgram>,
    /// Decides whether an output is right.
    pub checker: Option<NamedProgram>,
    /// Talks with the program, and decides whether it is right.
    pub interactor: Option<NamedProgram>,
    /// In a students' kit: the program that it needs and that was left out, such as `checker`.
    pub withheld: Option<String>,
    /// The `points` or the `score.txt` by which its checker or interactor gives full credit.
    pub accept_score: Option<f64>,
    /// The IDs of the languages allowed; all, if it is empty.
    pub languages: Vec<String>,
    /// What a student hands in; `None` for one source of any name.
    pub files: Option<FileList>,
    /// The names, modules, headers and keywords that a student must not use.
    pub forbid: Vec<String>,
    /// The file that programs read in place of stdin.
    pub input_file: Option<String>,
    /// The file that programs write in place of stdout.
    pub output_file: Option<String>,
    groups: Vec<Group>,
    /// The group that new secret tests are for.
    chosen_group: Option<String>,
    /// `problem.toml`, for errors that name a line of it.
    file: TomlFile,
    /// Makes text of its files.
    pub decoder: Decoder,
}

impl Problem {
    /// An error about this key of `problem.toml`, with its line.
    pub fn error_at(&self, key: &str, message: impl Into<String>) -> Error {
        self.file.error_at(key, message)
    }

    /// The languages in which it may be answered. Of two with one extension, the first has it.
    pub fn allowed<'l>(&self, all: &'l Languages) -> Result<Vec<&'l Language>, Error> {
        let named = |id: &String| {
            all.named(id).ok_or_else(|| {
                let known = all.iter().map(|it| it.id.as_str()).collect::<Vec<_>>().join(", ");
                self.error_at(
                    "languages",
                    format!("there is no language `{id}`; use some of: {known}"),
                )
            })
        };
        match &self.languages[..] {
            [] => Ok(all.usual().collect()),
            listed => listed.iter().map(named).collect(),
        }
    }

    /// The files under `provided/`, each with its path from there.
    pub fn provided(&self) -> Result<Vec<(String, PathBuf)>, Error> {
        self.files_in("provided")
    }

    fn files_in(&self, folder: &str) -> Result<Vec<(String, PathBuf)>, Error> {
        let dir = self.dir.join(folder);
        let named =
            |path: PathBuf| (path.strip_prefix(&dir).unwrap_or(&path).display().to_string(), path);
        Ok(files_under(&dir)?.into_iter().map(named).collect())
    }

    /// The ID, then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.id.as_str()).chain(self.aliases.iter().map(String::as_str))
    }

    pub fn answers_to(&self, name: &str) -> bool {
        let name = fold(name);
        self.names().any(|own| fold(own) == name)
    }
}

/// How output is held against the answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Comparison {
    /// Line by line, ignoring blanks at line ends and blank lines at the end.
    Poj,
    /// Word by word.
    Tokens(TokenRules),
    /// Byte for byte.
    Exact,
}

/// When two words are the same under [`Comparison::Tokens`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct TokenRules {
    /// Numbers this close match.
    pub absolute_tolerance: Option<f64>,
    /// Numbers this close, as a share of the answer, match.
    pub relative_tolerance: Option<f64>,
    /// Whether `Yes` matches `YES`.
    pub ignore_case: bool,
    /// Whether the blanks between words must be the same too.
    pub exact_spacing: bool,
    /// Whether the words must stand on the same lines.
    pub lines: Lines,
}

/// How far line breaks count under [`Comparison::Tokens`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lines {
    /// A line break is a blank like any other.
    #[default]
    Any,
    /// Each line must have the same words. Blank lines do not count.
    Filled,
    /// Likewise, and blank lines count unless they are the last.
    All,
}

/// A program of the problem's own, which `problem.toml` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedProgram {
    /// Where its code is.
    pub source: ProgramSource,
    /// Whose convention for arguments and exit codes it follows.
    pub protocol: Protocol,
    /// Arguments that follow those of the convention.
    pub args: Vec<String>,
}

/// Where a program's code is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProgramSource {
    /// Part of the bundled problem with this ID.
    Builtin(String),
    /// A source file, or the folder of a program of several.
    File(PathBuf),
}

/// A convention for a checker's or validator's arguments and exit codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// A checker takes INPUT OUTPUT ANSWER; 0 means right, or valid.
    #[default]
    Testlib,
    /// A checker takes INPUT ANSWER FEEDBACK_DIR, with the output on stdin; 42 means right.
    Kattis,
    /// A checker takes INPUT ANSWER OUTPUT; 0 means right.
    Hustoj,
}
