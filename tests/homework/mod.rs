//! A homework defined once: its handout, its marks, its uploads and the term.

mod autograder;
mod by_hand;
mod check_script;
mod comparers;
mod holds;
mod kit;
mod lateness;
mod moodle;
mod record;
mod settling;
mod term;
mod uploads;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use serde_json::{Value, json};

use crate::support::{DOUBLER, Fixture, have};

/// It fails `secret/3` alone.
const NEARLY: &str = "read n; echo $((n % 3 * 2))";

/// Defines `hw1`, in which `double` is worth 30 points. `keys` follow in its table.
fn define(fixture: &Fixture, keys: &str) {
    let start = "time_zone = 'America/New_York'\n[assignments.hw1]\ntitle = 'Week 1'";
    fixture.configure(&format!("{start}\nproblems = {{ double = 30 }}\n{keys}"));
}

fn homework(keys: &str) -> Fixture {
    let fixture = Fixture::doubling("");
    define(&fixture, keys);
    fixture
}

/// A second problem, whose answer is three times the input.
fn add_triple(fixture: &Fixture, toml: &str) {
    fixture.write("problems/triple/problem.toml", toml);
    fixture.test("triple", "sample/1", "5\n", "15\n");
}

#[track_caller]
fn student<'a>(results: &'a Value, id: &str) -> &'a Value {
    let found = results["students"].as_array().unwrap().iter().find(|it| it["id"] == id);
    found.unwrap_or_else(|| panic!("no student {id} in {results:#}"))
}

/// Each student's points; or for one who is held, the kinds of their holds.
fn marks(results: &Value) -> Value {
    let mark = |it: &Value| match &it["held"].as_array().unwrap()[..] {
        [] => it["points"].clone(),
        holds => {
            assert_eq!([&it["total"], &it["points"]], [&Value::Null; 2], "{it}");
            Vec::from_iter(holds.iter().map(|hold| hold["kind"].as_str().unwrap())).join(" ").into()
        }
    };
    results["students"].as_array().unwrap().iter().map(mark).collect()
}

/// The lines for `course.toml` in the cure of a student's first hold.
#[track_caller]
fn cure<'a>(results: &'a Value, id: &str) -> &'a str {
    student(results, id)["held"][0]["cure"].as_str().unwrap().split_once('\n').unwrap().1
}

pub(crate) fn unzip(bytes: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entry = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).ok()?, Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        Some((file.name().unwrap().into_owned(), bytes))
    };
    (0..).map_while(entry).collect()
}

#[test]
fn a_fresh_course_is_handed_out_graded_and_totalled() {
    if !have(&["gcc", "g++", "python3", "rustc"]) {
        return;
    }
    let fixture = Fixture::new().sharing_cache();
    std::fs::remove_dir_all(fixture.path("")).unwrap();
    std::fs::create_dir(fixture.path("")).unwrap();
    fixture.grader(&["init", "."]).exits(0);
    for id in ["03", "04", "05", "06", "07", "08", "09", "10", "11", "12"] {
        std::fs::remove_dir_all(fixture.path(&format!("submissions/student-{id}"))).unwrap();
    }
    assert_eq!(fixture.grader(&["handout", "hw1", "kit/"]).exits(0).stderr, "");
    fixture.grader(&["grade", "hw1"]).exits(0).complains(&["reports/hw1/index.html"]);
    let term = fixture.grader(&["term"]).exits(0).prints(&["student-02   80        80"]);
    assert_eq!(term.stderr, "");
}

#[test]
fn points_weigh_the_problems_and_a_regrade_lists_what_changed() {
    let fixture = Fixture::doubling("");
    add_triple(&fixture, "");
    fixture.write("problems/unset/problem.toml", "not even TOML");
    let keys = "[assignments.hw1]\nproblems = { double = 30, triple = 10 }";
    fixture.configure(keys);
    fixture.submit("student-01/double.sh", NEARLY);
    fixture.submit("student-01/triple.sh", "echo 15");
    let results = fixture.grade(&["hw1"]);
    let first = student(&results, "student-01");
    assert_eq!((&first["points"], &first["total"]), (&30.0.into(), &75.0.into()));
    assert_eq!((&first["late_days"], &first["excused"]), (&0.into(), &false.into()));

    fixture.submit("student-01/double.sh", DOUBLER);
    fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .prints(&["1 change since", "points 30 -> 40  double  WA 66.67  -> AC 100"]);
    fixture.configure(&format!("{keys}\nexcused = ['student-01']"));
    fixture.grader(&["grade", "hw1"]).exits(0).prints(&["penalty 0% -> excused"]);
}

#[test]
fn a_partial_run_leaves_the_report_alone() {
    let fixture = homework("sheet = 'sheet.csv'");
    fixture
        .write("sheet.csv", "Username,Week 1 [Total Pts: 30 Score] |7\nstudent-01,\nstudent-02,\n");
    fixture.submit("student-01/double.sh", "echo 0");
    for flags in [
        &["--student", "student-01"][..],
        &["--problem", "double"],
        &["--shard", "1/2"],
        &["--fail-fast"],
        &["--submissions", "submissions/student-01"],
    ] {
        fixture.grade(&[&["hw1"], flags].concat());
        assert!(!fixture.path("reports").exists(), "{flags:?}");
        fixture.grade(&[&["hw1", "--report", "out"], flags].concat());
        assert!(fixture.path("out/index.html").exists() && !fixture.path("out/upload").exists());
    }
    fixture.grade(&["hw1"]);
    assert_eq!(fixture.list("reports/hw1/upload"), ["grades.csv"]);
    fixture.grade(&["hw1", "--submissions", "./submissions", "--report", "out"]);
    assert_eq!(fixture.list("out/upload"), ["grades.csv"]);
}

#[test]
fn aliases_need_be_unique_only_within_a_homework() {
    let fixture = Fixture::doubling("aliases = ['task1']");
    add_triple(&fixture, "aliases = ['task1']");
    let keys = "[assignments.hw1]\nproblems = { double = 1 }\n[assignments.hw2]\nproblems = { triple = 1 }";
    fixture.configure(keys);
    fixture.submit("hw1/student-01/task1.sh", DOUBLER);
    fixture.grader(&["grade", "hw2"]).exits(2).complains(&["submissions/hw2: cannot read"]);
    fixture.submit("hw2/student-01/task1.sh", "echo 15");
    fixture.submit("hw2/student-02/double.sh", "echo 15");
    fixture.grader(&["grade", "hw1"]).exits(0).prints(&["1 AC"]);
    fixture
        .grader(&["grade", "hw2", "--verbose"])
        .exits(0)
        .prints(&["1 AC", "named after double, which is not"]);
    fixture.grader(&["verify"]).exits(0);
    fixture.configure(&keys.replace("triple = 1", "triple = 1, double = 1"));
    fixture.grader(&["grade", "hw2"]).exits(2).complains(&["`task1` also names"]);
}

#[test]
fn an_override_may_be_given_in_points() {
    let fixture = Fixture::doubling("");
    fixture.submit("student-01/double.sh", NEARLY);
    let grade = |keys: &str| {
        fixture.configure(&format!(
            "[assignments.hw1]\nproblems = {{ double = 300 }}\n\
             [[overrides]]\nstudent = 'student-01'\nproblem = 'double'\nreason = ''\n{keys}"
        ));
        fixture.grader(&["grade", "hw1", "--format", "json"])
    };
    let results = grade("points = 250\nassignment = 'hw1'").exits(0).json();
    assert_eq!(student(&results, "student-01")["points"], 250.0);
    let term = fixture.grader(&["term", "--format", "json"]).exits(0).json();
    assert_eq!(student(&term, "student-01")["points"]["hw1"], 250.0);
    for (keys, line, words) in [
        ("points = 3001\nassignment = 'hw1'", "course.toml:7", "from 0 to 3000"),
        ("points = 250", "course.toml:7", "needs an `assignment`"),
        ("points = 250\nscore = 80", "course.toml:5", "either a `score`"),
        ("", "course.toml:5", "either a `score`"),
    ] {
        grade(keys).exits(2).complains(&[line, words]);
    }
}

#[test]
fn a_file_that_is_sent_later_does_not_hide_the_rest_of_its_program() {
    let fixture = Fixture::doubling("files = ['*.sh']");
    define(&fixture, "submissions = ['site', 'mail']");
    fixture.write("site/student-01/double/main.sh", DOUBLER);
    for source in ["site", "mail"] {
        fixture.write(&format!("{source}/student-01/double/more.sh"), "");
    }
    fixture.write("mail/student-01/double/more.sh", "true");
    fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .prints(&["later files lack student-01/double/main.sh"]);
    let plain = ["grade", "--submissions", "site", "--submissions", "mail"];
    fixture
        .grader(&plain)
        .exits(0)
        .complains(&["replaces all of student-01's earlier files", "main.sh is not graded"]);
    fixture.write("mail/student-01/double/new.sh", "true");
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["incomplete"]));
    fixture.write("mail/student-01/double/main.sh", DOUBLER);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0]));
}

#[test]
fn an_override_takes_any_name_may_pass_full_marks_and_may_set_the_whole() {
    let fixture = Fixture::doubling("");
    fixture.write("roster.csv", "id,name,login\n1,Student One,one\n2,Student Two,two\n");
    for login in ["one", "two"] {
        fixture.submit(&format!("{login}/double.sh"), NEARLY);
    }
    let entry =
        |keys| format!("[[overrides]]\nassignment = 'hw1'\nreason = 'Talked over'\n{keys}\n");
    let keys = format!(
        "roster = 'roster.csv'\n[assignments.hw1]\nproblems = {{ double = 30 }}\n\
         due = 2026-09-21\nlate = {{ flat = 50 }}\nreceived = {{ two = 2026-09-22T09:00:00 }}\n{}{}",
        entry("student = 'one'\nproblem = 'double'\npoints = 33"),
        entry("student = 'Student Two'\npoints = 25")
    );
    fixture.configure(&keys);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([33.0, 25.0]));
    assert_eq!(
        marks(&fixture.grader(&["merge", "reports/hw1", "--format=json"]).json()),
        json!([33.0, 25.0])
    );
    assert!(fixture.read("reports/hw1/feedback/2.html").contains("has set this mark: Talked over"));
    assert_eq!(marks(&fixture.grade(&["hw1", "--student", "two"])), json!([25.0]));

    fixture.configure(&(keys + &entry("student = '2'\nscore = 0")));
    fixture
        .grader(&["grade", "hw1"])
        .exits(2)
        .complains(&["course.toml:21", "is the same student"]);
}

#[test]
fn a_run_fits_one_screen_and_its_page_has_the_failures() {
    let fixture = homework("");
    for n in 10..25 {
        fixture.submit(&format!("student-{n}/double.sh"), format!("echo {n}"));
    }
    fixture.submit("student-10/notes.pdf", "");
    let brief = fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .prints(&["show the failures and 1 skipped file"]);
    assert!(brief.stdout.lines().count() + brief.stderr.lines().count() <= 24, "{brief:?}");
    let failure = r#"expected "2", got "17""#;
    assert!(!brief.stdout.contains(failure));
    fixture.grader(&["grade", "hw1", "--verbose"]).prints(&[failure, "notes.pdf"]);
    fixture.grader(&["grade", "hw1", "--student", "student-17"]).prints(&[failure]);
}

#[test]
fn a_wrong_definition_names_its_line_and_the_cure() {
    for (keys, words) in [
        ("due = 'Monday'", "write a time as 2026-09-21T23:59:00"),
        ("late = { per_day = 10 }", "set `due`"),
        ("late = { flat = 150 }", "from 0 to 100"),
        ("late = { perday = 10 }", "did you mean `per_day`?"),
        ("submissions = []", "list folders or archives"),
        ("roster = 'roster.csv'", "move `roster` above the first [table]"),
        ("extensions = { student-01 = 3 }", "write a time"),
    ] {
        homework(keys).grader(&["grade", "hw1"]).exits(2).complains(&["course.toml:5", words]);
    }
    for (key, cure) in
        [("roster = 'a'", "above the first"), ("received.a = 2026-01-01", "to its homework")]
    {
        let keys = format!("[[comments]]\nstudent = 'a'\ntext = 'b'\n{key}");
        homework(&keys).grader(&["grade", "hw1"]).exits(2).complains(&["course.toml:8", cure]);
    }
    homework("")
        .grader(&["grade", "hw2"])
        .exits(2)
        .complains(&["use one of: hw1", "--submissions hw2"]);
}

#[test]
fn a_page_under_a_students_former_id_goes() {
    let fixture = homework("");
    fixture.submit("login-1/double.sh", DOUBLER);
    fixture.grader(&["grade", "hw1"]).exits(0);
    fixture.write("roster.csv", "id,login\nstudent-01,login-1\n");
    fixture.write("course.toml", format!("roster = 'roster.csv'\n{}", fixture.read("course.toml")));
    fixture.write("reports/hw1/feedback/notes.html", "the teacher's own");
    fixture.grader(&["grade", "hw1"]).exits(0);
    assert_eq!(fixture.list("reports/hw1/feedback"), ["notes.html", "student-01.html"]);
}
