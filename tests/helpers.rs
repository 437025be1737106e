//! Comparisons, checkers, and helper programs that are broken.

use crate::support::{DOUBLER, Fixture, have, result, verdicts};

#[test]
fn each_comparison_is_honoured() {
    for (keys, expected) in [
        ("", ["PE", "WA", "AC", "WA"]),
        ("compare = 'exact'", ["WA", "WA", "WA", "WA"]),
        ("compare = 'tokens'", ["AC", "WA", "AC", "WA"]),
        ("compare = 'tokens'\nfloat_tolerance = 1e-3", ["AC", "AC", "AC", "WA"]),
    ] {
        let fixture = Fixture::single(keys, "", "0.5\n1\n");
        for (n, output) in ["0.5 1", r"0.5001\n1\n", r"0.5 \n1", r"nan\n1\n"].iter().enumerate() {
            fixture.submit(&format!("student-{n}/p.sh"), format!("printf '{output}'"));
        }
        assert_eq!(
            verdicts(&fixture.grade(&[])).into_values().collect::<Vec<_>>(),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_checker_speaks_by_testlibs_exit_codes() {
    if !have(&["g++"]) {
        return;
    }
    let fixture = Fixture::single("checker = 'check.cpp'", "in\n", "ans\n");
    fixture.write("problems/p/words.h", "#include <fstream>\n#include <string>\nstd::string word(char *path) { std::string w; std::ifstream(path) >> w; return w; }");
    fixture.write(
        "problems/p/check.cpp",
        "#include \"words.h\"\nint main(int, char **a) { fprintf(stderr, \"%s+%s\", word(a[1]).c_str(), word(a[3]).c_str()); return stoi(word(a[2])); }",
    );
    for status in [0, 1, 2, 3, 4, 5, 8] {
        fixture.submit(&format!("student-{status}/p.sh"), format!("echo {status}"));
    }
    let results = fixture.grader(&["grade", "--format", "json"]).exits(3).json();
    assert_eq!(
        verdicts(&results).into_values().collect::<Vec<_>>(),
        ["AC", "WA", "WA", "JE", "WA", "JE", "WA"]
    );
    assert_eq!(result(&results, "student-1")["tests"][0]["message"], "the checker says: in+ans");
}

#[test]
fn a_judge_error_on_any_test_makes_the_submission_one() {
    let fixture = Fixture::doubling("checker = 'c.sh'");
    fixture.write("problems/double/c.sh", "read n <$1; exit $n");
    fixture.submit("student-01/double.sh", DOUBLER);
    let results = fixture.grader(&["grade", "--format", "json"]).exits(3).json();
    let result = result(&results, "student-01");
    assert_eq!([&result["tests"][0]["verdict"], &result["verdict"]], ["WA", "JE"]);
    assert!(result["score"].is_null());
}

#[test]
fn an_uncaught_exception_is_no_rejection() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::doubling("checker = 'c.py'\nvalidator = 'v.py'");
    fixture.write("problems/double/c.py", "raise Exception('bad answer file')");
    fixture.write("problems/double/v.py", "prnt(1)");
    fixture.write("a.sh", DOUBLER);
    fixture
        .grader(&["run", "double", "a.sh"])
        .exits(3)
        .prints(&["the checker c.py", "bad answer file"]);
    fixture.grader(&["verify"]).exits(3).prints(&["the validator v.py", "NameError"]);
}

fn a_broken_helper_is_named(code: &str, words: &str) {
    let commands: [(&str, &str, &[&str]); 5] = [
        ("reference", "r.sh", &["add-test", "double", "input.txt"]),
        ("validator", "v.sh", &["add-test", "double", "input.txt"]),
        ("generator", "g.sh", &["add-test", "double", "--generate", "1"]),
        ("shrinker", "s.sh", &["hack", "double", "wrong.sh"]),
        ("checker", "c.sh", &["run", "double", "wrong.sh"]),
    ];
    std::thread::scope(|scope| {
        let both = |(role, file, own)| [own, &["verify"][..]].map(|command| (role, file, command));
        for (role, file, command) in commands.into_iter().flat_map(both) {
            scope.spawn(move || {
                let fixture = Fixture::hackable();
                std::fs::remove_dir_all(fixture.path("problems/double/tests/secret")).unwrap();
                let keys = fixture.read("problems/double/problem.toml");
                if !keys.contains(role) {
                    fixture
                        .write("problems/double/problem.toml", format!("{keys}{role} = '{file}'"));
                }
                fixture.write(&format!("problems/double/{file}"), code);
                fixture.write("input.txt", "7");
                fixture.write("wrong.sh", "echo 0");
                let outcome = fixture.grader(command).exits(3);
                let said = outcome.stdout + &outcome.stderr;
                assert!(said.contains(&format!("the {role} {file} of double {words}")), "{said}");
                assert_eq!(fixture.list("problems/double/tests").len(), 2);
            });
        }
    });
}

#[test]
fn a_helper_that_crashes_is_a_judge_error() {
    a_broken_helper_is_named("kill -SEGV $$", "failed");
}

#[test]
fn a_helper_that_hangs_is_a_judge_error() {
    a_broken_helper_is_named("exec sleep 29", "hung");
}

#[test]
fn a_helper_that_does_not_build_is_a_judge_error() {
    a_broken_helper_is_named("if", "does not build");
}

#[test]
fn an_invalid_input_is_the_generators_fault() {
    let fixture = Fixture::hackable();
    fixture.write("problems/double/g.sh", "echo 0");
    fixture.grader(&["verify"]).exits(3).prints(&["the generator g.sh", "invalid input"]);
}

#[test]
fn a_validator_may_refuse_by_an_assertion() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::doubling("validator = 'v.c'");
    fixture.write(
        "problems/double/v.c",
        "#include <assert.h>\n#include <stdio.h>\nint main() { assert(getchar() < '3'); }",
    );
    fixture.grader(&["verify"]).exits(1).prints(&["secret/3.in", "getchar() < '3'"]);
}

#[test]
fn verify_warns_of_a_checker_that_cannot_take_nonsense_and_the_manuals_can() {
    if !have(&["python3"]) {
        return;
    }
    let manual =
        std::fs::read_to_string(crate::support::repository().join("docs/problems.md")).unwrap();
    let careful = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let fixture = Fixture::single("checker = 'c.py'", "5\n", "2 3\n");
    fixture.test("p", "secret/2", "7\n", "3 4\n");
    fixture.write("problems/p/solutions/accepted/a.sh", "read n; echo $((n - 1)) 1");
    let careless = careful.replace("ValueError", "KeyError");
    for (checker, words) in
        [(careful, "0 warnings"), (&careless, "should reject that"), ("", "accepts nonsense")]
    {
        fixture.write("problems/p/c.py", checker);
        fixture.grader(&["verify"]).exits(0).prints(&[words]);
    }
}
