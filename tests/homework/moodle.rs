//! Worksheets and downloads in the forms that Moodle 4.3 writes, and uploads held to what its importers
//! were seen to do. The class is made up.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::uploads::{records, upload, with_sheet};
use super::{NEARLY, define, marks, unzip};
use crate::support::{DOUBLER, Fixture};

const RULE: &str = "due = 2026-12-20T23:59:00\nlate = { per_day = 10 }";
const HEADINGS: &str = "Identifier,\"Full name\",Status,\"Allow submissions from\",\"Due date\",\"Cut-off date\",\
    Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\"";
const DUE: &str = "Sunday, 20 December 2026, 11:59 PM";
const LATE: &str = "Tuesday, 22 December 2026, 10:59 PM";
const EXTENDED: &str = "Wednesday, 23 December 2026, 11:59 PM";
const SUBMITTED: &str = "Submitted for grading";

/// A status, a due date, a time of handing in, whether the download has work, and the right mark.
type Case<'a> = (&'a str, &'a str, &'a str, bool, Value);

#[track_caller]
fn assert_marks(headings: &str, word: &str, cases: &[Case]) {
    let (mut sheet, mut files) = (format!("\u{feff}{headings}\n"), Vec::new());
    for (n, (status, due, time, has_work, _)) in (11..).zip(cases) {
        sheet += &format!(
            "\"{word}{n}\",\"Student {n}\",\"{status}\",,\"{due}\",,,30.00,Yes,\"{time}\",-\n"
        );
        files.extend(has_work.then(|| format!("Student {n}_{n}_assignsubmission_file/double.sh")));
    }
    let files: Vec<_> = files.iter().map(|name| (&**name, DOUBLER)).collect();
    let fixture = with_sheet(sheet, RULE, &files);
    let expected: Vec<_> = cases.iter().map(|case| case.4.clone()).collect();
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(expected));
    let sent = expected.iter().filter(|mark| mark.is_number()).count();
    assert_eq!(
        (records(&fixture).len() - 1, unzip(upload(&fixture, "feedback.zip")).len()),
        (sent, sent)
    );
}

#[test]
fn the_worksheet_decides_what_it_can_and_the_rest_is_held() {
    let extension = |until| format!("{SUBMITTED} - Graded - Extension granted until: {until}");
    assert_marks(
        HEADINGS,
        "Participant ",
        &[
            (SUBMITTED, DUE, DUE, true, json!(30.0)),
            ("Submitted for grading - 1 day 23 hours late", DUE, LATE, true, json!(24.0)),
            (&extension(EXTENDED), DUE, LATE, true, json!(30.0)),
            (
                &extension("Monday, 21 December 2026, 11:59 PM").replace("Graded", "23 hours late"),
                DUE,
                LATE,
                true,
                json!(27.0),
            ),
            (&extension("Friday, 18 December 2026, 11:59 PM"), DUE, DUE, true, json!(30.0)),
            (&extension("23/12/2026 23:59"), DUE, LATE, true, json!("time")),
            (SUBMITTED, EXTENDED, LATE, true, json!(30.0)),
            // An override of another date looks like one that lifts the deadline.
            ("Submitted for grading - 1 day 23 hours late", "", LATE, true, json!("time")),
            (SUBMITTED, "", LATE, true, json!("time")),
            // The sheet is in another zone than the course.
            (SUBMITTED, DUE, "Monday, 21 December 2026, 5:00 AM", true, json!("time")),
            (
                "No submission - Assignment is overdue by: 9 days 13 hours",
                DUE,
                "-",
                false,
                json!(0.0),
            ),
            ("Draft (not submitted)", DUE, DUE, true, json!("draft")),
            ("Reopened - 1 day 23 hours late", DUE, LATE, false, json!("draft")),
            (SUBMITTED, DUE, DUE, false, json!("download")),
        ],
    );
}

#[test]
fn a_translated_worksheet_is_read_by_its_shape() {
    let headings = "ID,Vollständiger Name,Status,Abgabebeginn,Fälligkeitsdatum,Letzte Abgabemöglichkeit,Bewertung,\
                    Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)";
    let (done, due) = ("Zur Bewertung abgegeben", "Sonntag, 20. Dezember 2026, 23:59");
    let (late, later) =
        ("Dienstag, 22. Dezember 2026, 22:59", "Mittwoch, 23. Dezember 2026, 23:59");
    assert_marks(
        headings,
        "Teilnehmer/in",
        &[
            (done, due, late, true, json!(24.0)),
            (&format!("{done} - Verlängert bis: {later}"), due, late, true, json!(30.0)),
            (done, later, late, true, json!(30.0)),
            ("Entwurf (nicht abgegeben)", due, due, true, json!("draft")),
            ("Keine Abgabe", due, "-", false, json!(0.0)),
            (done, due, "tiistai, 22. joulukuuta 2026, 22.59", true, json!("time")),
        ],
    );
}

#[test]
fn a_worksheet_needs_no_heading_that_is_known_and_tells_of_a_locked_grade() {
    let row = |n, can_change| {
        format!("参与者{n},学生{n},已提交,,30.00,{can_change},2026年12月20日 10:00,-\n")
    };
    let sheet = format!(
        "标识符,全名,状态,成绩,最高成绩,可以改变,最后修改（提交）,最后修改（成绩）\n{}{}",
        row(11, "是"),
        row(12, "否")
    );
    let files = [11, 12].map(|n| format!("学生{n}_{n}_assignsubmission_file/double.sh"));
    let fixture = with_sheet(sheet, RULE, &files.each_ref().map(|name| (&**name, DOUBLER)));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, "grade"]));
}

#[test]
fn the_worksheets_time_is_not_that_of_an_earlier_download() {
    let sheet =
        format!("{HEADINGS}\nParticipant 11,Student 11,{SUBMITTED},,,,,30.00,Yes,\"{LATE}\",-\n");
    let name = "Student 11_11_assignsubmission_file/double.sh";
    let fixture = with_sheet(sheet, "", &[(name, NEARLY)]);
    fixture.write(&format!("later/{name}"), DOUBLER);
    for (most, mark) in [(2, json!(30.0)), (1, json!("time"))] {
        define(
            &fixture,
            &format!(
                "submissions = ['hw1.zip', 'later']\nsheet = 'sheet.csv'\ndue = 2026-12-20\nlate = {{ max_days = {most} }}"
            ),
        );
        assert_eq!(marks(&fixture.grade(&["hw1"])), json!([mark]));
    }
}

#[test]
fn a_regrade_takes_and_no_grade_is_one_that_moodle_passes_over() {
    let row = |n, grade, can_change| {
        format!(
            "Participant {n},Student {n},{SUBMITTED},,,,{grade},30.00,{can_change},\"{DUE}\",\"{LATE}\"\n"
        )
    };
    let sheet = format!(
        "{HEADINGS}\n{}{}{}",
        row(11, "", "Yes"),
        row(12, "", "No"),
        row(13, "9.00", "Yes")
    );
    let keys =
        "excused = ['Student 13']\n[[overrides]]\nstudent = 'Student 11'\npoints = 33\nreason = ''";
    let files = [11, 12].map(|n| format!("Student {n}_{n}_assignsubmission_file/double.sh"));
    let fixture = with_sheet(sheet, keys, &files.each_ref().map(|name| (&**name, DOUBLER)));
    let outcome = fixture.grader(&["grade", "hw1", "--format=json"]).exits(0);
    let outcome =
        outcome.complains(&["takes no more than 30", "no upload can clear their 9.00", "locked"]);
    assert_eq!(marks(&outcome.json()), json!([33.0, "grade", null]));
    // It takes a row only if its own record of the grade is older than the last cell.
    assert_eq!(
        records(&fixture)[1..],
        [["Participant 11", "Student 11", "30", "2099-12-31 00:00"]]
    );
}

/// The pages of the feedback zip, by the number that Moodle reads as a group's.
fn pages(fixture: &Fixture) -> BTreeMap<String, String> {
    let all = unzip(upload(fixture, "feedback.zip")).into_iter();
    all.map(|(name, page)| {
        (name.split('_').nth(1).unwrap().into(), String::from_utf8(page).unwrap())
    })
    .collect()
}

#[test]
fn each_team_gets_its_own_feedback_and_nothing_that_is_one_members() {
    let mut sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n".to_owned();
    for (n, team) in (1..).zip(["Team A", "Team A", "Team_B 1/2", "Team_B 1/2", "Default group"]) {
        sheet += &format!("Participant {n},Student 0{n},{SUBMITTED},{team},,30.00,\"{DUE}\",-\n");
    }
    sheet += "Participant 6,Student 06,No submission,Team C,,30.00,-,-\n";
    let files = [
        ("Team A_3_assignsubmission_file/double.sh", DOUBLER),
        ("Team B 12_5_assignsubmission_file/double.sh", NEARLY),
        ("Default group_assignsubmission_file/double.sh", DOUBLER),
    ];
    let fixture = with_sheet(&sheet, "", &files);
    let outcome = fixture.grader(&["grade", "hw1", "--format=json"]).exits(0);
    let outcome = outcome.complains(&["send Participant 5 their pages"]);
    assert_eq!(marks(&outcome.json()), json!([30.0, 30.0, 20.0, 20.0, 30.0, 0.0]));
    let found = pages(&fixture);
    assert_eq!(Vec::from_iter(found.keys()), ["3", "5"]);
    assert!(found["3"].contains("<h1>Team A") && found["3"].contains("30 of 30 points"));
    assert!(found["5"].contains("20 of 30 points"));

    fixture.grader(&["merge", "reports/hw1", "--report", "reports/hw1"]).exits(0);
    assert_eq!(pages(&fixture), found);

    define(
        &fixture,
        "submissions = ['hw1.zip']\nsheet = 'sheet.csv'\n\
         [[overrides]]\nstudent = 'Student 01'\nproblem = 'double'\nscore = 0\nreason = 'Took no part'\n\
         [[comments]]\nstudent = 'Student 01'\ntext = 'See me'",
    );
    fixture.write("sheet.csv", sheet.replacen("1/2,,", "1/2,7.00,", 1));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([0.0, 30.0, "grade", 20.0, 30.0, 0.0]));
    let found = pages(&fixture);
    assert_eq!(Vec::from_iter(found.keys()), ["3"]);
    assert!(["Took no part", "See me", "of 30 points"].iter().all(|it| !found["3"].contains(it)));
}
