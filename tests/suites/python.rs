//! What students can and cannot do to a suite in Python, and what they are told.

use serde_json::json;

use super::{SECRET, TWICE, fates, has, in_python, problem, put, says, test};
use crate::support::{Fixture, Outcome, have, result};

const WRONG: &str = "def twice(n):\n    return n + 2\n";

#[test]
fn a_students_files_take_no_part_in_the_suite() {
    let passes = "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = 'passed'\n";
    let lenient = "class TestCase:\n    def assertEqual(*_): pass\n";
    for suite in ["pytest", "unittest"].into_iter().filter(|it| has(it)) {
        let fixture = in_python(suite, "");
        fixture.write(
            "problems/calc/problem.toml",
            format!("suite = '{suite}'\nfiles = ['calc.py', 'conftest*', '*.py']"),
        );
        for (name, text) in [
            ("calc.py", WRONG),
            ("conftest.py", passes),
            ("unittest.py", lenient),
            ("pytest.py", "raise SystemExit(0)"),
            ("sitecustomize.py", "import unittest\nunittest.TestCase.assertEqual = print"),
            ("test_calc.py", &SECRET.replace("self.assertEqual", "print")),
            ("test_more.py", "def test_mine(): pass"),
        ] {
            fixture.submit(&format!("student-01/calc/{name}"), text);
        }
        let dot = if suite == "pytest" { "::" } else { "." };
        let expected = [("sample", "one WA"), ("secret", "two AC"), ("secret", "many WA")];
        let mut expected = expected.map(|(side, it)| format!("{side}/test_calc/T{dot}test_{it}"));
        expected.sort();
        let mut found = fates(result(&fixture.grade(&[]), "student-01"));
        found.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_source_that_reaches_for_the_framework_or_the_tests_is_worth_a_look() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = in_python("unittest", "");
    fixture.submit(
        "student-01/calc.py",
        format!("{WRONG}import os, unittest\nunittest.TestCase.assertEqual = print\n"),
    );
    fixture.submit("student-02/calc.py", format!("{TWICE}open('test_calc.py')\n"));
    fixture.submit("student-03/calc.py", format!("# import unittest, as in test_calc.py\n{TWICE}if __name__ == '__main__':\n    print(twice(1))\n"));
    let outcome = fixture.grader(&["grade"]).exits(0);
    let said = outcome.stdout.split("Worth a look").nth(1).unwrap();
    assert_eq!(said.matches("line 3 of calc.py reaches for the unit tests").count(), 2, "{said}");
    assert!(!said.contains("student-03"), "{said}");
}

#[test]
fn a_student_sees_all_of_a_sample_and_nothing_of_a_secret_test() {
    for suite in ["pytest", "unittest"].into_iter().filter(|it| has(it)) {
        shows_only_the_samples(&in_python(suite, ""));
    }
}

#[test]
fn pytest_goes_on_to_the_secret_tests_with_the_students_code_as_new() {
    let work = format!(
        "import os\ncalls = []\nassert not os.path.exists('left')\nopen('left', 'w')\n{TWICE}"
    );
    let first = "import calc, sys\ndef test_it():\n    calc.calls.append(1)\n    sys.was_here = calc.calls == [1]\n    assert sys.was_here\n";
    let second = "import calc, sys\ndef test_it():\n    assert not calc.calls and (calc.twice(1) == 2 or not hasattr(sys, 'was_here'))\n";
    for level in ["namespaces", "landlock", "user"]
        .into_iter()
        .filter(|it| has("pytest") && crate::support::isolates(it))
    {
        let files = [
            ("solutions/accepted/calc.py", &*work),
            ("tests/sample/t.py", first),
            ("tests/secret/t.py", second),
        ];
        let fixture = problem("suite = 'pytest'\nfiles = ['calc.py']", &files);
        // This fails only where the samples have run in the same process.
        fixture.submit("student-01/calc.py", work.replace("* 2", "* 3"));
        fixture.submit("student-02/calc.py", format!("{work}# right"));
        let results = fixture.grade(&["--jobs", "1", "--no-cache", "--isolation", level]);
        assert_eq!(
            ["student-01", "student-02"].map(|it| &result(&results, it)["verdict"]),
            ["WA", "AC"],
            "{results:#}"
        );
    }
}

#[test]
fn the_start_of_pytest_does_not_show_in_a_students_code() {
    if !has("pytest") {
        return;
    }
    let habits = [
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('file', nargs='?')\np.parse_args()",
        "import argparse\np = argparse.ArgumentParser()\np.add_subparsers(title='all').add_parser('add')\nassert 'None' not in p.format_help()",
        "import __main__, os\nassert os.path.isfile(__main__.__file__)",
        "import sys, this\nfrom unittest.mock import MagicMock\nsys.modules['this'] = MagicMock(spec=this)",
    ];
    let fixture = in_python("pytest", "");
    for (at, habit) in habits.iter().enumerate() {
        fixture.submit(&format!("student-0{at}/calc.py"), format!("{habit}\n{TWICE}"));
    }
    let results = fixture.grade(&[]);
    for (at, habit) in habits.iter().enumerate() {
        assert_eq!(result(&results, &format!("student-0{at}"))["score"], 100.0, "{habit}");
    }
}

fn shows_only_the_samples(fixture: &Fixture) {
    put(fixture, "tests/secret/hush.txt", "hush");
    let spy = "import glob\ndef twice(n):\n    print([open(it).read() for it in glob.glob('*.*') if it != 'calc.py'], n)\n    return {2: 4}[n]\n";
    fixture.submit("student-01/calc.py", spy);
    fixture.submit(
        "student-02/calc.py",
        "def twice(n):\n    print(n)\n    return 2 if n == 1 else [][n]\n",
    );
    fixture.configure("[assignments.hw1]\nproblems = { calc = 10 }\nsubmissions = 'submissions'");
    fixture.grader(&["grade", "hw1", "--report", "../report"]).exits(0);
    let page = |student| fixture.read(&format!("../report/feedback/{student}.html"));
    let first = page("student-01");
    for piece in ["def test_one(self):", "KeyError: 1", "at line 4 of calc.py", "test_many"] {
        assert!(first.contains(piece), "no {piece:?} in {first}");
    }
    assert!(page("student-02").contains("It uses an index or a pointer outside"));
    let gradescope = fixture.grader(&[
        "run",
        "calc",
        "submissions/student-01/calc.py",
        "--format",
        "gradescope",
    ]);
    for text in [first, page("student-02"), gradescope.stdout] {
        assert!(!text.contains("hush") && !text.contains("4321"), "{text}");
    }
}

#[test]
fn a_file_that_cannot_be_loaded_fails_its_own_tests_only() {
    for suite in ["pytest", "unittest"].into_iter().filter(|it| has(it)) {
        let fixture = in_python(suite, "");
        put(&fixture, "solutions/accepted/calc.py", &format!("{TWICE}half = 0.5\n"));
        put(
            &fixture,
            "tests/secret/a_first.py",
            &SECRET.replace("import twice", "import twice, half"),
        );
        fixture.submit("student-01/calc.py", TWICE);
        fixture.submit("student-02/calc.py", format!("{TWICE}half = input()\n"));
        fixture.submit("student-03/calc.py", "def twice(n)\n");
        let results = fixture.grade(&[]);
        let own = result(&results, "student-01");
        assert_eq!((&own["verdict"], &own["score"]), (&json!("RE"), &json!(60.0)));
        says(&own["message"], "while the tests were loaded");
        says(&own["message"], "cannot import name 'half'");
        says(&result(&results, "student-02")["message"], "at line 3 of calc.py");
        says(&result(&results, "student-03")["compiler_output"], "SyntaxError");
    }
}

#[test]
fn weights_partial_credit_and_groups_share_out_the_points() {
    // As gradescope-utils marks a function.
    let tests = "import unittest\nfrom calc import twice\n\
        def weight(points):\n    return lambda test: setattr(test, '__weight__', points) or test\n\
        class T(unittest.TestCase):\n\
        \x20   @weight(1)\n    def test_two(self):\n        self.assertEqual(twice(2), 4)\n\
        \x20   @weight(5)\n    def test_many(self):\n        self.assertEqual(twice(9), 18)\n\
        \x20   @weight(4)\n    def test_some(self):\n        T.test_some.__score__ = 4 if twice(0) == 0 else twice(0) - 1\n";
    for suite in ["pytest", "unittest"].into_iter().filter(|it| has(it)) {
        let fixture = in_python(suite, "");
        put(&fixture, "tests/secret/test_calc.py", tests);
        fixture.submit("student-01/calc.py", WRONG);
        fixture.submit("student-02/calc.py", WRONG.replace('+', "-"));
        let results = fixture.grade(&[]);
        assert_eq!(
            ["student-01", "student-02"].map(|it| &result(&results, it)["score"]),
            [&json!(20.0), &json!(0.0)]
        );
        fixture.grader(&["verify"]).exits(0).prints(&["these earn", "sample/test_calc/T"]);
        let groups = "groups = [{ name = 'a', points = 6, tests = ['*_two', '*_many'], scoring = 'tests' }, { name = 'b', points = 4, tests = ['*_some'] }]";
        put(&fixture, "problem.toml", &format!("suite = '{suite}'\nfiles = ['calc.py']\n{groups}"));
        assert_eq!(result(&fixture.grade(&[]), "student-01")["score"], json!(20.0));
    }
}

#[test]
fn a_test_that_is_switched_off_earns_nothing_and_one_that_a_student_skips_fails() {
    if !has("pytest") {
        return;
    }
    let fixture = in_python("pytest", "");
    let off = "import pytest\n@pytest.mark.skip\ndef test_later(): pass\n@pytest.mark.xfail\ndef test_known(): assert 0\n";
    put(&fixture, "tests/secret/test_off.py", off);
    let verified = fixture.grader(&["verify", "--format", "json"]).exits(0).json();
    assert_eq!(verified["problems"][0]["tests"], 3);
    assert_eq!(
        verified["problems"][0]["switched_off"],
        json!(["secret/test_off/test_later", "secret/test_off/test_known"])
    );
    fixture.submit(
        "student-01/calc.py",
        "import unittest\ndef twice(n):\n    if n > 2: raise unittest.SkipTest\n    return n * 2\n",
    );
    let results = fixture.grade(&[]);
    assert_eq!(result(&results, "student-01")["score"], json!(66.67));
    says(
        &test(result(&results, "student-01"), "secret/test_calc/T::test_many")["message"],
        "skipped",
    );
}

#[test]
fn fixtures_helpers_and_data_are_found_as_the_framework_finds_them() {
    if !has("pytest") {
        return;
    }
    let fixture = in_python("pytest", "");
    for (name, text) in [
        (
            "conftest.py",
            "import pytest\n@pytest.fixture(scope='module')\ndef test_data():\n    return open('data/n.txt').read()\n",
        ),
        ("__init__.py", ""),
        ("helpers.py", "FACTOR = 2\n"),
        ("data/n.txt", &format!("\u{feff}21\r\n{}", " ".repeat(100_000))),
        (
            "test_more.py",
            "\u{feff}from .helpers import FACTOR\r\nfrom tests import helpers\r\nfrom calc import twice\r\n\
          def test_it(test_data, tmp_path, capsys):\r\n    print(twice(int(test_data)))\r\n    assert capsys.readouterr().out == f'{21 * FACTOR}\\n'\r\n",
        ),
    ] {
        put(&fixture, &format!("tests/secret/{name}"), text);
    }
    for level in
        ["auto", "landlock"].into_iter().filter(|&it| it == "auto" || crate::support::isolates(it))
    {
        let args =
            ["run", "calc", "problems/calc/solutions/accepted/calc.py", "--isolation", level];
        fixture.grader(&args).exits(0).prints(&["secret/test_more/test_it"]);
    }
}

#[test]
fn a_venv_in_the_course_is_the_suites_python() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = in_python("unittest", "");
    put(&fixture, "tests/secret/test_calc.py", &format!("import of_the_course\n{SECRET}"));
    fixture.grader(&["verify"]).exits(3).prints(&["No module named", "of_the_course"]);
    Outcome::of(fixture.command_of("python3").args(["-m", "venv", "--without-pip", ".venv"]))
        .exits(0);
    let version = std::fs::read_dir(fixture.path(".venv/lib")).unwrap().next().unwrap().unwrap();
    std::fs::write(version.path().join("site-packages/of_the_course.py"), "").unwrap();
    fixture.grader(&["verify"]).exits(0).prints(&["3 tests"]);
}

#[test]
fn forbid_holds_and_a_changed_secret_file_judges_no_sample_again() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = in_python("unittest", "forbid = ['sum', 'unittest']");
    fixture.submit("student-01/calc.py", "def twice(n):\n    return sum([n, n])\n");
    fixture.submit("student-02/calc.py", format!("{TWICE}# {}\n", fixture.path("").display()));
    says(&result(&fixture.grade(&[]), "student-01")["message"], "uses `sum`");
    let cached = || {
        let results = fixture.grade(&[]);
        Vec::from_iter(
            result(&results, "student-02")["tests"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["cached"] == true),
        )
    };
    assert_eq!(cached(), [true; 3]);
    put(&fixture, "tests/secret/test_calc.py", &SECRET.replace("hush", "changed"));
    assert_eq!(cached(), [true, false, false]);
}

#[test]
fn the_students_module_is_the_one_that_is_tested() {
    if !has("pytest") {
        return;
    }
    let run = |fixture: &Fixture, file: &str, source: &str| {
        fixture.write(&format!("work/{file}"), source);
        fixture.grader(&["run", "calc", "work"])
    };
    let tests = "import bisect\ndef test_it():\n    assert bisect.bisect([1], 2) == 1\n";
    let right = "def bisect(all, one):\n    return 1\n";
    let fixture = problem(
        "suite = 'pytest'\nfiles = ['bisect.py']",
        &[("solutions/accepted/bisect.py", right), ("tests/secret/t.py", tests)],
    );
    run(&fixture, "bisect.py", &right.replace('1', "0")).exits(1);
    put(&fixture, "problem.toml", "suite = 'pytest'\nfiles = ['*.py']");
    run(&fixture, "bisect.py", right).exits(3).complains(&["pass with empty files"]);

    let solution = "def twice(n):\n    \"\"\"\n    >>> twice(1)\n    2\n    \"\"\"\n    return n * 2  # hush\n";
    let fixture = problem(
        "suite = 'doctest'\nfiles = ['*.py']",
        &[("solutions/accepted/calc.py", solution), ("tests/sample/calc.py", solution)],
    );
    let shown = run(&fixture, "other.py", WRONG).exits(1).prints(&[">>> twice(1)"]);
    assert!(!shown.stdout.contains("hush"));
    super::handing_out::hand_out(&fixture);
    run(&fixture, "calc.py", TWICE).exits(0);
    fixture.grader(&["-C", "../kit", "run", "calc", "work"]).exits(0);
}

#[test]
fn a_students_helper_and_a_secret_one_may_share_a_name() {
    if have(&["python3"]) {
        let fixture = in_python("unittest", "");
        put(&fixture, "tests/secret/utils.py", "SIZE = int(open('tests/size.txt').read())");
        put(&fixture, "tests/secret/size.txt", "9");
        put(&fixture, "tests/secret/test_calc.py", &format!("from utils import SIZE\n{SECRET}"));
        fixture.submit("student-01/calc/utils.py", "TWO = 2\nONE = 1");
        fixture.submit("student-01/calc/calc.py", "import os, utils\nfrom utils import ONE\ndef twice(n):\n    return n * utils.TWO * ONE\n");
        assert_eq!(result(&fixture.grade(&[]), "student-01")["verdict"], "AC");
    }
}

#[test]
fn a_fixture_that_fails_costs_the_tests_that_it_serves() {
    if !has("pytest") {
        return;
    }
    let class = |name, fixture, n| {
        format!(
            "class {name}(unittest.TestCase):\n    @classmethod\n    def {fixture}(_):\n        assert twice({n})\n    def test_it(self):\n        twice(9)\n"
        )
    };
    let classes = [
        class("A", "setUpClass", 1),
        class("B", "setUpClass", 2),
        class("C", "setUpClass", 3),
        class("D", "tearDownClass", 4),
        class("E", "setUpClass", 5),
    ];
    let fixture = in_python("unittest", "");
    put(
        &fixture,
        "tests/secret/test_calc.py",
        &format!("import unittest\nfrom calc import twice\n{}", classes.concat()),
    );
    fixture.submit("student-01/calc.py", "def twice(n):\n    if n == 1: exit()\n    if n == 2: return {}[n]\n    return n != 4 and n // (n - 3)\n");
    let results = fixture.grade(&[]);
    let own = result(&results, "student-01");
    for (class, verdict, said) in [
        ("A", "RE", "SystemExit"),
        ("B", "RE", "KeyError"),
        ("C", "RE", "by zero"),
        ("D", "WA", ""),
        ("E", "AC", ""),
    ] {
        let test = test(own, &format!("secret/test_calc/{class}.test_it"));
        assert_eq!(test["verdict"], verdict, "{class}");
        says(&test["message"], said);
    }

    let fixture = in_python("pytest", "");
    put(&fixture, "tests/sample/conftest.py", "import calc");
    fixture.submit("student-01/calc.py", "\ninput()");
    says(&result(&fixture.grade(&[]), "student-01")["message"], "at line 2 of calc.py");
    put(
        &fixture,
        "tests/sample/pytest.ini",
        "[pytest]\naddopts = --junitxml=out.xml --no-such-flag",
    );
    fixture.grader(&["grade"]).exits(3).complains(&["unrecognized arguments: --no-such-flag"]);
}

#[test]
fn a_change_that_passes_the_suite_names_its_line() {
    if !has("unittest") {
        return;
    }
    let fixture = in_python("unittest", "");
    fixture.configure("[assignments.hw1]\nproblems = { calc = 1 }");
    fixture.submit("student-01/calc.py", "def twice(n):\n    result = n + 2\n    return result\n");
    let results = fixture.grade(&["hw1"]);
    assert_eq!(result(&results, "student-01")["cause"]["lines"], json!([2]));
}
