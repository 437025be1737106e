//! Writing, adding and verifying commands.

use super::{COPIER, assert_gets, copying, put, run, with_tests};
use crate::support::{Fixture, have};

#[test]
fn a_faulty_part_stops_grading_with_its_place_and_cure() {
    for (keys, name, text, words) in [
        ("", "1.toml", "\ncommand = './copy | sort'", "1.toml:2: a shell line starts processes"),
        ("", "1.toml", "arg = ['a']", "1.toml:1: unknown key `arg`; did you mean `args`?"),
        ("", "1.toml", "status = -1", "from 0 to 255"),
        ("processes = true", "1.toml", "args = []\ncommand = 'ls'", "drop one"),
        ("prompts = true", "1.toml", "status = 1", "with `prompts`"),
        ("", "1.files/copy", "", "the program itself is ./copy"),
        ("input_file = 'copy'", "1.toml", "", "problem.toml:1: the program itself is ./copy"),
        ("output_file = 'o'", "1.expected/o", "", "stands for this file"),
    ] {
        let fixture = with_tests(keys, &[("1.in", "1"), ("1.ans", "1"), (name, text)]);
        fixture.write("a.sh", COPIER);
        fixture.grader(&["run", "copy", "a.sh"]).exits(2).complains(&[words]);
    }
}

#[test]
fn verify_holds_the_reference_to_every_part() {
    let fixture = copying("reference = 'right.sh'");
    fixture.write("problems/copy/right.sh", COPIER);
    fixture.write("problems/copy/solutions/accepted/a.sh", COPIER);
    fixture.write("problems/copy/solutions/wrong_answer/a.sh", COPIER.replace("exit 3", ""));
    fixture.grader(&["verify", "--strict"]).exits(0);
    fixture
        .grader(&["hack", "copy", "problems/copy/right.sh"])
        .exits(2)
        .complains(&["is a command"]);
    put(&fixture, "secret/2.expected/hush-to", "pawn\n");
    put(&fixture, "secret/9.err", "");
    put(&fixture, "notes.toml", "author = 'me'");
    fixture.grader(&["verify"]).exits(1).prints(&[
        "2.toml: the reference fails this test: hush-to: line 1",
        "9.err: this is part of no test",
        "notes.toml: this is no test",
    ]);
}

#[test]
fn add_test_stores_all_that_the_reference_does() {
    let fixture = with_tests("reference = 'right.sh'", &[]);
    fixture.write("problems/copy/right.sh", COPIER);
    fixture.write("words/a.txt", "rook\r\n");
    fixture.write("../far.txt", "king\n");
    fixture.write("old.txt", "king\n");
    fixture.write("typed", "1\n");
    let add = |args: &[&str]| fixture.grader(&[&["add-test", "copy"], args].concat()).exits(0);
    add(&["--", "words/a.txt", "to"])
        .prints(&["secret/1.toml, .ans, .err", "./copy words/a.txt to"]);
    add(&["--", "words/a.txt", "to"]).prints(&["already test secret/1"]);
    add(&["typed", "--sample", "--", "../far.txt", "old.txt"]);
    add(&["words", "--", "a.txt", "-x"]);
    assert_eq!(
        fixture.list("problems/copy/tests").join(" "),
        "sample/1.ans sample/1.err sample/1.expected/old.txt sample/1.files/far.txt sample/1.in \
         sample/1.toml secret/1.ans secret/1.err secret/1.expected/to secret/1.files/words/a.txt \
         secret/1.toml secret/2.ans secret/2.err secret/2.expected/-x secret/2.files/a.txt \
         secret/2.toml"
    );
    let keys = fixture.read("problems/copy/tests/sample/1.toml");
    assert_eq!(keys, "args = [\"far.txt\", \"old.txt\"]\nstatus = 3\n");
    assert_gets(&run(&fixture, "a.sh", COPIER, &[]), "AC", "");

    fixture.write("problems/copy/right.sh", "echo $#");
    add(&["--"]);
    assert_eq!(fixture.read("problems/copy/tests/secret/3.ans"), "0\n");
    fixture.write("problems/copy/right.sh", "kill -11 $$");
    fixture.grader(&["add-test", "copy", "--", "x"]).exits(3).complains(&["SIGSEGV"]);
}

#[test]
fn a_new_command_verifies_and_takes_a_test() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::new();
    fixture.grader(&["new", "search", "--kind", "command"]).exits(0);
    fixture.write("list.txt", "one\ntwo\n");
    fixture.grader(&["add-test", "search", "--", "w", "list.txt"]).exits(0);
    assert_eq!(fixture.read("problems/search/tests/secret/5.ans"), "two\n");
    fixture.grader(&["verify", "--strict"]).exits(0).prints(&["caught by secret/1"]);
}

#[test]
fn a_commands_answer_is_renewed_from_its_toml() {
    let fixture = Fixture::new();
    fixture.write("problems/p/problem.toml", "reference = 'ref.sh'");
    fixture.write("problems/p/ref.sh", "read n <$1; echo $n; echo made >log; exit 1");
    fixture.write("problems/p/tests/secret/5.toml", "args = ['a']");
    fixture.write("problems/p/tests/secret/5.files/a", "right\n");
    let answer = fixture.write("problems/p/tests/secret/5.ans", "wrong\n");
    let renew = || fixture.grader(&["add-test", "p", "problems/p/tests/secret/5.toml"]);
    fixture.grader(&["verify"]).exits(1).prints(&["run `grader add-test` on its `.toml`"]);
    renew().exits(2).complains(&["5.ans: nothing is overwritten"]);
    std::fs::remove_file(answer).unwrap();
    renew().exits(2).complains(&["5.toml", "set `status = 1`"]);
    fixture.write("problems/p/tests/secret/5.toml", "args = ['a']\nstatus = 1");
    renew().exits(0).prints(&["secret/5"]);
    assert_eq!(fixture.read("problems/p/tests/secret/5.ans"), "right\n");
    assert_eq!(fixture.read("problems/p/tests/secret/5.expected/log"), "made\n");
    fixture.grader(&["verify"]).exits(0);
}
