//! The fields that a baseline adds.

use rookery_results::gradebook::Mark;
use rookery_results::gradebook::changes::{Changes, MarkChange};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::values::Code;

#[derive(Serialize)]
pub(super) struct Comparison<'a> {
    #[serde(serialize_with = "one_by_one")]
    changes: Vec<MarkChange<'a>>,
    changed_problems: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_penalties: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_points: Vec<Value>,
}

impl<'a> From<Changes<'a>> for Comparison<'a> {
    fn from(Changes { problems, marks, penalties, points }: Changes<'a>) -> Self {
        let problems = problems.iter().map(|it| {
            json!({ "problem": it.problem, "added_tests": it.added, "removed_tests": it.removed })
        });
        let penalties = (penalties.iter())
            .map(|it| json!({ "student": it.student.id, "before": it.before, "after": it.after }));
        let (changed_problems, changed_penalties) = (problems.collect(), penalties.collect());
        let points = points.iter().map(|it| {
            json!({ "student": it.student.id, "before": it.before.points(), "after": it.after.points() })
        });
        Self {
            changes: marks,
            changed_problems,
            changed_penalties,
            changed_points: points.collect(),
        }
    }
}

/// Every mark of a large class may have changed.
fn one_by_one<S: Serializer>(changes: &[MarkChange], out: S) -> Result<S::Ok, S::Error> {
    let state = |mark: Mark| {
        let (verdict, score) = (mark.status.verdict().map(Code), mark.score.map(|it| it.value));
        json!({ "verdict": verdict, "score": score })
    };
    out.collect_seq(changes.iter().map(|change| {
        let tests = change.tests.iter().map(|it| {
            json!({ "name": it.name, "before": it.before.map(Code), "after": it.after.map(Code) })
        });
        json!({
            "student": change.student.id,
            "problem": change.problem,
            "kind": change.kind(),
            "resubmitted": change.resubmitted,
            "before": change.before.map(state),
            "after": state(change.after),
            "tests": Vec::from_iter(tests),
        })
    }))
}
