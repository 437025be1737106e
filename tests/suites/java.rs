//! JUnit 4 beside 5, and students' classes as they really are.

use serde_json::json;

use super::{fates, has, problem, says, test};
use crate::support::result;

const RIGHT: &str = "public class Calc {\n  static final int BASE = 2;\n  static int twice(int n) { return n * 2; }\n  static int half(int n) { return n / 2; }\n}\n";
const SAMPLE: &str = "import org.junit.jupiter.api.*;\nclass CalcTest {\n  @Test\n  void one() {\n    Assertions.assertEquals(2, Calc.twice(1));\n  }\n  \
                      @Disabled @Test void later() {}\n  @Nested class Base {\n    @Test void isTwo() { Assertions.assertEquals(2, Calc.BASE); }\n  }\n}\n";
const BASE: &str = "import org.junit.*;\npublic abstract class Common {\n  abstract int n();\n  @Test public void doubles() { Assert.assertEquals(n() * 2, Calc.twice(n())); }\n}\n";
const OLD: &str = "public class OldTest extends Common { int n() { return 7; } @org.junit.Ignore @org.junit.Test public void off() {} }\n";
const HALF: &str = "class HalfTest { @org.junit.jupiter.api.Test void halves() { assert Calc.half(8642) == 4321; /* hush */ } }\n";

#[test]
fn each_student_is_built_with_the_tests_and_cannot_stand_in_for_them() {
    if !has("junit") {
        return;
    }
    let fixture = problem(
        "suite = 'junit'\nfiles = ['*.java']",
        &[
            ("solutions/accepted/Calc.java", RIGHT),
            ("tests/sample/CalcTest.java", SAMPLE),
            ("tests/secret/Common.java", BASE),
            ("tests/secret/OldTest.java", OLD),
            ("tests/secret/HalfTest.java", HALF),
        ],
    );
    let lenient = "{ static void assertEquals(long a, long b) {} }\n";
    // Other signatures and a package; a missing method and another constant; false assertions.
    fixture.submit(
        "student-01/calc/src/hw/Calc.java",
        format!("package hw;\n{}", RIGHT.replace("(int n) { return", "(long n) { return (int)")),
    );
    fixture.submit(
        "student-02/calc/Calc.java",
        RIGHT.replace("half", "halve").replace("BASE = 2", "BASE = 3"),
    );
    fixture.submit(
        "student-03/calc/Calc.java",
        format!("{}class Assertions {lenient}", RIGHT.replace("n * 2", "n")),
    );
    fixture.submit("student-03/calc/Assert.java", format!("public class Assert {lenient}"));
    fixture.submit(
        "student-03/calc/OldTest.java",
        "public class OldTest { @org.junit.Test public void doubles() {} }",
    );
    fixture.submit("student-04/calc/Calc.java", "public class Calc {}");
    let results = fixture.grade(&["--report", "../report"]);
    let names = [
        "sample/CalcTest/one",
        "sample/CalcTest/Base.isTwo",
        "secret/HalfTest/halves",
        "secret/OldTest/doubles",
    ];
    for (student, verdicts) in [
        ("student-01", ["AC", "AC", "AC", "AC"]),
        ("student-02", ["AC", "WA", "CE", "AC"]),
        ("student-03", ["WA", "AC", "AC", "WA"]),
    ] {
        let expected =
            names.iter().zip(verdicts).map(|(name, verdict)| format!("{name} {verdict}"));
        assert_eq!(fates(result(&results, student)), Vec::from_iter(expected), "{student}");
    }
    assert_eq!(result(&results, "student-02")["score"], json!(50.0));
    says(&test(result(&results, "student-02"), names[2])["unit"]["report"], "cannot find symbol");
    assert_eq!(fates(result(&results, "student-04")), [""; 0]);
    for student in ["student-02", "student-04"] {
        let page = fixture.read(&format!("../report/feedback/{student}.html"));
        assert!(!page.contains("hush") && !page.contains("4321"), "{page}");
        assert_eq!(page.contains("cannot find symbol"), student == "student-04");
    }
    fixture
        .grader(&["verify"])
        .exits(0)
        .prints(&["switched off: sample/CalcTest/later", "switched off: secret/OldTest/off"]);
}

#[test]
fn a_student_joins_the_tests_package_and_keeps_a_class_that_is_named_like_a_secret_one() {
    if !has("junit") {
        return;
    }
    let tests = "package edu.calc;\nimport org.junit.jupiter.api.*;\nclass CalcTest {\n  \
                 @Test void reads() { Assertions.assertNotNull(getClass().getResource(\"/n.txt\")); }\n  \
                 @AfterAll static void ends() { Assertions.assertEquals(Base.N, Calc.twice(2)); }\n}\n";
    let fixture = problem(
        "suite = 'junit'\nfiles = ['*.java']",
        &[
            ("solutions/accepted/Calc.java", &format!("package edu.calc;\n{RIGHT}")),
            ("tests/secret/src/test/java/CalcTest.java", tests),
            (
                "tests/secret/src/test/java/Base.java",
                "package edu.calc;\nclass Base { static int N = 4; }",
            ),
            ("tests/secret/src/test/resources/n.txt", "4"),
        ],
    );
    fixture.submit("student-01/calc/Calc.java", RIGHT.replace("n * 2", "n * Base.TWO"));
    fixture.submit("student-01/calc/Base.java", "public class Base { static int TWO = 2; }");
    fixture.submit(
        "student-02/calc/Calc.java",
        format!("package mine;\n{}", RIGHT.replace("n * 2", "n")),
    );
    let results = fixture.grade(&[]);
    assert_eq!(
        ["student-01", "student-02"].map(|it| &result(&results, it)["verdict"]),
        ["AC", "WA"],
        "{results:#}"
    );
}

#[test]
fn junit_goes_on_to_the_secret_tests_with_the_students_classes_as_new() {
    if !has("junit") {
        return;
    }
    let work =
        "class Calc { static int calls; static int twice(int n) { calls++; return n * 2; } }\n";
    let test = |body: &str| {
        format!(
            "class T {{ @org.junit.jupiter.api.Test void it() throws Exception {{ {body} }} }}\n"
        )
    };
    // Only the thread's name outlasts the samples, and shows that one process has run both sides.
    let first = "Calc.twice(1); System.setProperty(\"left\", \"\"); new java.io.File(\"left\").mkdir(); \
                 Thread.currentThread().setName(\"used\");";
    let second = "assert Calc.calls == 0 && System.getProperty(\"left\") == null && !new java.io.File(\"left\").exists(); \
                  assert Calc.twice(1) == 2 || !Thread.currentThread().getName().equals(\"used\");";
    let fixture = problem(
        "suite = 'junit'\nfiles = ['Calc.java']",
        &[
            ("solutions/accepted/Calc.java", work),
            ("tests/sample/T.java", &test(first)),
            ("tests/secret/T.java", &test(second)),
        ],
    );
    fixture.submit("student-01/calc/Calc.java", work.replace("* 2", "* 3"));
    fixture.submit("student-02/calc/Calc.java", format!("{work}// right"));
    let results = fixture.grade(&["--jobs", "1"]);
    let verdicts = ["student-01", "student-02"].map(|it| &result(&results, it)["verdict"]);
    assert_eq!(verdicts, ["WA", "AC"], "{results:#}");
}
