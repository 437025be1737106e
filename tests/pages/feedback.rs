//! A student's feedback page.

use super::{go, is_in_view, open, resize, texts};
use crate::support::Fixture;

#[test]
fn an_override_is_marked_in_the_summary() {
    let fixture = Fixture::doubling("");
    fixture.configure(
        "[assignments.hw1]\nproblems = { double = 10 }\n\
         [[overrides]]\nstudent = 'student-01'\nproblem = 'double'\nscore = 50\nreason = 'a fair try'",
    );
    fixture.submit("student-01/double.sh", "echo 0");
    fixture.grade(&["hw1"]);
    let Some(mut browser) = open(&fixture, "reports/hw1/feedback/student-01.html") else { return };
    resize(&mut browser, 360);
    let note = "The score was overridden from 0 to 50: a fair try";
    assert_eq!(texts(&mut browser, ".marks .note"), [note]);
    assert!(is_in_view(&mut browser, ".marks .note"));
}

#[test]
fn a_small_input_names_the_real_limit_and_shows_only_outputs_that_tell() {
    let fixture = Fixture::hackable();
    fixture.configure("[assignments.hw1]\nproblems = { double = 10 }");
    let right = "read n; echo $((n * 2))";
    fixture.submit("student-01/double.sh", format!("{right}; while :; do :; done"));
    fixture.submit("student-02/double.sh", "true");
    fixture.submit("student-03/double.sh", format!("{right}; x=ab; while :; do x=$x$x; done"));
    let settings = fixture.read("problems/double/problem.toml") + "memory_limit_kib = 8000\n";
    fixture.write("problems/double/problem.toml", settings);
    fixture.grade(&["hw1", "--explain"]);
    let page = |n| format!("reports/hw1/feedback/student-0{n}.html");
    let Some(mut browser) = open(&fixture, &page(1)) else { return };
    let (reason, labels) = ("h3 + .reason", "h3 + .reason + .beside figcaption");
    assert_eq!(texts(&mut browser, reason), ["it used more than 200 ms of CPU time"]);
    assert_eq!(texts(&mut browser, labels), ["Input"]);

    go(&mut browser, &fixture, &page(2));
    assert_eq!(texts(&mut browser, labels), ["Input", "Expected", "Got"]);
    assert_eq!(texts(&mut browser, "h3 + .reason + .beside figure > p"), ["(no output)"]);

    go(&mut browser, &fixture, &page(3));
    assert!(texts(&mut browser, reason)[0].contains("8000 KiB"));
    assert_eq!(texts(&mut browser, labels), ["Input"]);
}
