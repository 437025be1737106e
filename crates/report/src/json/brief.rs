//! Stored results without their evidence, which is nearly all of their size.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::Path;

use rookery_results::gradebook::changes::Changes;
use rookery_results::{
    Homework, ProblemId, Results, Student, StudentId, SubmissionResult, TestName, TestResult,
    Verdict,
};
use serde::Deserialize;

use super::class::Class;
use super::submission::PerCent;
use super::values::Code;
use super::{FORMAT_VERSION, parse};

/// The marks of stored results, and the verdict of each test.
pub struct Brief {
    /// It has no submissions until they are asked for: a large class has no room for two sets.
    class: Results,
    entries: Vec<Entry>,
}

/// Some keys of a [`Submission`](super::submission::Submission). The others are passed over unread,
/// which is quicker, and leaves no gaps in memory between the entries.
#[derive(Deserialize)]
struct Entry {
    student: StudentId,
    problem: ProblemId,
    verdict: Code,
    #[serde(deserialize_with = "Option::deserialize")]
    judged_score: Option<f64>,
    lower_bound: bool,
    per_cent: Option<PerCent>,
    source_hash: Box<str>,
    tests: Tests,
}

#[derive(Deserialize)]
#[serde(from = "Vec<Test>")]
struct Tests {
    /// As one text, each ended by a NUL.
    names: Box<str>,
    verdicts: Box<[Verdict]>,
}

#[derive(Deserialize)]
struct Test {
    name: String,
    verdict: Code,
}

impl From<Vec<Test>> for Tests {
    fn from(tests: Vec<Test>) -> Self {
        let names = String::from_iter(tests.iter().flat_map(|it| [&it.name, "\0"]));
        Self { names: names[..].into(), verdicts: tests.iter().map(|it| it.verdict.0).collect() }
    }
}

impl Brief {
    /// Takes what [`parse`](super::parse()) takes. The inner error is about the file's contents.
    pub fn read(path: &Path) -> io::Result<Result<Self, parse::BadResults>> {
        // What the grader itself wrote need never be in memory at once.
        let streamed: Option<Class<Vec<Entry>>> = match path.is_file() {
            true => serde_json::from_reader(BufReader::new(File::open(path)?)).ok(),
            false => None,
        };
        let class = match streamed.filter(|class| class.format_version == FORMAT_VERSION) {
            Some(class) => Ok(class),
            None => parse::class(&fs::read(path)?),
        };
        Ok(class.and_then(|class| {
            let (class, entries) = class.into_plain();
            let marks =
                entries.iter().map(|it| (&it.student, &it.problem, it.verdict.0, it.judged_score));
            parse::check(&class, marks)?;
            Ok(Self { class, entries })
        }))
    }

    /// The homework that they are of.
    pub fn homework(&self) -> Option<&Homework> {
        self.class.homework.as_ref()
    }

    /// The homework of which these are all the marks, if any.
    pub(crate) fn whole_homework(&self) -> Option<&Homework> {
        let is_partial = self.class.is_partial() || self.entries.iter().any(|it| it.lower_bound);
        self.homework().filter(|_| !is_partial)
    }

    /// Whose submission to which problem each is.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&StudentId, &ProblemId)> {
        self.entries.iter().map(|it| (&it.student, &it.problem))
    }

    pub(crate) fn students(&self) -> &[Student] {
        &self.class.students
    }

    /// Results whose submissions have only their owners, hashes, verdicts and scores.
    pub fn into_marks(self) -> Results {
        let submissions = self.entries.iter().map(|it| it.with_tests(Vec::new())).collect();
        Results { submissions, ..self.class }
    }

    /// The same changes as the whole of these results would give.
    pub fn changes<'a>(&'a mut self, now: &'a Results) -> Changes<'a> {
        let later: HashMap<_, _> =
            now.submissions.iter().map(|it| ((&it.student, &it.problem), it)).collect();
        let overrides = self.class.overrides.iter().chain(&now.overrides);
        let overridden: HashSet<_> =
            overrides.filter_map(|it| Some((&it.student, it.problem.as_ref()?))).collect();
        let mut same = HashSet::new();
        self.class.submissions.clear();
        for old in &self.entries {
            let cell = (&old.student, &old.problem);
            let Some(new) = later.get(&cell) else {
                self.class.submissions.push(old.with_tests(Vec::new()));
                continue;
            };
            let tests = old.tests_unlike(new);
            let is_alike =
                (old.verdict.0, old.judged_score) == (new.verdict, new.score) && tests.is_empty();
            let is_same = is_alike && !overridden.contains(&cell);
            same.extend(is_same.then_some(cell));
            // A homework's earlier points need every score.
            if !is_same || self.class.homework.is_some() {
                self.class.submissions.push(old.with_tests(tests));
            }
        }
        Changes::new(&self.class, now, |student, problem| !same.contains(&(student, problem)))
    }
}

impl Entry {
    /// Those that the other lacks, or judges otherwise.
    fn tests_unlike(&self, other: &SubmissionResult) -> Vec<TestResult> {
        let others: HashMap<_, _> =
            other.tests.iter().map(|it| (it.name.as_str(), &it.verdict)).collect();
        let tests = self.tests.names.split('\0').zip(&self.tests.verdicts);
        let unlike = tests.filter(|(name, verdict)| others.get(name) != Some(verdict));
        unlike
            .map(|(name, &verdict)| TestResult {
                name: TestName::new(name),
                verdict,
                ..Default::default()
            })
            .collect()
    }

    fn with_tests(&self, tests: Vec<TestResult>) -> SubmissionResult {
        SubmissionResult {
            student: self.student.clone(),
            problem: self.problem.clone(),
            verdict: self.verdict.0,
            score: self.judged_score,
            lower_bound: self.lower_bound,
            per_cent: self.per_cent.map(Into::into),
            source_hash: self.source_hash.to_string(),
            tests,
            ..Default::default()
        }
    }
}
