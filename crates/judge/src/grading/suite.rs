//! A problem's tests, known by their content.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use rookery_course::{Problem, Source, StudentId, TestCase};

use super::Entry;
use crate::cache::Key;
use crate::checker::{Case, Checker};
use crate::data::Data;
use crate::{Error, Judge, parallel};

pub(crate) struct Suite<'j> {
    pub(crate) problem: &'j Problem,
    pub(crate) checker: Checker<'j>,
    pub(crate) tests: Vec<Test>,
}

pub(crate) struct Test {
    pub(crate) files: TestCase,
    /// The hashes of the input and the answer.
    pub(crate) contents: [Key; 2],
    /// How the two files looked just before they were hashed.
    looks: Looks,
}

type Looks = [Option<(u64, SystemTime)>; 2];

impl<'j> Suite<'j> {
    pub(crate) fn new(
        judge: &'j Judge<'j>,
        problem: &'j Problem,
        tests: &[TestCase],
    ) -> Result<Self, Error> {
        let hash = |path: &Path| {
            Key::of_file(path).map_err(|error| {
                Error::Usage(format!("{}: cannot read it: {error}", path.display()))
            })
        };
        let tests = parallel::map(tests, judge.jobs(), |files| {
            let looks = looks(files);
            Ok(Test {
                contents: [hash(&files.input)?, hash(&files.answer)?],
                files: files.clone(),
                looks,
            })
        });
        let tests = tests.into_iter().collect::<Result<_, Error>>()?;
        Ok(Self { problem, checker: Checker::new(judge, problem)?, tests })
    }

    /// An entry for a file that belongs to no student.
    pub(crate) fn entry<'a>(&'a self, file: &str, source: &'a Source) -> Entry<'a, 'j> {
        Entry { suite: self, student: StudentId::new(file), file: file.to_owned(), source }
    }
}

impl Test {
    pub(crate) fn case(&self) -> Case<'_> {
        Case { input: Data::File(&self.files.input), answer: Data::File(&self.files.answer) }
    }

    /// A result on a test that was edited in mid-run must not be cached under its old hash.
    pub(super) fn is_as_hashed(&self) -> bool {
        looks(&self.files) == self.looks
    }
}

fn looks(files: &TestCase) -> Looks {
    [&files.input, &files.answer].map(|path| {
        let found = fs::metadata(path).ok()?;
        Some((found.len(), found.modified().ok()?))
    })
}
