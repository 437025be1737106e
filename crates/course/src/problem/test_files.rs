//! A problem's tests, as they lie on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rookery_files::{Error, extension, is_litter};
use rookery_results::TestName;
use walkdir::WalkDir;

use super::samples::stand_in;
use super::test_command::{Parts, TestCommand};
use crate::Problem;

/// Stands for an input or an answer that a test does not have.
const NOTHING: &str = "/dev/null";
const NO_TEST: &str = "this is no test; name it NAME.in or NAME.ans, or move it out";

/// An input and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    /// Its name, which tells whether it is a sample.
    pub name: TestName,
    /// The `.in` file. A test with a `.toml` may have none, and then this is `/dev/null`.
    pub input: PathBuf,
    /// The `.ans` or `.out` file. Likewise, and for an interactive test too.
    pub answer: PathBuf,
    /// Its other parts, if it has any.
    pub command: Option<Box<TestCommand>>,
}

impl TestCase {
    /// The file that a message about the whole test names.
    pub fn place(&self) -> &Path {
        self.command.as_ref().and_then(|it| it.keys_file.as_ref()).unwrap_or(&self.input)
    }

    /// Every file that it is read from.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input, &self.answer].into_iter().chain(self.command.iter().flat_map(|it| it.paths()))
    }

    /// What a command line calls its input, unless that is empty.
    pub fn stdin_name(&self) -> Option<String> {
        let name = rookery_files::base(self.name.as_str());
        self.input.metadata().is_ok_and(|it| it.len() > 0).then(|| format!("{name}.in"))
    }
}

/// The files that have one test's name.
#[derive(Default)]
struct Found {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    parts: Parts,
}

/// Everything under `tests/`, sound or not.
#[derive(Debug, Default)]
pub struct TestListing {
    /// The complete tests, in the order in which they run.
    pub tests: Vec<TestCase>,
    /// Tests without exactly one answer, or with a faulty part. Nothing is graded while there is one.
    pub broken: Vec<Error>,
    /// Files that belong to no test.
    pub strays: Vec<Stray>,
}

/// A file that nothing uses, although its place suggests that something should.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stray {
    pub path: PathBuf,
    /// Why it is unused, and the cure.
    pub reason: String,
}

/// The extensions of what may lie among tests and be none: notes, pictures, scripts and backups.
const BESIDE_TESTS: &str =
    "bak c cc cpp desc hint interaction java jpg md orig pdf png py sh svg yaml yml";
/// The words by which people name a test's files.
const TEST_WORDS: [&str; 8] = ["in", "input", "out", "output", "ans", "answer", "expected", "test"];

impl Stray {
    /// Whether it seems meant as a test, as `2.in.txt` and `input.txt` do, and `README.txt` does not.
    fn is_a_test(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named_so = name.contains(|c: char| c.is_ascii_digit())
            || name.split(|c: char| !c.is_alphabetic()).any(|word| TEST_WORDS.contains(&word));
        is_named_so
            && !name.ends_with('~')
            && BESIDE_TESTS.split(' ').all(|it| it != extension(&name))
    }
}

impl Problem {
    /// The slips by which a test would have no part in the score. Only a judge knows a suite's.
    pub fn ignored_tests(&self) -> Result<Vec<Error>, Error> {
        if self.rules.suite.is_some() {
            return Ok(Vec::new());
        }
        let TestListing { tests, strays, .. } = self.list_tests()?;
        let strays = strays.into_iter().filter(Stray::is_a_test);
        let names: Vec<_> = tests.into_iter().map(|test| test.name).collect();
        Ok(strays
            .map(|it| Error::new(&it.path, it.reason))
            .chain(self.doubts_about_groups(&names))
            .collect())
    }

    /// The tests in the order in which they run. There is at least one, and each has its answer.
    /// A suite has none of these: its tests are known only by running it.
    pub fn tests(&self) -> Result<Vec<TestCase>, Error> {
        let listing = self.list_tests()?;
        if let Some(error) = listing.broken.into_iter().next() {
            return self.kept_tests.clone().ok_or(error);
        }
        if listing.tests.is_empty() && self.rules.suite.is_none() {
            let id = &self.id;
            let message = match &self.rules.withheld {
                Some(role) => format!(
                    "{id} needs its {role} and its tests, which only the teacher has; try the statement's samples by hand"
                ),
                None => format!("{id} has no tests; add one with `grader add-test {id} FILE`"),
            };
            return Err(Error::new(&self.dir.join("tests"), message));
        }
        Ok(listing.tests)
    }

    /// Everything under `tests/`, with its faults.
    pub fn list_tests(&self) -> Result<TestListing, Error> {
        let dir = self.dir.join("tests");
        let mut listing = TestListing::default();
        if !dir.exists() || self.rules.suite.is_some() {
            return Ok(listing);
        }
        let mut found: BTreeMap<TestName, Found> = BTreeMap::new();
        for path in files_and_parts(&dir)? {
            let name = test_name(&dir, &path);
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("in") => found.entry(name).or_default().inputs.push(path),
                Some("ans" | "out") => found.entry(name).or_default().answers.push(path),
                Some("toml") => found.entry(name).or_default().parts.keys.push(path),
                Some("err") => found.entry(name).or_default().parts.stderr.push(path),
                Some("files") if path.is_dir() => {
                    found.entry(name).or_default().parts.files.push(path)
                }
                Some("expected") if path.is_dir() => {
                    found.entry(name).or_default().parts.expected.push(path);
                }
                _ if stand_in(&dir, &path).is_some() => {}
                _ => listing.strays.push(Stray { path, reason: NO_TEST.into() }),
            }
        }
        for (name, Found { inputs, answers, parts }) in found {
            let count = answers.len() + parts.kinds().iter().map(|it| it.len()).sum::<usize>();
            match (&inputs[..], &parts.keys[..]) {
                ([], []) => {
                    let reason = format!("this answer has no input; add {name}.in, or remove it");
                    let stray = |path| Stray { path, reason: reason.clone() };
                    listing.strays.extend(answers.into_iter().map(stray));
                    let reason = format!("this is part of no test; add {name}.toml, or remove it");
                    let stray =
                        |path: &PathBuf| Stray { path: path.clone(), reason: reason.clone() };
                    listing.strays.extend(parts.kinds().into_iter().flatten().map(stray));
                }
                ([], [path]) if count == 1 && self.is_foreign_toml(path) => {
                    listing.strays.push(Stray { path: path.clone(), reason: NO_TEST.into() });
                }
                _ => match self.test(name, &inputs, &answers, &parts) {
                    Ok(test) => listing.tests.push(test),
                    Err(error) => listing.broken.push(error),
                },
            }
        }
        Ok(listing)
    }

    /// It has an input or a `.toml`.
    fn test(
        &self,
        name: TestName,
        inputs: &[PathBuf],
        answers: &[PathBuf],
        parts: &Parts,
    ) -> Result<TestCase, Error> {
        let input = inputs.last().cloned().unwrap_or(NOTHING.into());
        let refuse = |why| Err(Error::new(inputs.last().unwrap_or_else(|| &parts.keys[0]), why));
        if let ([one, .., other], _) | (_, [one, .., other]) = (inputs, answers) {
            let [one, other] = [one, other].map(|it| it.extension().unwrap_or_default().display());
            return refuse(format!("both {name}.{one} and {name}.{other} exist; remove one"));
        }
        let command = self.read_command(parts)?.map(Box::new);
        let answer = match answers.first() {
            Some(answer) => answer.clone(),
            None if self.rules.interactor.is_some() || !parts.keys.is_empty() => NOTHING.into(),
            None if command.is_some() => {
                return refuse(format!("this test has no answer; put {name}.ans beside it"));
            }
            None => {
                return refuse(format!(
                    "this test has no answer; put {name}.ans beside it, or have it made with \
                     `grader add-test {} FILE` on this file",
                    self.id
                ));
            }
        };
        Ok(TestCase { name, input, answer, command })
    }
}

/// The files under `tests`, but a `N.files/` or `N.expected/` as one path, whatever it holds.
fn files_and_parts(tests: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    let walk = WalkDir::new(tests).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut walk = walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    while let Some(entry) = walk.next() {
        let entry = entry?;
        let ending = entry.path().extension().unwrap_or_default().to_ascii_lowercase();
        let is_a_part = entry.file_type().is_dir() && (ending == "files" || ending == "expected");
        if is_a_part {
            walk.skip_current_dir();
        }
        if is_a_part || entry.file_type().is_file() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

pub(super) fn test_name(tests: &Path, file: &Path) -> TestName {
    TestName::new(file.strip_prefix(tests).unwrap_or(file).with_extension("").to_string_lossy())
}
