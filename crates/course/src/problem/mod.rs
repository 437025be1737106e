//! A validated problem: its limits, comparison, scoring and own programs.

mod cleaning;
mod comparison;
mod examples;
mod file_list;
mod groups;
mod named_program;
mod new_command;
mod new_test;
mod provided;
mod public;
mod recipe;
mod run_rules;
mod samples;
pub mod schema;
mod solutions;
mod suite;
mod suite_keys;
mod test_command;
mod test_files;

use std::path::{Path, PathBuf};

use rookery_files::{Decoder, Error, files_under};
use rookery_results::{ProblemId, Scoring};

pub use self::cleaning::Cleaned;
pub use self::comparison::{Comparison, Lines, TokenRules};
pub use self::examples::{Block, Example};
pub use self::file_list::FileList;
use self::groups::Group;
pub use self::named_program::{NamedProgram, ProgramSource, Protocol};
pub use self::new_command::NewCommand;
pub use self::provided::ProvidedFile;
pub use self::recipe::Recipe;
pub use self::run_rules::RunRules;
pub use self::samples::{PublicSample, STAND_INS};
use self::schema::ProblemKeys;
pub use self::solutions::{Expectation, Solution};
pub use self::suite::{KIT_LISTING, SuiteFile, SuiteFiles};
pub use self::test_command::{
    KEEPS_FOLDER, LARGEST_STDERR, TestCommand, TestFile, TestKeys, files_of_a_test,
};
pub use self::test_files::{Stray, TestCase, TestListing};
use crate::names::fold;
use crate::{Language, Languages, TomlFile};

/// One folder under `problems/`.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The folder's name.
    pub id: ProblemId,
    pub dir: PathBuf,
    /// The name shown in reports.
    pub title: String,
    /// Other names that a submitted file may carry.
    pub aliases: Vec<String>,
    pub rules: RunRules,
    pub scoring: Scoring,
    /// Prints the right answer for an input.
    pub reference: Option<NamedProgram>,
    /// Each of these must accept an input.
    pub validators: Vec<NamedProgram>,
    /// Prints an input for a seed and a size.
    pub generator: Option<NamedProgram>,
    /// Prints smaller versions of an input.
    pub shrinker: Option<NamedProgram>,
    groups: Vec<Group>,
    /// The group that new secret tests are for.
    chosen_group: Option<String>,
    /// See [`Problem::keep_tests`].
    kept_tests: Option<Vec<TestCase>>,
    /// `problem.toml`, for errors that name a line of it.
    file: TomlFile,
    /// Makes text of its files.
    pub decoder: Decoder,
}

impl Problem {
    /// Reads the problem in `dir`, whose files a course's `decoder` is to make text of.
    pub fn load(dir: &Path, decoder: &Decoder) -> Result<Self, Error> {
        let file = TomlFile::read(&dir.join("problem.toml"), decoder)?;
        let keys: ProblemKeys = file.parse()?;
        let id = dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let one = |key, value| NamedProgram::optional(&file, dir, key, value);
        let validators =
            keys.validators().iter().map(|it| NamedProgram::read(&file, dir, "validator", it));
        Ok(Self {
            rules: RunRules::read(&file, dir, &keys)?,
            scoring: keys.scoring,
            decoder: decoder.clone(),
            reference: one("reference", &keys.reference)?,
            validators: validators.collect::<Result<_, _>>()?,
            generator: one("generator", &keys.generator)?,
            shrinker: one("shrinker", &keys.shrinker)?,
            groups: groups::read(&file, &keys.groups)?,
            chosen_group: None,
            kept_tests: None,
            title: keys.title.filter(|title| !title.is_empty()).unwrap_or_else(|| id.clone()),
            aliases: keys.aliases,
            id: ProblemId::new(id),
            dir: dir.to_owned(),
            file,
        })
    }

    /// From now on, while a test on the disk is only half there, its tests are the present ones.
    pub fn keep_tests(&mut self) -> Result<(), Error> {
        self.kept_tests = Some(self.tests()?);
        Ok(())
    }

    /// An error about this key of `problem.toml`, with its line.
    pub fn error_at(&self, key: &str, message: impl Into<String>) -> Error {
        self.file.error_at(key, message)
    }

    /// The languages in which it may be answered. Of two with one extension, the first has it.
    pub fn allowed<'l>(&self, all: &'l Languages) -> Result<Vec<&'l Language>, Error> {
        if let Some(only) = self.framework(all)? {
            return Ok(vec![only]);
        }
        let named = |id: &String| {
            all.named(id).ok_or_else(|| {
                let known = all.iter().map(|it| it.id.as_str()).collect::<Vec<_>>().join(", ");
                self.error_at(
                    "languages",
                    format!("there is no language `{id}`; use some of: {known}"),
                )
            })
        };
        match &self.rules.languages[..] {
            [] => Ok(all.usual().collect()),
            listed => listed.iter().map(named).collect(),
        }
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
