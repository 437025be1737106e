//! What the reports say of a class as a whole, and of how a mark comes about.

use rookery_report::{json, markdown, text};
use rookery_results::Verdict::{self, Accepted as AC, RuntimeError as RE, WrongAnswer as WA};
use rookery_results::{Message, ProblemId, Results, Skipped, StudentId};
use serde_json::json;

use crate::samples::{self, results, submission};
use crate::{document, read, report_folder, uncoloured, value};

/// Each student's verdicts, and what a wrong output of theirs is.
fn class(rows: &[([Verdict; 3], &str)]) -> Results {
    let one = |(at, (verdicts, output)): (usize, &([Verdict; 3], &str))| {
        let mut one = submission(&format!("s{at}"), "p", verdicts);
        one.tests
            .iter_mut()
            .filter(|it| it.verdict == WA)
            .for_each(|it| it.output_hash = Some((*output).to_owned().into()));
        one
    };
    results(rows.iter().enumerate().map(one).collect())
}

#[test]
fn those_who_fail_alike_are_shown_once() {
    let mut class = class(&[
        ([AC, WA, AC], "x"),
        ([AC, WA, AC], "y"),
        ([AC, WA, AC], "x"),
        ([AC, WA, WA], "x"),
        ([AC; 3], ""),
        ([AC; 3], ""),
    ]);
    class.submissions[2].notes.push(Message::verbatim("its own note"));
    assert_eq!(
        value(&document(&class, None))["alike"],
        json!([{ "problem": "p", "students": ["s0", "s2"] }])
    );
    let report = uncoloured(&text::class(&class));
    assert_eq!(report.matches("Wrong Answer on secret/2").count(), 3, "{report}");
    assert!(
        report.contains("2 submissions alike")
            && report.contains("  s0\n  s2\n    note: its own note\n"),
        "{report}"
    );
    assert!(markdown(&class).contains("<b>s0</b>, <b>s2</b>, p: Wrong Answer"));
}

#[test]
fn a_test_is_suspect_if_most_otherwise_right_submissions_agree_against_it() {
    let (agrees, twice, lost) = (([AC, WA, AC], "x"), ([AC, WA, WA], "x"), ([RE; 3], ""));
    for (rows, expected) in [
        (&[agrees, agrees, agrees, ([AC; 3], ""), lost, lost, lost][..], &["secret/2"][..]),
        (&[twice, twice, twice], &["secret/2", "secret/10"]),
        (&[agrees, agrees], &[]),
        (&[agrees, agrees, ([AC, WA, AC], "y"), ([AC, WA, AC], "z")], &[]),
        (&[agrees, agrees, agrees, ([AC; 3], ""), ([AC; 3], ""), ([AC; 3], "")], &[]),
        (&[([RE, WA, AC], "x"); 4], &[]),
    ] {
        let class = class(rows);
        let suspects = value(&document(&class, None))["suspect_tests"].clone();
        let names: Vec<_> = suspects.as_array().unwrap().iter().map(|it| &it["test"]).collect();
        assert_eq!(names, expected, "{rows:?}");
        for report in
            [text::class(&class), markdown(&class), read(&report_folder(&class), "index.html")]
        {
            assert_eq!(report.contains("otherwise right"), !expected.is_empty());
        }
        assert!(!markdown(&class).contains("SECRET"));
    }
}

#[test]
fn a_feedback_page_shows_how_its_total_comes_about() {
    let mut class =
        results(vec![submission("s", "counts", &[WA; 3]), submission("s", "extra", &[AC; 3])]);
    (class.problems[0].weight, class.problems[1].weight) = (2.0, 0.0);
    let page = read(&report_folder(&class), "feedback/s.html");
    assert!(
        ["Answer</span><td>0<td>2", "Accepted</span><td>100<td>0", "weight 0 has no part"]
            .iter()
            .all(|it| page.contains(it)),
        "{page}"
    );
}

#[test]
fn files_that_were_handed_in_are_not_called_no_submission() {
    let mut class = results(vec![submission("other", "p", &[AC; 3])]);
    class.students.push(samples::student("s"));
    let torn = Skipped::new("p.c".into(), Some(StudentId::new("s")), Message::verbatim("keep one"));
    class.skipped.push(Skipped {
        problem: Some(ProblemId::new("p")),
        rule: Some("[[assign]]".into()),
        ..torn
    });
    let page = read(
        &report_folder(&json::parse(document(&class, None).as_bytes()).unwrap()),
        "feedback/s.html",
    );
    assert!(page.contains("Handed in, not graded") && page.contains("tell your teacher which one"));
    assert!(!page.contains("No submission") && !page.contains("keep one"));
}

#[test]
fn a_mean_of_lower_bounds_is_one() {
    let page = read(
        &report_folder(&results(vec![submission("a", "p", &[WA]), submission("b", "p", &[AC; 3])])),
        "index.html",
    );
    assert!(
        ["Mean total<dd>50+", "Median<dd>50+", "Mean<dd>50+"].iter().all(|it| page.contains(it))
    );
}

#[test]
fn an_input_that_was_not_shrunk_is_not_called_small() {
    let mut class = samples::class();
    assert!(text::class(&class).contains("on a small input"));
    class.submissions[2].counterexample.as_mut().unwrap().minimal = false;
    for report in [text::class(&class), read(&report_folder(&class), "feedback/student-2.html")] {
        assert!(report.contains("on this input") && !report.contains("small input"));
    }
}
