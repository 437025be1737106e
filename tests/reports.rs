//! From real results to reports: formats, feedback, baselines and shards.

use serde_json::Value;

use crate::grade::ODD_ONLY;
use crate::support::{DOUBLER, Fixture, Outcome, result};

#[test]
fn one_test_of_three_is_the_same_score_in_every_format() {
    let fixture = Fixture::doubling("");
    fixture.submit(
        "=学生甲/double.sh",
        r"read n; [ $n = 2 ] && echo 4 || printf '\377\357\277\277<b>&\001'",
    );
    let summary = fixture.outside("summary.md");
    Outcome::of(
        fixture.command(&["grade", "--report", "out"]).env("GITHUB_STEP_SUMMARY", &summary),
    )
    .exits(0);
    for format in ["text", "json", "csv", "junit", "markdown"] {
        fixture.grader(&["grade", "--format", format]).exits(0).prints(&["33.33"]);
    }
    fixture
        .grader(&["run", "double", "submissions/=学生甲/double.sh", "--format", "gradescope"])
        .exits(1)
        .prints(&["33.33"]);
    let files = fixture.list("out");
    assert_eq!(files.len(), 5);
    for file in files.iter().map(|file| format!("out/{file}")).chain(["../summary.md".to_owned()]) {
        assert!(fixture.read(&file).contains("33.33"), "{file}");
    }
    roxmltree::Document::parse(&fixture.read("out/junit.xml")).unwrap();
    let gradebook = fixture.read("out/gradebook.csv");
    assert_eq!(
        &csv::Reader::from_reader(gradebook.as_bytes()).records().next().unwrap().unwrap()[0],
        "'=学生甲"
    );
}

#[test]
fn feedback_holds_nothing_of_a_secret_test_or_a_classmate() {
    let fixture = Fixture::single("", "shown-input\n", "shown-answer\n");
    fixture.test("p", "secret/2", "hidden-input\n", "hidden-answer\n");
    fixture.submit("echoes/p.sh", "read x; echo $x; echo $x >&2");
    fixture.submit(
        "crashes/p.sh",
        "read x; [ $x = shown-input ] && echo shown-answer && exit; echo $x >&2; exit 77",
    );
    fixture.grader(&["grade", "--report", "out"]).exits(0);
    assert!(fixture.read("out/index.html").contains("hidden-input"));
    for (student, other) in [("echoes", "crashes"), ("crashes", "echoes")] {
        let page = fixture.read(&format!("out/feedback/{student}.html"));
        let gradescope = fixture.grader(&[
            "run",
            "p",
            &format!("submissions/{student}/p.sh"),
            "--format",
            "gradescope",
        ]);
        for text in [&page, &gradescope.stdout] {
            assert!(text.contains("secret/2"));
            assert_eq!(
                ["hidden-input", "hidden-answer", "status 77", other]
                    .into_iter()
                    .find(|secret| text.contains(secret)),
                None
            );
        }
    }
}

#[test]
fn explain_shows_a_small_failing_input_that_is_no_secret_test() {
    let fixture = Fixture::hackable();
    fixture.submit("student-01/double.sh", ODD_ONLY);
    fixture.submit("student-02/double.sh", DOUBLER);
    let results = fixture.grade(&["--explain", "--report", "out"]);
    // The smallest failing input is 2, but that is a secret test.
    assert_eq!(result(&results, "student-01")["counterexample"]["input"], "4\n");
    assert!(result(&results, "student-02")["counterexample"].is_null());
    assert!(fixture.read("out/feedback/student-01.html").contains("expected &#34;8&#34;"));

    fixture.write("problems/double/problem.toml", "");
    fixture
        .grader(&["grade", "--explain"])
        .exits(0)
        .complains(&["no small input", "needs a reference"]);
}

#[test]
fn a_baseline_lists_who_changed_and_on_which_test() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", "read n; echo $((n * 2 % 10))");
    fixture.submit("student-02/double.sh", DOUBLER);
    fixture.grader(&["grade", "--report", "out"]).exits(0);
    fixture.test("double", "secret/5", "5\n", "10\n");
    let changes = &fixture.grade(&["--baseline", "out/results.json", "--report", "out"])["changes"];
    assert_eq!(changes.as_array().unwrap().len(), 1);
    assert_eq!(
        [&changes[0]["student"], &changes[0]["tests"][0]["name"]],
        ["student-01", "secret/5"]
    );
    fixture
        .grader(&["grade", "--baseline", "course.toml"])
        .exits(2)
        .complains(&["course.toml", "line"]);
}

#[test]
fn shards_are_even_and_merge_into_the_reports_of_one_run() {
    let fixture = Fixture::doubling("");
    for n in 1..=7 {
        fixture.submit(
            &format!("student-{n}/double.sh"),
            format!("{} # {n}", [DOUBLER, ODD_ONLY][n % 2]),
        );
    }
    fixture.submit("student-8/notes.txt", "");
    // From the cache, so that the times are the same.
    fixture.grade(&[]);
    fixture.grade(&["--report", "whole"]);
    let shard = |name: &str, part| {
        let results: Value = fixture.grade(&["--shard", part]);
        fixture.write(name, results.to_string());
        results["results"].as_array().unwrap().len()
    };
    assert_eq!([shard("1.json", "1/3"), shard("2.json", "2/3"), shard("3.json", "3/3")], [3, 2, 2]);
    fixture
        .grader(&["merge", "3.json", "1.json", "2.json", "--report", "merged"])
        .exits(0)
        .prints(&["3 AC, 4 WA"]);
    assert_eq!(fixture.list("merged"), fixture.list("whole"));
    for file in fixture.list("whole") {
        assert!(
            fixture.read(&format!("merged/{file}")) == fixture.read(&format!("whole/{file}")),
            "{file}"
        );
    }

    fixture.grader(&["merge", "1.json", "2.json"]).exits(2).complains(&["3/3"]);
    fixture
        .grader(&["merge", "1.json", "2.json", "2.json", "3.json"])
        .exits(2)
        .complains(&["2.json"]);
    fixture.test("double", "secret/3", "5\n", "10\n");
    shard("3.json", "3/3");
    fixture.grader(&["merge", "1.json", "2.json", "3.json"]).exits(2).complains(&["3.json"]);
    fixture.grader(&["grade", "--shard", "0/3"]).exits(2).complains(&["counts from 1"]);
}

#[test]
fn a_partial_run_does_not_destroy_the_classs_report() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.submit("student-02/double.sh", ODD_ONLY);
    fixture.grade(&["--report", "out"]);
    let whole = fixture.read("out/gradebook.csv");
    let restore = ["merge", "out/results-earlier-1.json", "--report", "out"];
    fixture
        .grader(&["grade", "--student", "student-01", "--report", "out"])
        .exits(0)
        .complains(&[&restore.join(" ")]);
    fixture.grader(&restore).exits(0);
    assert_eq!(fixture.read("out/gradebook.csv"), whole);
    fixture.grader(&["grade", "--report", "submissions/out"]).exits(2);
}
