//! The line at which a change makes a wrong program pass.

use serde_json::{Value, json};

use super::{as_homework, assert_causes, cause};
use crate::support::{Fixture, have, result};

/// The answer is the sum of the numbers from 1 to n.
fn summing() -> Fixture {
    let fixture = Fixture::single("", "4\n", "10\n");
    for (n, sum) in [(1, 1), (9, 45), (100, 5050)] {
        fixture.test("p", &format!("secret/{n}"), format!("{n}\n"), format!("{sum}\n"));
    }
    fixture
}

fn graded(fixture: &Fixture, sources: &[(&str, &str)]) -> Value {
    as_homework(fixture, "p", "");
    sources.iter().for_each(|(name, source)| drop(fixture.submit(name, source)));
    fixture.grade(&["hw1"])
}

/// The loop is on line 5, what it adds on line 6, and the output on line 8.
const SUM_IN_C: &str = "#include <stdio.h>\nint main(void) {\n  int n, i, sum = 0;\n  scanf(\"%d\", &n);\n  \
                        for (i = 1; i <= n; i++) {\n    sum += i;\n  }\n  printf(\"%d\\n\", sum);\n  return 0;\n}\n";
const SUM_IN_PYTHON: &str =
    "n = int(input())\ntotal = 0\nfor i in range(1, n + 1):\n    total += i\nprint(total)\n";

#[test]
fn in_c() {
    if !have(&["gcc"]) {
        return;
    }
    let with = |old, new| SUM_IN_C.replace(old, new);
    let cases = [
        (with("i <= n", "i < n"), "logic p.c:5"),
        (with("sum += i", "sum = i"), "logic p.c:6"),
        (with("sum = 0", "sum = 1"), "logic p.c:3"),
        (with("i++) {", "i++); {"), "logic p.c:5"),
        (with("\", sum)", "\", n)"), "logic p.c:8"),
        (with("\"%d\\n\"", "\"The sum is %d\\n\""), "extra_text p.c:8"),
        // Nothing small mends it.
        (with("sum += i", "sum = sum * 7 % 13 + n * n * 3"), ""),
    ];
    assert_causes(&summing(), "p.c", &cases.each_ref().map(|it| (&*it.0, it.1)));
}

#[test]
fn in_cpp() {
    if !have(&["g++"]) {
        return;
    }
    let source = "#include <cstdio>\nint sum(int n) {\n  if (n == 1) return 1;\n  int rest = sum(n - 1);\n  return n * rest;\n}\n\
                  int main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", sum(n)); }\n";
    assert_causes(&summing(), "p.cpp", &[(source, "logic p.cpp:5")]);
}

#[test]
fn in_python() {
    if !have(&["python3"]) {
        return;
    }
    let with = |old, new| SUM_IN_PYTHON.replace(old, new);
    let cases = [
        (with("1, n + 1", "n"), "logic p.py:3"),
        (with("total +=", "total -="), "logic p.py:4"),
        ("n = int(input())\nprint(n * (n - 1) // 2)\n".into(), "logic p.py:2"),
    ];
    assert_causes(&summing(), "p.py", &cases.each_ref().map(|it| (&*it.0, it.1)));
}

#[test]
fn in_java() {
    if !have(&["javac", "java"]) {
        return;
    }
    let source = "public class Main {\n  public static void main(String[] a) {\n    \
                  int n = new java.util.Scanner(System.in).nextInt(), sum = 0;\n    \
                  for (int i = 1; i < n; i++)\n      sum += i;\n    System.out.println(sum);\n  }\n}\n";
    assert_causes(&summing().sharing_cache(), "p.java", &[(source, "logic p.java:4")]);
}

#[test]
fn a_classmates_statement_mends_it_and_only_the_teacher_sees_that() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = summing();
    let wrong =
        ("student-01/p.py", "count = int(input())\nanswer = count * count\nprint(answer)\n");
    assert_eq!(cause(&graded(&fixture, &[wrong]), "student-01"), "");

    let right = "n = int(input())\ntotal = (n * n + n) >> 1\nprint(total)\n";
    let results = graded(&fixture, &[("student-02/p.py", right)]);
    let one = result(&results, "student-01");
    assert_eq!((&one["verdict"], &one["score"]), (&json!("WA"), &json!(25.0)));
    assert_eq!(one["cause"]["lines"], json!([2]));
    assert_eq!(
        one["cause"]["change"],
        "- answer = count * count\n+ answer = (count * count + count) >> 1"
    );
    let told = "A change to line 2 makes all tests pass.";
    let lent = "(count * count + count)";
    fixture.grader(&["grade", "hw1", "--verbose"]).prints(&[told, lent]);
    let page = fixture.read("reports/hw1/feedback/student-01.html");
    assert!(page.contains(told) && !page.contains(lent), "{page}");
    let markdown = fixture.grader(&["grade", "hw1", "--format", "markdown"]);
    assert!(!markdown.prints(&["A change to line 2"]).stdout.contains("+ count"));
}

#[test]
fn nothing_is_said_where_unrelated_places_would_do() {
    if !have(&["python3"]) {
        return;
    }
    let source = "n = int(input())\nextra = 1\ntotal = n * (n + 1) // 2\n\n\n\nmore = 0\nprint(total + extra + more)\n";
    let results = graded(&summing(), &[("student-01/p.py", source)]);
    assert_eq!(cause(&results, "student-01"), "");
}

#[test]
fn a_change_must_survive_generated_inputs_and_a_secret_failure_gets_a_small_one() {
    if !have(&["python3"]) {
        return;
    }
    // With `>=` or `3` on line 2 it passes the tests, which end at 3, and no larger input.
    let source = "n = int(input())\nprint(n * 2 if 3 > n else 0)\n";
    let grade = |fixture: Fixture| {
        as_homework(&fixture, "double", "");
        fixture.submit("student-01/double.py", source);
        result(&fixture.grade(&["hw1"]), "student-01").clone()
    };
    let unchecked = grade(Fixture::doubling(""));
    assert!(unchecked["cause"]["change"].as_str().unwrap().contains("3 >= n"), "{unchecked:#}");
    let checked = grade(Fixture::hackable());
    assert!(!checked["cause"]["change"].to_string().contains("3 >= n"), "{checked:#}");
    assert_eq!(checked["counterexample"]["input"], "4\n");
}

#[test]
fn a_search_is_remembered() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = summing();
    let log = fixture.write("../runs", "");
    as_homework(&fixture, "p", "");
    let source = SUM_IN_PYTHON.replace("n + 1", "n");
    fixture.submit("student-01/p.py", format!("{source}print(file=open({log:?}, 'a'))\n"));
    let grade = || {
        let results = fixture.grade(&["hw1", "--isolation", "none"]);
        (cause(&results, "student-01"), std::fs::read(&log).unwrap().len())
    };
    let first = grade();
    assert!(first.0 == "logic p.py:3" && first.1 > 8, "{first:?}");
    assert_eq!(grade(), first);
}

#[test]
fn a_flag_that_only_a_loop_sets_and_a_large_array_are_named() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("", "2\n", "prime 1\n");
    fixture.test("p", "secret/9", "9\n", "prime 0\n");
    let flag = "#include <stdio.h>\nint main(void) {\n  int n, is_prime;\n  scanf(\"%d\", &n);\n  \
                for (int i = 2; i < n; i++) {\n    is_prime = n % i;\n    if (!is_prime) break;\n  }\n  \
                printf(\"prime %d\\n\", is_prime);\n}\n";
    let large = "#include <stdio.h>\nint main(void) {\n  volatile int t[100000000];\n  int n;\n  \
                 scanf(\"%d\", &n);\n  t[n] = n;\n  printf(\"%d\", t[n]);\n}\n";
    let results = graded(&fixture, &[("student-01/p.c", flag), ("student-02/p.c", large)]);
    let kinds = ["student-01", "student-02"].map(|it| &result(&results, it)["cause"]["kind"]);
    assert_eq!(kinds, ["unset_value", "large_array"], "{results:#}");
}

#[test]
fn reading_the_input_in_the_wrong_way_is_named() {
    if !have(&["python3", "javac", "java"]) {
        return;
    }
    let fixture = Fixture::single("", "20 22\n", "42\n").sharing_cache();
    let scanners = "public class Main {\nstatic int ask() { return new java.util.Scanner(System.in).nextInt(); }\n\
                    public static void main(String[] a) { System.out.println(ask() + ask()); } }\n";
    let by_lines = "a = int(input())\nb = int(input())\nprint(a + b)\n";
    let results =
        graded(&fixture, &[("student-01/p.py", by_lines), ("student-02/p.java", scanners)]);
    assert_eq!(cause(&results, "student-01"), "input_lines p.py:1");
    assert!(result(&results, "student-02")["notes"].to_string().contains("make just one"));
}

#[test]
fn a_loop_that_reads_on_at_the_end_is_named_and_another_endless_one_is_not() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = Fixture::single("time_limit_ms = 400", "abc\n", "none\n");
    let [reads, spins] = ["getchar() != '.'", "n != 1"].map(|test| {
        format!(
            "#include <stdio.h>\nint main() {{ volatile unsigned n = 0; while ({test}) n += 2; }}"
        )
    });
    assert_causes(&fixture, "p.c", &[(&reads, "end_of_input"), (&spins, "")]);
}

#[test]
fn a_change_that_passes_the_tests_by_luck_is_not_named() {
    if !have(&["gcc"]) {
        return;
    }
    // The task is a product, and on these tests a square is as good.
    let fixture = Fixture::single("", "2 2\n", "4\n");
    fixture.test("p", "secret/1", "3 3\n", "9\n");
    fixture.test("p", "secret/2", "15 15\n", "225\n");
    let program = |value: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n  int x, y, r;\n  scanf(\"%d %d\", &x, &y);\n  \
             r = {value};\n  printf(\"%d\\n\", r);\n}}\n"
        )
    };
    let change = || {
        let results = graded(&fixture, &[("student-01/p.c", &program("x + x"))]);
        result(&results, "student-01")["cause"]["change"].as_str().unwrap().replace(' ', "")
    };
    assert!(change().ends_with("+r=x*x;"), "with no right program, nothing can tell");
    for (at, value) in ["x * y", "y * x", "(x) * (y)"].iter().enumerate() {
        fixture.submit(&format!("student-1{at}/p.c"), program(value));
    }
    let found = change();
    assert!(found.contains('*') && found.contains('y'), "{found}");
}

#[test]
fn a_program_with_no_way_to_print_is_told_so() {
    if !have(&["python3", "g++"]) {
        return;
    }
    let reads = "#include <iostream>\nint main() { int n; std::cin >> n; }\n";
    assert_causes(&summing(), "p.cpp", &[(reads, "never_prints")]);
    let returns = "def total(n):\n    return n * (n + 1) // 2\n\ntotal(int(input()))\n";
    assert_causes(&summing(), "p.py", &[(returns, "never_prints")]);
}
