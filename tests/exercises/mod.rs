//! Problems that are more than one source from stdin to stdout, passed or failed.

mod interactive;
mod make;
mod memory_check;
mod points;
mod projects;
mod prompts;
mod provided;
mod secret_code;
mod several_files;

use serde_json::Value;

use crate::support::{Fixture, have, result};

/// Asserts the verdict that each student's name starts with, and words of the message.
#[track_caller]
fn assert_judged(results: &Value, expected: &[(&str, &str)]) {
    for (student, words) in expected {
        let result = result(results, student);
        assert_eq!(result["verdict"], student.split('-').next().unwrap(), "{result:#}");
        assert!(result["message"].as_str().unwrap().contains(words), "{words}: {result:#}");
    }
}

#[test]
fn each_kind_of_new_problem_verifies_and_takes_a_test_and_an_attack() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    for (kind, wrong, input) in [
        ("beginner", "every-fourth.py", "2100\n"),
        ("function", "ignores-signs.py", "2\n-1 5\n"),
        ("interactive", "counts-up.py", "77\n"),
        ("subtasks", "ignores-signs.py", "2\n-1 5\n"),
    ] {
        fixture.grader(&["new", kind, "--kind", kind]).exits(0);
        fixture.write("input", input);
        fixture.grader(&["add-test", kind, "input"]).exits(0);
        fixture.grader(&["verify", kind, "--strict"]).exits(0).prints(&["caught by secret/"]);
        let wrong = format!("problems/{kind}/solutions/wrong_answer/{wrong}");
        fixture.grader(&["run", kind, &wrong]).exits(1).prints(&["Wrong Answer"]);
        fixture.grader(&["hack", kind, &wrong]).exits(1).prints(&["1 broken"]);
    }
}

#[test]
fn printing_the_samples_answer_earns_nothing_in_a_new_problem() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.grader(&["new", "sum"]).exits(0);
    let answer = fixture.read("problems/sum/tests/sample/1.ans");
    fixture.submit("student-01/sum.sh", format!("echo {answer}"));
    let results = fixture.grade(&[]);
    let result = result(&results, "student-01");
    assert_eq!(
        (&result["tests"][0]["verdict"], result["score"].as_f64()),
        (&"AC".into(), Some(0.0))
    );
}
