//! Importing a package that a test describes, and looking at the result.

use std::fs;
use std::path::Path;

use rookery_course::{Course, NamedProgram, Problem, ProgramSource};
use rookery_files::{Decoder, Error};
use rookery_import::{Imported, Package, read_package};
use rookery_results::{Judgement, Message, ScoringPlan, Verdict};
use tempfile::TempDir;

use crate::support::{write, zip};

pub(crate) type Files<'a> = [(&'a str, &'a str)];

#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) all: Vec<Imported>,
    pub(crate) refused: Vec<String>,
    pub(crate) note: Option<String>,
    _dir: TempDir,
}

impl Import {
    /// Imports `name` from a folder that `fill` has prepared.
    pub(crate) fn from(name: &str, fill: impl FnOnce(&Path)) -> Result<Self, Error> {
        let dir = TempDir::new().unwrap();
        let into = dir.path().join("staging");
        fs::create_dir(&into).unwrap();
        fill(dir.path());
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("problems")).unwrap();
        let course = Course::open(root.path()).unwrap();
        let all =
            read_package(&course, &dir.path().join(name), &into, |_, _| Err("no judge".into()));
        let made = all.as_ref().map_or(0, |it| it.problems.len());
        assert_eq!(fs::read_dir(&into).unwrap().count(), made, "something was left behind");
        for imported in all.iter().flat_map(|it| &it.problems) {
            let problem = Problem::load(&imported.dir, &Decoder::default()).unwrap();
            let listing = problem.list_tests().unwrap();
            assert!(listing.broken.is_empty() && listing.strays.is_empty(), "{listing:?}");
            assert_eq!(problem.solutions().unwrap().1, []);
        }
        all.map(|Package { problems, refused, note }| {
            let refused = refused.iter().map(Error::to_string).collect();
            Self { all: problems, refused, note, _dir: dir }
        })
    }

    /// Imports the files as the folder `sum` and as `sum.zip`, which must agree.
    pub(crate) fn of(files: &Files) -> Result<Self, Error> {
        let packed = Self::from("sum.zip", |dir| write(&dir.join("sum.zip"), zip(files)));
        let plain = Self::from("sum", |dir| {
            files.iter().for_each(|(name, text)| write(&dir.join("sum").join(name), text));
        });
        let summary = |result: &Result<Self, Error>| match result {
            Ok(import) => Ok((import.tests(), import.solutions(), import.read("problem.toml"))),
            Err(error) => Err(error.line()),
        };
        assert_eq!(summary(&plain), summary(&packed));
        plain
    }

    /// With a test for each `NAME` or `NAME=INPUT` in `tests`. Its input is its last part, by default.
    pub(crate) fn with_tests(files: &Files, tests: &str, answer: &str) -> Result<Self, Error> {
        let pairs = tests.split(' ').flat_map(|test| {
            let (name, input) =
                test.split_once('=').unwrap_or((test, test.rsplit('/').next().unwrap()));
            [(format!("{name}.in"), input), (format!("{name}.{answer}"), "yes")]
        });
        let pairs: Vec<_> = pairs.collect();
        Self::of(
            &pairs
                .iter()
                .map(|(name, text)| (&**name, *text))
                .chain(files.iter().copied())
                .collect::<Vec<_>>(),
        )
    }

    pub(crate) fn problem(&self) -> Problem {
        Problem::load(&self.all[0].dir, &Decoder::default()).unwrap()
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.all[0].dir.join(name)).unwrap()
    }

    /// `NAME: INPUT -> ANSWER` for each test.
    pub(crate) fn tests(&self) -> Vec<String> {
        let read = |path| fs::read_to_string(path).unwrap();
        let tests = self.problem().tests().unwrap().into_iter();
        tests.map(|it| format!("{}: {} -> {}", it.name, read(it.input), read(it.answer))).collect()
    }

    /// The score of a program that fails the tests whose inputs are the words of `failed`.
    pub(crate) fn score(&self, failed: &str) -> f64 {
        let problem = self.problem();
        let tests = problem.tests().unwrap();
        let names: Vec<_> = tests.iter().map(|test| test.name.clone()).collect();
        let groups = problem.groups(&names).unwrap();
        let judge = |test: &rookery_course::TestCase| {
            let input = fs::read_to_string(&test.input).unwrap();
            match failed.split(' ').any(|word| word == input.trim()) {
                true => Judgement::new(Verdict::WrongAnswer, Message::default()),
                false => Judgement::accepted(),
            }
        };
        let judged: Vec<_> = tests.iter().map(judge).collect();
        let plan = ScoringPlan::new(problem.scoring, names, 0.0).with_groups(groups);
        plan.conclude(&Judgement::accepted(), &judged.iter().map(Some).collect::<Vec<_>>())
            .score
            .unwrap()
    }

    pub(crate) fn solutions(&self) -> Vec<String> {
        let solutions = self.problem().solutions().unwrap().0;
        solutions.iter().map(|it| self.short(&it.path).replace("solutions/", "")).collect()
    }

    /// `FILE PROTOCOL ARGS…`.
    pub(crate) fn describe(&self, program: &NamedProgram) -> String {
        let ProgramSource::File(path) = &program.source else { panic!("{program:?}") };
        let line =
            format!("{} {:?} {}", self.short(path), program.protocol, program.args.join(" "));
        line.trim().to_owned()
    }

    pub(crate) fn checker(&self) -> String {
        self.describe(&self.problem().rules.checker.unwrap())
    }

    pub(crate) fn short(&self, path: &Path) -> String {
        path.strip_prefix(&self.all[0].dir).unwrap().display().to_string()
    }

    /// One problem is refused, in these words.
    #[track_caller]
    pub(crate) fn assert_refused(&self, words: &str) {
        assert!(matches!(&self.refused[..], [why] if why.contains(words)), "{:#?}", self.refused);
    }

    #[track_caller]
    pub(crate) fn assert_notes(&self, expected: &[&str]) {
        let notes = &self.all[0].notes;
        for words in expected {
            assert!(notes.iter().any(|note| note.contains(words)), "no `{words}` in {notes:#?}");
        }
    }
}
