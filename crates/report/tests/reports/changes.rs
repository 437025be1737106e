//! Comparing a run with its baseline.

use rookery_report::json;
use rookery_results::Verdict::*;
use rookery_results::{Results, TestName};

use crate::samples::{class, results, shard, submission, teacher_says, test};
use crate::{assert_snapshot, change_list, document, uncoloured, value};

fn changes(baseline: &Results, now: &Results) -> Vec<serde_json::Value> {
    value(&compared(baseline, now))["changes"].as_array().unwrap().clone()
}

/// The document, which is the same from the baseline and from its brief.
fn compared(baseline: &Results, now: &Results) -> String {
    let stored = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&stored, document(baseline, None)).unwrap();
    let (mut brief, mut bytes) = (json::Brief::read(stored.path()).unwrap().unwrap(), Vec::new());
    json::results(&mut bytes, now, Some(brief.changes(now))).unwrap();
    let whole = document(now, Some(baseline));
    assert_eq!(String::from_utf8(bytes).unwrap(), whole);
    whole
}

#[test]
fn every_kind_of_change_is_listed_with_its_cause() {
    let mut now = class();
    now.problems[0].tests[2] = TestName::new("secret/11");
    now.submissions[0] = submission("student-1", "count", &[Accepted, Accepted, WrongAnswer]);
    now.submissions[0].tests[2] = test("secret/11", WrongAnswer);
    now.submissions[7] = submission("student-10", "walls", &[Accepted; 3]);
    now.submissions[7].source_hash = "another".into();
    now.submissions.remove(5);
    now.submissions.push(submission("student-11", "walls", &[Accepted; 3]));
    now.overrides = vec![teacher_says("student-11", "count", 50.0, "ill")];
    assert_snapshot("changes.txt", &uncoloured(&change_list(&class(), &now)));
    let document = compared(&class(), &now);
    assert_snapshot("changes.json", &document[document.find("  \"changes\"").unwrap()..]);
}

#[test]
fn what_a_run_does_not_cover_is_not_removed() {
    let only = |keep: fn(&rookery_results::SubmissionResult) -> bool| Results {
        overrides: class().overrides,
        ..results(class().submissions.into_iter().filter(keep).collect())
    };
    let one_student = only(|it| it.student.as_str() == "student-2");
    let one_problem = only(|it| it.problem.as_str() == "walls");
    for now in [class(), shard(&class(), 2, 3), one_student, one_problem] {
        assert!(changes(&class(), &now).is_empty());
        assert!(change_list(&class(), &now).contains("No verdict or score changed"));
    }
}

#[test]
fn failing_another_test_for_the_same_score_is_a_change() {
    let run = |verdicts: [_; 3]| results(vec![submission("s", "p", &verdicts)]);
    let (before, after) = ([Accepted, WrongAnswer, Accepted], [Accepted, Accepted, WrongAnswer]);
    assert_eq!(changes(&run(before), &run(after))[0]["tests"].as_array().unwrap().len(), 2);
}

#[test]
fn a_dropped_test_is_not_a_removed_one() {
    let all = results(vec![submission("s", "p", &[Accepted, WrongAnswer, WrongAnswer])]);
    let fast = results(vec![submission("s", "p", &[Accepted, WrongAnswer])]);
    assert!(changes(&all, &fast).is_empty());
}

#[test]
fn an_override_that_comes_or_goes_changes_a_submission_that_is_the_same() {
    let plain = results(vec![submission("s", "p", &[WrongAnswer])]);
    let raised = Results { overrides: vec![teacher_says("s", "p", 50.0, "")], ..plain.clone() };
    assert_eq!(changes(&plain, &raised)[0]["before"]["verdict"], "WA");
    assert_eq!(changes(&raised, &plain)[0]["before"]["score"], 50.0);
}
