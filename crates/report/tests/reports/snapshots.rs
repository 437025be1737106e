//! What people and scripts see of a class.

use rookery_report::{csv, gradescope, markdown, text};

use crate::samples::{class, results, shard};
use crate::{assert_snapshot, document, junit, uncoloured};

#[test]
fn class_in_every_format() {
    assert_snapshot("class.txt", &uncoloured(&text::class(&class())));
    assert_snapshot("class.json", &document(&class(), None));
    assert_snapshot("class.md", &markdown(&class()));
    assert_snapshot("class.xml", &junit(&class()));
    assert_snapshot("class.csv", &csv(&class()).replace("\r\n", "\n"));
}

#[test]
fn a_shard_calls_nobody_missing() {
    assert_snapshot("shard.txt", &uncoloured(&text::class(&shard(&class(), 1, 4))));
}

#[test]
fn one_submission_test_by_test() {
    let mut report = String::new();
    for submission in &class().submissions {
        report.extend(submission.tests.iter().map(|test| text::test_line(test, 9) + "\n"));
        report += &(text::run_summary(submission) + "\n");
    }
    assert_snapshot("run.txt", &uncoloured(&report));
}

#[test]
fn one_submission_for_gradescope() {
    let one = results(vec![class().submissions.remove(2)]);
    assert_snapshot("gradescope.json", &gradescope(&one));
}

#[test]
fn a_diff_is_coloured_and_can_show_blanks() {
    let summary = text::run_summary(&class().submissions[3]);
    assert!(summary.contains("\x1b[31m·7→\x1b[0m") && summary.contains("\x1b[32m7\x1b[0m"));
}

#[test]
fn an_empty_class_has_reports_too() {
    let empty = results(Vec::new());
    assert!(text::class(&empty).contains("0 students, 0 submissions."));
    assert_eq!(crate::files(crate::report_folder(&empty).path()).len(), 4);
}
