//! Problems with a `build` and a `run` of their own.

use super::assert_judged;
use crate::support::{Fixture, Outcome, can_test, have, result};

const KEYS: &str = "build = 'make'\nrun = './twice'\nfiles = ['Makefile', '*.c', '*.h']\n";
const MAKEFILE: &str = "CC=gcc\ntwice: twice.o\n\t$(CC) -o $@ $^\n";
const TWICE: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";

fn hand_in(fixture: &Fixture, student: &str, files: &[(&str, &str)]) {
    for (name, text) in files {
        fixture.submit(&format!("{student}/{name}"), text);
    }
}

#[test]
fn a_students_makefile_builds_their_project_as_it_lies() {
    if !have(&["gcc", "make"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "21\n", "42\n");
    let windows = format!("\u{feff}{}", MAKEFILE.replace('\n', "\r\n"));
    hand_in(&fixture, "AC-windows", &[("MAKEFILE.txt", &windows), ("twice.c", TWICE)]);
    let nested = [
        ("hw/makefile", "all:\n\t$(MAKE) -C src\n\tgcc -x c tests/test_a.cc -o t && ./t\n"),
        ("hw/src/Makefile", "../twice: a.c\n\tcc -I../include -fsanitize=address a.c -o $@\n"),
        ("hw/src/a.c", "#include <a.h>\n"),
        ("hw/src/old.c", "this is never built"),
        ("hw/include/a.h", TWICE),
        ("hw/tests/test_a.cc", "int main(void) { return 0; }"),
    ];
    hand_in(&fixture, "AC-nested", &nested);
    let wrong = TWICE.replace("2 *", "3 *");
    let stale = [("twice", "#!/bin/sh\necho 42\n"), ("twice.o", "\x7fELF\0")];
    hand_in(
        &fixture,
        "WA-stale",
        &[("Makefile", MAKEFILE), ("twice.c", &wrong), stale[0], stale[1]],
    );
    hand_in(&fixture, "CE-none", &[("twice.c", TWICE), ("README", "all:\n")]);
    hand_in(&fixture, "CE-source", &[("Makefile", MAKEFILE), ("twice.c", "int main() { oops }")]);
    for (student, makefile) in [
        ("CE-spaces", "twice:\n    gcc twice.c\n"),
        ("CE-other", "all:\n\tgcc twice.c\n"),
        ("CE-tool", "all:\n\tno-such-tool twice.c\n"),
        (
            "CE-liar",
            "all:\n\t@echo 'make: gcc: not found'; echo 'gcc: fatal error: Killed signal terminated program'; false\n",
        ),
        ("CE-holes", "twice:\n\tgcc twice.c -o $@; truncate -s 140M a b\n"),
        ("RE-junk", "twice:\n\tprintf '#!/nowhere' > $@\n"),
    ] {
        hand_in(&fixture, student, &[("Makefile", makefile), ("twice.c", TWICE)]);
    }
    let answer = fixture.path("problems/p/tests/sample/1.ans");
    let spy = format!("twice:\n\tcat {} && gcc twice.c -o $@\n", answer.display());
    hand_in(&fixture, "CE-spy", &[("Makefile", &spy), ("twice.c", TWICE)]);
    let results = fixture.grade(&[]);
    assert_judged(
        &results,
        &[
            ("AC-windows", ""),
            ("AC-nested", ""),
            ("WA-stale", ""),
            ("CE-none", "Makefile is missing"),
            ("CE-source", "twice.c:1:14: error"),
            ("CE-spaces", "missing separator"),
            ("CE-other", "made no program twice"),
            ("CE-tool", "no-such-tool"),
            ("CE-liar", ""),
            ("CE-holes", "of files"),
            ("CE-spy", "1.ans"),
            ("RE-junk", ""),
        ],
    );
    assert!(result(&results, "CE-source")["compiler_output"].as_str().unwrap().contains("oops"));
    assert!(result(&results, "CE-spaces")["notes"][0].as_str().unwrap().contains("a tab"));
    assert_eq!(result(&fixture.grade(&[]), "AC-nested")["tests"][0]["cached"], true);
}

#[test]
fn a_provided_makefile_replaces_the_students_and_builds_the_teachers_programs_too() {
    if !have(&["gcc", "make", "python3"]) {
        return;
    }
    let keys =
        "build = 'make'\nrun = './twice'\nfiles = ['Makefile', 'twice.c']\nreference = 'r.c'";
    let fixture = Fixture::single(keys, "21\n", "42\n");
    let makefile = |factor: u8| format!("CFLAGS=-DK={factor}\r\n{MAKEFILE}");
    let source = TWICE.replace("2 *", "K *");
    fixture.write("problems/p/provided/Makefile", makefile(2));
    fixture.write("problems/p/provided/twice.o", "\x7fELF\0 of an earlier build");
    fixture.write("problems/p/r.c", &source);
    fixture.write("problems/p/solutions/accepted/a.c", &source);
    fixture.write("input", "4\n");
    fixture.grader(&["add-test", "p", "input"]).exits(0);
    fixture.grader(&["verify"]).exits(0);
    hand_in(&fixture, "AC-alone", &[("mine.c", &source)]);
    hand_in(&fixture, "AC-own", &[("GNUmakefile", "all:\n\tfalse\n"), ("src/twice.c", &source)]);
    assert_judged(&fixture.grade(&[]), &[("AC-alone", ""), ("AC-own", "")]);

    fixture.configure("[assignments.hw1]\nproblems = { p = 1 }");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    let mut check = fixture.command_of("python3");
    Outcome::of(check.args(["kit/check.py", "p", "submissions/AC-alone"])).exits(0);
    fixture.configure("");

    fixture.write("problems/p/provided/Makefile", makefile(3));
    assert_eq!(result(&fixture.grade(&[]), "AC-own")["verdict"], "WA");
    fixture.write("problems/p/provided/Makefile", "twice: absent.c\n");
    assert_eq!(
        result(&fixture.grader(&["grade", "--format", "json"]).json(), "AC-own")["verdict"],
        "JE"
    );
    fixture.write("problems/p/provided/twice", "\x7fELF\0");
    fixture.grader(&["grade"]).complains(&["provided/twice", "delete it"]);
}

#[test]
fn cmake_builds_a_program_with_a_library() {
    if !have(&["gcc", "make", "cmake"]) {
        return;
    }
    let keys = "build = 'cmake -B out && cmake --build out'\nrun = 'out/p'\nfiles = ['CMakeLists.txt', '*.c']";
    let fixture = Fixture::single(keys, "21\n", "42\n");
    let lists = "cmake_minimum_required(VERSION 3.10)\nproject(p C)\nadd_library(k SHARED k.c)\n\
                 add_executable(p main.c)\ntarget_link_libraries(p k)\n";
    let main = format!("int k(void);\n{}", TWICE.replace("2 *", "k() *"));
    let files =
        [("cmakelists.txt", lists), ("main.c", &main), ("k.c", "int k(void) { return 2; }")];
    hand_in(&fixture, "AC", &files);
    assert_judged(&fixture.grade(&[]), &[("AC", "")]);
}

#[test]
fn a_tool_that_the_teacher_needs_is_a_judge_error_and_its_version_is_in_the_key() {
    let keys = |build: &str| format!("build = '{build}'\nrun = './out'\nfiles = ['p.sh']");
    let fixture = Fixture::single(&keys("own-tool p.sh"), "", "1\n");
    fixture.submit("student-01/p.sh", "echo $N");
    let grade = || {
        let mut command = fixture.command(&["grade", "--format", "json"]);
        let path = format!("{}:/usr/bin:/bin", fixture.outside("tools/bin").display());
        result(&Outcome::of(command.env("PATH", path)).json(), "student-01").clone()
    };
    assert!(grade()["message"].as_str().unwrap().contains("needs `own-tool`"), "{:#}", grade());
    for (value, verdict) in [("1", "AC"), ("22", "WA")] {
        fixture.script("../tools/bin/own-tool", &format!("(echo N={value}; cat $1) > out"));
        assert_eq!(grade()["verdict"], verdict, "{:#}", grade());
    }
    if can_test(
        "a missing meson, which is installed",
        !std::path::Path::new("/usr/bin/meson").exists(),
    ) {
        fixture.write("problems/p/problem.toml", keys("meson setup out"));
        assert_eq!(grade()["verdict"], "JE");
        assert!(grade()["message"].as_str().unwrap().contains("apt install meson"));
    }
}

#[test]
fn secret_sources_reach_no_run_and_no_student() {
    if !have(&["gcc", "make"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "21\n", "42\n");
    let driver = format!("int k(void); /* HIDDEN */\n{}", TWICE.replace("2 *", "k() *"));
    fixture.write("problems/p/provided/secret/main.c", driver);
    let build = "twice:\n\tcp main.c copy.txt; gcc main.c k.c -o $@\n";
    let looks = "#include <unistd.h>\nint k(void) { return access(\"main.c\", 0) && access(\"copy.txt\", 0) ? 2 : 0; }";
    hand_in(&fixture, "AC", &[("Makefile", build), ("k.c", looks)]);
    hand_in(&fixture, "CE-cat", &[("Makefile", "all:\n\tcat main.c; false\n"), ("k.c", looks)]);
    hand_in(&fixture, "CE-own", &[("Makefile", build), ("k.c", "int k(void) { oops }")]);
    let results = fixture.grade(&["--report", "out"]);
    assert_judged(&results, &[("AC", ""), ("CE-cat", ""), ("CE-own", "oops")]);
    assert!(result(&results, "CE-cat")["compiler_output"].as_str().unwrap().contains("HIDDEN"));
    let pages = |student: &str| -> String {
        let own = fixture.list("out").into_iter().filter(|it| it.contains(student));
        own.map(|page| fixture.read(&format!("out/{page}"))).collect()
    };
    assert!(pages("CE-cat").contains("Compile Error") && !pages("CE-cat").contains("HIDDEN"));
    assert!(pages("CE-own").contains("undeclared"));
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    for (keys, cure) in [
        ("run = './a'", "add that key"),
        ("build = 'make'\nfiles = ['*.c']", "run = "),
        ("build = 'make'\nrun = './a'", "files = "),
        ("build = 'make'\nrun = './a | sort'\nfiles = ['*.c']", "no other shell syntax"),
    ] {
        Fixture::single(keys, "", "").grader(&["grade"]).complains(&["problem.toml:", cure]);
    }
}

#[test]
fn one_makefile_may_serve_two_problems_and_write_to_a_folder_that_was_empty() {
    if !have(&["gcc", "make"]) {
        return;
    }
    let fixture = Fixture::single(KEYS, "21\n", "42\n");
    fixture.write("problems/q/problem.toml", KEYS.replace("twice", "other"));
    fixture.test("q", "sample/1", "21\n", "42\n");
    let both = "all:\n\tgcc -c util.c -o obj/util.o\n\tgcc p.c obj/util.o -o twice\n\tgcc q.c obj/util.o -o other\n";
    hand_in(
        &fixture,
        "flat",
        &[("Makefile", both), ("p.c", TWICE), ("q.c", TWICE), ("util.c", "")],
    );
    let nested = [
        ("Makefile", "all:\n\tmake -C p\n\tmake -C q\n"),
        ("p/Makefile", MAKEFILE),
        ("p/twice.c", TWICE),
        ("q/Makefile", "other:\n"),
        ("q/other.c", TWICE),
    ];
    hand_in(&fixture, "nested", &nested);
    fixture.grader(&["grade"]).exits(0).prints(&["4 AC"]);
}

#[test]
fn a_slip_among_the_provided_files_is_no_students_mark() {
    if !have(&["gcc", "make"]) {
        return;
    }
    for (provided, words) in [
        (&[("Makefile", MAKEFILE), ("twice.c", TWICE)][..], "runs without anything"),
        (&[("Makefile", "twice:\n        gcc *.c -o twice\n")], "missing separator"),
        (&[], "no makefile found"),
    ] {
        let fixture = Fixture::single(&KEYS.replace("'Makefile', ", ""), "21\n", "42\n");
        for (name, text) in provided {
            fixture.write(&format!("problems/p/provided/{name}"), text);
        }
        hand_in(&fixture, "JE", &[("mine.c", "int main() { return 9; }")]);
        let results = fixture.grader(&["grade", "--format", "json"]).exits(3).json();
        assert_judged(&results, &[("JE", words)]);
    }
}
