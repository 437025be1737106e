//! Marks by hand, from markers' files to the upload and the term.

use std::fs;

use serde_json::json;

use super::uploads::{CANVAS, records, upload};
use super::{NEARLY, define, homework, marks, student, unzip};
use crate::intake::zip;
use crate::support::{DOUBLER, Fixture};

const RUBRIC: &str = "[[assignments.hw1.rubric]]\nname = 'style'\npoints = 20\n\
                      items = [{ id = 'names', text = 'Names say <nothing>', points = -4 }]\n";
const SAVED: &str = "[parts.style]\nmarker = 'ta-1'\ncomment = 'Tidy it.'\n[[parts.style.lines]]\nproblem = 'double'\n\
                     file = 'double.sh'\nline = 1\ntext = 'What is \"n\"?'\nitem = 'names'\n";

/// `double` is worth 30. The first is right, the second nearly, and the third hands in nothing.
fn class(keys: &str) -> Fixture {
    let fixture = homework(&format!("{keys}\n{RUBRIC}"));
    fixture.submit("student-01/double.sh", DOUBLER);
    fixture.submit("student-02/double.sh", NEARLY);
    fs::create_dir(fixture.path("submissions/student-03")).unwrap();
    fixture
}

#[test]
fn work_is_held_until_the_empty_sheet_is_filled_in() {
    let fixture = class("release = ['student-01']");
    fixture
        .grader(&["grade", "hw1"])
        .exits(0)
        .prints(&["style is not marked"])
        .complains(&["unmarked.csv"]);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["unmarked", "unmarked", 0.0]));
    let empty = fixture.read("reports/hw1/unmarked.csv");
    assert!(
        empty.starts_with("\u{feff}student,name,style,comment,work\r\nstudent-01,,,,w"),
        "{empty}"
    );
    assert_eq!(empty.lines().count(), 3);

    // A marker who fills it in where it lies loses nothing.
    let filled = empty.replace("student-01,,,", "student-01,,\"17,5\",Neat");
    fixture.write("reports/hw1/unmarked.csv", &filled);
    fixture.grader(&["grade", "hw1"]).exits(0).complains(&["move it to marks/hw1/"]);
    fixture.write("marks/hw1/ta-1.csv", fixture.read("reports/hw1/unmarked.csv"));
    let results = fixture.grade(&["hw1"]);
    assert_eq!(marks(&results), json!([47.5, "unmarked", 0.0]));
    let part = json!([{ "name": "style", "points": 20.0, "earned": 17.5, "comment": "Neat" }]);
    assert_eq!(student(&results, "student-01")["parts"], part);
    assert!(!fixture.read("reports/hw1/unmarked.csv").contains("student-01"));

    fixture.write("marks/hw1/ta-2.csv", "student,style\nstudent-02,0\n");
    fixture
        .grader(&["grade", "hw1", "--format", "csv"])
        .prints(&["notes,style,", "student-01,,100,95,,17.5,"]);
    assert!(!fixture.path("reports/hw1/unmarked.csv").exists());

    // The sheet knows which work it was for.
    fixture.submit("student-01/double.sh", format!("{DOUBLER}\n# again"));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([47.5, 20.0, 0.0]), "`release` covers that");
    define(&fixture, RUBRIC);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!(["resubmitted", 20.0, 0.0]));
    assert!(!fixture.read("reports/hw1/feedback/student-01.html").contains("Neat"));
    let again =
        fixture.read("reports/hw1/unmarked.csv").replace("student-01,,,", "student-01,,19,");
    fixture.write("marks/hw1/again.csv", again);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([49.0, 20.0, 0.0]));
}

#[test]
fn a_sheet_is_read_however_it_was_saved() {
    let fixture = class("");
    fs::rename(fixture.path("submissions/student-02"), fixture.path("submissions/002")).unwrap();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for sheet in [
        "student,style\nstudent-01,12.5\n002,3\nstudent-03,\nnobody,\n".into(),
        "\u{feff}Marks\r\n\r\nStudent;Style (20);Comment\r\nstudent-01;12,5;a, b\r\n2;3/20;\r\n;;\r\n".into(),
        "sep=;\n style ; student\n12,50;student-01\n3;\"=\"\"002\"\"\"\n".into(),
        utf16("\u{feff}student\tstyle\r\nstudent-01\t１２．５\r\n'002\t3\r\n"),
        b"student,style,comment\rstudent-01,12.5,\xd5\xfb\xbd\xe0\r002,3,".to_vec(),
    ] {
        fixture.write("marks/hw1/TA.CSV", &sheet);
        fixture.write("marks/hw1/~$TA.xlsx", "a lock");
        assert_eq!(marks(&fixture.grade(&["hw1"])), json!([23.0, 42.5, 0.0]), "{}", String::from_utf8_lossy(&sheet));
    }
}

#[test]
fn a_bad_file_of_marks_stops_the_run_and_names_its_line() {
    let fixture = class("");
    for (name, text, complaint) in [
        (
            "a.csv",
            "student,style\nstudent-01,1\nstudent-02,good\n",
            "a.csv:3: `good` is no mark for style",
        ),
        ("a.csv", "student,style\nstudent-01,21\n", "a.csv:2: `21` is no mark"),
        ("a.csv", "student,style\nstudent-01,-4\n", "give the points earned, from 0 to 20"),
        ("a.csv", "student,style\nstudent-01,17,5\n", "a.csv:2: `5` has no heading"),
        ("a.csv", "student,style,comment\nstudent-01,17,5\n", "a.csv:2: `5` stands as the comment"),
        (
            "a.csv",
            "student,style,comment\nstudent-01,,Good\n",
            "a.csv:2: this comment would reach nobody",
        ),
        ("a.csv", "student,style\nstudnet-01,1\n", "a.csv:2: `studnet-01` is not one student"),
        ("a.csv", "student,style\n,1\n", "a.csv:2: this row names no student"),
        (
            "a.csv",
            "student,stlye\nstudent-01,1\n",
            "a.csv:1: the rubric has no part `stlye`; did you mean `style`?",
        ),
        (
            "a.csv",
            "student,style /10\nstudent-01,1\n",
            "a.csv:1: style is out of 20, and here of 10",
        ),
        ("a.csv", "student,style,Style\nstudent-01,1,2\n", "a.csv:1: two columns"),
        ("a.csv", "student-01,1\n", "a.csv:1: no column is headed `student`"),
        ("a.ods", "", "a.ods: this kind of sheet cannot be read"),
        (
            "student-01.toml",
            "[parts.style]\nitems = ['nmaes']",
            "student-01.toml:2: style has no item `nmaes`",
        ),
        ("student-01.toml", "[parts.design]", "student-01.toml:1: the rubric has no part `design`"),
        (
            "student-01.toml",
            "[parts.style]\npoints = -2",
            "student-01.toml:2: `points` is what the items start from",
        ),
        ("student-01.toml", "[parts.style]\n<<<<<<< HEAD", "student-01.toml:2: "),
        ("student-01.toml", "format_version = 2\nnew = 1", "a later release wrote this"),
    ] {
        let path = fixture.write(&format!("marks/hw1/{name}"), text);
        fixture.grader(&["grade", "hw1"]).exits(2).complains(&[complaint]);
        fs::remove_file(path).unwrap();
    }
    for (keys, complaint) in [
        ("name = 'Double'\npoints = 1", "`Double` is a problem"),
        ("name = 'style'\npoints = 0", "give the part its points"),
        ("name = 's'\npoints = 1\nitems = [{ id = 'a', text = '', points = 1 }]", "say in `text`"),
    ] {
        define(&fixture, &format!("[[assignments.hw1.rubric]]\n{keys}"));
        fixture.grader(&["grade", "hw1"]).exits(2).complains(&["course.toml:", complaint]);
    }
}

#[test]
fn items_move_every_mark_and_files_that_disagree_hold_it() {
    let late = "due = 2026-09-21\nlate = { flat = 10 }\nreceived.student-01 = 2026-09-22T10:00:00";
    let fixture = class(late);
    fixture.write("marks/hw1/student-01.toml", SAVED);
    fixture.write("marks/hw1/student-02.toml", SAVED.replace("marker", "draft = true\nmarker"));
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([41.4, "unmarked", 0.0]));
    let page = fixture.read("reports/hw1/feedback/student-01.html");
    for piece in
        ["16 / 20", "Tidy it.", "Names say &#60;nothing&#62;", "data-said=\"What is &#34;n&#34;?"]
    {
        assert!(page.contains(piece), "no {piece} in {page}");
    }
    assert!(
        !page.contains("ta-1")
            && !fixture.read("reports/hw1/feedback/student-02.html").contains("Tidy")
    );

    fixture.write("marks/hw1/ta-2.csv", "student,style\nstudent-01,16\n");
    assert_eq!(marks(&fixture.grade(&["hw1"]))[0], 41.4);
    define(&fixture, &format!("{late}\nrelease = ['student-01']\n{}", RUBRIC.replace("-4", "-6")));
    let results = fixture.grade(&["hw1"]);
    let hold = &student(&results, "student-01")["held"][0];
    assert_eq!(
        hold["text"],
        "style has 14 in marks/hw1/student-01.toml, and 16 in marks/hw1/ta-2.csv:2"
    );
    assert_eq!(student(&results, "student-01")["parts"][0]["earned"], json!(null));
}

#[test]
fn nobody_waits_for_a_marker_who_could_change_nothing() {
    let fixture = class("excused = ['student-02']");
    let keys = fixture.read("course.toml")
        + "[[overrides]]\nstudent = 'student-01'\npoints = 25\nreason = 'Copied.'\n";
    fixture.write("course.toml", keys);
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([25.0, null, 0.0]));
    assert!(!fixture.path("reports/hw1/unmarked.csv").exists());
    fixture.write("marks/hw1/a.csv", "student,style\nstudent-03,5\n");
    fixture
        .grader(&["grade", "hw1"])
        .complains(&["a.csv:2: student-03 gets 5 for style, and handed in nothing"]);
}

#[test]
fn shards_the_term_and_the_statement_carry_the_rubric() {
    let fixture = class("");
    fixture.write("marks/hw1/student-01.toml", SAVED);
    fixture.write("marks/hw1/a.csv", "student,style\nstudent-02,10\n");
    let (whole, shards) = (fixture.grade(&["hw1"]), ["1/2", "2/2"]);
    let shard = |at: usize| {
        fixture.write(
            &format!("{at}.json"),
            fixture.grade(&["hw1", "--shard", shards[at]]).to_string(),
        )
    };
    let _ = [0, 1].map(shard);
    let merged = fixture
        .grader(&["merge", "0.json", "1.json", "--format", "json", "--report", "out"])
        .exits(0)
        .json();
    assert_eq!(
        (marks(&merged), &merged["students"]),
        (json!([46.0, 30.0, 0.0]), &whole["students"])
    );
    assert!(fixture.read("out/feedback/student-01.html").contains("data-said="));
    assert_eq!(marks(&fixture.grade(&["hw1", "--student", "student-02"])), json!([30.0]));
    fixture.grader(&["term"]).exits(0).prints(&["hw1 /50", "92"]);

    fixture.write("marks/hw1/a.csv", "student,style\nstudent-02,11\n");
    fixture.grader(&["term"]).complains(&["before its marks by hand changed"]);
    shard(1);
    fixture.grader(&["merge", "0.json", "1.json"]).exits(2).complains(&["marks by hand differ"]);
    fixture.grader(&["grade", "hw1"]).prints(&["points 30 -> 31"]);

    fixture.grader(&["handout", "hw1", "kit"]).exits(0);
    assert!(
        fixture
            .read("kit/problems/double/statement.html")
            .contains("-4</b> Names say &#60;nothing")
    );
}

#[test]
fn canvas_and_moodle_get_the_markers_reasons() {
    let fixture = homework(&format!("submissions = ['hw1.zip']\nsheet = 'sheet.csv'\n{RUBRIC}"));
    fixture.write("sheet.csv", CANVAS.replace("30.00", "50.00"));
    fixture.write(
        "hw1.zip",
        zip(&[("onestudent_11_901_double.sh", DOUBLER), ("twostudent_12_902_double.sh", DOUBLER)]),
    );
    fixture.write("marks/hw1/one.toml", SAVED);
    fixture.grade(&["hw1"]);
    let grades = Vec::from_iter(
        records(&fixture).into_iter().skip(1).map(|row| format!("{} {}", row[1], row[5])),
    );
    assert_eq!(grades, ["13 0", "11 46", "14 0", "15 0"]);
    let files = unzip(upload(&fixture, "feedback.zip"));
    assert_eq!(Vec::from_iter(files.keys()), ["onestudent_11_901_double.sh"]);
    let text = String::from_utf8_lossy(&files["onestudent_11_901_double.sh"]);
    let reasons = "# style: 16 / 20\n#   Names say <nothing> (-4)\n#   double.sh, line 1: What is \"n\"? [Names say <nothing>]\n#   Tidy it.\n";
    assert!(text.contains(reasons), "{text}");

    let headings = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)";
    fixture.write(
        "sheet.csv",
        format!("{headings}\nParticipant 7,One,Submitted for grading,,50.00,Yes,-,-\n"),
    );
    fixture.write("hw1.zip", zip(&[("One_7_assignsubmission_file/double.sh", DOUBLER)]));
    fs::remove_dir_all(fixture.path("reports")).unwrap();
    fixture.grade(&["hw1"]);
    let page = unzip(upload(&fixture, "feedback.zip")).into_values().next().unwrap();
    assert!(String::from_utf8_lossy(&page).contains("data-said=\"What is"));
}

#[test]
fn a_homework_may_be_all_by_hand() {
    let fixture = Fixture::doubling("");
    let keys =
        "submissions = ['hw1.zip']\nsheet = 'sheet.csv'\ncolumn = 'Week 1'\nlate = { flat = 50 }";
    fixture.configure(&format!("[assignments.hw1]\n{keys}\n{RUBRIC}"));
    fixture.write("sheet.csv", CANVAS.replace("30.00", "20.00"));
    let files = [
        ("onestudent_11_901_notes.sh", DOUBLER),
        ("twostudent_LATE_12_902_report.pdf", "%PDF"),
        ("threestudent_13_903_essay.docx", ""),
    ];
    fixture.write("hw1.zip", zip(&files));
    let run = fixture.grader(&["grade", "hw1", "--format", "json"]).exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert_eq!(marks(&run.json()), json!(["unmarked", "unmarked", "unmarked", 0.0, 0.0]));
    fixture.write(
        "marks/hw1/001.toml",
        SAVED.replace("problem = 'double'\n", "").replace("double.sh", "notes.sh"),
    );
    fixture.write("marks/hw1/a.csv", "student,style\n2,18\n");
    assert_eq!(marks(&fixture.grade(&["hw1"])), json!([16.0, 9.0, "unmarked", 0.0, 0.0]));
    assert!(fixture.read("reports/hw1/feedback/001.html").contains("data-said=\"What is"));
    let returned = unzip(upload(&fixture, "feedback.zip"));
    assert!(
        String::from_utf8_lossy(&returned["onestudent_11_901_notes.sh"])
            .contains("# style: 16 / 20")
    );
    let merged = fixture.grader(&["merge", "reports/hw1", "--format", "json"]).exits(0).json();
    assert_eq!(marks(&merged), json!([16.0, 9.0, "unmarked", 0.0, 0.0]));
    fixture.grader(&["term"]).exits(0).prints(&["80"]);
    fixture.grader(&["verify", "hw1"]).exits(0);
    fixture.grader(&["handout", "hw1", "kit"]).exits(2).complains(&["all marked by hand"]);

    let sheet = fixture.read("reports/hw1/unmarked.csv");
    let work = regex_lite::Regex::new(r"w[0-9a-f]{10}").unwrap().find(&sheet).unwrap().as_str();
    fixture.write("marks/hw1/b.csv", "student,style\n3,0.85\n");
    fixture.grader(&["grade", "hw1"]).exits(2).complains(&["b.csv", "percentage"]);
    fixture.write("marks/hw1/b.csv", format!("student,style,work\n3,17,{work}\n"));
    assert_eq!(marks(&fixture.grade(&["hw1"]))[2], json!(17.0));
    fixture.write("hw1.zip", zip(&[files[0], files[1], (files[2].0, "a new version")]));
    assert_eq!(marks(&fixture.grade(&["hw1"]))[2], json!("resubmitted"));
    fixture.write("marks/hw1/b.csv", "student,style\n");

    // For a talk nothing is handed in, and one who is forgotten must not get 0.
    fixture.write("roster.csv", "id\nstudent-01\nstudent-02\n");
    fixture.configure(&format!("roster = 'roster.csv'\n{}", RUBRIC.replace("hw1", "talk")));
    fixture.write("marks/talk/a.csv", "student,style\nstudent-01,18\n");
    assert_eq!(marks(&fixture.grade(&["talk"])), json!([18.0, "unmarked"]));
}
