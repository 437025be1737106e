//! The files that go back to a site, held to what its importer does with them.

use std::collections::BTreeMap;
use std::fs;

use serde_json::json;

use super::{NEARLY, define, homework, marks, unzip};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture};

const KEYS: &str = "submissions = ['hw1.zip']\nsheet = 'sheet.csv'";
pub(super) const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Week 1 (71),Current Score\n\
    ,,,,,Manual Posting,,\n    Points Possible,,,,,5.00,30.00,(read only)\n\
    \"Three, Student\",13,003,three,A,4,,80\n\"One, Student\",11,001,one,A,5,,90\n\
    \"=Two, Student\",12,002,two,A,1,,20\n\"Four, Student\",14,004,four,A,,,\n\
    \"Five, Student\",15,005,five,A,,,\n\"Student, Test\",99,,0a1b,A,,,\n";

pub(super) fn with_sheet(
    sheet: impl AsRef<[u8]>,
    keys: &str,
    files: &[(&str, impl AsRef<[u8]>)],
) -> Fixture {
    let fixture = homework(&format!("{KEYS}\n{keys}"));
    fixture.write("sheet.csv", sheet);
    fixture.write("hw1.zip", zip(files));
    fixture
}

pub(super) fn upload(fixture: &Fixture, name: &str) -> Vec<u8> {
    fs::read(fixture.path("reports/hw1/upload").join(name)).unwrap()
}

pub(super) fn records(fixture: &Fixture) -> Vec<Vec<String>> {
    let bytes = upload(fixture, "grades.csv");
    assert!(bytes[0].is_ascii(), "an importer takes a byte-order mark for part of the heading");
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&*bytes);
    reader.records().map(|it| it.unwrap().iter().map(str::to_owned).collect()).collect()
}

/// What Canvas's `GradebookImporter` would set, by assignment and user. It counts the columns up
/// to `Section`, takes every later one for an assignment, and a row `Points Possible` for maxima.
fn as_canvas_reads(records: &[Vec<String>]) -> BTreeMap<(&str, &str), &str> {
    let headings = &records[0];
    assert!(headings.len() > 3 && headings[0].contains("Student") && headings[1].contains("ID"));
    let about_students = if headings[2..4] == ["SIS User ID", "SIS Login ID"] { 5 } else { 3 };
    assert_eq!(headings[about_students - 1], "Section");
    let mut grades = BTreeMap::new();
    for row in &records[1..] {
        assert!(!row[0].contains("Points Possible"));
        for (heading, grade) in headings.iter().zip(row).skip(about_students) {
            let id = heading.strip_suffix(')').unwrap().rsplit_once(" (").unwrap().1;
            grades.insert((id, &*row[1]), &**grade);
        }
    }
    grades
}

fn canvas_class() -> Fixture {
    let files = [
        ("onestudent_11_901_double.sh", NEARLY.into()),
        ("twostudent_12_902_work.zip", zip(&[("double.sh", DOUBLER)])),
        ("fivestudent_15_905_double.broken", DOUBLER.into()),
    ];
    let keys = "excused = ['003']\n[[comments]]\nstudent = '001'\ntext = 'Mind 3.'\n\
                [languages.broken]\nextensions = ['broken']\nrun = ['no-such-tool']";
    with_sheet(CANVAS, keys, &files)
}

#[test]
fn canvas_gets_one_column_by_its_own_ids_and_each_attachment_back() {
    let fixture = canvas_class();
    fixture
        .grader(&["grade", "hw1"])
        .exits(3)
        .complains(&["upload/grades.csv", "upload/feedback.zip"]);
    let records = records(&fixture);
    let expected = [("11", "20"), ("12", "30"), ("13", "EX"), ("14", "0")];
    assert_eq!(
        as_canvas_reads(&records),
        expected.map(|(user, grade)| (("71", user), grade)).into()
    );
    assert_eq!(records[3][..4], ["'=Two, Student", "12", "002", "two"]);

    let feedback = unzip(upload(&fixture, "feedback.zip"));
    // Canvas takes the first two numbers between underscores for the user and the attachment.
    let ids = |name: &String| name.split('_').filter_map(|it| it.parse().ok()).take(2).collect();
    assert_eq!(feedback.keys().map(ids).collect::<Vec<Vec<u32>>>(), [[11, 901], [12, 902]]);
    let source = String::from_utf8(feedback["onestudent_11_901_double.sh"].clone()).unwrap();
    let comment = source.strip_prefix(NEARLY).unwrap().trim();
    assert!(comment.lines().all(|line| line.starts_with('#')), "{comment}");
    assert!(
        ["20 of 30 points", "Mind 3.", "secret/3: Wrong Answer"]
            .iter()
            .all(|it| comment.contains(it))
    );
    assert!(!comment.contains("expected"), "{comment}");
    assert!(unzip(feedback["twostudent_12_902_work.zip"].clone()).contains_key("feedback.html"));
}

#[test]
fn shards_merge_into_the_same_uploads() {
    let fixture = canvas_class();
    fixture.grader(&["grade", "hw1"]).exits(3);
    for index in [1, 2] {
        let shard =
            fixture.grader(&["grade", "hw1", "--shard", &format!("{index}/2"), "--format", "json"]);
        fixture.write(&format!("{index}.json"), shard.stdout);
    }
    fixture.grader(&["merge", "1.json", "2.json", "--report", "out"]).exits(3);
    for name in ["grades.csv", "feedback.zip"] {
        assert_eq!(
            fs::read(fixture.path("out/upload").join(name)).unwrap(),
            upload(&fixture, name)
        );
    }
    assert_eq!(fixture.read("out/gradebook.csv"), fixture.read("reports/hw1/gradebook.csv"));

    fixture.write("2.json", fixture.read("2.json").replace("\"penalty\": 0.0", "\"penalty\": 9"));
    fixture.grader(&["merge", "1.json", "2.json"]).exits(2).complains(&["deadlines"]);
    fixture.write("2.json", fixture.read("2.json").replace("\"penalty\": 9", "\"penalty\": \"\""));
    fixture.grader(&["merge", "1.json", "2.json"]).exits(2).complains(&["2.json", "`penalty`"]);
}

#[test]
fn moodle_gets_its_three_columns_in_any_language_and_a_page_for_each_participant() {
    let english = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,\
                   Last modified (submission),Last modified (grade),Feedback comments";
    let german = "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
                  Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar";
    for (headings, word, most) in
        [(english, "Participant ", "30.00"), (german, "Teilnehmer/in", "\"30,00\"")]
    {
        let sheet = format!(
            "\u{feff}{headings}\n{word}22,Student_Two,two@example.org,-,,{most},Yes,-,-,Keep this\n\
             {word}21,Student One,one@example.org,-,,{most},Yes,-,-,\n"
        );
        let fixture =
            with_sheet(sheet, "", &[("Student One_21_assignsubmission_file/double.sh", NEARLY)]);
        fixture.grade(&["hw1"]);
        // The importer finds these by their headings, and would erase comments from a blank column.
        let (records, headings) = (records(&fixture), headings.split(',').collect::<Vec<_>>());
        assert_eq!(records[0], [0, 1, 4, 8].map(|at| headings[at]));
        assert_eq!(records[1], [&format!("{word}22"), "Student_Two", "0", "2099-12-31 00:00"]);
        assert_eq!(records[2], [&format!("{word}21"), "Student One", "20", "2099-12-31 00:00"]);

        let feedback = unzip(upload(&fixture, "feedback.zip"));
        let parts: Vec<Vec<_>> =
            feedback.keys().map(|name| name.splitn(5, '_').skip(1).collect()).collect();
        assert_eq!(
            parts,
            ["21", "22"].map(|id| [id, "assignsubmission", "file", "/feedback.html"])
        );
        assert!(
            String::from_utf8_lossy(feedback.values().next().unwrap()).contains("20 of 30 points")
        );
    }
}

#[test]
fn blackboard_and_brightspace_get_their_keys_and_one_column() {
    let sheet = "\u{feff}\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Total [Total Pts: up to 35 Score] |5\"\t\
                 \"Week 1 [Total Pts: 30 Score] |71\"\r\n\"One\"\t\"Student\"\t\"one\"\t\"001\"\t\"4\"\t\"Needs Grading\"\r\n";
    let sheet: Vec<u8> = sheet.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let fixture =
        with_sheet(sheet, "", &[("Week 1_one_attempt_2026-09-01-10-00-00_double.sh", NEARLY)]);
    fixture.grade(&["hw1"]);
    assert_eq!(
        fixture.read("reports/hw1/upload/grades.csv"),
        "\"Last Name\",\"First Name\",\"Username\",\"Week 1 [Total Pts: 30 Score] |71\"\r\n\"One\",\"Student\",\"one\",\"20\"\r\n"
    );
    assert_eq!(fixture.list("reports/hw1/upload"), ["grades.csv"]);

    let column = "Week 1 Points Grade <Numeric MaxPoints:30 Weight:10>";
    let sheet = format!(
        "OrgDefinedId,Username,Last Name,First Name,{column},Quiz Points Grade,End-of-Line Indicator\n#001,#one,One,Student,,4,#\n"
    );
    let fixture = with_sheet(
        sheet,
        "",
        &[("11-500 - Student One - Sep 1, 2026 1000 AM - double.sh", NEARLY)],
    );
    fixture.grade(&["hw1"]);
    assert_eq!(
        records(&fixture),
        [
            ["OrgDefinedId", "Username", column, "End-of-Line Indicator"],
            ["#001", "#one", "20", "#"]
        ]
    );
}

#[test]
fn a_sheet_that_does_not_fit_is_refused_and_a_student_who_is_not_on_it_is_named() {
    let files = [("onestudent_11_901_double.sh", DOUBLER), ("stranger_77_902_double.sh", DOUBLER)];
    for (sheet, words) in [
        (
            CANVAS.replace("30.00", "100.00"),
            "is out of 100.00 on Canvas, and hw1 is worth 30 points",
        ),
        (CANVAS.replace("Week 1", "First"), "set the homework's `column` to one of: Quiz, First"),
        (CANVAS.replace("Quiz", "Week 1"), "several columns"),
        ("id,name\n1,One\n".into(), "no grade sheet"),
    ] {
        let fixture = with_sheet(sheet, "", &files);
        fixture.grader(&["grade", "hw1"]).exits(2).complains(&["sheet.csv:1", words]);
        assert!(!fixture.path("reports").exists());
    }
    let fixture = with_sheet(CANVAS.replace("Week 1", "First"), "", &files);
    define(&fixture, &format!("{KEYS}\ncolumn = 'First'"));
    fixture.grader(&["grade", "hw1"]).exits(0).complains(&["the sheet has no row for stranger"]);
    assert_eq!(as_canvas_reads(&records(&fixture))[&("71", "11")], "30");
}

#[test]
fn a_namesake_gets_neither_the_points_nor_the_feedback_of_another() {
    let files = [("onestudent_77_901_double.sh", DOUBLER)];
    let fixture = with_sheet(
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71)\n\"One, Student\",77,2999,x,A,\n",
        "",
        &files,
    );
    fixture.write("roster.csv", "id,name\n1001,Student One\n");
    fixture.write("course.toml", format!("roster = 'roster.csv'\n{}", fixture.read("course.toml")));
    let outcome = fixture
        .grader(&["grade", "hw1", "--format", "json"])
        .exits(0)
        .complains(&["2999 is not surely on the roster"]);
    assert_eq!(marks(&outcome.json()), json!(["owner", "owner"]));
    assert_eq!(records(&fixture).len(), 1);

    let sheet = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Week 1 (71)\nOne,Student,71.0,1001,x,A,\nStudent,Test,99,,y,A,\n";
    let fixture = with_sheet(sheet, "", &files);
    fixture.grader(&["grade", "hw1"]).exits(0).complains(&["the sheet has no row for"]);
    assert_eq!(records(&fixture)[1..], [["One", "Student", "71.0", "1001", "x", "A", "0"]]);
}

#[test]
fn a_sheet_that_the_download_does_not_match_holds_marks_or_is_refused() {
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n\
                 Participant 11,Student One,,30,-,-\nParticipant 12,Student Two,,30,\"1 May 2026, 9:00 AM\",-\n";
    let fixture =
        with_sheet(sheet, "", &[("Student One_11_assignsubmission_file/double.sh", DOUBLER)]);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([30.0, "download"]));
    fixture.write("sheet.csv", sheet.replace("Participant 1", "Participant 2"));
    fixture
        .grader(&["grade", "hw1"])
        .exits(2)
        .complains(&["sheet.csv", "this assignment's own worksheet"]);

    let sheet = "Username,Week 1 [Total Pts: 30 Score] |7\n1001,\n";
    let fixture =
        with_sheet(sheet, "", &[("Week 1_001001_attempt_2026-09-01-10-00-00_double.sh", DOUBLER)]);
    fixture.grader(&["grade", "hw1"]).exits(2).complains(&["dropped the zeros of `001001`"]);
    // A grade is no login, whatever it reads.
    fixture.write("sheet.csv", sheet.replace("1001,", "001001,1001"));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["grade"]));
}

#[test]
fn blackboards_words_for_an_attempt_are_no_grade() {
    let sheet = "Username,Week 1 [Total Pts: 30 Score] |7\na,Needs Grading\nb,Needs Grading\nc,In Progress\n\
                 d,Needs Grading(25.00)\ne,\n";
    let names =
        ["a", "d"].map(|login| format!("Week 1_{login}_attempt_2026-09-01-10-00-00_double.sh"));
    let fixture = with_sheet(sheet, "", &names.each_ref().map(|name| (&**name, NEARLY)));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([20.0, "download", "draft", "grade", 0.0]));
    assert_eq!(records(&fixture)[1..], [["a", "20"], ["e", "0"]]);
}
