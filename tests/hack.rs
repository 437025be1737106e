//! `hack`, on a problem of a teacher's own.

use serde_json::{Value, json};

use crate::support::{DOUBLER, Fixture};

/// Right below `limit`.
fn wrong_from(limit: u32) -> String {
    format!("read n; echo $((n * 2 * (n < {limit})))")
}

fn hack(fixture: &Fixture, flags: &[&str], status: i32) -> Value {
    fixture.grader(&[&["hack", "double", "--format", "json"], flags].concat()).exits(status).json()
}

#[test]
fn shrinks_to_the_smallest_valid_input_with_the_same_verdict_and_repeats() {
    let fixture = Fixture::hackable();
    fixture.write("a.sh", wrong_from(321));
    fixture.write("b.sh", "read n; [ $n -ge 777 ] && exit 1; echo $((n * 2))");
    let flags = ["a.sh", "b.sh", "--seconds", "60", "--seed", "7"];
    let report = hack(&fixture, &flags, 1);
    let fields = |hack: &Value| {
        json!(["file", "verdict", "input", "expected", "actual", "seed"].map(|field| &hack[field]))
    };
    assert_eq!(fields(&report["hacks"][0]), json!(["a.sh", "WA", "321\n", "642\n", "0\n", 7]));
    assert_eq!(fields(&report["hacks"][1]), json!(["b.sh", "RE", "777\n", "1554\n", "", 7]));
    assert_eq!(hack(&fixture, &flags, 1), report);
}

#[test]
fn a_problems_own_shrinker_is_used() {
    let fixture = Fixture::hackable();
    fixture.write(
        "problems/double/problem.toml",
        fixture.read("problems/double/problem.toml") + "shrinker = 's.sh'",
    );
    fixture.write(
        "problems/double/s.sh",
        r"read n; printf '0\n\0'; [ $n -gt 9 ] && printf '%s\n\0' $((n - 1)); true",
    );
    fixture.write("a.sh", "read n; echo $((n * 2 * (n < 9)))");
    assert_eq!(hack(&fixture, &["a.sh", "--seconds", "60"], 1)["hacks"][0]["input"], "9\n");
}

#[test]
fn the_class_is_grouped_and_save_adds_few_tests_that_catch_everyone() {
    let fixture = Fixture::hackable();
    for (student, limit) in [("student-01", 5), ("student-02", 5), ("student-03", 8)] {
        fixture
            .submit(&format!("{student}/double.sh"), format!("{} # {student}", wrong_from(limit)));
    }
    fixture.submit("student-04/double.sh", "if");
    fixture.grader(&["grade"]).exits(0).prints(&["3 AC"]);
    let shown = fixture.grader(&["hack", "double", "--seconds", "60"]).exits(1).stdout;
    assert!(shown.contains("breaks 2 files") && shown.contains("breaks 1 file"), "{shown}");
    assert_eq!(hack(&fixture, &["--save", "--seconds", "60"], 1)["saved"], json!(["secret/4"]));
    assert_eq!(fixture.read("problems/double/tests/secret/4.in"), "8\n");
    fixture.grader(&["grade"]).exits(0).prints(&["3 WA"]);
}

#[test]
fn save_refuses_an_input_that_an_accepted_solution_fails() {
    let fixture = Fixture::hackable();
    fixture.write("problems/double/solutions/accepted/a.sh", wrong_from(5));
    fixture.write("b.sh", wrong_from(7));
    let report = hack(&fixture, &["b.sh", "--save", "--seconds", "60"], 1);
    assert!(report["refused"][0].as_str().unwrap().contains("accepted/a.sh"));
    assert_eq!(fixture.list("problems/double/tests").len(), 6);
}

#[test]
fn slowness_counts_only_at_three_times_the_limit_on_an_input_no_larger_than_a_test() {
    if !crate::support::have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::hackable();
    let keys = fixture.read("problems/double/problem.toml");
    fixture.write("problems/double/problem.toml", keys.replace("= 200", "= 100"));
    let slow = |from, seconds| {
        format!(
            "#include <stdio.h>\n#include <time.h>\nint main() {{ int n; scanf(\"%d\", &n); while (n >= {from} && clock() < CLOCKS_PER_SEC * {seconds}); printf(\"%d\", 2 * n); }}"
        )
    };
    fixture.write("a-little.c", slow(4, 0.15));
    fixture.write("on-longer-inputs.c", slow(10, 0.5));
    fixture.write("very.c", slow(4, 0.5));
    fixture.write("right.sh", DOUBLER);
    let files = ["a-little.c", "on-longer-inputs.c", "right.sh"];
    assert_eq!(
        hack(&fixture, &[&files[..], &["--seconds", "1"]].concat(), 0)["survived"],
        json!(files)
    );
    let found = &hack(&fixture, &["very.c", "--seconds", "60"], 1)["hacks"][0];
    assert_eq!([&found["verdict"], &found["input"]], ["TLE", "4\n"]);
}

#[test]
fn it_says_what_the_problem_lacks() {
    let fixture = Fixture::doubling("reference = 'r.sh'");
    fixture.write("problems/double/r.sh", DOUBLER);
    fixture
        .grader(&["hack", "double", "problems/double/r.sh"])
        .exits(2)
        .complains(&["problem.toml", "generator = "]);
}

#[test]
fn the_class_is_the_one_that_grade_sees() {
    let fixture = Fixture::hackable();
    fixture.test("other", "1", "", "");
    fixture.submit("student-01/double.sh", wrong_from(5));
    fixture.submit("student-02/other.sh", ":");
    fixture.submit("student-02/notes.sh", ":");
    let report = hack(&fixture, &["--seconds", "60"], 1);
    assert_eq!(report["hacks"].as_array().unwrap().len(), 1);
    assert_eq!(report["skipped"][0]["file"], "student-02/notes.sh");
}
