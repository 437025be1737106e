//! C and C++: files that do not build, `memory_check`, causes, and a framework of the course's own.

use serde_json::json;

use super::{UNITY, fates, has, problem, put, says, test};
use crate::support::{have, repository, result};

#[test]
fn googletest_takes_the_students_header_and_the_teachers_main() {
    if !has("googletest") {
        return;
    }
    let header = "template <class T> T twice(T n) { return n * 2; }\ninline int half(int n) { return n / 2; }\n";
    let start = "#include <gtest/gtest.h>\n#include \"../src/calc.h\"\nextern int base;\n";
    let main = "#include <gtest/gtest.h>\nint base;\nint main(int n, char **a) { base = 2; testing::InitGoogleTest(&n, a); return RUN_ALL_TESTS(); }\n";
    let fixture = problem(
        "suite = 'googletest'\nfiles = ['calc.h', '*.cpp']",
        &[
            ("solutions/accepted/calc.h", header),
            ("tests/sample/main.cpp", main),
            (
                "tests/sample/twice.cpp",
                &format!(
                    "{start}TEST(Calc, One) {{ EXPECT_EQ(twice(1), base); }}\nTEST(Calc, DISABLED_Off) {{}}\n"
                ),
            ),
            (
                "tests/secret/twice.cpp",
                &format!("{start}TEST(Calc, Two) {{ EXPECT_EQ(twice(2.5), 5); }}\n"),
            ),
            (
                "tests/secret/half.cpp",
                &format!("{start}TEST(Calc, Half) {{ EXPECT_EQ(half(8642), 4321); }} // hush\n"),
            ),
        ],
    );
    fixture.submit(
        "student-01/calc/calc.h",
        "template <class T> T twice(T n) { if (n > 1) throw 1; return n * 2; }\n",
    );
    fixture.submit("student-02/calc/calc.h", header);
    fixture.submit("student-02/calc/mine.cpp", format!("{start}TEST(Calc, One) {{}}\n"));
    fixture.submit(
        "student-02/calc/try.cpp",
        "#include \"calc.h\"\nint main() { return twice(0); }\n",
    );
    fixture.submit("student-03/calc/calc.h", format!("#include \"half.cpp\"\n{header}"));
    let results = fixture.grade(&["--report", "../report"]);
    assert_eq!(
        fates(result(&results, "student-01")),
        ["sample/twice/Calc.One AC", "secret/half/Calc.Half CE", "secret/twice/Calc.Two RE"]
    );
    assert_eq!(result(&results, "student-02")["score"], json!(100.0));
    for student in ["student-01", "student-03"] {
        let page = fixture.read(&format!("../report/feedback/{student}.html"));
        assert!(!page.contains("hush") && !page.contains("4321"), "{page}");
    }
}

#[test]
fn memory_check_and_causes_name_the_students_line_and_the_test() {
    if !have(&["gcc"]) {
        return;
    }
    let right = "#include <stdlib.h>\nint twice(int n) {\n  int *two = malloc(2 * sizeof n);\n  two[1] = n * 2;\n  n = two[1];\n  free(two);\n  return n;\n}\n";
    let tests = "#include \"unity.h\"\nint twice(int);\nvoid test_1(void) { TEST_ASSERT_EQUAL(2, twice(1)); }\n\
                 void test_2(void) { TEST_ASSERT_EQUAL(4, twice(2)); }\nvoid test_off(void) { TEST_IGNORE(); }\n";
    let keys = "suite = 'unity'\nfiles = ['calc.c']\n";
    let fixture = problem(
        &format!("{keys}memory_check = true"),
        &[("solutions/accepted/calc.c", right), ("tests/secret/t.c", tests), UNITY[0], UNITY[1]],
    );
    fixture.submit("student-01/calc.c", right.replace("free(two);", "if (n != 4) free(two);"));
    fixture.submit(
        "student-02/calc.c",
        right.replace("n = two[1];", "n = n == 2 ? two[1] / (n - 2) : two[1];"),
    );
    fixture.submit("student-03/calc.c", format!("{right}// right\n"));
    let results = fixture.grade(&[]);
    assert_eq!(fates(result(&results, "student-01")), ["secret/t/test_1 AC", "secret/t/test_2 RE"]);
    says(
        &test(result(&results, "student-01"), "secret/t/test_2")["message"],
        "leaks memory (bytes: 8, blocks: 1), allocated at line 3",
    );
    assert_eq!(result(&results, "student-03")["score"], json!(100.0));

    put(&fixture, "problem.toml", keys);
    let results = fixture.grade(&["--explain"]);
    let cause = &result(&results, "student-02")["cause"];
    assert_eq!(
        (&cause["kind"], &cause["line"]),
        (&json!("division_by_zero"), &json!(5)),
        "{cause}"
    );
}

#[test]
fn the_manuals_framework_for_cargo_works() {
    if !have(&["cargo"]) {
        return;
    }
    let table = std::fs::read_to_string(repository().join("docs/recipes/cargo-test.toml")).unwrap();
    let tests = "use calc::twice;\n#[test]\nfn a_one() {\n    assert_eq!(twice(1), 2);\n}\n#[test]\nfn b_two() { assert_eq!(twice(2), 4); }\n\
                 #[test]\nfn c_three() { assert_eq!(twice(3), 6); }\n#[test]\nfn d_four() { assert_eq!(twice(4), 8); }\n#[test]\n#[ignore]\nfn off() {}\n";
    let fixture = problem(
        "suite = 'cargo'\nfiles = ['calc.rs']",
        &[
            ("solutions/accepted/calc.rs", "pub fn twice(n: i32) -> i32 { n * 2 }"),
            ("tests/secret/checks.rs", tests),
        ],
    );
    fixture.configure(&table);
    fixture.submit("student-01/calc.rs", "pub fn twice(n: i32) -> i32 { match n { 2 => std::process::exit(0), 3 => 0, _ => n * 2 } }");
    let results = fixture.grade(&[]);
    let expected =
        ["a_one AC", "b_two RE", "c_three WA", "d_four AC"].map(|it| format!("secret/checks/{it}"));
    assert_eq!(fates(result(&results, "student-01")), expected);
}

#[test]
fn googletest_captures_output_and_sees_what_fails_after_a_test() {
    if !has("googletest") {
        return;
    }
    let header = "#include <cstdio>\n#include <cstdlib>\ninline void greet() { std::puts(\"hi\"); }\ninline void stop() { std::abort(); }\ninline void finish() {}\nint helper();\n";
    let tests = "#include <gtest/gtest.h>\n#include \"calc.h\"\nint count() { return 1; }\n\
                 TEST(A, Greets) { testing::internal::CaptureStdout(); greet(); EXPECT_EQ(testing::internal::GetCapturedStdout(), \"hi\\n\"); }\n\
                 TEST(A, Ends) { finish(); }\nTEST(A, Dies) { EXPECT_DEATH(stop(), \"\"); }\n";
    let fixture = problem(
        "suite = 'googletest'\nfiles = ['calc.h']\nprocesses = true",
        &[("solutions/accepted/calc.h", header), ("tests/secret/t.cpp", tests)],
    );
    fixture.submit(
        "student-01/calc/calc.h",
        header.replace("finish() {}", "finish() { std::atexit(stop); }"),
    );
    fixture.submit("student-02/calc/calc.h", format!("{header}#include \"more.cpp\"\n"));
    fixture.submit("student-02/calc/more.cpp", "int count() { return 2; }\n");
    let results = fixture.grade(&[]);
    assert_eq!(
        fates(result(&results, "student-01")),
        ["secret/t/A.Greets AC", "secret/t/A.Ends RE", "secret/t/A.Dies AC"]
    );
    assert_eq!(result(&results, "student-02")["verdict"], "AC", "{results:#}");
}

#[test]
fn unity_runs_what_its_main_runs_or_else_each_test_that_is_built() {
    if !have(&["gcc"]) {
        return;
    }
    let start = "#include \"unity.h\"\nint twice(int);\n";
    let body = "{ TEST_ASSERT_EQUAL(2, twice(1)); }\n";
    let fixture = problem(
        "suite = 'unity'\nfiles = ['calc.c']",
        &[
            ("solutions/accepted/calc.c", "int twice(int n) { return n * 2; }"),
            (
                "tests/secret/all.c",
                &format!(
                    "{start}void adds(void), test_a(void);\nint main(void) {{ RUN_TEST(adds); RUN_TEST(test_a); }}"
                ),
            ),
            (
                "tests/secret/some.c",
                &format!(
                    "{start}void adds(void) {body}void test_a(void) {body}void test_left_out(void) {body}"
                ),
            ),
            (
                "tests/secret/loose.c",
                &format!(
                    "{start}void test_b(void) // why\n{body}/*\nvoid test_old(void) {body}*/\nvoid should_add(void) {body}"
                ),
            ),
            UNITY[0],
            UNITY[1],
        ],
    );
    fixture.submit("student-01/calc.c", "int twice(int n) { return n + n; }\nvoid test_a(void) { twice(1); }\nint main(void) { test_a(); }");
    let expected = ["all/adds", "all/test_a", "loose/test_b", "loose/should_add"]
        .map(|it| format!("secret/{it} AC"));
    assert_eq!(fates(result(&fixture.grade(&[]), "student-01")), expected);
}
