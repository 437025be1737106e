//! The verdicts of each key of a comparison are in `tests/homework/comparers.rs`, a table that the
//! kit's `check.py` is held to as well.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rookery_results::DiffSide;
use rookery_results::Verdict::{Accepted, PresentationError, WrongAnswer};

use super::*;

fn mismatch(comparison: Comparison, answer: &str, output: &[u8]) -> Option<Judgement> {
    compare(comparison, Data::Bytes(answer.as_bytes()), Data::Bytes(output)).unwrap()
}

fn verdict(comparison: Comparison, answer: &str, output: &str) -> Verdict {
    mismatch(comparison, answer, output.as_bytes()).map_or(Accepted, |found| found.verdict)
}

#[test]
fn poj_tells_layout_from_content() {
    for (output, expected, message) in [
        ("2 \n1", Accepted, ""),
        ("2\r\n1\r\n\r\n\n", Accepted, ""),
        (
            "2 1\n",
            PresentationError,
            r#"line 1: right values, wrong layout: expected "2", got "2 1""#,
        ),
        (
            "2\n\n1\n",
            PresentationError,
            r#"line 2: right values, wrong layout: expected "1", got an empty line"#,
        ),
        (
            "2\n 1\n",
            PresentationError,
            r#"line 2: right values, wrong layout: expected "1", got " 1""#,
        ),
        ("2\n\n3\n", WrongAnswer, r#"line 3: expected "1", got "3""#),
        ("21\n", WrongAnswer, r#"line 1: expected "2", got "21""#),
        ("", WrongAnswer, r#"no output; expected "2""#),
        ("2\n", WrongAnswer, r#"line 2: expected "1", but the output has ended"#),
        ("2", WrongAnswer, r#"line 2: expected "1", but the output has ended"#),
        ("2\n1\n0\n", WrongAnswer, r#"line 3: expected the end of the output, got "0""#),
    ] {
        let found = mismatch(Comparison::Poj, "2\n1\n", output.as_bytes());
        let found = found
            .map_or((Accepted, String::new()), |found| (found.verdict, found.reason.to_string()));
        assert_eq!(found, (expected, message.to_owned()), "{output:?}");
    }
}

#[test]
fn a_last_line_that_is_too_short_is_shown() {
    for output in ["7\n1", "7\n1\n", "7\n1 \n\n"] {
        let found = mismatch(Comparison::Poj, "7\n1 2\n", output.as_bytes()).unwrap();
        assert_eq!(found.reason.to_string(), r#"line 2: expected "1 2", got "1""#, "{output:?}");
    }
}

#[test]
fn exact_names_a_missing_newline() {
    let found = mismatch(Comparison::Exact, "1\n", b"1").unwrap();
    assert_eq!(found.reason.to_string(), "line 1: the output ends without a newline");
}

#[test]
fn a_difference_far_down_or_far_right_is_shown_briefly() {
    let long = "7\n".repeat(100_000);
    let found = mismatch(
        Comparison::Poj,
        &format!("{long}1\n{long}"),
        format!("{long}2\n{long}").as_bytes(),
    );
    let diff = found.unwrap().diff;
    let changed: Vec<_> = diff.iter().filter(|line| line.side != DiffSide::Both).collect();
    assert_eq!(
        changed.iter().map(|line| (line.line, &*line.text)).collect::<Vec<_>>(),
        [(100_001, "1"), (100_001, "2")]
    );
    assert!(diff.len() <= 10);

    let wide = "棋盘 ".repeat(9000);
    let found = mismatch(
        Comparison::Poj,
        &format!("{wide}对 {wide}"),
        format!("{wide}错 {wide}").as_bytes(),
    );
    let message = found.unwrap().reason.to_string();
    assert!(
        message.contains('对') && message.contains('错') && !message.contains("\\x"),
        "{message}"
    );
    assert!(message.chars().count() < 160);
}

/// The `poj` comparison, straight from its definition.
fn by_definition(answer: &str, output: &str) -> Verdict {
    let lines = |text: &str| {
        text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
    };
    if lines(answer) == lines(output) {
        Accepted
    } else if answer.split_whitespace().eq(output.split_whitespace()) {
        PresentationError
    } else {
        WrongAnswer
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn streaming_agrees_with_the_definition(
        pieces in prop::collection::vec(("[ab]", "[ \n\r\t]{0,2}", "[ \n]{0,2}", 0..4), 0..4),
    ) {
        let answer: String = pieces.iter().map(|(word, gap, ..)| format!("{gap}{word}")).collect();
        let output: String = pieces
            .iter()
            .map(|(word, gap, other, choice)| format!("{}{word}", if *choice == 0 { other } else { gap }))
            .collect();
        prop_assert_eq!(verdict(Comparison::Poj, &answer, &output), by_definition(&answer, &output));
    }
}
