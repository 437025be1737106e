//! A problem's tests, as they lie on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rookery_files::{Error, extension, files_under};
use rookery_results::TestName;

use super::samples::stand_in;
use crate::Problem;

/// An input and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    /// Its name, which tells whether it is a sample.
    pub name: TestName,
    /// The `.in` file.
    pub input: PathBuf,
    /// The `.ans` or `.out` file. An interactive test may have none, and then this is `/dev/null`.
    pub answer: PathBuf,
}

/// Everything under `tests/`, sound or not.
#[derive(Debug, Default)]
pub struct TestListing {
    /// The complete tests, in the order in which they run.
    pub tests: Vec<TestCase>,
    /// Inputs without exactly one answer. Nothing is graded while there is one.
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
    /// The slips by which a test would have no part in the score.
    pub fn ignored_tests(&self) -> Result<Vec<Error>, Error> {
        let TestListing { tests, strays, .. } = self.list_tests()?;
        let strays = strays.into_iter().filter(Stray::is_a_test);
        let names: Vec<_> = tests.into_iter().map(|test| test.name).collect();
        Ok(strays
            .map(|it| Error::new(&it.path, it.reason))
            .chain(self.doubts_about_groups(&names))
            .collect())
    }

    /// The tests in the order in which they run. There is at least one, and each has its answer.
    pub fn tests(&self) -> Result<Vec<TestCase>, Error> {
        let listing = self.list_tests()?;
        if let Some(error) = listing.broken.into_iter().next() {
            return Err(error);
        }
        if listing.tests.is_empty() {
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
        let mut found: BTreeMap<TestName, (Vec<PathBuf>, Vec<PathBuf>)> = BTreeMap::new();
        for path in files_under(&dir)? {
            let name = test_name(&dir, &path);
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("in") => found.entry(name).or_default().0.push(path),
                Some("ans" | "out") => found.entry(name).or_default().1.push(path),
                _ if stand_in(&dir, &path).is_some() => {}
                _ => listing.strays.push(Stray {
                    path,
                    reason: "this is no test; name it NAME.in or NAME.ans, or move it out".into(),
                }),
            }
        }
        for (name, (mut inputs, mut answers)) in found {
            let Some(input) = inputs.pop() else {
                let reason = format!("this answer has no input; add {name}.in, or remove it");
                let stray = |path| Stray { path, reason: reason.clone() };
                listing.strays.extend(answers.into_iter().map(stray));
                continue;
            };
            let both = |one: &Path, other: &Path| {
                let [one, other] =
                    [one, other].map(|it| it.extension().unwrap_or_default().display());
                format!("both {name}.{one} and {name}.{other} exist; remove one")
            };
            let why = match (answers.pop(), answers.is_empty()) {
                _ if !inputs.is_empty() => both(&inputs[0], &input),
                (Some(answer), true) => {
                    listing.tests.push(TestCase { name, input, answer });
                    continue;
                }
                (Some(answer), false) => both(&answers[0], &answer),
                (None, _) if self.rules.interactor.is_some() => {
                    listing.tests.push(TestCase { name, input, answer: "/dev/null".into() });
                    continue;
                }
                (None, _) => format!(
                    "this test has no answer; put {name}.ans beside it, or have it made with \
                     `grader add-test {} FILE` on this file",
                    self.id
                ),
            };
            listing.broken.push(Error::new(&input, why));
        }
        Ok(listing)
    }
}

pub(super) fn test_name(tests: &Path, file: &Path) -> TestName {
    TestName::new(file.strip_prefix(tests).unwrap_or(file).with_extension("").to_string_lossy())
}
