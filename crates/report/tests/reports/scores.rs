//! The same scores in every format.

use rookery_report::{gradescope, markdown, text};
use rookery_results::Verdict::*;
use serde_json::json;

use crate::samples::{class, results, submission, teacher_says};
use crate::{document, junit, read, records, report_folder, uncoloured, value};

#[test]
fn one_test_of_three_is_the_same_score_everywhere() {
    let one = results(vec![submission("s", "p", &[Accepted, WrongAnswer, WrongAnswer])]);
    let dir = report_folder(&one);
    assert!(uncoloured(&text::class(&one)).contains("WA 33.33  33.33\n"));
    assert!(uncoloured(&text::run_summary(&one.submissions[0])).contains("Score: 33.33 "));
    assert!(markdown(&one).contains("| WA 33.33 | 33.33 |"));
    assert!(junit(&one).contains(r#"name="score" value="33.33""#));
    assert_eq!(records(&one)[1], ["s", "", "33.33", "33.33", ""]);
    assert_eq!(value(&gradescope(&one))["score"], 33.33);
    let document = value(&document(&one, None));
    assert_eq!(document["results"][0]["score"], 33.33);
    assert_eq!(document["students"][0]["total"], 33.33);
    for page in ["index.html", "feedback/s.html"] {
        assert!(read(&dir, page).contains(">33.33<small> / 100"), "{page}");
    }
}

#[test]
fn the_total_is_the_weighted_mean_of_the_scores_that_count() {
    let totals: Vec<_> = records(&class()).into_iter().map(|row| row[4].clone()).collect();
    // (33.33 + 3 × 90) / 4 with an override; (0 + 3 × 33.33) / 4; a JE; nothing handed in.
    assert_eq!(totals, ["total", "100", "75.83", "25", "", "0"]);
}

#[test]
fn an_override_fills_a_judge_error_and_a_missing_submission() {
    let mut class = class();
    class.overrides.push(teacher_says("student-10", "count", 60.0, "read by hand"));
    class.overrides.push(teacher_says("student-11", "walls", 80.0, "sent by mail"));
    let rows = records(&class);
    assert_eq!(rows[4][2..5], ["60", "33.33", "40"]);
    assert_eq!(rows[5][2..5], ["0", "80", "60"]);
    assert_eq!(
        rows[5][5],
        "count: missing | walls: missing, overridden to 80: sent by mail | 1 file skipped"
    );
    let result = &value(&document(&class, None))["results"][6];
    assert_eq!((&result["score"], &result["judged_score"]), (&json!(60.0), &json!(null)));
    assert_eq!(result["override_reason"], "read by hand");
}

#[test]
fn an_override_is_no_lower_bound() {
    let mut one = results(vec![submission("s", "p", &[Accepted, WrongAnswer])]);
    assert_eq!(value(&document(&one, None))["students"][0]["lower_bound"], true);
    one.overrides.push(teacher_says("s", "p", 50.0, "appeal"));
    assert_eq!(value(&document(&one, None))["students"][0]["lower_bound"], false);
}

#[test]
fn weights_that_are_all_zero_give_no_total() {
    let mut one = results(vec![submission("s", "p", &[Accepted; 3])]);
    one.problems[0].weight = 0.0;
    assert_eq!(records(&one)[1][2..4], ["100", ""]);
}

#[test]
fn gradescope_gets_no_score_at_all_for_a_judge_error() {
    let report = gradescope(&results(vec![class().submissions.remove(6)]));
    assert!(!report.contains("score") && report.contains("not your fault"), "{report}");
}

#[test]
fn the_class_page_has_the_class_figures() {
    let mut class = class();
    class.submissions[1].tests[2].cpu = std::time::Duration::from_millis(101);
    class.submissions[5].tests[1].verdict = TimeLimitExceeded;
    class.overrides[0].score = 88.89;
    let page = read(&report_folder(&class), "index.html");
    // The totals are 100, 75, 25 and 0; the student with a Judge Error is in no figure.
    for figure in [
        "Mean total<dd>50+<",
        "Median<dd>50+<",
        "\"70 to under 80: 1 student\"",
        "\"up to 300 ms: 1 student\"",
        "\"over the time limit: 1 student\"",
        "leaves 1 student without a total",
    ] {
        assert!(page.contains(figure), "{figure}");
    }
}
