//! What reports and the kit show of commands.

use super::{COPIER, copying, put};
use crate::support::{Fixture, Outcome, have};

fn homework() -> Fixture {
    let fixture = copying("");
    fixture.configure("[assignments.hw1]\nproblems = { copy = 10 }");
    fixture
}

#[test]
fn a_sample_is_shown_whole_and_a_secret_test_to_the_teacher_alone() {
    let fixture = homework();
    let teller =
        r#"read -r line < "$1"; echo "<i>$line $*" > "$2"; echo "$line $*" >&2; echo "$*""#;
    fixture.submit("hw1/student-01/copy.sh", teller);
    let grade =
        |format| fixture.grader(&["grade", "hw1", "--verbose", "--format", format]).exits(0).stdout;
    let pasted = "./copy 'a b.txt' to.txt";
    let (text, junit) = (grade("text"), grade("junit").replace("&apos;", "'"));
    let (markdown, gradescope) = (grade("markdown"), grade("gradescope"));
    let pages = fixture.list("reports/hw1");
    let feedback = pages.iter().find(|it| it.ends_with("student-01.html")).unwrap();
    let feedback = fixture.read(&format!("reports/hw1/{feedback}")).replace("&#39;", "'");
    for report in [&text, &junit, &markdown, &gradescope, &feedback] {
        for words in [pasted, "exit status 0, where 3 is right", "stdout", "stderr"] {
            assert!(report.contains(words), "no {words} in {report}");
        }
    }
    for report in [&text, &junit, &gradescope, &feedback] {
        assert!(
            report.contains("a b.txt, before the run") && report.contains("to.txt, after the run")
        );
    }
    for report in [&markdown, &gradescope, &feedback] {
        assert!(!report.contains("hush"), "{report}");
    }
    assert!(!feedback.contains("<i>rook"));

    let stored = fixture.read("reports/hw1/results.json");
    assert!(stored.contains("./copy hush-from hush-to"));
    fixture
        .grader(&["merge", "reports/hw1/results.json"])
        .prints(&[pasted, "to.txt, after the run"]);

    // Now only the secret test fails.
    fixture
        .submit("hw1/student-01/copy.sh", format!("[ $2 = to.txt ] && {{ {COPIER}; }}\n{teller}"));
    for format in ["markdown", "gradescope"] {
        let report = grade(format);
        assert!(report.contains("secret/2") && !report.contains("hush"), "{report}");
    }
}

#[test]
fn term_sees_a_change_to_any_part() {
    let fixture = homework();
    fixture.submit("hw1/student-01/copy.sh", COPIER);
    for name in ["toml", "err", "files/.hidden", "expected/hush-to"] {
        fixture.grader(&["grade", "hw1"]).exits(0);
        assert!(!fixture.grader(&["term"]).stdout.contains("outdated"));
        put(&fixture, &format!("secret/2.{name}"), "status = 1");
        fixture.grader(&["term"]).prints(&["outdated"]);
    }
}

#[test]
fn the_kit_has_a_samples_parts_and_checks_them() {
    let fixture = homework();
    put(&fixture, "sample/1.files/other.in", "no sample\n");
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    for name in fixture.list("kit") {
        assert!(!fixture.read(&format!("kit/{name}")).contains("hush"), "{name}");
    }
    let page = fixture.read("kit/problems/copy/statement.html").replace("&#39;", "'");
    for words in ["./copy 'a b.txt' to.txt", "to.txt, after the run", "copied", "Exit status"] {
        assert!(page.contains(words), "{words}");
    }
    if !have(&["python3"]) {
        return;
    }
    let check = || {
        Outcome::of(fixture.command_of("python3").args([
            "-I",
            "-S",
            "kit/check.py",
            "copy",
            "a.sh",
        ]))
    };
    for (from, to, status) in
        [("", "", 0), ("exit 3", "", 1), ("copied", "moved", 1), ("\"$line\"", "pawn", 1)]
    {
        fixture.write("a.sh", COPIER.replacen(from, to, 1));
        fixture.grader(&["-C", "kit", "run", "copy", "a.sh"]).exits(status);
        check().exits(status).prints(&[if status == 0 { "sample/1  AC" } else { "sample/1  WA" }]);
    }
    fixture.write("problems/copy/problem.toml", "processes = true");
    put(&fixture, "sample/1.toml", "command = './copy a*.txt to.txt'\nstatus = 3");
    fixture.write("a.sh", COPIER);
    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    fixture.grader(&["-C", "kit", "run", "copy", "a.sh"]).exits(0);
    check().exits(2).prints(&["only the judge can run this shell line"]);
}
