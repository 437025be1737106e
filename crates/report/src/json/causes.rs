//! A submission's cause, and what shows in the class as a whole.

use rookery_results as plain;
use rookery_results::{CauseKind, Results, TestName};
use serde::{Deserialize, Serialize};

use super::values::Text;
use crate::show;

#[derive(Serialize, Deserialize)]
pub(super) struct Cause<'a> {
    kind: CauseKind,
    file: Option<Text<'a>>,
    line: Option<u32>,
    #[serde(skip_deserializing)]
    text: Text<'a>,
    detail: Text<'a>,
    test: Option<Text<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    change: Option<Text<'a>>,
}

#[derive(Serialize)]
pub(super) struct Patterns<'a> {
    alike: Vec<Alike<'a>>,
    suspect_tests: Vec<Suspect<'a>>,
}

#[derive(Serialize)]
struct Alike<'a> {
    problem: &'a str,
    students: Vec<&'a str>,
}

#[derive(Serialize)]
struct Suspect<'a> {
    problem: &'a str,
    test: &'a str,
    reason: String,
}

impl<'a> From<&'a plain::Cause> for Cause<'a> {
    fn from(cause: &'a plain::Cause) -> Self {
        Self {
            kind: cause.kind,
            file: cause.place.as_ref().map(|(file, _)| file.into()),
            line: cause.place.as_ref().map(|(_, line)| *line),
            text: cause.sentence().to_string().into(),
            detail: Text::from(&cause.detail),
            test: cause.test.as_ref().map(|test| test.as_str().into()),
            lines: cause.repair.iter().flat_map(|it| it.lines.clone()).collect(),
            change: cause.repair.as_ref().map(|it| Text::from(&it.change)),
        }
    }
}

impl From<Cause<'_>> for plain::Cause {
    fn from(Cause { kind, file, line, detail, test, lines, change, .. }: Cause) -> Self {
        let place = file.map(String::from).zip(line);
        let repair = change
            .filter(|_| !lines.is_empty())
            .map(|it| Box::new(plain::Repair { lines, change: it.into() }));
        Self { kind, place, detail: detail.into(), test: test.map(TestName::new), repair }
    }
}

impl<'a> From<&'a Results> for Patterns<'a> {
    fn from(results: &'a Results) -> Self {
        let alike = results.alike().into_iter().map(|set| Alike {
            problem: set[0].problem.as_str(),
            students: set.iter().map(|it| it.student.as_str()).collect(),
        });
        let suspects = results.suspect_tests().into_iter().map(|it| Suspect {
            problem: it.problem.as_str(),
            test: it.witness.name.as_str(),
            reason: show::suspicion(&it),
        });
        Self { alike: alike.collect(), suspect_tests: suspects.collect() }
    }
}
