//! The samples' suite in a kit.

use super::{TWICE, UNITY, has, in_python, problem};
use crate::support::{Fixture, Outcome, have};

pub(super) fn hand_out(fixture: &Fixture) {
    fixture.configure("[assignments.hw1]\nproblems = { calc = 10 }");
    // An empty archive with a comment.
    fixture.write("lib/solution.jar", [&b"PK\x05\x06"[..], &[0; 16], b"\x04\0hush"].concat());
    fixture.grader(&["handout", "hw1", "../kit"]).exits(0);
    for name in fixture.list("../kit") {
        let text = fixture.read(&format!("../kit/{name}"));
        assert!(!text.contains("hush") && !text.contains("test_many"), "{name}");
    }
}

fn check(fixture: &Fixture, file: &str, source: &str) -> Outcome {
    let path = fixture.write(&format!("../kit/{file}"), source);
    Outcome::of(
        fixture.command_of("python3").arg(fixture.path("../kit/check.py")).arg("calc").arg(path),
    )
}

#[test]
fn check_py_and_the_grader_run_the_samples_in_python() {
    for suite in ["pytest", "unittest"].into_iter().filter(|it| has(it)) {
        let fixture = in_python(suite, "");
        hand_out(&fixture);
        check(&fixture, "calc.py", "import os\ntwice = os._exit")
            .exits(1)
            .prints(&["test_one  RE"]);
        check(&fixture, "calc.py", "import no_such_library").exits(2);
        check(&fixture, "calc.py", "twice = abs").exits(1).prints(&[
            "test_one  WA",
            "twice(1), 2",
            "1 != 2",
        ]);
        fixture
            .grader(&["-C", "../kit", "run", "calc", "../kit/calc.py"])
            .exits(1)
            .prints(&["1 != 2"]);
        check(&fixture, "calc.py", TWICE).exits(0).prints(&["test_one  AC"]);
        fixture.grader(&["-C", "../kit", "run", "calc", "../kit/calc.py"]).exits(0);
    }
}

#[test]
fn check_py_builds_the_samples_in_c_cpp_and_java() {
    let in_c = "int twice(int n) { return n * 2; }\nint main() { return 1; }\n";
    for (suite, file, right, sample, tests) in [
        (
            "unity",
            "calc.c",
            in_c,
            "t.c",
            "#include \"unity.h\"\nint twice(int);\nvoid test_1(void) { TEST_ASSERT_EQUAL(2, twice(1)); }",
        ),
        (
            "googletest",
            "calc.cpp",
            in_c,
            "t.cpp",
            "#include <gtest/gtest.h>\nint twice(int);\nTEST(A, B) { EXPECT_EQ(2, twice(1)); }",
        ),
        (
            "junit",
            "Calc.java",
            "class Calc { static int twice(int n) { return n * 2; } }",
            "T.java",
            "public class T { @org.junit.Test public void t() { assert Calc.twice(1) == 2; } }",
        ),
    ] {
        if have(&["python3", "gcc"]) && (suite == "unity" || has(suite)) {
            let (solution, sample) =
                (format!("solutions/accepted/{file}"), format!("tests/sample/{sample}"));
            let mut files = vec![(&*solution, right), (&sample, tests)];
            files.extend(UNITY.into_iter().filter(|_| suite == "unity"));
            let fixture = problem(&format!("suite = '{suite}'\nfiles = ['{file}']"), &files);
            hand_out(&fixture);
            check(&fixture, file, right).exits(0);
            check(&fixture, file, &right.replace("* 2", "* 3")).exits(1).prints(&["  WA"]);
        }
    }
}
