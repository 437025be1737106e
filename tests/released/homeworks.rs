//! Homeworks, uploads, the term and kits, as stored in `version-1-homeworks/`.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use super::{FREE, Stored, assert_keeps};
use crate::homework::unzip;
use crate::support::{DOUBLER, Fixture, Outcome};

const STORED: Stored = Stored("version-1-homeworks");
const HOMEWORKS: [&str; 3] = ["hw1", "hw2", "hw3"];

/// The stored course, after the changelog's upgrade step: 004's `untitled.sh` is right, and held.
fn upgraded() -> Fixture {
    let fixture = STORED.course();
    let results = fixture.grade(&["hw1", "--student", "004"]);
    assert_eq!(results["students"][0]["held"][0]["kind"], "file");
    let keys = fixture.read("course.toml").replace("excused =", "release = ['004']\nexcused =");
    fixture.write("course.toml", keys);
    fixture
}

/// `FREE`, and the hash of a definition that has gained a key.
fn free() -> Vec<&'static str> {
    [FREE, &["definition"]].concat()
}

/// The entries of a report's `feedback.zip`, and those of the zips within it as `ZIP/NAME`.
fn returned(fixture: &Fixture, report: &str) -> BTreeMap<String, Vec<u8>> {
    let mut all = unzip(fs::read(fixture.path(report).join("upload/feedback.zip")).unwrap());
    for (outer, bytes) in all.clone().into_iter().filter(|(name, _)| name.ends_with(".zip")) {
        all.extend(
            unzip(bytes).into_iter().map(|(name, bytes)| (format!("{outer}/{name}"), bytes)),
        );
    }
    all
}

/// The text without each `(1.5 ms, 1332 KiB)` that ends a line.
fn without_usage(text: &str) -> Vec<&str> {
    let lines = text.split('\n');
    lines
        .map(|line| match line.rsplit_once(" (") {
            Some((start, usage)) if usage.ends_with("iB)") => start,
            _ => line,
        })
        .collect()
}

/// The folder `report` has the gradebook and the uploads that are stored for this homework.
#[track_caller]
fn assert_same_report(fixture: &Fixture, report: &str, homework: &str) {
    let then = |name: &str| STORED.text(&format!("reports/{homework}/{name}"));
    let now = |name: &str| fixture.read(&format!("{report}/{name}"));
    assert_eq!(now("gradebook.csv"), then("gradebook.csv"));
    let uploads = fixture.list(&format!("{report}/upload"));
    if !STORED.path(&format!("reports/{homework}/upload")).exists() {
        return assert_eq!(uploads, [""; 0]);
    }
    assert_eq!(uploads, ["feedback.zip", "grades.csv"]);
    // Moodle passed over a row with no date whenever it had a record of the grade.
    assert_eq!(
        now("upload/grades.csv"),
        then("upload/grades.csv").replace(",-\r", ",2099-12-31 00:00\r")
    );
    let entries = returned(fixture, report);
    assert_eq!(
        entries.keys().collect::<Vec<_>>(),
        then("upload/entries.txt").lines().collect::<Vec<_>>()
    );
    for (name, bytes) in entries.iter().filter(|(name, _)| name.ends_with(".sh")) {
        assert_eq!(
            without_usage(str::from_utf8(bytes).unwrap()),
            without_usage(&then(&format!("upload/feedback/{name}"))),
            "{name}"
        );
    }
}

/// Merges stored files into `out/`, in a course that has no problem, download or sheet.
fn merge(names: &[&str]) -> (Fixture, Value) {
    let fixture = Fixture::new();
    for name in names {
        fixture.write(name, STORED.text(name));
    }
    let args = [&["merge", "--report=out", "--format=json"], names].concat();
    let results = fixture.grader(&args).exits(0).json();
    (fixture, results)
}

#[track_caller]
fn assert_same_term(fixture: &Fixture) {
    let outcome = fixture.grader(&["term", "--format", "json"]).exits(0);
    assert_eq!(outcome.stderr, "");
    let term = outcome.json();
    // What is dropped is now what is best for the student, which for 003 is not the lowest share.
    let mut then = STORED.json("term.json");
    (then["students"][2]["dropped"], then["students"][2]["total"]) = (json!(["hw1"]), json!(90.0));
    assert_keeps(&then, &term, &[], "");
    let states = term["assignments"].as_array().unwrap().iter().map(|it| &it["state"]);
    assert_eq!(states.collect::<Vec<_>>(), ["graded"; 3]);
    let csv = fixture.grader(&["term", "--format", "csv"]).exits(0).stdout;
    assert_eq!(csv, STORED.text("term.csv").replace("80,hw3: dropped", "90,hw1: dropped"));
}

#[test]
fn the_stored_course_gives_the_same_marks_uploads_and_term() {
    let fixture = upgraded();
    fixture.grader(&["verify"]).exits(0);
    for homework in HOMEWORKS {
        let report = format!("reports/{homework}");
        let then = STORED.json(&format!("{report}/results.json"));
        assert_keeps(&then, &fixture.grade(&[homework]), &free(), homework);
        let written = serde_json::from_str(&fixture.read(&format!("{report}/results.json")));
        assert_keeps(&then, &written.unwrap(), &free(), &report);
        assert_same_report(&fixture, &report, homework);
    }
    assert_same_term(&fixture);
}

#[test]
fn a_regrade_over_the_stored_reports_finds_no_change() {
    let fixture = STORED.course();
    STORED.copy("reports", &fixture, "reports");
    for homework in HOMEWORKS {
        let results = fixture.grade(&[homework]);
        assert_eq!([&results["changes"], &results["changed_problems"]], [&json!([]); 2]);
        assert_eq!(results.get("changed_penalties"), None);
    }
}

#[test]
fn stored_results_open_whole_and_give_the_same_uploads_without_the_download() {
    for homework in HOMEWORKS {
        let name = format!("reports/{homework}/results.json");
        let (fixture, results) = merge(&[&name]);
        assert_keeps(&STORED.json(&name), &results, &[], homework);
        assert_same_report(&fixture, "out", homework);
    }
}

#[test]
fn stored_shards_merge_as_they_did() {
    let (fixture, results) = merge(&["shard-2.json", "shard-1.json"]);
    assert_keeps(&STORED.json("merged.json"), &results, &[], "");
    assert_same_report(&fixture, "out", "hw1");
}

/// Each stored sentence is on its student's page in `out/`, and in what Canvas returns to one.
#[track_caller]
fn assert_chinese_feedback(fixture: &Fixture) {
    let entries = returned(fixture, "out");
    let comments = entries.iter().filter(|(name, _)| name.starts_with("student03_"));
    let comments: String = comments.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    let sentences = STORED.text("chinese/feedback.txt");
    assert!(sentences.lines().count() > 10);
    for (student, sentence) in sentences.lines().map(|line| line.split_once(": ").unwrap()) {
        let page = fixture.read(&format!("out/feedback/{student}.html"));
        let page = page.replace("&#34;", "\"").replace("&quot;", "\"");
        assert!(page.contains(sentence), "no {sentence:?} in:\n{page}");
        assert!(student != "003" || comments.contains(sentence), "no {sentence:?} in:\n{comments}");
    }
}

#[test]
fn stored_chinese_results_give_chinese_feedback() {
    let (fixture, results) = merge(&["chinese/results.json"]);
    assert_keeps(&STORED.json("chinese/results.json"), &results, &[], "");
    assert_chinese_feedback(&fixture);
}

#[test]
fn the_stored_course_gives_the_same_chinese_feedback() {
    let fixture = upgraded();
    fixture.write("course.toml", format!("language = 'zh'\n{}", fixture.read("course.toml")));
    let results = fixture.grade(&["hw1", "--report", "out"]);
    assert_keeps(&STORED.json("chinese/results.json"), &results, &free(), "");
    assert_chinese_feedback(&fixture);
}

#[test]
fn the_stored_reports_give_the_same_term() {
    let fixture = STORED.course();
    STORED.copy("reports", &fixture, "reports");
    assert_same_term(&fixture);
}

#[test]
fn the_stored_kit_is_renewed_without_a_warning() {
    let fixture = STORED.course();
    fixture.write("problems/double/statement.md", "Print twice the number.\n");
    assert_eq!(fixture.grader(&["handout", "hw1", "../kit"]).exits(0).stderr, "");
    fixture.grader(&["handout", "hw1", "../new"]).exits(0);
    assert_eq!(fixture.list("../kit"), fixture.list("../new"));
    for name in fixture.list("../new") {
        let [renewed, new] = ["kit", "new"].map(|kit| fixture.read(&format!("../{kit}/{name}")));
        assert_eq!(renewed, new, "{name}");
    }
}

#[test]
fn programs_run_in_the_stored_kit() {
    let fixture = STORED.course();
    let run = |problem: &str, source: &str, status| {
        let name = format!("{problem}.sh");
        fixture.write(&format!("../kit/{name}"), source);
        let mut command = fixture.command(&["run", problem, &name, "--format", "json"]);
        let outcome = Outcome::of(command.current_dir(fixture.outside("kit"))).exits(status);
        outcome.json()["results"][0]["verdict"].clone()
    };
    assert_eq!(run("double", DOUBLER, 0), "AC");
    assert_eq!(run("square", "square() { echo $(($1 * $1)); }", 0), "AC");
    assert_eq!(run("square", "square() { echo $1; }", 1), "WA");
}
