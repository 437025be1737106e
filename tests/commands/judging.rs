//! The verdicts of commands.

use super::{COPIER, assert_gets, copying, put, run, with_tests};
use crate::support::{have, isolates};

#[test]
fn each_wrong_part_is_named() {
    let fixture = copying("");
    for (from, to, verdict, words, parts) in [
        ("", "", "AC", "", ""),
        ("exit 3", "exit 0", "WA", "exit status 0, where 3 is right", "status"),
        ("exit 3", "exit 139", "WA", "exit status 139", "status"),
        ("done", "over", "WA", "stdout: line 1: expected \"done\", got \"over\"", "stdout"),
        ("done", "' done'", "PE", "wrong layout", "stdout"),
        ("copied", "moved", "WA", "stderr: line 1: expected \"copied\"", "stderr"),
        ("\"$line\"", "pawn", "WA", "to.txt: line 1: expected \"rook\", got \"pawn\"", "file"),
        ("> \"$2\"", "> other", "WA", "it did not write to.txt", "file"),
        (COPIER, "true", "WA", "", "status stdout stderr file"),
        ("exit 3", "kill -11 $$", "RE", "SIGSEGV", ""),
    ] {
        let result = run(&fixture, "a.sh", &COPIER.replacen(from, to, 1), &[]);
        assert_gets(&result, verdict, words);
        let differs = result["tests"][0]["command"]["differs"].as_array().into_iter().flatten();
        assert_eq!(Vec::from_iter(differs.flat_map(|it| it["part"].as_str())).join(" "), parts);
    }
}

#[test]
fn a_change_to_any_part_is_judged_anew_and_parts_shards() {
    let fixture = copying("");
    fixture.submit("student-01/copy.sh", COPIER);
    let shard = |name: &str, which| {
        fixture.write(name, fixture.grade(&["--shard", which]).to_string());
        fixture.grader(&["merge", "1.json", "2.json"]).status
    };
    shard("1.json", "1/2");
    assert_eq!(shard("2.json", "2/2"), Some(0));
    for (name, text) in [
        ("toml", "args = ['hush-from', 'other']\nstatus = 3"),
        ("toml", "args = ['hush-from', 'hush-to']"),
        ("err", "moved\n"),
        ("files/hush-from", "pawn\n"),
        ("expected/hush-to", "pawn\n"),
    ] {
        let name = format!("secret/2.{name}");
        let before = fixture.read(&format!("problems/copy/tests/{name}"));
        put(&fixture, &name, text);
        let tests = fixture.grade(&[])["results"][0]["tests"].take();
        assert_eq!(
            (&tests[0]["cached"], &tests[1]["verdict"]),
            (&true.into(), &"WA".into()),
            "{name}"
        );
        assert_eq!(shard("2.json", "2/2"), Some(2), "{name}");
        put(&fixture, &name, before);
    }
}

#[test]
fn parts_as_windows_saves_them_give_the_same_mark() {
    let fixture = copying("compare = 'exact'");
    for name in ["toml", "err", "files/a b.txt", "expected/to.txt"] {
        let clean = fixture.read(&format!("problems/copy/tests/sample/1.{name}"));
        put(
            &fixture,
            &format!("sample/1.{name}"),
            format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        );
    }
    put(&fixture, "sample/1.files/Thumbs.db", "");
    assert_gets(&run(&fixture, "a.sh", COPIER, &[]), "AC", "");
}

#[test]
fn a_folder_has_its_own_tests_files_and_no_others_at_every_level() {
    let fixture = with_tests(
        "",
        &[
            ("1.in", "typed\n"),
            ("1.ans", "typed hidden\n"),
            ("1.files/.rc", "hidden\n"),
            ("1.files/out/.gitkeep", ""),
            ("1.expected/out/deep", "x\n"),
            ("2.toml", ""),
        ],
    );
    let source = "if [ -f .rc ]; then read a; read b < .rc; echo $a $b; echo x > out/deep\n\
                  [ ! -e out/.gitkeep ]; else [ ! -e out ] && ! read a; fi";
    for level in ["namespaces", "landlock", "user"].into_iter().filter(|it| isolates(it)) {
        assert_gets(
            &run(&fixture, "a.sh", source, &["--no-cache", "--isolation", level]),
            "AC",
            "",
        );
    }
}

#[test]
fn a_link_or_a_pipe_is_no_file() {
    let fixture = with_tests("", &[("1.toml", ""), ("1.expected/d/f", "x\n")]);
    let answer = fixture.path("problems/copy/tests/1.expected").display().to_string();
    // Only without isolation can a program make either.
    let flags = ["--isolation", "none"];
    assert_gets(&run(&fixture, "a.sh", "mkdir d; echo x > d/f", &flags), "AC", "");
    for source in [
        format!("mkdir d; ln -s {answer}/d/f d/f"),
        format!("ln -s {answer}/d d"),
        "mkdir d; mkfifo d/f".to_owned(),
        "mkdir -p d/f".to_owned(),
    ] {
        assert_gets(&run(&fixture, "a.sh", &source, &flags), "WA", "it did not write d/f");
    }
}

#[test]
fn a_long_stderr_and_a_binary_file_are_compared_whole() {
    let long = String::from_iter((0..9000).map(|n| format!("{n}\n")));
    let fixture = with_tests("", &[("1.toml", ""), ("1.err", &long), ("1.expected/f", "\0 \n")]);
    let source =
        r"n=0; while [ $n -lt 9000 ]; do echo $n; n=$((n+1)); done >&2; printf '\0 \n' > f";
    assert_gets(&run(&fixture, "a.sh", source, &[]), "AC", "");
    let slip = source.replace("echo $n", "echo $((n == 4500 ? 0 : n))");
    assert_gets(&run(&fixture, "a.sh", &slip, &[]), "WA", "stderr: line 4501");
    assert_gets(&run(&fixture, "a.sh", &source.replace(r"\0 ", r"\0"), &[]), "WA", "from offset 1");
}

#[test]
fn the_program_goes_by_the_problems_name_and_a_crash_is_no_status() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let fixture = with_tests(
        "processes = true",
        &[
            ("1.toml", "args = ['a b']\nstatus = 2"),
            ("1.ans", "./copy a b\n"),
            (
                "2.toml",
                "command = \"echo 'c d' | xargs -0 ./copy > f; cat f; ./copy e\"\nstatus = 2",
            ),
            ("2.ans", "./copy c d\n\n./copy e\n"),
        ],
    );
    let c = "#include <stdio.h>\nint main(int n, char **v) { printf(\"%s %s\\n\", v[0], v[1]); return 2; }";
    assert_gets(&run(&fixture, "a.c", c, &[]), "AC", "");
    assert_gets(&run(&fixture, "a.py", "import sys\nprint(*sys.argv)\nsys.exit(2)", &[]), "AC", "");
    assert_gets(&run(&fixture, "a.py", "print({}[1])", &[]), "RE", "KeyError");
    let crash = c.replace("return 2", "fflush(stdout); return *(volatile int *)0");
    let result = run(&fixture, "a.c", &crash, &["--explain"]);
    assert_eq!([&result["tests"][0]["verdict"], &result["tests"][1]["verdict"]], ["RE", "RE"]);
    assert_eq!(result["cause"]["kind"], "null_pointer", "{result:#}");
}

#[test]
fn a_line_that_cannot_run_is_a_judge_error_whatever_a_program_says() {
    for (line, source, verdict, words) in [
        ("./copy | no-such-tool", "", "JE", "calls `no-such-tool`"),
        ("./a.out", "", "JE", "the program is `./copy`"),
        ("./copy | | sort", "", "JE", "is not valid"),
        ("./copy x", "echo 'test-command: 1: x: not found' >&2; exit 127", "WA", "status 127"),
        ("./copy", "echo 'test-command: 1: Syntax error' >&2; exit 2", "WA", "status 2"),
        ("./copy; ./copy", "rm copy", "WA", "status 127"),
    ] {
        let fixture = with_tests("processes = true", &[("1.toml", &format!("command = '{line}'"))]);
        assert_gets(&run(&fixture, "a.sh", &format!("{source}\n:"), &[]), verdict, words);
    }
}
