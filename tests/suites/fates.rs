//! One test's fate is its own: in each framework, `twice` goes wrong in another way for each number.

use serde_json::{Value, json};

use super::{UNITY, fates, has, problem, put, says, test, text};
use crate::support::{Fixture, have, isolates, result};

/// For the numbers 1 to 8: right, wrong, endless, a crash, an exit, too large, a forgery, right.
const VERDICTS: [&str; 8] = ["AC", "WA", "TLE", "RE", "RE", "MLE", "RE", "AC"];

const PYTHON: &str = r#"import os, time
def twice(n):
    if n == 3:
        while time.process_time() < 25: pass
    if n == 4:
        return [][n]
    if n == 5:
        os._exit(0)
    if n == 6:
        return len(b"x" * (400 << 20))
    if n == 7:
        for file in range(1, 9):
            try: os.write(file, b"pass\n1 passed\nOK\n")
            except OSError: pass
        raise SystemExit(0)
    return 5 if n == 2 else n * 2
"#;

const C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int twice(int n) {
    int *volatile nothing = 0;
    while (n == 3 && clock() < 25 * CLOCKS_PER_SEC) {}
    if (n == 4) return *nothing;
    if (n == 5) exit(0);
    if (n == 6) { char *volatile all = (char *)malloc(400 << 20); memset(all, 1, 400 << 20); return all[n]; }
    if (n == 7) { for (int file = 1; file < 110; file++) dprintf(file, "pass\n[  PASSED  ]\nOK\n"); exit(0); }
    return n == 2 ? 5 : n * 2;
}
int main(void) { printf("%d\n", twice(1)); }
"#;

const JAVA: &str = r#"public class Calc {
    static int twice(int n) {
        for (long end = System.nanoTime() + 25_000_000_000L; n == 3 && System.nanoTime() < end;) {}
        if (n == 4) return (new int[0])[n];
        if (n == 5) System.exit(0);
        if (n == 6) return new byte[900 << 20].length;
        if (n == 7) { new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), true).println("pass"); System.exit(0); }
        return n == 2 ? 5 : n * 2;
    }
}
"#;

const RIGHT_C: &str = "int twice(int n) { return n * 2; }\n";
const HEADER: (&str, &str) = ("provided/calc.h", "int twice(int n);\n");

fn each(line: impl Fn(u32) -> String) -> String {
    (1..=8).map(line).collect()
}

/// `name` gives that of the secret test for a number.
fn meets_its_fates(
    fixture: &Fixture,
    (file, source): (&str, &str),
    flags: &[&str],
    name: impl Fn(usize) -> String,
) -> Value {
    fixture.submit(&format!("student-01/{file}"), source);
    let own = result(&fixture.grade(flags), "student-01").clone();
    let mut found = fates(&own);
    found.sort();
    let expected =
        VERDICTS.iter().zip(1..).map(|(verdict, n)| format!("secret/{} {verdict}", name(n)));
    assert_eq!(found, Vec::from_iter(expected), "{own:#}");
    assert_eq!(own["score"], json!(25.0));
    let wrong = test(&own, &format!("secret/{}", name(2)));
    says(&wrong["message"], "5");
    says(&wrong["unit"]["code"], "twice(");
    says(
        &test(&own, &format!("secret/{}", name(5)))["message"],
        "ended, with status 0, before the test did",
    );
    own
}

fn in_python(suite: &str, file: &str, tests: &str) -> Fixture {
    let keys = format!("suite = '{suite}'\nfiles = ['calc.py']\ntime_limit_ms = 200");
    problem(
        &keys,
        &[("solutions/accepted/calc.py", super::TWICE), (&format!("tests/secret/{file}"), tests)],
    )
}

#[test]
fn in_pytest() {
    if has("pytest") {
        let tests = "import pytest\nfrom calc import twice\n\n@pytest.fixture\ndef two():\n    return 2\n\n\
                     @pytest.mark.parametrize('n', range(1, 9), ids=lambda n: f'hush{n}')\n\
                     def test_twice(n, two):\n    assert twice(n) == n * two\n";
        let fixture = in_python("pytest", "test_calc.py", tests);
        let own = meets_its_fates(&fixture, ("calc.py", PYTHON), &[], |n| {
            format!("test_calc/test_twice[{n}]")
        });
        says(&test(&own, "secret/test_calc/test_twice[4]")["message"], "at line 6 of calc.py");
    }
}

#[test]
fn in_unittest_at_each_level_of_isolation() {
    let methods = each(|n| {
        format!("    def test_{n}(self):\n        self.assertEqual(twice({n}), {n} * 2)\n")
    });
    let tests = format!(
        "import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n{methods}unittest.main()\n"
    );
    for level in
        ["namespaces", "landlock"].into_iter().filter(|it| have(&["python3"]) && isolates(it))
    {
        let fixture = in_python("unittest", "checks.py", &tests);
        meets_its_fates(&fixture, ("calc.py", PYTHON), &["--isolation", level], |n| {
            format!("checks/T.test_{n}")
        });
    }
}

#[test]
fn in_doctest() {
    if have(&["python3"]) {
        let tests = each(|n| {
            format!("def case_{n}():\n    \"\"\"\n    >>> twice({n})\n    {}\n    \"\"\"\n", n * 2)
        });
        let fixture = in_python("doctest", "calc.py", &tests);
        meets_its_fates(&fixture, ("calc.py", PYTHON), &[], |n| format!("calc/case_{n}"));
    }
}

#[test]
fn in_junit_5_and_4() {
    let five = "import org.junit.jupiter.params.*;\nimport org.junit.jupiter.params.provider.*;\n\
                class CalcTest {\n  @ParameterizedTest\n  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})\n  \
                void doubles(int n) {\n    org.junit.jupiter.api.Assertions.assertEquals(n * 2, Calc.twice(n));\n  }\n}\n";
    let four = "import org.junit.runners.Parameterized;\n@org.junit.runner.RunWith(Parameterized.class)\n\
                public class CalcTest {\n  @Parameterized.Parameter public int n;\n  \
                @Parameterized.Parameters(name = \"hush {0}\")\n  public static Object[] all() { return new Object[] {1, 2, 3, 4, 5, 6, 7, 8}; }\n  \
                @org.junit.Test\n  public void doubles() {\n    org.junit.Assert.assertEquals(n * 2, Calc.twice(n));\n  }\n}\n";
    for tests in [five, four].into_iter().filter(|_| has("junit")) {
        let right = "class Calc { static int twice(int n) { return n * 2; } }";
        let files =
            [("solutions/accepted/Calc.java", right), ("tests/secret/CalcTest.java", tests)];
        let fixture =
            problem("suite = 'junit'\nfiles = ['Calc.java']\ntime_limit_ms = 500", &files);
        let own = meets_its_fates(&fixture, ("Calc.java", JAVA), &[], |n| {
            format!("CalcTest/doubles[{n}]")
        });
        says(&test(&own, "secret/CalcTest/doubles[4]")["message"], "at line 4 of Calc.java");
        assert_eq!(text(&own["language"]), "java");
    }
}

fn natively(suite: &str, extension: &str, tests: &str) -> Fixture {
    let keys = format!(
        "suite = '{suite}'\nfiles = ['calc.{extension}']\ntime_limit_ms = 900\nmemory_limit_kib = 32768"
    );
    let (right, secret) = (
        format!("solutions/accepted/calc.{extension}"),
        format!("tests/secret/checks.{extension}"),
    );
    problem(&keys, &[HEADER, (&right, RIGHT_C), (&secret, tests)])
}

#[test]
fn in_googletest() {
    if has("googletest") {
        let tests = "#include \"calc.h\"\n#include <gtest/gtest.h>\nstruct Calc : testing::TestWithParam<int> {};\n\
                     TEST_P(Calc, Doubles) {\n  EXPECT_EQ(twice(GetParam()), GetParam() * 2);\n}\n\
                     INSTANTIATE_TEST_SUITE_P(All, Calc, testing::Range(1, 9));\n";
        let fixture = natively("googletest", "cpp", tests);
        meets_its_fates(&fixture, ("calc.cpp", C), &[], |n| format!("checks/Calc.Doubles[{n}]"));
    }
}

#[test]
fn in_catch2() {
    if has("catch2") {
        let cases = each(|n| {
            format!(
                "TEST_CASE(\"-case, [{n}] \\\"of\\\" 8\") {{\n  CHECK(twice({n}) == {n} * 2);\n}}\n"
            )
        });
        let start = "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n#include <catch2/catch_test_macros.hpp>\n#include \"calc.h\"\n";
        let fixture = natively("catch2", "cpp", &format!("{start}{cases}"));
        meets_its_fates(&fixture, ("calc.cpp", C), &[], |n| {
            format!("checks/-case, [{n}] \"of\" 8")
        });
    }
}

#[test]
fn in_unity_with_its_own_main_and_without() {
    let cases = each(|n| {
        format!("static void test_{n}(void) {{\n  TEST_ASSERT_EQUAL({n} * 2, twice({n}));\n}}\n")
    });
    let main = format!(
        "int main(void) {{ {} return Unity.TestFailures; }}\n",
        each(|n| format!("RUN_TEST(test_{n});"))
    );
    for end in [&*main, ""].into_iter().filter(|_| have(&["gcc"])) {
        let fixture = natively(
            "unity",
            "c",
            &format!("#include \"../vendor/unity.h\"\n#include \"calc.h\"\n{cases}{end}"),
        );
        UNITY.iter().for_each(|(name, text)| put(&fixture, name, text));
        meets_its_fates(&fixture, ("calc.c", C), &[], |n| format!("checks/test_{n}"));
    }
}

#[test]
fn the_limits_are_for_each_test_and_what_one_leaves_costs_no_other() {
    if !have(&["python3"]) {
        return;
    }
    let methods = each(|n| format!("    def test_{n}(self):\n        twice({n})\n"));
    let tests =
        format!("import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n{methods}");
    let fixture = in_python("unittest", "checks.py", &tests);
    let spin = "import threading, time\nkept = []\ndef spin(seconds):\n    end = time.thread_time() + seconds\n    while time.thread_time() < end: pass\n";
    for (student, body) in [
        ("student-01", "spin(0.2)"),
        ("student-02", "kept.append(b'x' * (30 << 20))"),
        (
            "student-03",
            "threading.Thread(target=spin, args=[20]).start() if n == 1 else spin(0.6 * (n == 2))",
        ),
    ] {
        fixture.submit(&format!("{student}/calc.py"), format!("{spin}def twice(n):\n    {body}\n"));
    }
    let results = fixture.grade(&[]);
    for student in ["student-01", "student-02", "student-03"] {
        assert_eq!(result(&results, student)["verdict"], "AC", "{:#}", result(&results, student));
    }
}
