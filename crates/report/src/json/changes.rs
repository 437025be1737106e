//! The fields that a baseline adds.

use rookery_results::TestName;
use rookery_results::gradebook::Mark;
use rookery_results::gradebook::changes::{Changes, MarkChange, TestChange, TestSetChange};
use serde::Serialize;

use super::values::Code;
use crate::change_kind::ChangeKind;

#[derive(Serialize)]
pub(super) struct Comparison<'a> {
    changes: Vec<Change<'a>>,
    changed_problems: Vec<Problem<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_penalties: Vec<Penalty<'a>>,
}

#[derive(Serialize)]
struct Penalty<'a> {
    student: &'a str,
    before: Option<f64>,
    after: Option<f64>,
}

#[derive(Serialize)]
struct Change<'a> {
    student: &'a str,
    problem: &'a str,
    kind: &'static str,
    resubmitted: bool,
    before: Option<State>,
    after: State,
    tests: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct State {
    verdict: Option<Code>,
    score: Option<f64>,
}

#[derive(Serialize)]
struct Test<'a> {
    name: &'a str,
    before: Option<Code>,
    after: Option<Code>,
}

#[derive(Serialize)]
struct Problem<'a> {
    problem: &'a str,
    added_tests: Vec<&'a str>,
    removed_tests: Vec<&'a str>,
}

impl<'a> From<Changes<'a>> for Comparison<'a> {
    fn from(changes: Changes<'a>) -> Self {
        let names = |tests: Vec<&'a TestName>| tests.into_iter().map(TestName::as_str).collect();
        let problem = |change: TestSetChange<'a>| Problem {
            problem: change.problem.as_str(),
            added_tests: names(change.added),
            removed_tests: names(change.removed),
        };
        Self {
            changes: changes.marks.into_iter().map(Change::from).collect(),
            changed_problems: changes.problems.into_iter().map(problem).collect(),
            changed_penalties: (changes.penalties.iter())
                .map(|it| Penalty {
                    student: it.student.id.as_str(),
                    before: it.before,
                    after: it.after,
                })
                .collect(),
        }
    }
}

impl<'a> From<MarkChange<'a>> for Change<'a> {
    fn from(change: MarkChange<'a>) -> Self {
        let state = |mark: Mark| State {
            verdict: mark.status.verdict().map(Code),
            score: mark.score.map(|score| score.value),
        };
        let test = |test: &TestChange<'a>| Test {
            name: test.name.as_str(),
            before: test.before.map(Code),
            after: test.after.map(Code),
        };
        Self {
            student: change.student.id.as_str(),
            problem: change.problem.as_str(),
            kind: ChangeKind::of(&change).name(),
            resubmitted: change.resubmitted,
            before: change.before.map(state),
            after: state(change.after),
            tests: change.tests.iter().map(test).collect(),
        }
    }
}
