use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use crate::run::{COUNT, ONE_WAY, SAMPLE, WALLED, assert_refused, output, run};

const COUNT_SAMPLE: &str = "2 1\n#.\n.#\n4 4\n...#\n..#.\n.#..\n#...\n-1 -1\n";

#[test]
fn answers_the_samples_however_they_were_saved() {
    let habits: [fn(&str) -> String; 7] = [
        |text| text.to_owned(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| format!("\n{}", text.replace('\n', "\n \n")),
        |text| text.replace(' ', " \t").replace('\n', " \t\n  "),
        |text| text.trim_end().to_owned(),
        |text| text.replace("-1 -1\n", ""),
    ];
    for habit in habits {
        assert_eq!(output(COUNT, &[], habit(COUNT_SAMPLE)), "2\n1\n");
        assert_eq!(output(WALLED, &[], habit(SAMPLE)), "5\n");
        assert_eq!(output(ONE_WAY, &[], habit(SAMPLE)), "7\n");
    }
}

#[test]
fn goes_past_the_statement() {
    let full = format!("25 25\n{}", format!("{}\n", "#".repeat(25)).repeat(25));
    assert_eq!(output(COUNT, &[], full), "15511210043330985984000000\n");
    assert_eq!(output(COUNT, &[], "2 3 2\n###\n###\n1 0\n.\n1 2\n#\n"), "6\n1\n0\n");
    assert_eq!(output(WALLED, &[], "1\n1 7\n..X..X.\n"), "3\n");
    assert_eq!(output(ONE_WAY, &[], "1\n1 7\n..X..X.\n"), "5\n");
    assert_eq!(output(COUNT, &[], "-1 -1\n") + &output(WALLED, &[], "0\n"), "");
}

#[test]
fn a_malformed_input_gets_its_line_and_what_was_expected() {
    let cases: [(&str, &[u8], usize, &str); _] = [
        (COUNT, b"2\n#.\n.#\n", 1, "expected two whole numbers `n k`, or `-1 -1`"),
        (COUNT, b"-2 1\n", 1, "found `-2 1`"),
        (COUNT, b"0 0\n", 1, "at least one row"),
        (COUNT, b"2 1\n#.\n\n.X\n", 4, "row 2 of 2: 2 characters, each `#` or `.` (character 2"),
        (COUNT, b"2 1\n#..\n", 2, "(this row has 3)"),
        (COUNT, b"2 1\n#.\n", 3, "found the end of the input"),
        (COUNT, b"2 1\n#.\n-1 -1\n", 3, "row 2 of 2"),
        (COUNT, b"99999999999999999999999 1\n", 1, "a smaller number"),
        (COUNT, b"4294967296 1\n", 1, "past the limit of 25000000 cells"),
        (COUNT, b"\xff\xfe1\0", 1, "UTF-16"),
        (COUNT, b"1 1\r#\r-1 -1\r", 1, "CR alone"),
        (COUNT, b"", 1, "found the end of the input"),
        (WALLED, b"", 1, "expected the number of boards `t`"),
        (WALLED, b"2\n1\n.\n", 4, "the size `n` of board 2 of 2"),
        (WALLED, b"1\n1\n.\n1\n.\n", 4, "the end of the input, since t is 1"),
        (ONE_WAY, b"1\n1\n\x1b[2J\xff\n", 3, "found `\\u{1b}[2J\u{fffd}`"),
    ];
    for (program, input, line, words) in cases {
        assert_refused(&run(program, &[], input), line, words);
    }
}

#[test]
fn answers_before_a_fault_are_kept() {
    let ran = run(COUNT, &[], "1 1\n#\n1 1\n?\n");
    assert_refused(&ran, 4, "found `?`");
    assert_eq!(ran.out, "1\n");
}

#[test]
fn a_long_line_is_cut_and_an_endless_one_refused() {
    let ran = run(COUNT, &[], "棋".repeat(5000));
    assert_refused(&ran, 1, &format!("`{}` and more", "棋".repeat(40)));
    assert_refused(&run(COUNT, &[], vec![b'#'; 26_000_000]), 1, "longer than the widest row");
}

#[test]
fn text_after_the_terminator_is_ignored_aloud() {
    let ran = run(COUNT, &[], "1 1\n#\n-1 -1\n1 1\n#\n");
    assert_eq!((ran.status, ran.out.as_str()), (0, "1\n"));
    assert!(ran.err.starts_with("warning: line 4: "), "{ran:?}");
}

#[test]
fn a_broken_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(WALLED);
    let mut child =
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_library_refuses_an_unknown_problem() {
    assert_eq!(rookery_reference::main("queens", []), ExitCode::from(2));
}
