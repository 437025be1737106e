//! Right answers that are printed wrongly, and what shows across tests.

use super::{as_homework, assert_causes, cause};
use crate::support::{DOUBLER, Fixture, have, result};

#[test]
fn the_usual_slips_are_named_and_chance_is_not() {
    let fixture = Fixture::single("", "1\n2\n", "Half 0.50\nHalf 1.00\n");
    fixture.test("p", "secret/2", "3\n4\n", "Half 1.50\nHalf 2.00\n");
    fixture.test("p", "secret/3", "5\n6\n", "Half 2.50\nHalf 3.00\n");
    let each = |line: &str| format!("while read n; do echo {line}; done");
    assert_causes(
        &fixture,
        "p.sh",
        &[
            (&each("Give a number: Half $((n / 2)).$((n % 2 * 5))0"), "extra_text"),
            (&each("HALF $((n / 2)).$((n % 2 * 5))0"), "letter_case"),
            (&each("Half $((n / 2)).$((n % 2 * 5))"), "too_few_decimals"),
            ("read n; echo Half $((n / 2)).50", "first_block_only"),
            ("echo Try 0.50 or 1.00; echo Half 0.50 Half 1.00", ""),
        ],
    );
}

#[test]
fn a_program_that_counts_on_a_last_newline_is_told_so() {
    if !have(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\nint main() { unsigned n = 0; while (getchar() != '\\n') n++; printf(\"%u\", n); }";
    assert_causes(
        &Fixture::single("time_limit_ms = 200\nraw_tests = true", "abc", "3\n"),
        "p.c",
        &[(source, "last_newline p.c:2")],
    );
    let cases = [("while read n; do echo $n; done", "last_newline"), ("echo 4", "")];
    assert_causes(&Fixture::single("raw_tests = true", "3", "3\n"), "p.sh", &cases);
}

#[test]
fn state_that_is_left_from_the_block_before_shows_in_the_shrunk_input() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::bundled();
    for (name, is_stale) in [("count-not-reset.c", true), ("never-skips-a-row.c", false)] {
        let path = format!("problems/placement-count/solutions/wrong_answer/{name}");
        let results = fixture
            .grader(&["run", "placement-count", &path, "--explain", "--format", "json"])
            .exits(1)
            .json();
        assert_eq!(cause(&results, &path), if is_stale { "stale_state" } else { "" });
    }
}

#[test]
fn printing_the_samples_answers_is_flagged_in_any_run() {
    let fixture = Fixture::doubling("");
    fixture.test("double", "sample/1", "321\n", "642\n");
    fixture.submit("prints/double.sh", "echo 642");
    fixture.submit("chooses/double.sh", "read n; [ $n = 321 ] && echo 642 || echo 0");
    fixture.submit("tries/double.sh", "read n; echo $((n % 3 * 2 + n / 321 * 642))");
    fixture.submit("wrong/double.sh", "read n; echo $((n + 321))");
    let results = fixture.grade(&[]);
    let causes = ["prints", "chooses", "tries", "wrong"].map(|it| cause(&results, it));
    assert_eq!(causes, ["printed_answers", "printed_answers", "", ""]);
    fixture
        .grader(&["grade", "--report", "out"])
        .prints(&["double, prints: it only prints the samples' answers"]);
    assert!(fixture.read("out/index.html").contains("</b> double, prints: it only prints"));

    let fixture = Fixture::single("", "9 14\n", "1\n");
    fixture.test("p", "secret/2", "8 12\n", "4\n");
    let cases = [
        ("read a b; echo $((a / a * 1))", ""),
        ("read line; [ \"$line\" = '9 14' ] && echo 1 || echo 0", "printed_answers"),
    ];
    assert_causes(&fixture, "p.sh", &cases);

    let fixture = Fixture::single("", "1\n", "yes\n");
    fixture.test("p", "secret/2", "2\n", "no\n");
    assert_causes(&fixture, "p.sh", &[("read n; [ $n -gt 0 ] && echo yes || echo no", "")]);
}

#[test]
fn a_wrong_answer_file_is_one_group_and_one_suspect_test() {
    let fixture = Fixture::doubling("");
    as_homework(&fixture, "double", "");
    fixture.test("double", "secret/3", "3\n", "7\n");
    for n in 10..50 {
        fixture.submit(&format!("student-{n}/double.sh"), format!("{DOUBLER} # {n}"));
    }
    let report = fixture.grader(&["grade", "hw1", "--verbose"]).exits(0).prints(&[
        "40 submissions alike  double  Wrong Answer on secret/3",
        "  input:\n  | 3\n  expected 1 | 7\n",
        "double, test secret/3: 40 of 40 otherwise right submissions agree",
    ]);
    assert!(report.stdout.lines().count() < 41 + 25, "{}", report.stdout);
    assert_eq!(result(&fixture.grade(&["hw1"]), "student-10")["tests"][2]["input"], "3");
}

#[test]
fn an_answer_that_lacks_some_text_is_suspect_and_calls_for_no_prompts() {
    let fixture = Fixture::single("", "a 1\n", "a 1\n");
    as_homework(&fixture, "p", "");
    fixture.test("p", "secret/2", "the long line 2\n", "2\n");
    for n in 1..5 {
        fixture.submit(&format!("student-0{n}/p.sh"), format!("read line; echo $line # {n}"));
    }
    let report = fixture.grader(&["grade", "hw1"]).exits(0).prints(&["p, test secret/2: 4 of 4"]);
    assert!(!report.stdout.contains("prompts"), "{}", report.stdout);
}
