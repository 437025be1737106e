//! What students and the public must not see.

use rookery_report::{gradescope, json, markdown};
use rookery_results::{Cause, CauseKind, Message, TestName, Verdict};

use crate::samples::{class, results, submission};
use crate::{files, read, report_folder};

#[test]
fn nothing_of_a_secret_test_reaches_a_student_or_the_public() {
    for verdict in Verdict::ALL.into_iter().filter(|verdict| *verdict != Verdict::Accepted) {
        for first in [Verdict::Accepted, verdict] {
            let mut submission = submission("s", "p", &[first, verdict, Verdict::Accepted]);
            submission.message = Message::verbatim("SECRET");
            submission.tests[1].memory = bytesize::ByteSize::kib(987_654);
            let one = results(vec![submission]);
            let dir = report_folder(&one);
            let teacher = read(&dir, "index.html");
            assert!(teacher.contains("SECRET") && teacher.contains("987654"), "{verdict}");
            for report in [read(&dir, "feedback/s.html"), gradescope(&one), markdown(&one)] {
                assert!(!report.contains("SECRET") && !report.contains("987654"), "{report}");
            }
        }
    }
}

#[test]
fn a_feedback_page_is_about_one_student() {
    let class = class();
    let pages = files(&report_folder(&class).path().join("feedback"));
    assert_eq!(pages.len(), class.students.len());
    for (name, page) in pages {
        let others = page.replace(name.trim_end_matches(".html"), "");
        assert!(!others.contains("student-") && !page.contains("SECRET"), "{name}");
    }
}

#[test]
fn feedback_has_all_that_is_safe() {
    let dir = report_folder(&class());
    for (student, words) in [
        ("student-1", "built as C++98"),
        ("student-2", "2 1\n#.\n.#"),
        ("student-2", "overridden from 0 to 90: only the layout is wrong"),
        ("student-2", "·7→"),
        ("student-3", "3 |     return 0"),
        ("student-3", "lower bound"),
        ("student-10", "line 10: expected 7, got 0"),
        ("student-10", "not your fault"),
        ("student-11", "no language has the extension .docx"),
        ("student-11", "No submission"),
    ] {
        assert!(read(&dir, &format!("feedback/{student}.html")).contains(words), "{words}");
    }
}

#[test]
fn of_a_secret_tests_cause_a_student_gets_the_kind_and_the_line_and_gradescope_only_the_kind() {
    for (test, is_secret) in [("secret/2", true), ("sample/1", false)] {
        let mut one = results(vec![submission("s", "p", &[Verdict::RuntimeError; 3])]);
        one.submissions[0].cause = Some(Cause {
            place: Some(("p.cpp".into(), 3)),
            detail: "QUOTED".into(),
            ..Cause::of(CauseKind::OutOfBounds, Some(&TestName::new(test)))
        });
        let dir = report_folder(&one);
        let shown = |report: String| {
            ["outside its array", "line 3", "QUOTED"].map(|it| report.contains(it))
        };
        assert_eq!(shown(read(&dir, "index.html")), [true; 3]);
        assert_eq!(shown(read(&dir, "feedback/s.html")), [true, true, !is_secret]);
        assert_eq!(shown(markdown(&one)), [true, true, !is_secret]);
        assert_eq!(shown(gradescope(&one)), [true, !is_secret, !is_secret]);
        assert_eq!(json::parse(read(&dir, "results.json").as_bytes()).unwrap(), one);
    }
}
