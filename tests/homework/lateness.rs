//! Deadlines, and what missing them costs.

use serde_json::{Value, json};

use super::{NEARLY, add_triple, cure, define, homework, marks};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture, Outcome};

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
fn where_a_site_says_only_late_the_mark_waits_for_the_time_if_the_rule_needs_it() {
    let fixture = homework(RULE);
    let late = ["two_LATE_12_902_double.sh", "zero_LATE_13_903_double.sh"];
    fixture.write(
        "hw1.zip",
        zip(&[("one_11_901_double.sh", DOUBLER), (late[0], DOUBLER), (late[1], "true")]),
    );
    let results = fixture.grade(&["hw1"]);
    assert_eq!(marks(&results), json!([30.0, "time", 0.0]));
    fixture.grader(&["grade", "hw1"]).prints(&["unknown"]);

    let received = cure(&results, "two").replace("YYYY-MM-DDThh:mm", "2026-11-02T10:00");
    let flat = "submissions = ['hw1.zip']\ndue = 2026-10-31\nlate = { flat = 5 }";
    for (keys, mark) in [
        (format!("{RULE}\n{received}"), json!(22.5)),
        (format!("{RULE}\nrelease = ['two']"), json!(28.5)),
        (flat.to_owned(), json!(28.5)),
        (flat.replace("flat = 5", "max_days = 0"), json!(0.0)),
        (format!("{flat}\nextensions = {{ two = 2026-11-02 }}"), json!("time")),
        (format!("{flat}\nextensions = {{ two = 2026-10-30 }}"), json!(28.5)),
    ] {
        define(&fixture, &keys);
        assert_eq!(marks(&fixture.grade(&["hw1"]))[1], mark, "{keys}");
    }
}

#[test]
fn an_override_for_a_late_file_that_cannot_be_graded_is_late_too() {
    let fixture = homework(&format!(
        "{RULE}\n[[overrides]]\nstudent = 'one'\nproblem = 'double'\nscore = 100\nreason = ''"
    ));
    download(&fixture, &["Week 1_one_attempt_2026-11-01-09-00-00_double.pdf".into()]);
    assert_eq!(costs(&fixture.grade(&["hw1"])), json!([[1, 15.0, 25.5]]));
}

#[test]
fn an_extension_that_the_deadline_has_overtaken_counts_for_nothing() {
    let fixture = homework(&format!("{RULE}\nextensions = {{ student-01 = 2026-10-29 }}"));
    from_blackboard(&fixture, &["10-31-09-00-00"]);
    let results = fixture.grade(&["hw1"]);
    assert_eq!(
        (marks(&results), &results["students"][0]["extended"]),
        (json!([30.0]), &json!(false))
    );
}

#[test]
fn times_with_and_without_an_offset_need_the_courses_zone() {
    let fixture = Fixture::doubling("");
    fixture.submit("one/double.sh", DOUBLER);
    let grade = |due: &str, received: &str, zone: &str| {
        fixture.configure(&format!(
            "[assignments.hw1]\nproblems = {{ double = 30 }}\nlate = {{ per_day = 10 }}\n\
             due = 2026-10-31T23:59:00{due}\nreceived = {{ one = 2026-11-02T00:30:00{received} }}"
        ));
        Outcome::of(fixture.command(&["grade", "hw1", "--format=json"]).env("TZ", zone))
    };
    for zone in ["America/New_York", "UTC"] {
        for (due, received) in [("", "Z"), ("-04:00", "")] {
            grade(due, received, zone).exits(2).complains(&["course.toml:1", "set `time_zone`"]);
        }
        for offset in ["", "-04:00"] {
            assert_eq!(marks(&grade(offset, offset, zone).exits(0).json()), json!([24.0]));
        }
    }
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
fn a_name_that_matches_nothing_stops_a_homework_if_it_could_change_a_mark() {
    let fixture = homework(
        "extensions = { studnet-01 = 2026-09-24 }\nexcused = ['nobody']\n\
         [[assign]]\nfile = 'lost.sh'\nproblem = 'double'\n\
         [[assign]]\nfile = 'double.sh'\nproblem = 'dobule'\n\
         [[comments]]\nstudent = 'ghost'\ntext = 'Good.'\n\
         [[comments]]\nstudent = 'student-01'\nassignment = 'hw9'\ntext = 'Good.'",
    );
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.grader(&["grade", "hw1"]).exits(2).complains(&[
        "course.toml:5: `studnet-01` is not one student of this class; did you mean `student-01`?",
        "course.toml:6: `nobody`",
        "course.toml:8: this [[assign]] settles nothing",
        "course.toml:12: there is no problem `dobule`",
    ]);
    assert!(!fixture.path("reports").exists());
    fixture.grader(&["similar", "hw1"]).exits(0).complains(&["warning: course.toml:6: `nobody`"]);

    let course = fixture.read("course.toml");
    define(
        &fixture,
        &course[course.find("[[comments]]").unwrap()..course.find("[languages").unwrap()],
    );
    fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .prints(&["1 AC"])
        .complains(&["course.toml:6: `ghost`", "course.toml:10: there is no homework `hw9`"]);
}

#[test]
fn work_that_came_past_the_site_is_asked_for_its_time() {
    let keys = RULE.replace("'hw1.zip'", "'hw1.zip', 'mail'");
    let fixture = homework(&keys);
    download(&fixture, &["one_11_901_double.sh".into(), "two_12_902_double.sh".into()]);
    fixture.write("mail/one/double.sh", DOUBLER);
    fixture.write("mail/two/double.sh", format!("{DOUBLER} # tidied"));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, "time"]));
    define(&fixture, &format!("{keys}\nreceived = {{ two = 2026-11-02T10:00:00 }}"));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, 22.5]));

    // Too late, it leaves what the site has, so its time matters although it earns nothing.
    fixture.write("mail/two/double.sh", "true");
    define(&fixture, &keys);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, "time"]));
    define(&fixture, &format!("{keys}\nreceived = {{ two = 2026-11-09T10:00:00 }}"));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, 30.0]));
}

#[test]
fn the_time_of_an_email_does_not_hide_late_work_on_the_site() {
    let fixture = homework("");
    add_triple(&fixture, "");
    let keys = format!(
        "{}\nreceived = {{ student-01 = 2026-10-30T10:00:00 }}",
        RULE.replace("'hw1.zip'", "'hw1.zip', 'mail'")
    );
    define(&fixture, &keys);
    fixture.write(
        "course.toml",
        fixture.read("course.toml").replace("double = 30", "double = 30, triple = 10"),
    );
    from_blackboard(&fixture, &["11-02-09-00-00"]);
    fixture.write("mail/student-01/doctors-note.pdf", "");
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0]));
    fixture.write("mail/student-01/triple.sh", "echo 15");
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0]));
    assert_eq!(fixture.grade(&["hw1"])["students"][0]["late_days"], 2);
}

#[test]
fn work_after_the_last_day_does_not_hide_a_file_that_came_in_time_and_cannot_be_read() {
    let fixture = homework(RULE);
    let names = ["10-30-09-00-00_work.rar", "11-09-09-00-00_double.sh"]
        .map(|it| format!("Week 1_a_attempt_2026-{it}"));
    download(
        &fixture,
        &[&names[..], &["Week 1_b_attempt_2026-10-30-09-00-00_double.sh".into()]].concat(),
    );
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["file", 30.0]));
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
    fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .prints(&["Student 02: the sheet has no time", "export the sheet again"]);
    for (cure, mark) in [
        ("received = { 'Student 02' = 2026-11-02T10:00:00 }", json!(22.5)),
        ("excused = ['Student 02']", Value::Null),
    ] {
        define(&fixture, &format!("{keys}\n{cure}"));
        assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, mark]));
    }
    define(&fixture, RULE);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["time", "time"]));
}

#[test]
fn work_after_the_last_day_is_set_aside_and_what_came_before_counts() {
    let fixture = homework(RULE);
    let attempts = [(1, "10-31"), (1, "11-09"), (2, "11-09"), (3, "10-31"), (3, "11-01")];
    let name = |(n, day)| format!("Week 1_student-0{n}_attempt_2026-{day}-09-00-00");
    let programs = attempts.map(|attempt| name(attempt) + "_double.sh");
    let others = [".txt", "_essay.pdf"].map(|end| name((2, "10-30")) + end);
    download(&fixture, &[&programs[..], &others].concat());
    let outcome = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(0);

    assert_eq!(costs(&outcome.json()), json!([[0, 0.0, 30.0], [9, 100.0, 0.0], [1, 15.0, 25.5]]));
    assert!(fixture.read("reports/hw1/feedback/student-01.html").contains("after the last day"));
}

#[test]
fn blackboards_receipts_are_counted_on_the_terminal_and_listed_in_the_results() {
    let fixture = homework(RULE);
    let attempts = [1, 2].map(|n| format!("Week 1_student-0{n}_attempt_2026-10-31-09-00-00"));
    let names = attempts.iter().flat_map(|it| [format!("{it}.txt"), format!("{it}_double.sh")]);
    download(&fixture, &names.collect::<Vec<_>>());
    let outcome = fixture.grader(&["grade", "hw1", "--verbose"]).exits(0).prints(&["2 receipts: "]);
    assert!(!outcome.stdout.contains(".txt"), "{}", outcome.stdout);
    assert!(fixture.read("reports/hw1/results.json").contains(&format!("{}.txt", attempts[1])));
}
