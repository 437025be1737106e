//! `grade` and `run`: what they print, their scores and their exit statuses.

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::{DOUBLER, Fixture, Outcome, have, result, verdicts};

/// Right for 1 and 3 only.
pub(crate) const ODD_ONLY: &str = "read n; echo $((n * 2 * (n % 2)))";

#[test]
fn json_has_the_fields_that_scripts_rely_on() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-10/double.sh", DOUBLER);
    fixture.submit("student-2/double.sh", ODD_ONLY);
    fixture.submit("student-2/notes.docx", "x");
    let results = fixture.grade(&[]);
    assert_eq!(results["format_version"], 1);
    assert_eq!(results["skipped"][0]["file"], "student-2/notes.docx");
    let first = &results["results"][0];
    let fields =
        ["student", "problem", "file", "language", "verdict", "score"].map(|field| &first[field]);
    assert_eq!(
        json!(fields),
        json!(["student-2", "double", "student-2/double.sh", "sh", "WA", 66.67])
    );
    assert_eq!(first["source_hash"].as_str().unwrap().len(), 64);
    let test = &first["tests"][1];
    let fields = ["name", "verdict", "message", "cached"].map(|field| &test[field]);
    assert_eq!(json!(fields), json!(["secret/2", "WA", r#"line 1: expected "4", got "0""#, false]));
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"].iter().all(|field| test[field].as_f64().unwrap() > 0.0)
    );
}

#[test]
fn the_table_lines_up_with_chinese_names_and_has_colour_only_on_a_terminal() {
    let fixture = Fixture::doubling("");
    fixture.submit("学生甲/double.sh", DOUBLER);
    fixture.submit("student-01/double.sh", ODD_ONLY);
    let piped = fixture.grader(&["grade"]).exits(0);
    let column =
        |verdict| piped.stdout.lines().find_map(|line| Some(line.split_once(verdict)?.0.width()));
    assert_eq!((column("AC"), column("WA")), (Some(12), Some(12)));
    assert!(!piped.stdout.contains('\x1b') && piped.stderr.is_empty());

    if have(&["script"]) {
        fixture.submit("student-02/double.sh", "exec sleep 1");
        let line = format!("'{}' grade --no-cache", crate::support::GRADER);
        let mut terminal = fixture.command_of("script");
        terminal.args(["-qec", &line, "/dev/null"]).env("TERM", "xterm").env_remove("CI");
        Outcome::of(&mut terminal).exits(0).prints(&["Grading [", "\x1b[32mAC"]);
        assert!(!Outcome::of(terminal.env("NO_COLOR", "1")).exits(0).stdout.contains("\x1b[32m"));
    }
}

#[test]
fn run_shows_each_test_and_a_safe_short_diff() {
    let fixture = Fixture::doubling("");
    fixture.write("right.sh", DOUBLER);
    fixture.write("spaced.sh", "read n; echo \" $((n * 2))\"");
    fixture.write("nasty.sh", r"printf '\033[2J\377\n'; printf '\033]0;title\007' >&2");
    fixture.write("long.sh", "exec seq 1500000");
    fixture
        .grader(&["run", "double", "right.sh"])
        .exits(0)
        .prints(&["sample/1", "secret/3", "Accepted"]);
    fixture.grader(&["run", "double", "spaced.sh"]).exits(1).prints(&["Presentation Error", "·2"]);
    let nasty = fixture.grader(&["run", "double", "nasty.sh"]).exits(1).prints(&[r"\x1b[2J\xff"]);
    assert!(!nasty.stdout.contains(['\x1b', '\x07']));
    let long = fixture.grader(&["run", "double", "long.sh"]).exits(1).prints(&["Wrong Answer"]);
    assert!(long.stdout.lines().count() < 25, "{}", long.stdout);
}

#[test]
fn scoring_modes_pe_credit_and_overrides() {
    for (scoring, score) in [("tests", 66.67), ("groups", 33.33), ("all-or-nothing", 0.0)] {
        let fixture = Fixture::doubling(&format!("scoring = '{scoring}'"));
        fixture.configure("pe_credit = 0.5\n[[overrides]]\nstudent = 'late'\nproblem = 'double'\nscore = 70\nreason = 'two days late'");
        fixture.submit("odd/double.sh", ODD_ONLY);
        fixture.submit("spaced/double.sh", format!("echo; {DOUBLER}"));
        fixture.submit("late/double.sh", DOUBLER);
        let results = fixture.grade(&[]);
        let scores = ["odd", "spaced", "late"].map(|student| &result(&results, student)["score"]);
        assert_eq!(json!(scores), json!([score, 50.0, 70.0]), "{scoring}");
    }
}

#[test]
fn fail_fast_keeps_the_tests_up_to_the_first_failure_however_they_ran() {
    let fixture = Fixture::doubling("");
    (4..12).for_each(|n| {
        fixture.test("double", &format!("secret/{n}"), format!("{n}\n"), format!("{}\n", n * 2))
    });
    // The first failure in order is the last to end.
    fixture.submit(
        "student-01/double.sh",
        "read n; case $n in 1) echo 2;; 2) exec sleep 0.5;; 3) echo 6;; *) exit 1;; esac",
    );
    for flags in [&["--jobs", "8"][..], &["--jobs", "1", "--no-cache"], &[]] {
        let results = fixture.grade(&[&["--fail-fast"], flags].concat());
        let result = result(&results, "student-01");
        let found = json!([
            result["verdict"],
            result["score"],
            result["lower_bound"],
            result["tests"].as_array().unwrap().len()
        ]);
        assert_eq!(found, json!(["WA", 0.0, true, 2]));
    }
}

#[test]
fn problem_student_and_require_accepted() {
    let fixture = Fixture::doubling("aliases = ['twice']");
    fixture.test("other", "1", "", "");
    fixture.submit("student-01/main.sh", DOUBLER);
    fixture.submit("student-02/double.sh", ODD_ONLY);
    fixture.submit("student-03/double.docx", "x");
    assert_eq!(verdicts(&fixture.grade(&["--problem", "twice"])).len(), 2);
    for (student, status) in
        [("student-01", 0), ("student-02", 1), ("student-03", 1), ("student-04", 2)]
    {
        fixture
            .grader(&["grade", "--problem", "double", "--require-accepted", "--student", student])
            .exits(status);
    }
}

#[test]
fn the_course_is_found_from_below_or_named() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", DOUBLER);
    Outcome::of(fixture.command(&["grade"]).current_dir(fixture.path("problems/double/tests")))
        .exits(0)
        .prints(&["1 AC"]);
    let from_outside =
        |args: &[&str]| Outcome::of(fixture.command(args).current_dir(fixture.outside("tmp")));
    from_outside(&["-C", "../course", "grade"]).exits(0).prints(&["1 AC"]);
    from_outside(&["grade"]).exits(2).complains(&["no course here", "grader init"]);
}

#[test]
fn a_bad_file_of_the_course_is_named_with_its_cure() {
    for (file, text, words) in [
        ("problems/double/tests/4.in", "4\n", &["problems/double/tests/4.in", "4.ans"][..]),
        (
            "problems/double/problem.toml",
            "\ntime_limit = 5",
            &["problem.toml:2", "did you mean `time_limit_ms`"],
        ),
        (
            "problems/double/problem.toml",
            "checker = 'builtin:x'",
            &["problem.toml", "name a source file"],
        ),
        ("problems/empty/statement.md", "", &["problems/empty/tests", "grader add-test empty"]),
        ("course.toml", "[languages.c]\n\nflag = []", &["course.toml:3", "did you mean `flags`"]),
        ("course.toml", "\n[languages.pyton]\ntime_factor = 2", &["course.toml:2", "python"]),
        ("course.toml", "[weights]\ntitle = 'x'", &["course.toml:2", "above the first"]),
        ("course.toml", "[[overrides]]\nstudent = 20230001", &["course.toml:2", "in quotes"]),
        ("course.toml", "[languages.c]\nexception = '('", &["course.toml:2"]),
    ] {
        let fixture = Fixture::doubling("");
        fixture.submit("student-01/double.c", "");
        fixture.write(file, text);
        assert_eq!(fixture.grader(&["grade"]).exits(2).complains(words).stdout, "");
    }
    let fixture = Fixture::doubling("");
    fixture.write("a.docx", "x");
    fixture.grader(&["run", "duoble", "a.sh"]).exits(2).complains(&["did you mean `double`"]);
    fixture.grader(&["run", "double", "a.docx"]).exits(2).complains(&["a.docx", "course.toml"]);
}

#[test]
fn only_the_problems_that_were_set_count() {
    let fixture = Fixture::doubling("");
    for other in ["second", "third", "unset"] {
        fixture.test(other, "1", "", "");
    }
    for file in ["double-final.sh", "test_double.sh", "scratch.sh", "second.sh", "third.sh"] {
        fixture.submit(
            &format!("student-01/{file}"),
            if file.starts_with("double") { DOUBLER } else { ":" },
        );
    }
    let all = fixture
        .grader(&["grade", "--format", "json"])
        .exits(0)
        .complains(&["nobody handed in unset"]);
    assert_eq!(all.json()["students"][0]["total"], 75.0);
    let some = fixture.grade(&["--problem", "double,second"]);
    assert_eq!(
        (&some["students"][0]["total"], some["skipped"].as_array().unwrap().len()),
        (&json!(100.0), 3)
    );
    assert_eq!(fixture.grade(&["--problem", "double"])["students"][0]["total"], 100.0);
    fixture.grader(&["grade", "download.zip"]).exits(2).complains(&["--submissions download.zip"]);
}

#[test]
fn one_students_number_with_anothers_name_is_credited_to_neither() {
    let fixture = Fixture::doubling("");
    fixture.configure("roster = 'roster.csv'");
    for (file, id) in [
        ("20230004-学生甲/double.sh", "20230004-学生甲"),
        ("20230004-学生甲.sh", "学生甲-20230004"),
    ] {
        fixture.write("roster.csv", "学号,姓名\n20230003,学生甲\n20230004,学生乙\n");
        let handed_in = fixture.submit(file, DOUBLER);
        let graded = fixture.grader(&["grade", "--format", "json"]).exits(0).complains(&[id]);
        assert_eq!(verdicts(&graded.json()).into_keys().collect::<Vec<_>>(), [id]);
        fixture.write(
            "roster.csv",
            format!("学号,姓名,login\n20230003,学生甲,{id}\n20230004,学生乙,\n"),
        );
        assert_eq!(verdicts(&fixture.grade(&[])).into_keys().collect::<Vec<_>>(), ["20230003"]);
        std::fs::remove_file(handed_in).unwrap();
        let _ = std::fs::remove_dir(fixture.path("submissions/20230004-学生甲"));
    }
}

#[test]
fn an_override_for_nobody_is_a_warning() {
    let fixture = Fixture::doubling("");
    let entry = |student| {
        format!("[[overrides]]\nstudent='{student}'\nproblem='double'\nscore=9\nreason=''\n")
    };
    fixture.submit("student-01/double.c", "int main(void) {}");
    fixture.configure(&(entry("student-01") + &entry("studnet-01")));
    let outcome =
        fixture.grader(&["grade"]).complains(&["`studnet-01`", "did you mean `student-01`"]);
    assert_eq!(outcome.stderr.matches("is not one student").count(), 1);

    fixture.write("roster.csv", "id,name\n1001,student-01\n");
    fixture.configure(&format!("roster = 'roster.csv'\n{}", entry("student-01")));
    assert_eq!(fixture.grade(&[])["students"][0]["total"], 9.0);
}

#[test]
fn the_samples_earn_nothing_without_a_secret_test() {
    let fixture = Fixture::doubling("");
    fixture.submit("printer/double.sh", "echo 2");
    fixture.submit("trier/double.sh", "read n; echo $((n % 3 * 2))");
    let results = fixture.grade(&[]);
    assert_eq!(["printer", "trier"].map(|id| &result(&results, id)["score"]), [0.0, 66.67]);
}
