//! In these outputs, `|` stands for a wait, after which one more line of the input is typed.

use rookery_sandbox::Wait;

use super::reading::Reading;
use super::reference;
use super::wording::{Known, Wording};

fn split(marked: &str, input: &str) -> (Vec<u8>, Vec<Wait>) {
    let (mut output, mut waits, mut typed) = (Vec::new(), Vec::new(), 0);
    let (mut lines, pieces) = (input.split_inclusive('\n'), Vec::from_iter(marked.split('|')));
    for (index, piece) in pieces.iter().enumerate() {
        output.extend(piece.bytes());
        if !piece.is_empty() && index + 1 < pieces.len() {
            waits.push(Wait { printed: output.len(), typed });
        }
        typed += lines.next().map_or(0, str::len);
    }
    (output, waits)
}

/// What counts of an output. The first of `answers` is the right one.
fn rest(input: &str, answers: &[&str], marked: &str) -> String {
    let mut stored = Wording::default();
    answers.iter().for_each(|answer| stored.learn(answer.as_bytes()));
    let known = Known::new(&stored, input.into(), answers[0].into());
    let (output, waits) = split(marked, input);
    String::from_utf8(Reading::new(output, &waits, &known).rest(&known.answer)).unwrap()
}

#[test]
fn prompts_go_however_they_are_worded() {
    for (input, answer, marked) in [
        ("1\n2\n", "3\n", "a: |b: |3\n"),
        ("1\n2\n", "3\n", "Welcome!\n\n1 for the first\n|Enter number 2\n|\n3\n\nPress Enter|"),
        ("1\n2\n", "3\n", "1> |2> |3\n"),
        ("1\n2\n", "3\n", "1. |2. |3\n"),
        ("4\n", "leap year\n", "year |leap year\n"),
        ("1\n", "3\n", "n: |3\nPress Enter to exit..."),
        ("1\n2\n", "low\nright\n", "I say:\nlow\nGo: |low\nGo: |right\n"),
        ("4\n", "leap year\n", "year\n|leap year\n"),
        ("3\n4\n", "Width: 3\nHeight: 4\n", "Width:\n|Height:\n|Width: 3\nHeight: 4\n"),
        ("3\n4\n", "Width: 3\nHeight: 4\n", "Width: |Height: |Width: 3\nHeight: 4\n"),
        ("add\nquit\n", "ok\n", "add\nquit\n|ok\nadd\nquit\n|"),
        ("1\n2\n", "odd\n\neven\n", "n? |odd\n\n\nn? |even\n\nn? |"),
        ("1\n", "Table\n1\n", "Table\nn? |1\n"),
        ("a\nb\nc\n", "xyz\n", "Letters:\n|x|y|z\n|"),
    ] {
        assert_eq!(rest(input, &[answer], marked), answer, "{marked:?}");
    }
}

#[test]
fn what_could_be_an_answer_counts_wherever_it_stands() {
    let either = ["no\n", "yes\n"];
    for (input, answers, marked, expected) in [
        ("1\n", &either[..], "|yes\n|no\n|", "yes\nno\n"),
        ("1\n", &either, "|no\nyes\n|", "no\nyes\n"),
        ("1\n", &either, "yes\n|no\n", "yes\nno\n"),
        ("1\n", &either, "|yes|no|", "yesno"),
        ("1\n", &either, "|yes?|no?|", ""),
        ("1\n", &either, "|Perhaps\nno\n|", ""),
        ("1\n2\n", &["2\n"], "n: |1\nn: |2\nn: |", "1\n2\n"),
        ("xy\naa\n", &["aa\n"], "Word: |xy\nWord: |aa\nWord: |", "xy\naa\n"),
        ("1\n", &["2\n"], "n: |2\nBye\n", "2\nBye\n"),
        ("Ann\nBob\nend\n", &["Hi, Ann!\n"], "|Hi, Ann!\n|Hi, Bob!\n|", "Hi, Ann!\nHi, Bob!\n"),
        ("0\n1\n", &["no\nIt is 1\n"], "|no\nIt is inf\n|It is 1\n", "no\nIt is inf\nIt is 1\n"),
    ] {
        assert_eq!(rest(input, answers, marked), expected, "{marked:?}");
    }
}

#[test]
fn a_first_answer_is_clean_or_is_not_given() {
    for (marked, expected) in [
        ("a: |b: |Ann\n", Ok("Ann\n")),
        ("first |second |Ann\nPress Enter to exit|", Ok("Ann\n")),
        ("Name:\n|And yours?\n|Ann\n", Ok("Ann\n")),
        ("Menu\n1 greet\n|Ann\nMenu\n1 greet\n|Bob\nMenu\n1 greet\n|", Ok("Ann\nBob\n")),
        ("|Why, Ann?\n|Why, Bob?\n|", Ok("Why, Ann?\nWhy, Bob?\n")),
        ("Width\n|Height\n|12\n", Err("Height\n")),
        ("n: |Next:\n|Ann\n", Ok("Ann\n")),
        ("n: |Ann\nEnter two more\na: |Bob\n", Ok("Ann\nBob\n")),
    ] {
        let (stored, input) = (Wording::default(), "1\n2\n");
        let ((output, waits), known) =
            (split(marked, input), Known::new(&stored, input.into(), vec![]));
        let read = reference::read(output, &waits, &known, None).map(|it| it.rest(b""));
        assert_eq!(read, expected.map(Vec::from).map_err(Vec::from), "{marked:?}");
    }
}
