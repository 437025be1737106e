//! Projects as students have them: a program is what its entry point reaches.

use serde_json::Value;

use super::assert_judged;
use crate::support::{Fixture, have, result};

/// Each student's name starts with their verdict. Their files double a number.
type Class<'c> = [(&'c str, &'c [(&'c str, &'c str)])];

#[track_caller]
fn graded(fixture: &Fixture, class: &Class) -> Value {
    for (student, files) in class {
        for (name, text) in *files {
            fixture.submit(&format!("{student}/{name}"), text);
        }
    }
    let results = fixture.grade(&[]);
    assert_judged(&results, &Vec::from_iter(class.iter().map(|it| (it.0, ""))));
    results
}

fn problem(toml: &str, tools: &[&str]) -> Fixture {
    Fixture::single(&format!("time_limit_ms = 5000\n{toml}"), "21\n", "42\n").for_tools(tools)
}

const C_MAIN: &str = "#include <stdio.h>\n#include \"twice.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
const C_HEADER: (&str, &str) = ("twice.h", "int twice(int);");
const C_TWICE: &str = "int twice(int n) { return 2 * n; }\n";
const C_TRIAL: &str =
    "#include <stdio.h>\nint twice(int);\nint main() { printf(\"%d\", twice(1)); }";

#[test]
fn each_c_source_is_built_once_and_other_programs_are_not() {
    if !have(&["gcc"]) {
        return;
    }
    let (main, twice) = (("main.c", C_MAIN), ("twice.c", C_TWICE));
    let hello = "#include <stdio.h>\nint main(void) {\n    printf(\"Hello, World!\\n\");\n}";
    let (pastes, with_trial) =
        ("#include \"twice.c\"\nint main() {}", format!("{C_TWICE}{C_TRIAL}"));
    let results = graded(
        &problem("files = ['*.c', '*.h']", &["gcc"]),
        &[
            ("AC-included", &[main, ("twice.h", "#include \"twice.c\""), twice]),
            (
                "AC-switched-off",
                &[main, ("twice.h", "int twice(int);\n#if 0\n#include \"twice.c\"\n#endif"), twice],
            ),
            ("AC-suffix", &[main, ("twice.h", "#include \"twice.inl\""), ("twice.inl", C_TWICE)]),
            (
                "AC-trial",
                &[main, C_HEADER, twice, ("try.c", pastes), ("old.c", "int main() { no }")],
            ),
            ("AC-trial-inside", &[main, C_HEADER, ("twice.c", &with_trial)]),
            ("AC-litter", &[main, C_HEADER, ("build/twice.c", C_TWICE), ("test/all.c", "no")]),
            ("AC-litter-starts", &[("speed_test.c", C_MAIN), C_HEADER, twice]),
            ("AC-sample", &[("main.c", hello), ("solve.c", C_MAIN), C_HEADER, twice]),
            ("CE-two", &[("a.c", C_MAIN), ("b.c", C_TRIAL), C_HEADER, twice]),
        ],
    );
    assert_judged(&results, &[("CE-two", "could start in any of a.c, b.c")]);
    let skipped = results["skipped"].as_array().unwrap().iter().map(|it| &it["file"]);
    assert_eq!(Vec::from_iter(skipped), ["AC-litter/test/all.c"]);
}

#[test]
fn a_trial_main_gives_way_to_the_drivers() {
    let go = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }";
    let csharp = "class D { static void Main() { System.Console.WriteLine(T.Twice(int.Parse(System.Console.ReadLine()))); } }";
    let c = C_MAIN.replace("#include \"twice.h\"", C_HEADER.1);
    let c_trial = format!("{C_TWICE}{C_TRIAL}");
    for (tools, driver, name, own) in [
        (&["gcc"][..], ("main.c", &*c), "p.c", &*c_trial),
        (&["gcc"], ("append.c", &c), "p.c", &c_trial),
        (&["g++"], ("main.cpp", &c), "p.cpp", &c_trial),
        (
            &["go"],
            ("main.go", go),
            "p.go",
            "package main\nimport \"fmt\"\nfunc twice(n int) int { return 2 * n }\nfunc main() { fmt.Println(twice(1)) }",
        ),
        (
            &["mcs", "mono"],
            ("Main.cs", csharp),
            "p.cs",
            "class T { public static int Twice(int n) { return 2 * n; } static void Main() {} }",
        ),
    ] {
        if have(tools) {
            let fixture = problem("", tools);
            fixture.write(&format!("problems/p/provided/{}", driver.0), driver.1);
            let results = graded(&fixture, &[("AC", &[(name, own)])]);
            assert_eq!(result(&results, "AC")["notes"], serde_json::json!([]));
        }
    }
}

#[test]
fn a_driver_may_include_the_students_source() {
    if !have(&["gcc"]) {
        return;
    }
    let fixture = problem("", &["gcc"]);
    fixture.write("problems/p/provided/main.c", C_MAIN.replace("twice.h", "solution.c"));
    graded(
        &fixture,
        &[("AC", &[("p.c", C_TWICE)]), ("AC-trial", &[("p.c", &format!("{C_TWICE}{C_TRIAL}"))])],
    );
}

const PY_TWICE: &str = "def twice(n): return 2 * n";

fn python_main(import: &str) -> String {
    format!("{import}\nprint(twice(int(input())))")
}

#[test]
fn python_projects_run_as_in_an_ide() {
    for (tool, key) in [("python3", ""), ("pypy3", "languages = ['pypy']")] {
        if !have(&[tool]) {
            continue;
        }
        let [setup, src, member, relative, parent, app, plain] = [
            "from setup import twice",
            "from src.ops import twice",
            "from hw1.src import ops\ntwice = ops.twice",
            "from .ops import twice",
            "from ..lib.ops import twice",
            "from app.ops import twice",
            "import random\nrandom.seed(1)\nfrom ops import twice",
        ]
        .map(python_main);
        graded(
            &problem(&format!("files = ['*.py']\n{key}"), &[tool]),
            &[
                ("AC-setup", &[("main.py", &setup), ("setup.py", PY_TWICE)]),
                ("AC-root", &[("src/main.py", &src), ("src/ops.py", PY_TWICE)]),
                ("AC-loose", &[("main.py", &src), ("ops.py", PY_TWICE)]),
                ("AC-member", &[("src/main.py", &member), ("src/ops.py", PY_TWICE)]),
                ("AC-relative", &[("main.py", &relative), ("ops.py", PY_TWICE)]),
                (
                    "AC-module",
                    &[
                        ("app/__init__.py", ""),
                        ("app/__main__.py", &relative),
                        ("app/ops.py", PY_TWICE),
                    ],
                ),
                (
                    "AC-parent",
                    &[
                        ("a/__init__.py", ""),
                        ("a/cli/main.py", &parent),
                        ("a/lib/ops.py", PY_TWICE),
                    ],
                ),
                (
                    "AC-sources-root",
                    &[
                        ("src/app/main.py", &app),
                        ("src/app/ops.py", PY_TWICE),
                        ("tools/plot.py", ""),
                    ],
                ),
                (
                    "AC-no-shadow",
                    &[("main.py", &plain), ("lib/ops.py", PY_TWICE), ("lib/random.py", "")],
                ),
                (
                    "AC-tester",
                    &[
                        (
                            "calc.py",
                            &format!(
                                "{PY_TWICE}\nif __name__ == '__main__': print(twice(int(input())))"
                            ),
                        ),
                        ("test.py", "import calc\nprint('ok')"),
                    ],
                ),
                (
                    "AC-scratch",
                    &[("main.py", &plain), ("ops.py", PY_TWICE), ("scratch.py", "def (")],
                ),
                ("CE-reached", &[("main.py", &plain), ("ops.py", "def (")]),
                ("RE-missing", &[("main.py", &src), ("other.py", PY_TWICE)]),
            ],
        );
    }
}

#[test]
fn java_classes_meet_a_driver_from_any_packages() {
    let tools = ["javac", "java"];
    if !have(&tools) {
        return;
    }
    let fixture = problem("files = ['*.java']", &tools);
    let driver = "public class Main { public static void main(String[] a) { System.out.println(Calc.twice(new java.util.Scanner(System.in).nextInt())); } }";
    fixture.write("problems/p/provided/Main.java", driver);
    let calc = |head: &str, call: &str| {
        format!(
            "package hw;\n{head}\nclass Calc {{ static int twice(int n) {{ return {call}(n, n); }} }}"
        )
    };
    let ops = |package: &str| {
        format!(
            "package {package};\npublic class Ops {{ public static int add(int a, int b) {{ return a + b; }} }}"
        )
    };
    let util = ("src/hw/util/Ops.java", &*ops("hw.util"));
    graded(
        &fixture,
        &[
            (
                "AC-two",
                &[
                    ("src/hw/Calc.java", &calc("import hw.util.Ops;", "Ops.add")),
                    util,
                    ("src/Old.java", "class Old { no }"),
                ],
            ),
            (
                "AC-two-labs",
                &[
                    ("lab2/Calc.java", &calc("", "Ops.add")),
                    ("lab2/Ops.java", &ops("hw")),
                    ("lab1/Ops.java", "class Ops { no }"),
                ],
            ),
            (
                "AC-static",
                &[("src/hw/Calc.java", &calc("import static hw.util.Ops.*;", "add")), util],
            ),
            (
                "AC-litter",
                &[("hw/Calc.java", &calc("", "test.Ops.add")), ("test/Ops.java", &ops("test"))],
            ),
        ],
    );
}

#[test]
fn one_source_brings_the_files_that_it_reaches() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let fixture = problem("", &["gcc"]);
    let imports = python_main("from util import twice");
    let class: &Class = &[
        ("AC-header", &[("p.c", C_MAIN), ("twice.h", C_TWICE)]),
        ("AC-library", &[("p.c", C_MAIN), C_HEADER, ("lib/twice.c", C_TWICE)]),
        ("AC-module", &[("p.py", &imports), ("util.py", PY_TWICE)]),
        ("AC-named-helper", &[("main.c", C_MAIN), C_HEADER, ("p.c", C_TWICE)]),
        (
            "AC-named-module",
            &[("main.py", &python_main("from p import twice")), ("p.py", PY_TWICE)],
        ),
        (
            "AC-studio",
            &[("p.c", &format!("#include \"stdafx.h\"\n{C_MAIN}")), ("twice.h", C_TWICE)],
        ),
        ("AC-unnamed", &[("p/solve.py", &imports), ("p/util.py", PY_TWICE)]),
    ];
    assert_eq!(graded(&fixture, class)["skipped"], serde_json::json!([]));

    // With a second problem, a helper's name leads to neither.
    fixture.write("problems/q/problem.toml", "");
    fixture.test("q", "sample/1", "", "");
    fixture.submit("AC-library-name/p.py", "from math import gcd\nprint(2 * gcd(int(input()), 0))");
    fixture.submit("AC-library-name/gcd.py", "def (");
    fixture.submit("AC-other-answer/p.py", python_main("from q import twice"));
    fixture.submit("AC-other-answer/q.py", PY_TWICE);
    let results = graded(&fixture, class);
    assert_judged(&results, &[("AC-library-name", ""), ("AC-other-answer", "")]);
    let skipped = results["skipped"].as_array().unwrap().iter().map(|it| &it["file"]);
    assert_eq!(Vec::from_iter(skipped), ["AC-library-name/gcd.py"]);
}

#[test]
fn an_untouched_starter_gives_way_to_work_in_another_language() {
    if !have(&["gcc"]) {
        return;
    }
    let whole = format!("{C_TWICE}{}", C_MAIN.replace("#include \"twice.h\"", ""));
    for toml in ["", "files = ['p.c', 'p.py']", "files = ['*.c', '*.py']"] {
        let fixture = problem(toml, &["gcc"]);
        fixture.write("problems/p/starter/p.py", "pass\n");
        graded(&fixture, &[("AC", &[("p.py", "pass\n"), ("p.c", &whole)])]);
    }
}

#[test]
fn a_provided_file_is_never_judged_in_place_of_the_students() {
    if !have(&["python3"]) {
        return;
    }
    let with = |toml: &str| {
        let fixture = problem(toml, &[]);
        fixture.write("problems/p/provided/main.py", python_main("from solution import twice"));
        fixture.write("problems/p/provided/python/solution.py", PY_TWICE);
        fixture.write("problems/p/provided/python/show.py", "");
        fixture.submit("JE/solution.py", "def twice(n): return n");
        fixture
    };
    let words = ["problem.toml:2", "provided/python/solution.py", "starter/"];
    let clash = with("files = ['Solution.py']");
    clash.grader(&["grade"]).exits(2).complains(&words);
    clash.grader(&["verify"]).exits(2).prints(&words);
    for toml in ["", "files = ['*.py']"] {
        let results = with(toml).grader(&["grade", "--format", "json"]).exits(3).json();
        assert_judged(&results, &[("JE", "the provided solution.py replaces")]);
    }
}

#[test]
fn a_driver_that_runs_without_the_students_work_is_a_judge_error() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let model = format!("{C_TWICE}{}", C_MAIN.replace("#include \"twice.h\"", ""));
    let driver = python_main("from calc import twice");
    for (provided, own) in [
        (&[("main.py", "print(2 * int(input()))")][..], ("p.py", "print(0)")),
        (&[("main.py", "# TODO")], ("p.py", "print(2 * int(input()))")),
        (&[("main.py", &driver), ("calc.py", PY_TWICE)], ("calc.py", "def twice(n): return n")),
        (&[("main.c", &model)], ("p.c", "int n; int main() {}")),
    ] {
        let fixture = problem("", &["gcc"]);
        for (name, text) in provided {
            fixture.write(&format!("problems/p/provided/{name}"), text);
        }
        fixture.submit(&format!("JE/{}", own.0), own.1);
        let results = fixture.grader(&["grade", "--format", "json"]).exits(3).json();
        assert_judged(&results, &[("JE", "runs without anything of")]);
    }
}

#[test]
fn a_driver_gets_the_module_that_it_asks_for_and_not_the_students_trial() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = problem("", &[]);
    fixture.write("problems/p/provided/main.py", python_main("from solution import twice"));
    graded(&fixture, &[("AC", &[("solution.py", PY_TWICE), ("mine.py", "import solution")])]);
    fixture.write("problems/p/provided/main.py", python_main("from calc import twice"));
    fixture.submit("AC-calc/calc.py", PY_TWICE);
    assert_judged(&fixture.grade(&[]), &[("AC-calc", "")]);
}

#[test]
fn operators_are_reached_like_functions() {
    if !have(&["g++"]) {
        return;
    }
    let main = "#include <cstdio>\n#include \"n.h\"\nint main() { N n; scanf(\"%d\", &n.v); printf(\"%d\\n\", n + n); }";
    let files = [
        ("p.cpp", main),
        ("n.h", "struct N { int v; int operator+(N); };"),
        ("n.cpp", "#include \"n.h\"\nint N::operator+(N other) { return v + other.v; }"),
    ];
    graded(&problem("", &["g++"]), &[("AC", &files)]);
}

#[test]
fn an_append_starts_the_program_and_no_helper_or_trial() {
    if have(&["python3", "gcc"]) {
        let fixture = problem("files = ['*.py']", &[]);
        fixture.write("problems/p/provided/append.py", "print(twice(int(input())))");
        let own = [
            ("p/calc.py", "from util import TWO\ndef twice(n): return n * TWO"),
            ("p/util.py", "TWO = 2"),
        ];
        graded(&fixture, &[("AC", &own)]);

        let fixture = problem("forbid = ['puts']", &[]);
        let driver = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
        fixture.write("problems/p/provided/append.c", driver);
        graded(
            &fixture,
            &[("AC", &[("p.c", &format!("{C_TWICE}int main() {{ puts(\"trial\"); }}"))])],
        );
    }
}
