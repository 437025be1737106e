//! Tests that are unit tests, in each framework.

mod fates;
mod handing_out;
mod java;
mod native;
mod python;
mod setting;

use serde_json::Value;

use crate::support::{Fixture, can_test};

const TWICE: &str = "def twice(n):\n    return n * 2\n";
const SAMPLE: &str = "import unittest\nfrom calc import twice\n\n\nclass T(unittest.TestCase):\n    \
                      def test_one(self):\n        self.assertEqual(twice(1), 2)\n";
const SECRET: &str = "import unittest\nfrom calc import twice\n\n\nclass T(unittest.TestCase):\n    \
                      def test_two(self):\n        self.assertEqual(twice(2), 4)  # hush\n\n    \
                      def test_many(self):\n        self.assertEqual(twice(4321), 8642)  # hush\n";

/// With the problem `calc`, which has these keys and files. Its framework is built once for all.
fn problem(keys: &str, files: &[(&str, &str)]) -> Fixture {
    let fixture = Fixture::new().sharing_cache();
    fixture.write("problems/calc/problem.toml", keys);
    files.iter().for_each(|(name, text)| put(&fixture, name, text));
    fixture
}

/// `calc` for a framework of Python's, with [`SAMPLE`] and [`SECRET`].
fn in_python(suite: &str, keys: &str) -> Fixture {
    let files = [
        ("solutions/accepted/calc.py", TWICE),
        ("tests/sample/test_calc.py", SAMPLE),
        ("tests/secret/test_calc.py", SECRET),
    ];
    problem(&format!("suite = '{suite}'\nfiles = ['calc.py', '*.py']\n{keys}"), &files)
}

fn put(fixture: &Fixture, name: &str, text: &str) {
    fixture.write(&format!("problems/calc/{name}"), text);
}

/// Whether the framework is installed. It skips aloud if not.
fn has(suite: &str) -> bool {
    static FOUND: std::sync::OnceLock<Value> = std::sync::OnceLock::new();
    let found = FOUND.get_or_init(|| {
        Fixture::new().sharing_cache().grader(&["doctor", "--format", "json"]).json()
    });
    let mut all = found["suites"].as_array().unwrap().iter();
    can_test(suite, all.any(|it| it["id"] == suite && it["available"] == true))
}

/// Each test's name and verdict.
fn fates(result: &Value) -> Vec<String> {
    let each = |test: &Value| format!("{} {}", text(&test["name"]), text(&test["verdict"]));
    result["tests"].as_array().unwrap().iter().map(each).collect()
}

#[track_caller]
fn test<'a>(result: &'a Value, name: &str) -> &'a Value {
    let found = result["tests"].as_array().unwrap().iter().find(|it| it["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {result:#}"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[track_caller]
fn says(value: &Value, piece: &str) {
    assert!(text(value).contains(piece), "no {piece:?} in {value}");
}

/// Unity is in no package, so this stands in for the part of it that the runner and the tests use.
pub(crate) const UNITY: [(&str, &str); 2] = [
    (
        "provided/unity/unity.h",
        "#pragma once\n\
         typedef void (*UnityTestFunction)(void);\n\
         extern struct Tally { unsigned long TestFailures, TestIgnores; } Unity;\n\
         void setUp(void), tearDown(void), UnityBegin(const char *), stop(unsigned long *, int);\n\
         void UnityDefaultTestRun(UnityTestFunction, const char *, const int);\n\
         #define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)\n\
         #define TEST_IGNORE() stop(&Unity.TestIgnores, 0)\n\
         #define TEST_ASSERT_EQUAL(a, b) do { int got = b; if (got != a) stop(&Unity.TestFailures, got); } while (0)\n",
    ),
    (
        "provided/unity/unity.c",
        "#include <setjmp.h>\n#include \"unity.h\"\nstruct Tally Unity;\nstatic jmp_buf back;\n\
         void UnityBegin(const char *file) {}\n\
         void stop(unsigned long *count, int got) {\n\
             char said[60]; sprintf(said, \"t.c:1:t:FAIL: Was %d\\n\", got);\n\
             for (char *it = said; *it; it++) UNITY_OUTPUT_CHAR(*it);\n\
             ++*count; longjmp(back, 1);\n}\n\
         void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line) {\n\
             if (!setjmp(back)) { setUp(); test(); }\n    tearDown();\n}\n",
    ),
];
