//! Importing a folder of `N.run`, `N.out`, `N.err` and `N.rc`.

use super::{assert_gets, run};
use crate::support::Fixture;

/// Prints the first line of each file, or else of stdin.
const FIRST: &str = r#"[ $# = 0 ] && read -r line && echo "$line"
for file; do [ -f "$file" ] || { echo "no $file" >&2; exit 1; }; read -r line < "$file"; echo "$line"; done"#;

/// Each test is its line, stdout, stderr and status.
fn package(tests: &[[&str; 4]], files: &[(&str, &str)]) -> Fixture {
    let fixture = Fixture::new();
    for (test, number) in tests.iter().zip(1..) {
        for (text, part) in test.iter().zip(["run", "out", "err", "rc"]) {
            fixture.write(&format!("../package/tests/{number}.{part}"), text);
        }
    }
    for (name, text) in files {
        fixture.write(&format!("../package/tests/{name}"), text);
    }
    fixture
}

#[test]
fn plain_lines_become_arguments_with_the_files_that_they_name() {
    let fixture = package(
        &[
            ["./copy tests/1.in 'tests/a.txt'\n", "one\nboth\n", "", "0\n"],
            ["./copy tests/2.in\n", "", "no tests/2.in\n", "1\n"],
            ["cat tests/1.in | ./copy\n", "one\n", "", "0\n"],
        ],
        &[("1.in", "one\n"), ("a.txt", "both\n"), ("1.desc", "")],
    );
    fixture.grader(&["import", "../package/tests"]).exits(0);
    assert!(!fixture.read("problems/copy/problem.toml").contains("processes"));
    let files = fixture.list("problems/copy/tests/secret");
    let files = files.iter().filter(|it| it.contains('/') || it.ends_with(".in"));
    assert_eq!(Vec::from_iter(files), ["1.files/tests/1.in", "1.files/tests/a.txt", "3.in"]);
    assert_gets(&run(&fixture, "a.sh", FIRST, &[]), "AC", "");
    assert_gets(&run(&fixture, "a.sh", &FIRST.replace("exit 1", "exit 2"), &[]), "WA", "status 2");
    assert_gets(&run(&fixture, "a.sh", &format!("{FIRST}; echo"), &[]), "WA", "stdout");
}

#[test]
fn other_lines_keep_their_meaning_under_another_id() {
    let fixture = package(
        &[
            ["./first tests/*.txt | sort -r", "b\na\n", "", "0"],
            ["./first tests/{b,a}.txt > tests-out/2.other", "", "", "0"],
            ["./first absent", "", "as another machine words it\n", "1"],
            ["./first tests/a.txt > /tmp/kept; cat /tmp/kept", "a\n", "", "0"],
        ],
        &[
            ("a.txt", "a\n"),
            ("b.txt", "b\n"),
            ("2.other", "b\na\n"),
            ("3.pre", "echo no absent > tests/3.err"),
            ("3.post", "rm -f absent"),
        ],
    );
    fixture.grader(&["import", "../package", "--id", "copy"]).exits(0);
    assert_gets(&run(&fixture, "a.sh", FIRST, &[]), "AC", "");
    let result = run(&fixture, "a.sh", &FIRST.replace("no $file", "none"), &[]);
    assert_eq!((&result["score"], &result["tests"][2]["verdict"]), (&75.0.into(), &"WA".into()));
}

#[test]
fn what_could_give_another_mark_is_refused() {
    for (line, file, text, words) in [
        ("./copy", "pre", "make data", "pre: this script prepares the tests"),
        ("./copy", "2.pre", "ln a b", "2.pre: `ln` may not do the same"),
        ("./copy", "2.post", "sort -o tests-out/2.out tests-out/2.out", "more than clean up"),
        ("./copy made", "1.pre", "echo 1 > made", "uses made, which test 1 makes"),
        ("./other", "a", "", "both ./copy and ./other"),
        ("python3 copy.py", "a", "", "calls no program"),
        ("./copy", "3.rc", "0", "has no 3.run"),
        ("./copy /tmp/a", "2.out", "/tmp/a", "can write only in its own folder"),
    ] {
        let fixture = package(&[["./copy", "", "", "0"], [line, "", "", "0"]], &[(file, text)]);
        fixture.grader(&["import", "../package"]).exits(2).complains(&[words]);
    }
}
