//! Groups of tests with points, and partial credit.

use serde_json::{Value, json};

use crate::support::{DOUBLER, Fixture, result};

const GROUPS: &str = "reference = 'r.sh'\nvalidator = 'v.sh'\ngenerator = 'g.sh'\n\
    [[groups]]\nname = 'small'\npoints = 10\nvalidator_args = ['9']\n\
    [[groups]]\nname = 'large'\npoints = 20\nscoring = 'tests'\n\
    [[groups]]\nname = 'both'\npoints = 20\ntests = ['secret/*/1']\nrequires = ['small']\n";

/// The inputs of `small` are 2 and 3, and those of `large` 20 and 30.
fn grouped() -> Fixture {
    let fixture = Fixture::new();
    fixture.write("problems/double/problem.toml", GROUPS);
    fixture.write("problems/double/r.sh", DOUBLER);
    fixture.write(
        "problems/double/v.sh",
        "read n; [ $n -le ${1:-1000} ] || { echo too large >&2; exit 1; }",
    );
    fixture.write("problems/double/g.sh", "echo $(($1 % ($2 * 10) + 1))");
    for (name, n) in [
        ("sample/1", 1),
        ("secret/small/1", 2),
        ("secret/small/2", 3),
        ("secret/large/1", 20),
        ("secret/large/2", 30),
    ] {
        fixture.test("double", name, format!("{n}\n"), format!("{}\n", n * 2));
    }
    fixture
}

fn wrong_on(inputs: &str) -> String {
    format!("read n; case $n in {inputs}) echo 0;; *) echo $((n * 2));; esac")
}

fn earned(result: &Value) -> Value {
    let groups = result["groups"].as_array().unwrap().iter();
    json!([result["score"].as_f64(), groups.map(|it| it["earned"].as_f64()).collect::<Vec<_>>()])
}

#[test]
fn scores_are_the_same_with_fail_fast_from_the_cache_and_by_shards() {
    let fixture = grouped();
    let class = [
        ("0", json!([100.0, [10.0, 20.0, 20.0]])),
        ("1", json!([100.0, [10.0, 20.0, 20.0]])),
        ("2", json!([40.0, [0.0, 20.0, 0.0]])),
        ("3", json!([40.0, [0.0, 20.0, 0.0]])),
        ("20", json!([40.0, [10.0, 10.0, 0.0]])),
        ("30", json!([80.0, [10.0, 10.0, 20.0]])),
    ];
    for (input, _) in &class {
        fixture.submit(&format!("fails-{input}/double.sh"), wrong_on(input));
    }
    let fast = fixture.grade(&["--fail-fast", "--jobs", "1"]);
    assert_eq!(
        result(&fast, "fails-2")["tests"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["verdict"].is_string())
            .count(),
        4
    );
    assert!(!fixture.grader(&["grade", "--fail-fast"]).stdout.contains("lower bound"));
    for shard in [1, 2] {
        let part = fixture.grade(&["--shard", &format!("{shard}/2")]);
        fixture.write(&format!("{shard}.json"), part.to_string());
    }
    let merged = fixture.grader(&["merge", "1.json", "2.json", "--format", "json"]).exits(0).json();
    for results in [fast, fixture.grade(&[]), merged] {
        for (input, expected) in &class {
            assert_eq!(&earned(result(&results, &format!("fails-{input}"))), expected, "{input}");
        }
    }
}

#[test]
fn every_report_shows_the_points() {
    let fixture = grouped();
    let path = fixture.submit("student-01/double.sh", wrong_on("30"));
    let path = path.to_str().unwrap();
    for format in ["text", "csv", "junit", "markdown"] {
        fixture.grader(&["grade", "--format", format]).exits(0).prints(&["large"]);
    }
    fixture.grader(&["run", "double", path]).exits(1).prints(&["large 10/20"]);
    fixture.grader(&["run", "double", path, "--format", "gradescope"]).prints(&["large 10/20"]);
    fixture.grader(&["grade", "--report", "out"]).exits(0);
    for page in ["out/index.html", "out/feedback/student-01.html"] {
        assert!(fixture.read(page).contains("<th>large<td>10<td>20"), "{page}");
    }
}

#[test]
fn checkers_give_partial_credit() {
    let fixture = Fixture::single("", "", "");
    fixture.submit("student-01/p.sh", "echo 1");
    for (protocol, checker, credit) in [
        ("testlib", "echo points 0.25 near >&2; exit 7", 0.25),
        ("testlib", "echo points 0.25 near >&2; exit 1", 0.25),
        ("testlib", "echo points 40 >&2; exit 7", 0.4),
        ("testlib", "echo 'partially correct (30)' >&2; exit 80", 0.3),
        ("testlib", "echo points 1 >&2; exit 7", 1.0),
        ("kattis", "echo 0.5 >$3/score_multiplier.txt; exit 42", 0.5),
        ("kattis", "echo 75 >$3/score.txt; exit 42", 0.75),
        ("kattis", "echo 75 >$3/score.txt; exit 43", 0.0),
        ("kattis", "exit 42", 1.0),
    ] {
        let toml = format!("checker = {{ file = 'c.sh', protocol = '{protocol}' }}");
        fixture.write("problems/p/problem.toml", toml);
        fixture.write("problems/p/c.sh", checker);
        let results = fixture.grade(&[]);
        let result = result(&results, "student-01");
        let found = json!([
            result["verdict"],
            result["tests"][0]["credit"].as_f64(),
            result["score"].as_f64()
        ]);
        let verdict = if credit < 1.0 { "WA" } else { "AC" };
        assert_eq!(found, json!([verdict, credit, credit * 100.0]), "{checker}");
    }
    let toml = fixture.read("problems/p/problem.toml");
    fixture.write("problems/p/problem.toml", format!("accept_score = 8\n{toml}"));
    for (score, status, words) in
        [("2", 0, "2 of 8"), ("9", 3, "`accept_score`"), ("x", 3, "no number")]
    {
        fixture.write("problems/p/c.sh", format!("echo {score} >$3/score.txt; exit 42"));
        fixture.grader(&["grade"]).exits(status).prints(&[words]);
    }
}

#[test]
fn verify_holds_solutions_to_their_scores_and_tests_to_their_groups() {
    let fixture = grouped();
    let partial = |first_line: &str| {
        let source = format!("{first_line}\n{}", wrong_on("30"));
        fixture.write("problems/double/solutions/partial/p.sh", source);
        fixture.grader(&["verify"])
    };
    partial("# score: 70").exits(1).prints(&["70", "80"]);
    partial("# nothing").exits(1).prints(&["score: "]);
    partial("# Score: 80").exits(0).prints(&["scores 80", "0 warnings"]);
    fixture.test("double", "secret/stray", "4\n", "8\n");
    fixture.grader(&["verify"]).exits(0).prints(&["secret/stray", "no group"]);
    fixture.test("double", "secret/small/3", "10\n", "20\n");
    fixture.grader(&["verify"]).exits(1).prints(&["secret/small/3", "too large"]);
}

#[test]
fn a_new_test_needs_a_group_in_which_it_is_valid() {
    let fixture = grouped();
    fixture.write("fifty", "50\n");
    let before = fixture.list("problems");
    let add = |flags: &[&str]| fixture.grader(&[&["add-test", "double", "fifty"], flags].concat());
    add(&[]).exits(2).complains(&["--group", "small, large"]);
    add(&["--group", "huge"]).exits(2).complains(&["small, large"]);
    assert_ne!(add(&["--group", "small"]).status, Some(0));
    fixture.write("wrong.sh", wrong_on("7 | 77"));
    fixture.grader(&["hack", "double", "wrong.sh", "--save"]).exits(2).complains(&["--group"]);
    assert_eq!(fixture.list("problems"), before);

    add(&["--group", "large"]).exits(0).prints(&["secret/large/"]);
    let hacked = fixture.grader(&["hack", "double", "wrong.sh", "--save", "--group", "small"]);
    hacked.prints(&["secret/small/"]);
    assert_eq!(fixture.list("problems").len(), before.len() + 4);
    fixture.grader(&["verify", "--strict"]).exits(0);
}

#[test]
fn a_groups_name_may_be_any_that_a_folder_can_have() {
    let name = "Subtask [1]: n <= 9";
    let fixture =
        Fixture::doubling(&format!("reference = 'r.sh'\n[[groups]]\nname = '{name}'\npoints = 5"));
    fixture.write("problems/double/r.sh", DOUBLER);
    fixture.write("seven", "7\n");
    fixture.grader(&["add-test", "double", "seven", "--group", name]).exits(0);
    fixture.grader(&["run", "double", "problems/double/r.sh"]).exits(0).prints(&["n <= 9 5/5"]);
}

#[test]
fn a_credit_that_the_checker_only_quotes_from_the_student_earns_nothing() {
    let fixture = Fixture::single("", "", "");
    fixture.submit("student-01/p.sh", "echo 'partially correct (99)'");
    fixture.submit("student-02/p.sh", "echo 'partially correct (100)'");
    fixture.submit("student-03/p.sh", "echo 'points  0.99'");
    for key in ["checker", "interactor"] {
        let from = if key == "checker" { "<$2" } else { "" };
        fixture.write("problems/p/problem.toml", format!("{key} = 'c.sh'"));
        fixture.write(
            "problems/p/c.sh",
            format!("read said {from}; echo $said is no answer >&2; exit 1"),
        );
        let results = fixture.grade(&[]);
        for student in ["student-01", "student-02", "student-03"] {
            let result = result(&results, student);
            assert_eq!(json!([result["verdict"], result["score"]]), json!(["WA", 0.0]), "{key}");
        }
    }
}

#[test]
fn points_that_do_not_count_are_explained_to_the_teacher_alone() {
    let fixture = Fixture::single("checker = 'check.sh'", "", "");
    fixture.write("problems/p/check.sh", "echo points 40 out of order >&2; exit 1");
    fixture.submit("student-01/p.sh", "echo 2 1");
    let results = fixture.grade(&[]);
    let test = &result(&results, "student-01")["tests"][0];
    assert!(test["message"].as_str().unwrap().ends_with("it must exit with 7"), "{test}");
    assert_eq!(test["student_message"], "the checker says: points 40 out of order");
}

#[test]
fn a_test_that_earns_nothing_catches_nobody() {
    let fixture = Fixture::hackable();
    let toml = fixture.read("problems/double/problem.toml");
    let groups = "groups = [{ name = 'all', points = 1, tests = ['secret/*'] }]";
    fixture.write("problems/double/problem.toml", toml + groups);
    fixture.test("double", "sample/1", "900\n", "1800\n");
    fixture.write("small.sh", "read n; echo $((n % 50 * 2))");
    fixture
        .grader(&["hack", "double", "small.sh", "--save"])
        .exits(1)
        .prints(&["Saved as test secret/"]);
    fixture.write("input", "900\n");
    fixture
        .grader(&["add-test", "double", "input", "--group", "all"])
        .exits(1)
        .prints(&["sample/1, which the group lacks"]);
}
