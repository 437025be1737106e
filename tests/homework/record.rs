//! What is on the site, and what is in `reports/`, is not lost.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use super::uploads::{records, with_sheet};
use super::{NEARLY, cure, define, homework, marks};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture};

const KEYS: &str = "submissions = ['hw1.zip']\nsheet = 'sheet.csv'";
const WORK: &str = "onestudent_11_901_double.sh";

fn sheet(grade: &str) -> String {
    format!(
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71)\n\"One, Student\",11,001,one,A,{grade}\n"
    )
}

/// The student's mark, and their grade in the upload, while the site has `on_site`.
fn grade(fixture: &Fixture, on_site: &str) -> (Value, Option<String>) {
    fixture.write("sheet.csv", sheet(on_site));
    let mark = marks(&fixture.grade(&["hw1"]))[0].clone();
    (mark, records(fixture).get(1).map(|row| row[5].clone()))
}

fn sent(points: f64) -> (Value, Option<String>) {
    (json!(points), Some(points.to_string()))
}

#[test]
fn a_grade_that_was_given_by_hand_is_kept_until_the_teacher_decides() {
    let fixture = with_sheet("", "", &[(WORK, NEARLY)]);
    for on_site in ["25.00", "5", "0", "complete", "\"25,50\""] {
        assert_eq!(grade(&fixture, on_site), (json!("grade"), None), "{on_site}");
        assert_eq!(fixture.list("reports/hw1/upload"), ["grades.csv"]);
    }
    let keep = cure(&fixture.grade(&["hw1"]), "001").to_owned();
    assert_eq!(grade(&fixture, "20.00"), sent(20.0));
    define(&fixture, &format!("{KEYS}\nrelease = ['one']"));
    assert_eq!(grade(&fixture, "25.50"), sent(20.0));
    define(&fixture, &format!("{KEYS}\n{keep}"));
    assert_eq!(grade(&fixture, "25.50"), sent(25.5));
}

#[test]
fn any_grade_that_rookery_wrote_is_replaced_also_on_another_machine() {
    let fixture = with_sheet("", "", &[(WORK, "true")]);
    assert_eq!(grade(&fixture, ""), sent(0.0));
    fixture.write("hw1.zip", zip(&[(WORK, NEARLY)]));
    assert_eq!(grade(&fixture, "0.00"), sent(20.0));

    fs::remove_dir_all(fixture.path("reports")).unwrap();
    fs::remove_dir_all(fixture.cache()).unwrap();
    let record = fixture.read("uploaded/hw1.toml");
    fixture.write("uploaded/hw1.toml", format!("\u{feff}{}", record.replace('\n', "\r\n")));
    fixture.write("hw1.zip", zip(&[(WORK, DOUBLER)]));
    for on_site in ["0.00", "20.00"] {
        assert_eq!(grade(&fixture, on_site), sent(30.0));
    }
    fixture.write("uploaded/hw1.toml", format!("<<<<<<< HEAD\n{record}"));
    fixture.grader(&["grade", "hw1"]).exits(2).complains(&["uploaded/hw1.toml:1"]);
}

#[test]
fn the_record_begins_from_an_earlier_upload_and_merge_adds_to_it() {
    let fixture = with_sheet("", "", &[(WORK, NEARLY)]);
    fixture.write("reports/hw1/upload/grades.csv", sheet("7"));
    assert_eq!(grade(&fixture, "7.00"), sent(20.0));

    fixture.write("hw1.zip", zip(&[(WORK, DOUBLER)]));
    fixture.write("1.json", fixture.grade(&["hw1", "--shard", "1/1"]).to_string());
    fixture.grader(&["merge", "1.json", "--report", "out"]).exits(0);
    let record = fixture.read("uploaded/hw1.toml");
    let uploads = record.parse::<toml::Table>().unwrap()["uploads"].as_array().unwrap().clone();
    let grades = uploads.iter().map(|it| it["written"]["11"].as_str().unwrap());
    assert_eq!(Vec::from_iter(grades), ["7", "20", "30"]);
}

/// A step has what the site holds for three students, what their programs earn, and who is held.
#[test]
fn an_earlier_grade_is_kept_where_the_sheets_show_that_it_was_put_back() {
    type Step = ([&'static str; 3], [u8; 3], &'static [usize]);
    let (first, lowered): (Step, Step) = ((["", "", ""], [30; 3], &[]), (["30"; 3], [20; 3], &[]));
    let stories: [&[Step]; 5] = [
        // The second upload is still to be made, and then it is.
        &[first, lowered, lowered, (["20"; 3], [20; 3], &[])],
        // One student is enough to show that, whatever the others get later.
        &[
            first,
            lowered,
            (["30", "30", "20"], [20; 3], &[0, 1]),
            (["30", "5", "20"], [20; 3], &[0, 1]),
        ],
        // So is an earlier export.
        &[
            first,
            (["30"; 3], [20, 30, 30], &[]),
            (["20", "30", "30"], [20, 30, 30], &[]),
            (["30"; 3], [20, 30, 30], &[0]),
        ],
        // A grade by hand that Rookery has since agreed with shows nothing.
        &[first, (["20", "30", "30"], [20; 3], &[]), (["20", "30", "30"], [20; 3], &[])],
        // The upload that undid a change was made too.
        &[first, lowered, (["20"; 3], [30; 3], &[]), (["20", "30", "30"], [30; 3], &[0])],
    ];
    for story in stories {
        let fixture = with_sheet("", "", &[(WORK, DOUBLER)]);
        for (on_site, earned, held) in story {
            let heading = sheet("").lines().next().unwrap().to_owned();
            let row = |at: usize| format!("\nStudent {at},1{at},00{at},s{at},A,{}", on_site[at]);
            fixture.write("sheet.csv", heading + &String::from_iter((0..3).map(row)));
            let names = [0, 1, 2].map(|at| format!("student_1{at}_90{at}_double.sh"));
            let work = |at: usize| (&*names[at], if earned[at] == 30 { DOUBLER } else { NEARLY });
            fixture.write("hw1.zip", zip(&[0, 1, 2].map(work)));
            let mark =
                |at| if held.contains(&at) { json!("grade") } else { json!(f64::from(earned[at])) };
            assert_eq!(marks(&fixture.grade(&["hw1"])), json!([0, 1, 2].map(mark)), "{story:?}");
        }
    }
}

#[test]
fn canvas_excuses_unless_it_only_repeats_what_the_course_no_longer_says() {
    let fixture = with_sheet("", "", &[(WORK, NEARLY)]);
    for _ in 0..2 {
        assert_eq!(grade(&fixture, "EX"), (Value::Null, None));
    }
    fixture.grader(&["term"]).prints(&["excused"]);
    define(&fixture, &format!("{KEYS}\nexcused = ['one']"));
    assert_eq!(grade(&fixture, ""), (Value::Null, Some("EX".into())));
    define(&fixture, KEYS);
    assert_eq!(grade(&fixture, "EX"), sent(20.0));
}

#[test]
fn the_term_outlasts_a_new_export_unless_that_has_a_grade_by_hand() {
    let fixture = with_sheet("", "", &[(WORK, NEARLY)]);
    grade(&fixture, "");
    for (on_site, total) in [("20.00", json!(66.67)), ("25.00", Value::Null)] {
        fixture.write("sheet.csv", sheet(on_site));
        let term = fixture.grader(&["term", "--format=json"]).exits(0).json();
        assert_eq!(term["students"][0]["total"], total);
    }
}

#[test]
fn only_a_whole_run_of_the_same_homework_replaces_its_marks() {
    let fixture =
        homework("submissions = 'submissions'\n[assignments.hw2]\nproblems = { double = 5 }");
    fixture.submit("one/double.sh", "echo 0");
    fixture.write("straggler/two/double.sh", DOUBLER);
    fixture
        .grader(&["grade", "hw2", "--report", "reports/hw1"])
        .exits(2)
        .complains(&["the folder of hw1"]);
    fixture.write("hw2.json", fixture.grade(&["hw2"]).to_string());
    for dir in ["reports/hw1", "out"] {
        fixture.grade(&["hw1", "--report", dir]);
        let (before, files) = (fixture.read(&format!("{dir}/results.json")), fixture.list(dir));
        for run in [
            &["grade", "hw1", "--student", "one"][..],
            &["grade", "hw1", "--fail-fast"],
            &["grade", "hw1", "--submissions", "straggler"],
            &["grade", "hw2"],
            &["grade"],
            &["merge", "hw2.json"],
        ] {
            fixture
                .grader(&[run, &["--report", dir]].concat())
                .exits(2)
                .complains(&["hw1", "`--report`"]);
            assert_eq!(
                (&before, &files),
                (&fixture.read(&format!("{dir}/results.json")), &fixture.list(dir))
            );
        }
    }
    let straggler = fixture.grader(&["grade", "hw1", "--submissions", "straggler"]).exits(0);
    straggler.prints(&["two"]).complains(&["partial", "add it to the homework's `submissions`"]);
}

#[test]
fn runs_on_one_folder_take_turns_and_clear_what_a_killed_one_left() {
    let fixture = with_sheet(sheet(""), "", &[(WORK, NEARLY)]);
    for dir in ["reports/hw1", "reports/hw1/feedback", "reports/hw1/upload", "uploaded"] {
        fixture.write(&format!("{dir}/.staging-killed/half.html"), "");
    }
    let start = |_| {
        fixture
            .command(&["grade", "hw1"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut run in [(); 4].map(start) {
        assert!(run.wait().unwrap().success());
    }
    assert!(
        fixture.list("").iter().all(|name| !name.contains(".staging")),
        "{:?}",
        fixture.list("")
    );
    assert_eq!(records(&fixture)[1][5], "20");
}
