//! A file that was left out, in the documents of `grade` and `hack`.

use rookery_results as plain;
use serde::{Deserialize, Serialize};

use super::values::Text;

#[derive(Serialize, Deserialize)]
pub(super) struct Skipped<'a> {
    file: Text<'a>,
    student: Option<Text<'a>>,
    reason: Text<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    problem: Option<Text<'a>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_rule: bool,
}

impl<'a> From<&'a plain::Skipped> for Skipped<'a> {
    fn from(skipped: &'a plain::Skipped) -> Self {
        Self {
            file: Text::from(&skipped.file),
            student: skipped.student.as_ref().map(|id| id.as_str().into()),
            reason: skipped.in_full().into(),
            problem: skipped.problem.as_ref().map(|id| id.as_str().into()),
            awaits_rule: skipped.rule.is_some(),
        }
    }
}

impl From<Skipped<'_>> for plain::Skipped {
    fn from(Skipped { file, student, reason, problem, awaits_rule }: Skipped) -> Self {
        let split = reason.split_once('\n').filter(|_| awaits_rule);
        Self {
            file: file.into(),
            student: student.map(plain::StudentId::new),
            reason: plain::Message::verbatim(split.map_or(&*reason, |(reason, _)| reason)),
            problem: problem.map(plain::ProblemId::new),
            rule: split.map(|(_, rule)| rule.to_owned()),
        }
    }
}
