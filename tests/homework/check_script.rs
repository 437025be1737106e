//! The kit's `check.py` says what the grader says, or that it cannot tell.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use super::{define, homework};
use crate::support::{DOUBLER, Fixture, Outcome, have};

/// The interpreter itself: a version manager's shim takes longer to start than a check does.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let ask = ["-I", "-S", "-c", "import sys; print(sys.executable, end='')"];
    Outcome::of(Command::new("python3").args(ask)).exits(0).stdout
});

pub(super) fn check(fixture: &Fixture, args: &[&str]) -> Outcome {
    let mut command = fixture.command_of(&*PYTHON);
    command.env("GOCACHE", fixture.outside("go-build"));
    Outcome::of(command.args(["-I", "-S", "kit/check.py"]).args(args))
}

/// Asserts that both give each sample the same verdict, and gives the submission's.
#[track_caller]
fn agreed(fixture: &Fixture, problem: &str, path: &str) -> String {
    let judged = fixture.grader(&["-C", "kit", "run", problem, path, "--format", "json"]);
    let (results, checked) = (judged.json(), check(fixture, &[problem, path]));
    let tests = results["results"][0]["tests"].as_array().unwrap().iter();
    let lines: Vec<_> =
        tests.map(|it| format!("{}  {}", it["name"], it["verdict"]).replace('"', "")).collect();
    if results["results"][0]["verdict"] == "CE" {
        checked.exits(2).prints(&["cannot tell"]);
        return "CE".to_owned();
    }
    let own: Vec<_> = checked.stdout.lines().filter(|line| line.starts_with("sample/")).collect();
    assert_eq!(own, lines, "{path}: {checked:?}");
    assert_eq!((checked.status, &*checked.stderr), (judged.status, ""), "{path}: {checked:?}");
    results["results"][0]["verdict"].as_str().unwrap().to_owned()
}

/// Asserts that it cannot tell, and fails no sample.
#[track_caller]
fn cannot_tell(fixture: &Fixture, args: &[&str]) -> Outcome {
    let checked = check(fixture, args).exits(2).prints(&["cannot tell"]);
    let mut samples = checked.stdout.lines().filter(|line| line.starts_with("sample/"));
    assert!(samples.all(|it| it.ends_with('?') || it.ends_with("AC")), "{checked:?}");
    checked
}

#[test]
fn it_cannot_tell_a_prompt_from_a_wrong_answer() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::doubling("prompts = true");
    fixture.configure("[assignments.hw1]\nproblems = { double = 1 }");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    let [plain, asks] = [("plain.py", "input()"), ("asks.py", "input('n: ')")]
        .map(|(name, read)| fixture.write(name, format!("print(2 * int({read}))")));
    let (plain, asks) = (plain.to_str().unwrap(), asks.to_str().unwrap());
    assert_eq!(agreed(&fixture, "double", plain), "AC");
    cannot_tell(&fixture, &["double", asks]).prints(&["only the judge can tell prompts"]);
    fixture.grader(&["-C", "kit", "run", "double", asks]).exits(0);
}

fn agrees_on_the_solutions_of(id: &str) {
    if !have(&["gcc", "g++", "python3", "rustc", "javac", "java"]) {
        return;
    }
    let fixture = Fixture::bundled();
    fixture.configure(&format!("[assignments.hw1]\nproblems = {{ {id} = 1 }}"));
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    let folder = format!("problems/{id}/solutions");
    let verdicts: Vec<_> = fixture
        .list(&folder)
        .iter()
        .map(|name| agreed(&fixture, id, &format!("{folder}/{name}")))
        .collect();
    assert!(["AC", "WA", "PE"].iter().all(|it| verdicts.contains(&it.to_string())), "{verdicts:?}");
}

#[test]
fn placement_count() {
    agrees_on_the_solutions_of("placement-count");
}

#[test]
fn walled_rooks() {
    agrees_on_the_solutions_of("walled-rooks");
}

#[test]
fn one_way_rooks() {
    agrees_on_the_solutions_of("one-way-rooks");
}

/// Gives `check.py` a copy of the library that the grader has built, to spare it the same work.
fn lend_gos_library(fixture: &Fixture) {
    fixture.write("first.go", "package main\nfunc main() {}");
    fixture.grader(&["run", "double", "first.go"]).exits(1).prints(&["Wrong Answer"]);
    let mut cached = walkdir::WalkDir::new(fixture.cache()).into_iter().flatten();
    // A hidden folder is one that another test is still storing.
    let is_whole = |path: &Path| !path.iter().rev().take(3).any(|it| it.as_bytes()[0] == b'.');
    if let Some(library) = cached.find(|it| it.file_name() == "go-build" && is_whole(it.path())) {
        let mut copy = fixture.command_of("cp");
        Outcome::of(copy.arg("-R").arg(library.path()).arg(fixture.outside("go-build"))).exits(0);
    }
}

#[test]
fn it_builds_each_language_with_the_same_flags_and_retries() {
    if !have(&["python3", "gcc", "javac", "java", "go", "fpc", "node", "mcs", "mono"]) {
        return;
    }
    let fixture = homework("").sharing_cache();
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    lend_gos_library(&fixture);
    for (name, source, verdict) in [
        (
            "old.c",
            "#include <stdio.h>\nint main() { __int64 n = 2;\n#ifdef ONLINE_JUDGE\nprintf(\"%lld\", n);\n#endif\n}",
            "AC",
        ),
        (
            "deep.c",
            "#include <stdio.h>\nint main() { volatile int a[3000000]; a[0] = 2; printf(\"%d\", a[0]); }",
            "AC",
        ),
        ("broken.c", "int main() {", "CE"),
        (
            "a.java",
            "\u{feff}package a.b; public class Mine { static class Edge {} // }\n public static void main(String[] a) { System.out.println(2); } }",
            "AC",
        ),
        (
            "helped.java",
            "class Tool { static void main(int n) {} } class Mine { public static void main(String... a) { System.out.println(2); } }",
            "AC",
        ),
        ("a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(2) }", "AC"),
        ("a.pas", "begin writeln(2) end.", "AC"),
        ("a.js", "console.log(2)", "AC"),
        ("a.cs", "class P { static void Main() { System.Console.WriteLine(2); } }", "AC"),
        ("crash.sh", "echo 2; exit 3", "RE"),
    ] {
        fixture.write(name, source);
        assert_eq!(agreed(&fixture, "double", name), verdict, "{name}");
    }
}

#[test]
fn it_fails_nothing_that_the_judge_may_accept() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let fixture = homework("");
    fixture.write("problems/double/problem.toml", "files = ['*.c', '*.h', '*.py']");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    let two = "int main() { puts(\"2\"); }";
    for (name, text) in [
        ("case/main.c", &*format!("#include \"Util.h\"\n{two}")),
        ("case/util.h", "#include <stdio.h>"),
        ("studio.c", &format!("#include \"stdafx.h\"\n{two}")),
        ("void.c", "#include <stdio.h>\nvoid main() { printf(\"2\\n\"); }"),
        ("library.py", "import what_only_the_judge_has"),
        ("rivals/a.py", "input()"),
        ("reader/solve.py", "import tool\nprint(2 * tool.read())"),
        ("reader/tool.py", "def read(): return int(input())"),
        ("rivals/b.py", "print(2 * int(input()))"),
        ("package/app/__main__.py", "from . import twice"),
        ("package/app/twice.py", "print(2 * int(input()))"),
    ] {
        fixture.write(name, text);
    }
    fixture.write("legacy.py", b"print(len('\xd6\xd0\xce\xc4'))");
    for path in ["case", "studio.c", "library.py", "rivals", "reader", "legacy.py"] {
        cannot_tell(&fixture, &["double", path]);
    }
    for path in ["void.c", "package"] {
        assert_eq!(agreed(&fixture, "double", path), "AC");
    }
    fixture.write("wrong/main.py", "from tool import n\nprint(n * int(input()))");
    fixture.write("wrong/tool.py", "n = 3");
    assert_eq!(agreed(&fixture, "double", "wrong"), "WA");
}

#[test]
fn other_files_beside_it_fail_no_work() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = homework("");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    for name in ["heapq", "json", "random", "double_old"] {
        fixture.write(&format!("kit/{name}.py"), "raise SystemExit(7)");
    }
    fixture.write("kit/double.sh", DOUBLER);
    Outcome::of(fixture.command_of(&*PYTHON).arg("kit/check.py")).exits(0);
    fixture.write("kit/double.py", "# Write your program here.");
    cannot_tell(&fixture, &[]);
}

#[test]
fn it_takes_several_files_a_driver_and_files_for_streams() {
    if !have(&["python3", "gcc"]) {
        return;
    }
    let fixture = homework("");
    fixture.write(
        "problems/double/problem.toml",
        "files = ['twice.c', 'twice.h', 'twice.py']\ninput_file = 'a.in'\noutput_file = 'a.out'",
    );
    for (name, text) in [
        ("problems/double/provided/factor", "2\r\n"),
        (
            "problems/double/provided/c/main.c",
            "#include <stdio.h>\n#include \"twice.h\"\nint main() { fprintf(fopen(\"a.out\", \"w\"), \"%d\", twice(1)); }",
        ),
        (
            "problems/double/provided/python/main.py",
            "import twice\nprint(twice.of(int(open('a.in').read())), file=open('a.out', 'w'))",
        ),
        ("right/src/twice.c", "int twice(int n) { return 2 * n; }"),
        ("right/src/twice.h", "int twice(int);"),
        ("right/src/main.c", "int main() {}"),
        ("right/cmake-build-debug/id.c", "int main() {}"),
        ("right/src/scratch.c", "int main() {}"),
        ("helped/twice.py", "from helper import of"),
        ("helped/helper.py", "def of(n): return 2 * n"),
        ("mine.py", "def of(n): return n * int(open('factor').read())"),
    ] {
        fixture.write(name, text);
    }
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    let verdicts =
        ["right", "mine.py", "right/src/twice.c"].map(|path| agreed(&fixture, "double", path));
    assert_eq!(verdicts, ["AC", "AC", "CE"]);
    cannot_tell(&fixture, &["double", "helped"]);
    fixture.write("trial.c", "int twice(int n) { return 2 * n; }\nint main() {}");
    cannot_tell(&fixture, &["double", "trial.c", "right/src/twice.h"]).prints(&["does not build"]);
}

#[test]
fn a_file_that_is_asked_for_by_name_is_kept_in_a_tools_folder() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = homework("");
    fixture.write("problems/double/problem.toml", "files = ['main.py', 'docs/notes.py']");
    fixture.write("work/main.py", "from docs.notes import factor\nprint(factor * int(input()))");
    fixture.write("work/docs/notes.py", "factor = 2");
    fixture.write("work/build/main.py", "print(0)");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    assert_eq!(agreed(&fixture, "double", "work"), "AC");
}

#[test]
fn it_shows_the_diff_stops_a_runaway_and_says_what_it_cannot_judge() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::doubling("time_limit_ms = 50\noutput_limit_kib = 1\naliases = ['加倍']");
    define(&fixture, "");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    check(&fixture, &[]).exits(2).prints(&["The problems are: double"]);
    check(&fixture, &["double", "lost.sh"]).exits(2).prints(&["there is no file lost.sh"]);
    for (source, words) in
        [("echo 5", "    -2\n    +5"), ("exec sleep 30", "TLE"), ("seq 9999", "OLE")]
    {
        fixture.write("kit/加倍.sh", source);
        check(&fixture, &[]).exits(1).prints(&[words]);
    }
    fixture.write("kit/加倍.sh", DOUBLER);
    check(&fixture, &[]).exits(0).prints(&["passes the samples"]);
    fixture.test("double", "sample/1", "\n", format!("{}1\n", "7".repeat(300)));
    fixture.write("long.sh", format!("echo {}2", "7".repeat(300)));
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    check(&fixture, &["double", "long.sh"]).exits(1).prints(&["771…", "772…"]);
    for role in ["checker", "interactor"] {
        fixture.write("problems/double/problem.toml", format!("{role} = 'judge.sh'"));
        fixture.write("problems/double/judge.sh", "");
        fixture.grader(&["handout", "hw1", "kit"]).exits(0);
        check(&fixture, &["double", "kit/加倍.sh"]).exits(2).prints(&["cannot judge", role]);
    }
}

#[test]
fn it_too_takes_a_program_that_needs_a_last_newline_or_none() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = homework("");
    fixture.test("double", "sample/1", "1", "2\n");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    fixture.write("double.sh", "while read n; do echo $((n * 2)); done");
    assert_eq!(agreed(&fixture, "double", "double.sh"), "AC");
    fixture.test("double", "sample/1", "1\n", "2\n");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    fixture.write("double.sh", "read n || echo $((n * 2))");
    check(&fixture, &["double", "double.sh"]).exits(0);
}
