//! Making and checking a problem with a suite, and the teacher's slips.

use serde_json::{Value, json};

use super::{SAMPLE, SECRET, TWICE, in_python, problem, put, says};
use crate::support::{Fixture, have, result};

#[test]
fn a_new_problem_is_sound_and_a_starter_that_passes_is_warned_of() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.grader(&["new", "stack", "--kind", "suite"]).exits(0);
    fixture
        .grader(&["verify", "--strict"])
        .exits(0)
        .prints(&["5 tests, 2 solutions", "caught by secret/test_stack/"]);
    fixture.write(
        "problems/stack/starter/stack.py",
        "class Stack:\n    def __len__(self):\n        return 0\n",
    );
    let warning = ["untouched starter passes", "test_a_new_stack_is_empty"];
    fixture.grader(&["verify"]).exits(0).prints(&warning);
}

#[test]
fn a_slip_in_the_problem_names_its_file_and_its_cure() {
    if !have(&["python3"]) {
        return;
    }
    let keys = "suite = 'unittest'\nfiles = ['*.py']\n";
    for (file, text, status, said) in [
        (
            "problem.toml",
            "suite = 'unitest'\nfiles = ['calc.py']",
            2,
            "problem.toml:1: there is no framework `unitest`; did you mean `unittest`?",
        ),
        ("problem.toml", "suite = 'unittest'", 2, "problem.toml:1: say what students hand in"),
        (
            "problem.toml",
            &format!("{keys}prompts = true"),
            2,
            "problem.toml:3: a suite's framework",
        ),
        (
            "problem.toml",
            &format!("{keys}languages = ['c']"),
            2,
            "problem.toml:3: unittest is for Python",
        ),
        ("problem.toml", "suite = 'doctest'\nfiles = ['calc.py']", 2, "doctest finds no test here"),
        (
            "problem.toml",
            "suite = 'unity'\nfiles = ['calc.c']",
            2,
            "put one in solutions/accepted/",
        ),
        ("tests/secret/calc.py", TWICE, 2, "would be judged in the place of the students' own"),
        (
            "tests/secret/test_calc.py",
            &format!("{SECRET}oops("),
            3,
            "tests/secret/test_calc.py does not run with",
        ),
        (
            "tests/secret/test_calc.py",
            &SECRET.replace("self.assertEqual(twice(2), 4)", "__import__('os')._exit(0)"),
            3,
            "does not get through T.test_two",
        ),
    ] {
        let fixture = in_python("unittest", "");
        put(&fixture, "problem.toml", keys);
        put(&fixture, file, text);
        fixture.submit("student-01/calc.py", TWICE);
        fixture.grader(&["grade"]).exits(status).complains(&[said]);
    }
    let fixture = in_python("unittest", "");
    fixture
        .grader(&["add-test", "calc", "course.toml"])
        .exits(2)
        .complains(&["its tests are unit tests"]);
    fixture
        .grader(&["hack", "calc", "problems/calc/solutions/accepted/calc.py"])
        .exits(2)
        .complains(&["--mutants"]);
    fixture.configure("[suites.mine]\nlanguage = 'cobol'");
    fixture
        .grader(&["verify"])
        .exits(2)
        .complains(&["course.toml:1: suite `mine`: a new one needs"]);
}

#[test]
fn a_test_that_the_solution_fails_is_nobodys_mark() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = in_python("unittest", "");
    put(&fixture, "tests/secret/test_calc.py", &SECRET.replace("8642", "8641"));
    fixture.submit("student-01/calc.py", TWICE);
    let results = fixture.grader(&["grade", "--format", "json"]).exits(3).json();
    assert_eq!(result(&results, "student-01")["score"], Value::Null);
    says(
        &result(&results, "student-01")["message"],
        "solutions/accepted/calc.py fails this test too",
    );
}

#[test]
fn tests_that_would_be_ignored_stop_a_homework() {
    if !have(&["python3"]) {
        return;
    }
    let groups = "[[groups]]\nname = 'a'\npoints = 1\ntests = ['secret/test_calc/T.test_two']";
    for (keys, extra, said) in [
        ("", "def test_plain(): pass", "finds no test in this file"),
        (groups, "", "T.test_many; add them to a group"),
    ] {
        let fixture = in_python("unittest", keys);
        put(&fixture, "tests/secret/more.py", extra);
        fixture.submit("student-01/calc.py", TWICE);
        fixture
            .configure("[assignments.hw1]\nproblems = { calc = 10 }\nsubmissions = 'submissions'");
        fixture.grader(&["grade", "hw1"]).exits(2).complains(&[said]);
    }
}

#[test]
fn a_missing_framework_is_named_with_its_package() {
    if !have(&["javac"]) {
        return;
    }
    let files = [
        ("solutions/accepted/Calc.java", "class Calc {}"),
        ("tests/secret/T.java", "class T { @org.junit.Test void t() {} }"),
    ];
    let fixture = problem("suite = 'junit'\nfiles = ['Calc.java']", &files);
    fixture.configure("[suites.junit]\ninstalled = []");
    let found = fixture.grader(&["doctor", "--format", "json"]).exits(0).json();
    let junit = found["suites"].as_array().unwrap().iter().find(|it| it["id"] == "junit").unwrap();
    says(&junit["fault"], "`apt install junit4 junit5`");
    fixture.submit("student-01/Calc.java", "class Calc {}");
    fixture.grader(&["grade"]).exits(3).complains(&["`apt install junit4 junit5`"]);
}

#[test]
fn mutants_that_the_suite_misses_are_listed() {
    if !have(&["python3"]) {
        return;
    }
    let right = "def twice(n):\n    if n < 0:\n        return -1\n    return n * 2\n";
    let fixture = problem(
        "suite = 'unittest'\nfiles = ['calc.py']",
        &[("solutions/accepted/calc.py", right), ("tests/secret/test_calc.py", SAMPLE)],
    );
    let report = fixture.grader(&["hack", "calc", "--mutants", "--format", "json"]).exits(0).json();
    let lines: Vec<_> = report["survived"].as_array().unwrap().iter().collect();
    assert!(
        lines.contains(&&json!("solutions/accepted/calc.py:3"))
            && report["mutants"]["caught"].as_u64() > Some(0),
        "{report:#}"
    );
    fixture.grader(&["hack", "calc", "--mutants"]).exits(0).prints(&[
        "Missed",
        "- return -1",
        "the suite catches",
    ]);
}
