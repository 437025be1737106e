//! Each built-in language with its real toolchain, and languages from `course.toml`.

use crate::support::{DOUBLER, Fixture, Outcome, have, isolates, result, verdicts};

/// Sources by the student's name, which starts with the verdict that the source must get.
fn check(tools: &[&str], extension: &str, everyday: &str, others: &[(&str, &str, &str)]) {
    if !have(tools) {
        return;
    }
    let fixture =
        Fixture::single("time_limit_ms = 5000\nmemory_limit_kib = 131072", "500000\n", "500000\n")
            .for_tools(tools);
    fixture.submit(&format!("everyday/p.{extension}"), everyday);
    if isolates("landlock") {
        let mut oldest = fixture.command(&["grade", "--isolation", "landlock"]);
        Outcome::of(oldest.env("ROOKERY_LANDLOCK_ABI", "1")).exits(0).prints(&["1 AC"]);
    }
    // Another user cannot run a toolchain that lies in root's home.
    if tools.iter().all(|tool| std::path::Path::new("/usr/bin").join(tool).exists())
        && isolates("user")
    {
        fixture.grader(&["grade", "--isolation", "user"]).exits(0).prints(&["1 AC"]);
    }
    for (student, source, _) in others {
        fixture.submit(&format!("{student}/p.{extension}"), source);
    }
    let results = fixture.grade(&[]);
    for (student, _, words) in others.iter().chain([&("everyday", "", "")]) {
        let result = result(&results, student);
        let verdict = student.split('-').next().unwrap().replace("everyday", "AC");
        assert_eq!(result["verdict"], verdict, "{result:#}");
        assert!(result["message"].as_str().unwrap().contains(words), "{result:#}");
    }
}

#[test]
fn c() {
    let array = |body| {
        format!(
            "#include <stdio.h>\nvolatile char a[800 << 20];\nint main() {{ {body}; puts(\"500000\"); }}"
        )
    };
    check(
        &["gcc"],
        "c",
        include_str!("programs/everyday.c"),
        &[
            ("CE", "int main() { return }", "main.c:1:"),
            ("RE-null", "int main() { return *(volatile int *)0; }", "not its own"),
            ("RE-divide", "#include <signal.h>\nint main() { raise(SIGFPE); }", "divided by zero"),
            ("RE-abort", "#include <stdlib.h>\nint main() { abort(); }", "SIGABRT"),
            ("RE-status", "int main() { return 3; }", "exit status 3"),
            (
                "MLE-filled",
                &array("for (int i = 0; i < sizeof a; i += 4096) a[i] = 1"),
                "131072 KiB",
            ),
            ("AC-barely-touched", &array("a[7] = 1"), ""),
            (
                "AC-local",
                "#include <stdio.h>\nint main() { volatile char a[200 << 20]; a[sizeof a - 1] = 1; puts(\"500000\"); }",
                "",
            ),
            (
                "MLE-absurd",
                "#include <stdlib.h>\nint main() { *(volatile char *)malloc(1L << 44) = 1; }",
                "failed allocation",
            ),
            ("MLE-absurd-global", "volatile char a[1L << 44];\nint main() { return a[0]; }", ""),
            (
                "AC-copes",
                "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf(\"%d\", &n); void *volatile p = malloc(1L << 44); printf(\"%d\", n); }",
                "",
            ),
        ],
    );
}

#[test]
fn cpp() {
    check(
        &["g++"],
        "cpp",
        include_str!("programs/everyday.cpp"),
        &[
            ("CE", "int main() { int x = \"\" }", "error"),
            (
                "RE",
                "#include <vector>\nint main() { return std::vector<int>().at(1); }",
                "outside its container",
            ),
            (
                "MLE",
                "#include <vector>\nint main(int n, char **) { return std::vector<char>(n * 400 << 20, 1)[n]; }",
                "",
            ),
            (
                "MLE-absurd",
                "int main() { char *volatile p = new char[1L << 44]; }",
                "failed allocation",
            ),
        ],
    );
}

#[test]
fn python() {
    check(
        &["python3"],
        "py",
        include_str!("programs/everyday.py"),
        &[
            ("CE", "print 'two'", "SyntaxError"),
            ("RE", "input(); input()", "past the end of the input"),
            ("MLE", "a = b'x' * (400 << 20)", ""),
            ("MLE-absurd", "a = [0] * (1 << 42)", "failed allocation"),
        ],
    );
}

#[test]
fn python_without_its_start_up_hooks_is_otherwise_plain_python() {
    if !have(&["python3"]) {
        return;
    }
    let probe = "import site, sys\n\
        def depth():\n try: return depth() + 1\n except RecursionError: return 0\n\
        def reaches(limit): return 0 <= depth() - (limit - 3) <= 2\n\
        print(__name__, sys.argv == [__file__], 'load' in globals(), sys.getrecursionlimit(), reaches(1000))\n\
        sys.setrecursionlimit(2000); print(reaches(2000), sys.getrecursionlimit())\n\
        sys.setrecursionlimit(2**31 - 1); print(callable(help), sys.modules[__name__].depth is depth)\n\
        quit()";
    let fixture = Fixture::single("", "", "");
    let plain =
        Outcome::of(fixture.command_of("python3").arg(fixture.submit("student-01/p.py", probe)))
            .exits(0);
    fixture.test("p", "sample/1", "", plain.prints(&["__main__ True False 1000 True"]).stdout);
    fixture.submit("student-02/p.py", "1 / 0");
    let graded =
        fixture.grader(&["grade"]).exits(0).prints(&["1 AC, 1 RE", "File \"main.py\", line 1"]);
    assert!(!graded.stdout.contains("<string>"));
}

#[test]
fn java() {
    let main =
        |body| format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}");
    check(
        &["javac", "java"],
        "java",
        include_str!("programs/everyday.java"),
        &[
            ("CE", &main("int x"), "Main.java:1"),
            ("RE", &main("a[0].length();"), "outside its array"),
            ("MLE", &main("int[] b = new int[100 << 20];"), "failed allocation"),
            (
                "AC-garbage",
                &main(
                    "for (int i = 0; i < 40; i++) a = new String[5 << 20]; System.out.println(500000);",
                ),
                "",
            ),
        ],
    );
}

#[test]
fn rust() {
    check(
        &["rustc"],
        "rs",
        include_str!("programs/everyday.rs"),
        &[
            ("CE", "fn main() { let x: u8 = \"\"; }", "mismatched types"),
            ("RE", "fn main() { vec![1][std::env::args().count()]; }", "outside its slice"),
            ("MLE", "fn main() { std::hint::black_box(vec![1u8; 400 << 20]); }", ""),
            (
                "MLE-absurd",
                "fn main() { std::hint::black_box(vec![0u8; 1 << 44]); }",
                "failed allocation",
            ),
        ],
    );
}

#[test]
fn go() {
    check(
        &["go"],
        "go",
        include_str!("programs/everyday.go"),
        &[
            ("CE", "package main\nfunc main() { x }", "main.go:2"),
            ("CE-library", "package solution\nfunc Solve() {}", "no program"),
            ("RE", "package main\nfunc main() { var a []int; a[0] = 1 }", "outside its slice"),
        ],
    );
}

#[test]
fn pascal() {
    check(
        &["fpc"],
        "pas",
        include_str!("programs/everyday.pas"),
        &[
            ("CE", "begin writeln(x) end.", "main.pas(1"),
            ("RE", "var p: ^integer; begin p^ := 1 end.", "not its own"),
        ],
    );
}

#[test]
fn eight_java_programs_start_from_an_archive_of_classes() {
    if !have(&["javac", "java"]) {
        return;
    }
    let fixture = Fixture::single("time_limit_ms = 5000", "", "true\n");
    let flags = "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()";
    let is_shared = r#"System.getProperty("java.vm.info").contains("sharing")"#;
    for n in 1..=8 {
        let body = format!(
            r#"System.out.println({is_shared} && ("{n}" + {flags}).contains("java.jsa"));"#
        );
        fixture.submit(
            &format!("student-0{n}/p.java"),
            format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}"),
        );
    }
    assert_eq!(verdicts(&fixture.grade(&[])).into_values().collect::<Vec<_>>(), ["AC"; 8]);
}

#[test]
fn javascript() {
    check(
        &["node"],
        "js",
        include_str!("programs/everyday.js"),
        &[("CE", "let let = ;", "SyntaxError"), ("RE", "undefined.x", "wrong type")],
    );
}

#[test]
fn csharp() {
    let main = |body| format!("class P {{ static void Main(string[] a) {{ {body} }} }}");
    check(
        &["mcs", "mono"],
        "cs",
        include_str!("programs/everyday.cs"),
        &[
            ("CE", &main("int x"), "main.cs(1"),
            ("RE", &main("a[0].Trim();"), "outside its array"),
            ("RE-null", &main("a = null; a.Clone();"), "null reference"),
            (
                "MLE",
                &main(
                    "var b = new byte[400 << 20]; for (int i = 0; i < b.Length; i += 999) b[i] = 1;",
                ),
                "",
            ),
        ],
    );
}

#[test]
fn pypy_runs_python_files_where_the_problem_asks_for_it() {
    if !have(&["python3", "pypy3"]) {
        return;
    }
    let fixture = Fixture::single("", "", "pypy\n");
    fixture.submit("student-01/p.py", "import sys; print(sys.implementation.name)");
    fixture.grader(&["grade"]).exits(0).prints(&["1 WA", "cpython"]);
    let toml = "languages = ['pypy']\ntime_limit_ms = 5000\nmemory_limit_kib = 262144";
    fixture.write("problems/p/problem.toml", toml);
    fixture.submit("student-02/p.py", "print 'two'");
    fixture.submit("student-03/p.py", "input()");
    fixture.submit("student-04/p.py", "a = b'x' * (600 << 20)");
    let results = fixture.grade(&[]);
    assert_eq!(verdicts(&results).into_values().collect::<Vec<_>>(), ["AC", "CE", "RE", "MLE"]);
    assert!(result(&results, "student-03")["message"].as_str().unwrap().contains("past the end"));

    let fixture = Fixture::single(toml, "50000\n", "50000\n");
    fixture.submit("student-01/p.py", include_str!("programs/everyday.py"));
    for level in ["namespaces", "landlock"].into_iter().filter(|level| isolates(level)) {
        fixture.grader(&["grade", "--isolation", level]).exits(0).prints(&["1 AC"]);
    }
}

#[test]
fn a_missing_toolchain_is_a_judge_error_and_the_rest_is_graded() {
    let fixture = Fixture::doubling("");
    fixture.configure("[languages.pascal]\nbuild = ['no-such-fpc', '{source}']");
    fixture.submit("student-01/double.pas", "begin end.");
    fixture.submit("student-02/double.sh", DOUBLER);
    let results = fixture
        .grader(&["grade", "--format", "json"])
        .exits(3)
        .prints(&["no-such-fpc", "apt install fp-compiler"])
        .json();
    assert_eq!(verdicts(&results).into_values().collect::<Vec<_>>(), ["JE", "AC"]);
    assert!(result(&results, "student-01")["score"].is_null());
}

#[test]
fn a_flag_that_the_toolchain_refuses_is_not_the_students_fault() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let fixture = Fixture::doubling("");
    fixture.configure("[languages.c]\nflags = ['-fno-such']\n[languages.python]\nrun = ['python3', '--no-such', '{dir}/{source}']");
    fixture.submit("student-01/double.c", "int main() {}");
    fixture.submit("student-02/double.py", "print(2)");
    let results = fixture
        .grader(&["grade", "--format", "json"])
        .exits(3)
        .prints(&["-fno-such", "--no-such"])
        .json();
    assert_eq!(verdicts(&results).into_values().collect::<Vec<_>>(), ["JE", "JE"]);
}

#[test]
fn the_course_sets_a_languages_factor_and_allowance() {
    let fixture = Fixture::doubling("time_limit_ms = 400\nmemory_limit_kib = 10000");
    fixture.write(
        "course.toml",
        format!("{}time_factor = 2.5\nmemory_allowance_kib = 24", crate::support::SHELL),
    );
    fixture.submit("student-01/double.sh", DOUBLER);
    let results = fixture.grade(&[]);
    let limits = &result(&results, "student-01")["limits"];
    assert_eq!(
        (limits["time_limit_ms"].as_f64(), limits["memory_limit_kib"].as_u64()),
        (Some(1000.0), Some(10024))
    );
}

#[test]
fn doctor_names_what_works_and_the_cure_for_what_does_not() {
    let fixture = Fixture::new();
    let empty = fixture.outside("bin");
    std::fs::create_dir(&empty).unwrap();
    std::os::unix::fs::symlink("/bin/sh", empty.join("sh")).unwrap();
    let doctor = |format| {
        Outcome::of(fixture.command(&["doctor", "--format", format]).env("PATH", &empty)).exits(0)
    };
    doctor("text").prints(&["Isolation: ", "1 of 11 work", "apt install golang-go"]);
    let report = doctor("json").json();
    let working = report["languages"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|language| language["available"] == true);
    assert_eq!(working.map(|language| &language["id"]).collect::<Vec<_>>(), ["sh"]);
}

#[test]
fn doctor_ends_outside_a_course() {
    let fixture = Fixture::new().sharing_cache();
    // A search of the system's `lib/` for a course's jars would never leave LLVM's loop of links.
    let mut command = fixture.command_of("timeout");
    command.args(["300", crate::support::GRADER, "doctor"]).current_dir(fixture.outside("tmp"));
    Outcome::of(&mut command).exits(0).prints(&["JUnit"]);
}
