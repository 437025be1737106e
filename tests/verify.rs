//! `verify` and `new`.

use crate::grade::ODD_ONLY;
use crate::support::{DOUBLER, Fixture, Outcome, have};

#[test]
fn a_sound_problem_passes_and_says_which_tests_catch_what() {
    let fixture = Fixture::hackable();
    fixture.write("problems/double/solutions/accepted/a.sh", DOUBLER);
    fixture.write("problems/double/solutions/wrong_answer/odd.sh", ODD_ONLY);
    fixture.write("problems/double/solutions/compile_error/if.sh", "if");
    fixture
        .grader(&["verify", "--strict"])
        .exits(0)
        .prints(&["caught by secret/2", "0 faults, 0 warnings"]);
}

#[test]
fn each_fault_is_found_and_named() {
    for (files, status, words) in [
        (
            &[("tests/4.in", "0\n"), ("tests/4.ans", "0\n")][..],
            1,
            &["tests/4.in:1", "n is from 1 to 1000"][..],
        ),
        (&[("tests/4.in", "4\n")], 1, &["tests/4.in", "no answer"]),
        (&[("tests/4.in", "4\n"), ("tests/4.out", "9\n")], 1, &["tests/4.out:1", "reference"]),
        (&[("tests/4.in", "2\n"), ("tests/4.ans", "4\n")], 1, &["same input"]),
        (&[("tests/4.ans", "8\n")], 1, &["tests/4.ans", "no input"]),
        (&[("tests/4.in.txt", "4\n")], 1, &["tests/4.in.txt"]),
        (&[("solutions/wrong/a.sh", ODD_ONLY)], 1, &["solutions/wrong/a.sh", "wrong_answer"]),
        (&[("solutions/accepted/a.sh", ODD_ONLY)], 1, &["accepted/a.sh", "gets Wrong Answer"]),
        (&[("solutions/wrong_answer/a.sh", DOUBLER)], 1, &["wrong_answer/a.sh", "no test catches"]),
        (&[("problem.toml", "\ntitel = 'x'")], 2, &["problem.toml:2", "`title`"]),
    ] {
        let fixture = Fixture::hackable();
        for (file, text) in files {
            fixture.write(&format!("problems/double/{file}"), text);
        }
        fixture.grader(&["verify", "double"]).exits(status).prints(words);
    }
}

#[test]
fn strict_makes_faults_of_warnings() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("time_limit_ms = 1000", "\n", "");
    fixture.configure("[languages.absent]\nextensions = ['absent']\nrun = ['no-such-tool']");
    fixture.write("problems/p/solutions/accepted/a.absent", "x");
    fixture.write(
        "problems/p/solutions/accepted/slow.c",
        "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC * 0.6); }",
    );
    fixture.grader(&["verify"]).exits(0).prints(&[
        "over half the limit",
        "no-such-tool",
        "0 faults, 2 warnings",
    ]);
    fixture.grader(&["verify", "--strict"]).exits(1).prints(&["2 faults"]);
}

#[test]
fn on_github_actions_faults_are_annotations_from_the_top_of_the_repository() {
    let fixture = Fixture::hackable();
    fixture.test("double", "4", "0\n", "0\n");
    let on_github = |format| {
        let mut command = fixture.command(&["verify", "--format", format]);
        Outcome::of(
            command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", fixture.outside("")),
        )
        .exits(1)
    };
    let annotation = "::error file=course/problems/double/tests/4.in,line=1";
    on_github("text").prints(&[annotation]);
    assert_eq!(on_github("json").complains(&[annotation]).json()["worst"], "fault");
    assert!(!fixture.grader(&["verify"]).stdout.contains("::error"));
}

#[test]
fn a_new_problem_passes_as_it_stands_and_overwrites_nothing() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.grader(&["new", "sum"]).exits(0);
    fixture.grader(&["verify", "--strict"]).exits(0).prints(&["sum: 2 tests"]);
    fixture.write("problems/sum/statement.md", "mine");
    fixture.grader(&["new", "SUM"]).exits(2).complains(&["choose another ID"]);
    fixture.grader(&["new", "../up"]).exits(2);
    assert_eq!(fixture.read("problems/sum/statement.md"), "mine");

    let wrong = "problems/sum/solutions/wrong_answer/ignores-signs.py";
    let hacked = fixture
        .grader(&["hack", "sum", wrong, "--seconds", "60", "--format", "json"])
        .exits(1)
        .json();
    assert_eq!(hacked["hacks"][0]["input"], "1\n-1\n");
}
