//! The document of `grade`, `run` and `merge`.
//!
//! Fields that the gradebook derives are written but never read, so they cannot disagree with
//! what they are derived from.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rookery_results as plain;
use rookery_results::gradebook::changes::Changes;
use rookery_results::gradebook::{Cell, Gradebook, Row, Status};
use rookery_results::{Locale, Message, ProblemId, ProblemInfo, Results, StudentId, TestName};
use serde::{Deserialize, Serialize, Serializer};

use super::FORMAT_VERSION;
use super::causes::Patterns;
use super::changes::Comparison;
use super::homework::{Assignment, Comment, Standing};
use super::layout::write_document;
use super::skipped::Skipped;
use super::submission::Submission;
use super::translations::Translations;
use super::values::{Level, Text};

/// The results of a class, and what has changed since a baseline. It is never in memory whole.
pub fn results(
    out: &mut dyn Write,
    results: &Results,
    changes: Option<Changes<'_>>,
) -> io::Result<()> {
    let gradebook = Gradebook::new(results);
    let class = Class {
        format_version: FORMAT_VERSION,
        title: results.title.to_string().into(),
        language: results.locale,
        isolation: Level(results.isolation),
        fail_fast: results.fail_fast,
        shard: results.shard.as_ref().map(|shard| Shard {
            index: shard.index,
            count: shard.count,
            fingerprint: Text::from(&shard.fingerprint),
        }),
        assignment: results.homework.as_ref().map(|it| Assignment::new(it, results.points())),
        problems: results.problems.iter().map(Problem::from).collect(),
        students: gradebook.rows.iter().map(Student::new).collect(),
        results: Submissions(&gradebook),
        skipped: results.skipped.iter().map(Skipped::from).collect(),
        overrides: results.overrides.iter().map(Override::from).collect(),
        comments: results.comments.iter().map(Comment::from).collect(),
        translations: Translations::of(results),
    };
    let comparison = changes.map(Into::into);
    write_document(out, &Compared { class, patterns: results.into(), comparison })
}

/// Each is converted only as it is written.
struct Submissions<'a>(&'a Gradebook<'a>);

impl Serialize for Submissions<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let cells = self.0.cells();
        out.collect_seq(
            cells.filter_map(|(_, cell)| Some(Submission::new(cell.submission?, cell.mark))),
        )
    }
}

#[derive(Serialize)]
struct Compared<'a> {
    #[serde(flatten)]
    class: Class<'a, Submissions<'a>>,
    #[serde(flatten)]
    patterns: Patterns<'a>,
    #[serde(flatten)]
    comparison: Option<Comparison<'a>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Class<'a, R> {
    pub(super) format_version: u64,
    title: Text<'a>,
    #[serde(default)]
    language: Locale,
    isolation: Level,
    fail_fast: bool,
    shard: Option<Shard<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assignment: Option<Assignment<'a>>,
    problems: Vec<Problem<'a>>,
    students: Vec<Student<'a>>,
    results: R,
    skipped: Vec<Skipped<'a>>,
    overrides: Vec<Override<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<Comment<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) translations: Option<Translations>,
}

#[derive(Serialize, Deserialize)]
struct Shard<'a> {
    index: usize,
    count: usize,
    fingerprint: Text<'a>,
}

#[derive(Serialize, Deserialize)]
struct Problem<'a> {
    id: Text<'a>,
    title: Text<'a>,
    weight: f64,
    tests: Vec<Text<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Text<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Student<'a> {
    id: Text<'a>,
    name: Option<Text<'a>>,
    #[serde(skip_deserializing)]
    total: Option<f64>,
    #[serde(skip_deserializing)]
    lower_bound: bool,
    #[serde(skip_deserializing)]
    scores: BTreeMap<Text<'a>, Option<f64>>,
    #[serde(skip_deserializing)]
    missing: Vec<Text<'a>>,
    #[serde(flatten, deserialize_with = "Standing::if_told")]
    standing: Option<Standing<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Override<'a> {
    student: Text<'a>,
    problem: Option<Text<'a>>,
    score: f64,
    reason: Text<'a>,
}

impl<'a> Student<'a> {
    fn new(row: &Row<'a>) -> Self {
        let id = |cell: &Cell<'a>| Text::from(cell.problem.id.as_str());
        let cells = || row.cells.iter();
        Self {
            id: row.student.id.as_str().into(),
            name: row.student.name.as_ref().map(Text::from),
            total: row.total.map(|total| total.value),
            lower_bound: row.total.is_some_and(|total| total.lower_bound),
            scores: cells().map(|cell| (id(cell), cell.mark.score.map(|it| it.value))).collect(),
            missing: cells().filter(|cell| cell.mark.status == Status::Missing).map(id).collect(),
            standing: Standing::of(row),
        }
    }
}

impl<'a> From<&'a ProblemInfo> for Problem<'a> {
    fn from(problem: &'a ProblemInfo) -> Self {
        Self {
            id: problem.id.as_str().into(),
            title: Text::from(&problem.title),
            weight: problem.weight,
            tests: problem.tests.iter().map(|test| test.as_str().into()).collect(),
            groups: problem.groups.iter().map(Text::from).collect(),
        }
    }
}

impl<'a> From<&'a plain::Override> for Override<'a> {
    fn from(plain::Override { student, problem, score, reason }: &'a plain::Override) -> Self {
        let (student, problem) =
            (student.as_str().into(), problem.as_ref().map(|id| id.as_str().into()));
        Self { student, problem, score: *score, reason: reason.into() }
    }
}

impl<T> Class<'_, Vec<T>> {
    /// The submissions come apart, as they were read.
    pub(super) fn into_plain(self) -> (Results, Vec<T>) {
        let problems = self.problems.into_iter().map(|it| ProblemInfo {
            id: ProblemId::new(it.id),
            title: it.title.into(),
            weight: it.weight,
            tests: it.tests.into_iter().map(TestName::new).collect(),
            groups: it.groups.into_iter().map(String::from).collect(),
        });
        let (mut students, mut lateness) = (Vec::new(), Vec::new());
        for Student { id, name, standing, .. } in self.students {
            let id = StudentId::new(id);
            lateness.extend(standing.map(|standing| (id.clone(), standing.into())));
            students.push(plain::Student { id, name: name.map(Into::into) });
        }
        let overrides = self.overrides.into_iter().map(|it| plain::Override {
            student: StudentId::new(it.student),
            problem: it.problem.map(ProblemId::new),
            score: it.score,
            reason: it.reason.into(),
        });
        let class = Results {
            title: Message::verbatim(self.title),
            locale: self.language,
            isolation: self.isolation.0,
            fail_fast: self.fail_fast,
            problems: problems.collect(),
            students,
            comments: self.comments.into_iter().map(Into::into).collect(),
            homework: self.assignment.map(|assignment| assignment.into_plain(lateness)),
            submissions: Vec::new(),
            skipped: self.skipped.into_iter().map(Into::into).collect(),
            overrides: overrides.collect(),
            shard: self.shard.map(|Shard { index, count, fingerprint }| plain::Shard {
                index,
                count,
                fingerprint: fingerprint.into(),
            }),
        };
        (class, self.results)
    }
}
