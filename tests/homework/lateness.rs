//! Deadlines, and what missing them costs.

use serde_json::{Value, json};

use super::{NEARLY, define, homework, student};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture};

const RULE: &str = "submissions = ['hw1.zip']\ndue = 2026-10-31T23:59:00\nlate = { flat = 5, per_day = 10, max_days = 3 }";

/// Each student's `late_days`, `penalty` and `points`, in order.
fn costs(results: &Value) -> Value {
    let students = results["students"].as_array().unwrap().iter();
    students.map(|it| json!([it["late_days"], it["penalty"], it["points"]])).collect()
}

fn download(fixture: &Fixture, names: &[String]) {
    fixture.write("hw1.zip", zip(&names.iter().map(|name| (&**name, DOUBLER)).collect::<Vec<_>>()));
}

fn from_blackboard(fixture: &Fixture, times: &[&str]) {
    let name = |(at, time)| format!("Week 1_student-0{at}_attempt_2026-{time}_double.sh");
    download(fixture, &(1..).zip(times).map(name).collect::<Vec<_>>());
}

#[test]
fn the_deadlines_minute_is_in_time_and_a_day_goes_by_the_clock() {
    let fixture = homework(RULE);
    // The clocks go back on the first of November, so the third is 25 hours after the deadline.
    from_blackboard(
        &fixture,
        &["10-31-23-59-59", "11-01-00-00-00", "11-01-23-59-00", "11-02-00-00-00", "11-04-00-00-00"],
    );
    assert_eq!(
        costs(&fixture.grade(&["hw1"])),
        json!([[0, 0.0, 30.0], [1, 15.0, 25.5], [1, 15.0, 25.5], [2, 25.0, 22.5], [4, 100.0, 0.0]])
    );
}

#[test]
fn an_extension_lifts_a_penalty_and_an_override_does_not() {
    let fixture = homework(&format!(
        "{RULE}\nextensions = {{ student-01 = 2026-11-02T12:00:00, student-02 = 2026-11-01 }}\n\
         received = {{ student-03 = 2026-11-01T03:59:00Z }}\n\
         [[overrides]]\nstudent = 'student-04'\nassignment = 'hw1'\nproblem = 'double'\nscore = 50\nreason = 'Copied in part'"
    ));
    from_blackboard(&fixture, &["11-02-09-00-00"; 4]);
    assert_eq!(
        costs(&fixture.grade(&["hw1"])),
        json!([[0, 0.0, 30.0], [1, 15.0, 25.5], [0, 0.0, 30.0], [2, 25.0, 11.25]])
    );
}

#[test]
fn each_site_tells_the_time_in_its_own_way() {
    let on_time_and_late = json!([[0, 0.0, 30.0], [1, 15.0, 25.5]]);
    let fixture = homework(RULE);
    download(
        &fixture,
        &[
            "11-500 - Student 01 - Oct 31, 2026 1159 PM - double.sh".into(),
            "12-500 - Student 02 - Nov 1, 2026 1201 AM - double.sh".into(),
        ],
    );
    assert_eq!(costs(&fixture.grade(&["hw1"])), on_time_and_late);

    let entry = |n, time| {
        format!(
            "submission_{n}:\n  :submitters:\n  - :sid: s{n}\n  :created_at: 2026-11-01 {time}.000000000 Z\n"
        )
    };
    let metadata = entry(1, "03:59:10") + &entry(2, "04:00:10");
    fixture.write(
        "hw1.zip",
        zip(&[
            ("submission_metadata.yml", &*metadata),
            ("submission_1/double.sh", DOUBLER),
            ("submission_2/double.sh", DOUBLER),
        ]),
    );
    assert_eq!(costs(&fixture.grade(&["hw1"])), on_time_and_late);

    define(&fixture, &format!("{RULE}\nsheet = 'sheet.csv'"));
    fixture.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n\
         Participant 11,Student 01,,30.00,\"Saturday, 31 October 2026, 11:59 PM\",-\n\
         Participant 12,Student 02,,30.00,\"Sunday, 1 November 2026, 12:01 AM\",-\n",
    );
    download(
        &fixture,
        &[1, 2].map(|n| format!("Student 0{n}_1{n}_assignsubmission_file/double.sh")),
    );
    assert_eq!(costs(&fixture.grade(&["hw1"])), on_time_and_late);
}

#[test]
fn where_a_site_says_only_late_the_flat_rate_applies_and_the_days_are_asked_for() {
    let fixture = homework(RULE);
    download(&fixture, &["one_11_901_double.sh".into(), "two_LATE_12_902_double.sh".into()]);
    let outcome = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(0);
    let outcome = outcome.complains(&["course.toml:2", "no more: two;", "`received`"]);
    assert_eq!(costs(&outcome.json()), json!([[0, 0.0, 30.0], [null, 5.0, 28.5]]));

    define(&fixture, &format!("{RULE}\nreceived = {{ two = 2026-11-02T10:00:00 }}"));
    let outcome = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(0);
    assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    assert_eq!(student(&outcome.json(), "two")["points"], 22.5);
}

#[test]
fn an_override_for_a_late_file_that_cannot_be_graded_is_late_too() {
    let fixture = homework(&format!(
        "{RULE}\n[[overrides]]\nstudent = 'one'\nproblem = 'double'\nscore = 100\nreason = ''"
    ));
    download(&fixture, &["one_LATE_11_901_double.pdf".into()]);
    assert_eq!(costs(&fixture.grade(&["hw1"])), json!([[null, 5.0, 28.5]]));
}

#[test]
fn a_files_date_is_no_time() {
    let fixture = homework("due = 2001-01-01T00:00:00\nlate = { flat = 50 }");
    fixture.submit("student-01/double.sh", DOUBLER);
    let outcome = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(0);
    assert_eq!(costs(&outcome.complains(&["none counts as late"]).json()), json!([[0, 0.0, 30.0]]));
}

#[test]
fn every_report_has_the_time_the_deadline_and_the_penalty_beside_the_judged_score() {
    let fixture = homework(
        "due = 2026-09-21T23:59:00\nlate = { per_day = 12 }\nreceived = { student-01 = 2026-09-22T08:15:00 }\n\
         [[comments]]\nstudent = 'student-01'\ntext = 'Mind <b>the</b> remainder.'",
    );
    fixture.submit("student-01/double.sh", NEARLY);
    let printed = |format| {
        fixture.grader(&["grade", "hw1", "--format", format]).exits(0).stdout.replace('\\', "")
    };
    let mut reports = ["text", "markdown", "gradescope"].map(printed).to_vec();
    let files =
        ["results.json", "gradebook.csv", "junit.xml", "index.html", "feedback/student-01.html"];
    reports.extend(files.map(|name| fixture.read(&format!("reports/hw1/{name}"))));
    for report in &reports {
        let has_penalty = ["12%", "12.0", ",12,", "\"12\""].iter().any(|it| report.contains(it));
        assert!(
            has_penalty && ["08:15", "23:59", "66.67", "17.6"].iter().all(|it| report.contains(it)),
            "{report}"
        );
    }
    assert!(reports[7].contains("Mind &#60;b&#62;the"), "{}", reports[7]);
}

#[test]
fn a_name_that_matches_nothing_is_a_warning() {
    let fixture = homework(
        "extensions = { studnet-01 = 2026-09-24 }\nexcused = ['nobody']\n\
         [[assign]]\nfile = 'lost.sh'\nproblem = 'double'\n\
         [[assign]]\nfile = 'double.sh'\nproblem = 'dobule'\n\
         [[comments]]\nstudent = 'ghost'\ntext = 'Good.'\n\
         [[comments]]\nstudent = 'student-01'\nassignment = 'hw9'\ntext = 'Good.'",
    );
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.grader(&["grade", "hw1"]).exits(0).prints(&["1 AC"]).complains(&[
        "course.toml:5: `studnet-01` is not one student of this class; did you mean `student-01`?",
        "course.toml:6: `nobody`",
        "course.toml:8: this [[assign]] settles nothing",
        "course.toml:12: there is no problem `dobule`",
        "course.toml:14: `ghost`",
        "course.toml:18: there is no homework `hw9`",
    ]);
}

#[test]
fn work_that_came_past_the_site_is_asked_for_its_time() {
    let keys = RULE.replace("'hw1.zip'", "'hw1.zip', 'mail'");
    let fixture = homework(&keys);
    download(&fixture, &["one_11_901_double.sh".into(), "two_12_902_double.sh".into()]);
    fixture.write("mail/two/double.sh", DOUBLER);
    fixture.grader(&["grade", "hw1"]).exits(0).complains(&["some work of two did not come"]);
    define(&fixture, &format!("{keys}\nreceived = {{ two = 2026-11-02T10:00:00 }}"));
    let outcome = fixture.grader(&["grade", "hw1"]).exits(0);
    assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
}

#[test]
fn a_sheet_that_is_older_than_the_download_is_noticed() {
    let keys = format!("{RULE}\nsheet = 'sheet.csv'");
    let fixture = homework(&keys);
    fixture.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n\
         Participant 11,Student 01,,30.00,\"Saturday, 31 October 2026, 11:59 PM\",-\n\
         Participant 12,Student 02,,30.00,-,-\n",
    );
    download(
        &fixture,
        &[1, 2].map(|n| format!("Student 0{n}_1{n}_assignsubmission_file/double.sh")),
    );
    let outcome = fixture.grader(&["grade", "hw1"]).exits(0);
    outcome.complains(&["no time for the work of Participant 12,", "export the sheet again"]);
    for cure in ["received = { 'Student 02' = 2026-11-02T10:00:00 }", "excused = ['Student 02']"] {
        define(&fixture, &format!("{keys}\n{cure}"));
        let outcome = fixture.grader(&["grade", "hw1"]).exits(0);
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
    }
    let sheet = fixture.read("sheet.csv");
    fixture.write("sheet.csv", sheet.replace("Saturday, 31 October 2026, 11:59 PM", "-"));
    fixture.grader(&["grade", "hw1"]).exits(0).complains(&["the work of Participant 11,"]);
}

#[test]
fn a_late_attempt_that_wipes_out_earlier_work_is_named() {
    let fixture = homework(RULE);
    let attempts = [(1, "10-31"), (1, "11-09"), (2, "11-09"), (3, "10-31"), (3, "11-01")];
    let name = |(n, day)| format!("Week 1_student-0{n}_attempt_2026-{day}-09-00-00");
    let programs = attempts.map(|attempt| name(attempt) + "_double.sh");
    let others = [".txt", "_essay.pdf"].map(|end| name((2, "10-30")) + end);
    download(&fixture, &[&programs[..], &others].concat());
    let outcome = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(0);
    let outcome = outcome.complains(&["late files cost student-01 the whole mark"]);
    assert_eq!(costs(&outcome.json()), json!([[9, 100.0, 0.0], [9, 100.0, 0.0], [1, 15.0, 25.5]]));
}

#[test]
fn blackboards_receipts_are_counted_on_the_terminal_and_listed_in_the_results() {
    let fixture = homework(RULE);
    let attempts = [1, 2].map(|n| format!("Week 1_student-0{n}_attempt_2026-10-31-09-00-00"));
    let names = attempts.iter().flat_map(|it| [format!("{it}.txt"), format!("{it}_double.sh")]);
    download(&fixture, &names.collect::<Vec<_>>());
    let outcome = fixture.grader(&["grade", "hw1"]).exits(0).prints(&["2 receipts: "]);
    assert!(!outcome.stdout.contains(".txt"), "{}", outcome.stdout);
    assert!(fixture.read("reports/hw1/results.json").contains(&format!("{}.txt", attempts[1])));
}
