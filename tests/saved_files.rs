//! Files as editors really save them give the marks of clean ones, and no guess is silent.

use encoding_rs::{GBK, WINDOWS_1251, WINDOWS_1252};

use crate::support::{DOUBLER, Fixture, Outcome, have, result, verdicts};

const BYTE_COUNTER: &str = "exec wc -c";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn saved(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    vec![
        windows.clone().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        format!("\u{feff}{text}").into(),
        format!("{windows}\u{1a}").into(),
        utf16(&format!("\u{feff}{windows}")),
        format!("{windows}\u{1a}\r\n").into(),
        GBK.encode(&windows).0.into(),
    ]
}

#[test]
fn tests_as_they_were_saved_are_judged_as_clean_ones_and_stay_as_they_are() {
    let fixture = Fixture::new();
    fixture.write("problems/p/problem.toml", "compare = 'exact'\nreference = 'r.sh'");
    fixture.write("problems/p/r.sh", "exec cat");
    for index in 0..saved("").len() {
        let text = format!("board {index} of 棋盘\nsecond line \n");
        fixture.test("p", &format!("input-{index}"), &saved(&text)[index], &text);
        let text = format!("answer {text}");
        fixture.test("p", &format!("answer-{index}"), &text, &saved(&text)[index]);
    }
    let before = std::fs::read(fixture.path("problems/p/tests/input-5.in")).unwrap();
    fixture.submit("student-01/p.sh", "exec cat");
    fixture.submit("student-02/p.sh", "exec head -n 1");
    let results = fixture.grade(&[]);
    let scores = ["student-01", "student-02"].map(|id| &result(&results, id)["score"]);
    assert_eq!(scores, [100.0, 0.0]);
    fixture.grader(&["verify", "--strict"]).exits(0);
    assert_eq!(std::fs::read(fixture.path("problems/p/tests/input-5.in")).unwrap(), before);
    fixture.write("again.txt", "board 0 of 棋盘\nsecond line \n");
    fixture
        .grader(&["add-test", "p", "again.txt", "--raw"])
        .exits(0)
        .prints(&["already test input-0"]);
}

#[test]
fn hack_shrinks_from_a_test_as_programs_get_it() {
    let fixture = Fixture::hackable();
    fixture.write("problems/double/g.sh", "echo 1");
    fixture.test("double", "secret/4", utf16("\u{feff}700\r\n"), "1400\r\n");
    fixture.write("a.sh", "read n; [ $n = 700 ] || echo $((n * 2))");
    let report =
        fixture.grader(&["hack", "double", "a.sh", "--seconds", "0.1", "--format", "json"]);
    assert_eq!(report.exits(1).json()["hacks"][0]["input"], "700\n");
}

#[test]
fn only_a_legacy_encoding_also_passes_as_it_is_stored() {
    for (input, answer, verdict) in [
        (GBK.encode("没有\n").0.to_vec(), "7", "AC"),
        (GBK.encode("没有\n").0.to_vec(), "5", "AC"),
        (GBK.encode("没有\r\n").0.to_vec(), "5", "AC"),
        (GBK.encode("没有\r\n").0.to_vec(), "6", "AC"),
        (GBK.encode("没有\n").0.to_vec(), "4", "WA"),
        (b"ab\r\n".to_vec(), "4", "WA"),
        (utf16("\u{feff}ab\n"), "8", "WA"),
        (b"\0\x01\0\0\r\n\xff".to_vec(), "7", "AC"),
        (b"\x01\0\x02\0\x03\0".to_vec(), "6", "AC"),
    ] {
        let fixture = Fixture::new();
        fixture.test("p", "1", &input, answer);
        fixture.submit("student-01/p.sh", BYTE_COUNTER);
        assert_eq!(verdicts(&fixture.grade(&[]))["student-01"], verdict, "{input:?} {answer}");
    }
}

#[test]
fn raw_tests_keeps_the_bytes_and_is_named_where_it_is_needed() {
    for keys in ["reference = 'solutions/accepted/a.sh'", ""] {
        let fixture = Fixture::single(keys, "ab\r\n", "4\n");
        fixture.write("problems/p/solutions/accepted/a.sh", BYTE_COUNTER);
        fixture.write("more.txt", "abc\r\n");
        fixture.write("more.ans", "5\n");
        let add = ["add-test", "p", "more.txt", "--raw", "--answer", "more.ans"];
        fixture.grader(&["verify"]).exits(1).prints(&["`raw_tests = true`"]);
        fixture.grader(&add).exits(0).complains(&["more.txt", "`raw_tests = true`"]);

        fixture.write("problems/p/problem.toml", format!("raw_tests = true\n{keys}"));
        fixture.grader(&["verify", "--strict"]).exits(0);
        assert_eq!(fixture.grader(&add).exits(0).stderr, "");
    }
}

#[test]
fn a_right_program_passes_with_or_without_the_inputs_last_newline() {
    let fixture = Fixture::single("", "ab", "2\n");
    fixture.submit("counts/p.sh", BYTE_COUNTER);
    fixture.submit("waits/p.sh", "while read line; do echo ${#line}; done");
    fixture.submit("wrong/p.sh", "echo 3");
    assert_eq!(fixture.grader(&["grade"]).exits(0).prints(&["2 AC, 1 WA"]).stderr, "");
    fixture.write("problems/p/problem.toml", "raw_tests = true");
    fixture.grader(&["grade"]).exits(0).prints(&["1 AC, 2 WA"]);
}

#[test]
fn a_failure_that_a_guessed_encoding_could_explain_is_a_judge_error() {
    let western = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let fixture = Fixture::single("", "", "Lösung: 42\n");
    let file = fixture.submit("one/p.sh", western("echo 'Lösung: 42'"));
    let run = |fixture: &Fixture| fixture.grader(&["run", "p", "submissions/one/p.sh"]);
    run(&fixture).exits(3).prints(&["`encoding`"]);
    fixture.configure("encoding = 'windows-1252'");
    run(&fixture).exits(0);

    // The answer may be what is misread.
    fixture.configure("");
    fixture.test("p", "sample/1", "", western("Lösung: 42\n"));
    std::fs::write(&file, "echo 'Lösung: 42'").unwrap();
    run(&fixture).exits(3).prints(&["`encoding`"]);

    fixture.test("p", "sample/1", "", "答案是四十二\n");
    std::fs::write(&file, encoding_rs::GBK.encode("echo '答案是四十一'").0).unwrap();
    run(&fixture).exits(1);
}

#[test]
fn extensions_count_in_any_case_and_every_unused_file_is_named() {
    let fixture = Fixture::doubling("");
    for (name, text) in [("4.IN", "4\n"), ("4.Out", "9\n"), ("5.in.txt", ""), ("6.ans", "")] {
        fixture.write(&format!("problems/double/tests/{name}"), text);
    }
    fixture.submit("student-01/double.sh", DOUBLER);
    let graded = fixture.grader(&["grade"]).exits(0).prints(&["Wrong Answer on 4"]);
    graded.complains(&["tests/5.in.txt is not used", "tests/6.ans is not used"]);
    fixture.write("problems/double/tests/4.in", "5\n");
    fixture.grader(&["grade"]).exits(2).complains(&["both 4.IN and 4.in exist"]);
}

#[test]
fn guesses_are_reported_once_and_the_key_settles_them() {
    let fixture = Fixture::single("", "1\n", "Lösung\n");
    fixture.write("roster.csv", WINDOWS_1252.encode("id,name\n1,Schüler Größe\n2,Two\n").0);
    fixture.configure("roster = 'roster.csv'");
    fixture.submit("Schüler Größe/p.sh", WINDOWS_1252.encode("echo Lösung").0);
    fixture.submit("2/p.sh", "echo 0");
    for _cached in [false, true] {
        let graded = fixture.grader(&["grade", "--format", "json"]).exits(3);
        assert_eq!(graded.stderr.matches("`encoding = ").count(), 1, "{}", graded.stderr);
        let results = graded.complains(&["windows-1252: roster.csv", "Größe/p.sh"]).json();
        assert!(result(&results, "1")["notes"][0].as_str().unwrap().contains("`encoding`"));
        assert_eq!(result(&results, "2")["notes"].as_array().unwrap().len(), 0);
    }
    fixture.configure("roster = 'roster.csv'\nencoding = 'cp1252'");
    let settled = fixture.grader(&["grade", "--format", "json"]).exits(0);
    assert_eq!((verdicts(&settled.json())["1"], &*settled.stderr), ("AC", ""));
}

#[test]
fn the_key_holds_for_every_file_of_the_course() {
    let fixture = Fixture::new();
    let encoded = |text: &str| WINDOWS_1251.encode(text).0.into_owned();
    let settings = format!("title = 'Да'\nencoding = 'windows-1251'\n{}", crate::support::SHELL);
    fixture.write("course.toml", encoded(&settings));
    fixture.write("problems/p/problem.toml", encoded("title = 'Да'\nreference = 'r.sh'"));
    fixture.write("problems/p/r.sh", encoded("read w; echo Да $w"));
    fixture.write("input.txt", encoded("Нет\n"));
    assert_eq!(fixture.grader(&["add-test", "p", "input.txt"]).exits(0).stderr, "");
    assert_eq!(fixture.read("problems/p/tests/secret/1.ans"), "Да Нет\n");
    let run = fixture.grader(&["run", "p", "problems/p/r.sh", "--format", "json"]).exits(0).json();
    assert_eq!([&run["title"], &run["problems"][0]["title"]], ["Да", "Да"]);

    fixture.configure("\nencoding = 'ansi'");
    fixture.grader(&["verify"]).exits(2).complains(&["course.toml:2", "`ansi`", "\"gbk\""]);
}

#[test]
fn add_test_says_what_it_guessed() {
    let fixture = Fixture::single("reference = 'r.sh'", "1\n", "1\n");
    fixture.write("problems/p/r.sh", "exec cat");
    let input = std::fs::File::open(fixture.write("input.txt", GBK.encode("是").0)).unwrap();
    Outcome::of(fixture.command(&["add-test", "p"]).stdin(input))
        .exits(0)
        .complains(&["GBK: stdin"]);
    assert_eq!(fixture.read("problems/p/tests/secret/1.in"), "是\n");
}

#[test]
fn pythons_coding_line_beats_the_key() {
    if !have(&["python3"]) {
        return;
    }
    let fixture = Fixture::single("", "1\n", "Да\n");
    fixture.configure("encoding = 'gbk'");
    fixture.write("a.py", WINDOWS_1251.encode("# coding: cp1251\r\nprint('Да')\r\n").0);
    assert_eq!(fixture.grader(&["run", "p", "a.py"]).exits(0).stderr, "");
}
