//! `problem.toml` and `course.toml`.

use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::{Comparison, Course, Problem, ProgramSource, Protocol};
use rookery_files::Error;
use rookery_results::ProblemId;

use crate::support::{Fixture, assert_error};

fn problem(text: impl AsRef<[u8]>) -> Result<Problem, Error> {
    let fixture = Fixture::new();
    fixture.write("problems/p/problem.toml", text);
    fixture.write("problems/p/check.py", "");
    fixture.course()?.problem("p")
}

fn course(text: impl AsRef<[u8]>) -> Result<Course, Error> {
    let fixture = Fixture::new();
    fixture.write("course.toml", text);
    fixture.course()
}

#[test]
fn every_key_of_a_problem_is_optional() {
    let problem = problem("").unwrap();
    let limits = problem.rules.limits;
    assert_eq!((problem.title.as_str(), problem.rules.comparison), ("p", Comparison::Poj));
    assert_eq!(
        (limits.time, limits.memory, limits.output),
        (Duration::from_secs(1), ByteSize::mib(64), ByteSize::mib(16))
    );
}

#[test]
fn programs_have_a_short_and_a_long_form() {
    let text =
        "validator = ['builtin:p', { file = 'check.py', protocol = 'kattis', args = ['-x'] }]";
    let [short, long] = &problem(text).unwrap().validators[..] else { panic!("not two") };
    assert_eq!(short.source, ProgramSource::Builtin("p".into()));
    assert_eq!((long.protocol, &long.args[..]), (Protocol::Kattis, &["-x".to_owned()][..]));
}

#[test]
fn a_bad_problem_key_names_its_line_and_cure() {
    for (line, words) in [
        ("time_limit = 1", "did you mean `time_limit_ms`?"),
        ("compare = 'token'", "did you mean `tokens`?"),
        ("time_limit_ms = 1", "in milliseconds"),
        ("time_limit_ms = 1.5", "a whole number"),
        ("time_limit_ms = '1000'", "drop the quotes"),
        ("memory_limit_kib = 256", "in KiB"),
        ("float_tolerance = 1e-6", "set `compare = \"tokens\"`"),
        ("float_tolerance = nan", "0 or more"),
        ("aliases = '1321'", "a list in [ ]"),
        ("checker = 'chek.py'", "not in the problem's folder"),
        ("checker = '/check.py'", "absolute"),
        ("checker = { path = 'check.py' }", "write a program as"),
        ("checker = \"sub\\check.py\"", "with / between"),
        ("scoring = “tests”", "plain ASCII"),
    ] {
        assert_error(problem(format!("title = 'P'\r\n\r\n{line}\r\n")), Some(3), words);
    }
}

#[test]
fn problems_answer_to_aliases_that_none_may_share() {
    let fixture = Fixture::new();
    let course = fixture.course().unwrap();
    for name in ["1321", "Placement_Count", "problems/placement-count/"] {
        assert_eq!(course.problem(name).unwrap().id.as_str(), "placement-count");
    }
    assert_error(course.problem("walled-rook"), None, "did you mean `walled-rooks`?");
    fixture.write("problems/walled-rooks/problem.toml", "aliases = ['1321']");
    assert_error(course.problems(), None, "also names placement-count");
}

#[test]
fn a_course_is_found_from_below() {
    let fixture = Fixture::new();
    let course = Course::find(&fixture.path("problems/walled-rooks")).unwrap();
    assert_eq!(course.root(), fixture.path("").canonicalize().unwrap());
    assert_error(Course::open(&fixture.path("problems")), None, "grader init");
}

#[test]
fn a_course_file_may_come_from_notepad() {
    let text = "title = '算法'\r\npe_credit = 0.5\r\n[weights]\r\nwalled-rooks = 2\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gbk = encoding_rs::GBK.encode(text).0.into_owned();
    for saved in [format!("\u{feff}{text}").into_bytes(), utf16, gbk] {
        let settings = course(saved).unwrap().settings().clone();
        assert_eq!((&*settings.title.to_string(), settings.pe_credit), ("算法", 0.5));
        let weights =
            ["walled-rooks", "placement-count"].map(|id| settings.weight(&ProblemId::new(id)));
        assert_eq!(weights, [2.0, 1.0]);
    }
    let fixture = Fixture::new();
    fixture.write("course.toml.txt", text);
    assert_error(fixture.course(), None, "rename it to course.toml");
}

#[test]
fn a_bad_course_key_names_its_line_and_cure() {
    let entry =
        |score| format!("{{student='s', problem='walled-rooks', score={score}, reason=''}}");
    for (line, words) in [
        ("rooster = 'a.csv'", "did you mean `roster`?"),
        ("roster = 'a.csv'", "there is no file `a.csv`"),
        ("pe_credit = 50", "from 0 to 1"),
        ("weights = { waled-rooks = 1 }", "did you mean `walled-rooks`?"),
        ("weights = { walled-rooks = -1 }", "a weight from 0"),
        (&format!("overrides = [{}]", entry(1001)), "from 0 to 1000"),
        (&format!("overrides = [{}, {}]", entry(1), entry(2)), "two overrides"),
    ] {
        assert_error(course(format!("# Spring\n{line}\n")), Some(2), words);
    }
}

#[test]
fn a_value_of_the_wrong_type_is_refused_in_plain_words() {
    for (keys, words) in [
        ("[term]\ndrop_lowest = '1'", "expected a whole number; drop the quotes"),
        ("[languages.c]\nhints = [{ pattern = 'x', note = 3 }]", "put the value in quotes"),
    ] {
        let fixture = Fixture::new();
        fixture.write("course.toml", keys);
        assert_error(fixture.course(), Some(2), words);
    }
}

#[test]
fn an_error_on_a_very_long_line_quotes_little_of_it() {
    let long = "棋".repeat(100_000);
    for (line, words) in [
        (format!("aliases = ['{long}', here, '{long}']"), "here"),
        (format!("time_limit_ms = '{long}'"), "drop the quotes"),
        (format!("'{long}' = 1"), "use one of"),
        (format!("aliases = [{}", "{a=1},".repeat(300_000)), "over the limit"),
        ("x".repeat(9 << 20), "over the limit"),
    ] {
        let read = problem(format!("title = 'P'\n{line}\n"));
        assert!(read.as_ref().is_err_and(|error| error.message().len() < 1500), "{words}");
        assert_error(read, Some(2), words);
    }
}
