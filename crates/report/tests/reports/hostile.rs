//! A student's text stays text in every format.

use rookery_report::{csv, gradescope, json, markdown, text};
use rookery_results::Verdict::*;
use rookery_results::{
    Cause, CauseKind, DiffLine, DiffSide, Message, Results, Skipped, StudentId, TestName,
};

use crate::samples::{counterexample, results, student, submission, teacher_says};
use crate::{change_list, document, files, junit, records, report_folder, uncoloured};

pub(crate) const MARKUP: &str =
    "\"'></template></script><img src=x onerror=\"document.title='hacked'\">]]>&amp;|`*";
const CONTROLS: &str = "\x1b[2J\x07\0\r\t\x7f\u{9b}\u{202e}\u{ffff}\n::error::棋";

/// Results in which every text is markup and control characters.
pub(crate) fn everywhere() -> Results {
    let bad = format!("{MARKUP}{CONTROLS}");
    let mut it = submission(&bad, &bad, &[WrongAnswer; 3]);
    let mut found = counterexample(&bad, &bad);
    let test = &mut it.tests[0];
    test.name = TestName::new(format!("sample/{bad}"));
    test.diff.push(DiffLine { side: DiffSide::Actual, line: 11, text: bad.clone() });
    test.input = bad.clone().into();
    (test.message, it.message) = (Message::verbatim(&bad), Message::verbatim(&bad));
    (test.stderr, found.expected) = (bad.clone().into(), bad.clone());
    for text in [&mut it.language, &mut it.files[0].source, &mut it.source_hash, &mut it.toolchain]
    {
        text.clone_from(&bad);
    }
    it.compiler_output = MARKUP.repeat(2) + &CONTROLS[1..];
    it.notes.push(Message::verbatim(&bad));
    let cause = Cause::of(CauseKind::Overflow, None);
    let repair = Some(Box::new(rookery_results::Repair { lines: vec![1], change: bad.clone() }));
    it.cause = Some(Cause { place: Some((bad.clone(), 1)), detail: bad.clone(), repair, ..cause });
    it.counterexample = Some(found);
    let mut results = results(vec![it]);
    results.title = Message::verbatim(&bad);
    results.students[0].name = Some(bad.clone());
    results.overrides.push(teacher_says(&bad, &bad, 1.0, &bad));
    let student = Some(StudentId::new(&bad));
    results.skipped.push(Skipped::new(bad.clone(), student, Message::verbatim(bad)));
    results
}

#[test]
fn no_report_has_a_students_control_character() {
    let bad = everywhere();
    let submission = &bad.submissions[0];
    let mut reports = vec![
        text::class(&bad),
        text::run_summary(submission),
        text::test_line(&submission.tests[0], 9),
        change_list(&results(Vec::new()), &bad),
    ];
    for report in &mut reports {
        for ours in ["0", "1", "2", "31", "32", "33"] {
            *report = report.replace(&format!("\x1b[{ours}m"), "");
        }
    }
    reports.extend([markdown(&bad), gradescope(&bad)]);
    reports.extend(files(report_folder(&bad).path()).into_values());
    for report in reports {
        // HTML keeps tabs, and CSV ends its lines with CRLF.
        let allowed = |c| c == '\n' || (c == '\t' && report.starts_with("<!doctype"));
        let steers = |c: char| (c.is_control() && !allowed(c)) || c == '\u{202e}';
        assert_eq!(report.replace("\r\n", "\n").chars().find(|c| steers(*c)), None, "{report}");
    }
}

#[test]
fn no_text_can_pose_as_a_workflow_command_in_a_log() {
    let bad = everywhere();
    for report in [text::class(&bad), text::run_summary(&bad.submissions[0])] {
        let report = uncoloured(&report);
        assert!(!report.lines().any(|line| line.trim_start().starts_with("::")), "{report}");
    }
}

#[test]
fn structured_formats_stay_valid() {
    let bad = everywhere();
    let xml = junit(&bad);
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let failure = xml.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.text().unwrap().contains(MARKUP));
    assert_eq!(json::parse(document(&bad, None).as_bytes()).unwrap(), bad);
    assert!(records(&bad)[1][1].contains("<img src=x"));
    for (name, page) in files(report_folder(&bad).path()) {
        assert!(!name.ends_with(".html") || !page.contains("<img"), "{name}");
    }
}

#[test]
fn markdown_is_escaped() {
    let name = "a|b <i> [x](http://y) www.z.org `c` *d* \\ @e";
    let report = markdown(&results(vec![submission(name, "p", &[Accepted; 3])]));
    let row = r"| a\|b \<i\> \[x\](http\://y) www\.z.org \`c\` \*d\* \\ \@e | AC 100 | 100 |";
    assert!(report.contains(row), "{report}");
}

#[test]
fn a_spreadsheet_shows_ids_as_they_are() {
    let cases = [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        (" =1", "' =1"),
        ("\t=1", "\\t=1"),
        ("a;=1+1", "a;'=1+1"),
        ("007", "=\"007\""),
        ("202412345678", "=\"202412345678\""),
        ("1E5", "=\"1E5\""),
        ("3-12", "=\"3-12\""),
        ("20241234", "20241234"),
        ("0\"&A1&\"", "0\"&A1&\""),
        ("学生甲, 一班", "学生甲, 一班"),
    ];
    let mut class = results(Vec::new());
    class.students = cases.iter().map(|(id, _)| student(id)).collect();
    let shown: Vec<_> = records(&class).into_iter().skip(1).map(|row| row[0].clone()).collect();
    assert_eq!(shown, cases.map(|(_, shown)| shown));
    assert!(csv(&class).starts_with("\u{feff}student,name,total,notes\r\n"));
}
