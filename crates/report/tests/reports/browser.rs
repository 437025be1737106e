//! The pages in real Chromium.
//!
//! A script is appended to the page. It works the controls and leaves what it saw in the DOM,
//! which Chromium prints.

use std::fs;

use rookery_results::Verdict::{Accepted, WrongAnswer};
use rookery_results::{Results, SourceFile, SubmissionResult};
use serde_json::{Value, json};

use crate::chromium::{have, open};
use crate::{hostile, read, report_folder, samples, value};

/// What `browser.js`'s function `scenario` returns on the page for these results.
fn drive(results: &Results, scenario: &str) -> Option<Value> {
    drive_at(results, "index.html", "", scenario)
}

fn drive_at(results: &Results, page: &str, fragment: &str, scenario: &str) -> Option<Value> {
    have("chromium").then_some(())?;
    let dir = report_folder(results);
    let script = format!(
        "<script>(() => {{ {}\nreport({scenario}); }})()</script>",
        include_str!("browser.js")
    );
    let page = read(&dir, page).replace(
        "style-src 'unsafe-inline'\"",
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\"",
    );
    fs::write(dir.path().join("driven.html"), page + &script).unwrap();
    let dom = open(
        dir.path(),
        &format!("driven.html{fragment}"),
        &["--dump-dom", "--virtual-time-budget=60000"],
    );
    Some(value(dom.rsplit_once("<xmp>").unwrap().1.split_once("</xmp>").unwrap().0))
}

#[test]
fn the_grid_sorts_filters_and_opens() {
    let Some(seen) = drive(&samples::class(), "teacher") else { return };
    let expected = json!({
        "atFirst": "1 2 3 10 11",
        "bestFirst": "1 2 3 11 10",
        "worstFirst": "11 3 2 1 10",
        "byProblem": "1 2 3 11 10",
        "byStudent": "1 2 3 10 11",
        "searched": "2",
        "searchedForNobody": ["", true],
        "wrongAnswers": "2 10",
        "wrongOrMissing": "2 10 11",
        "failed": "2 3 10",
        "onOneProblem": ["10 11", "2 of 5"],
        "failHardestTest": "2 3 10",
        "opened": [true, "student-2 学生甲", "33.33 / 100"],
        "diff": ["92", "expected10SECRET", "got100"],
        "times": ["1.2 ms", "1.2 ms", "1.2 ms"],
        "source": "// 棋盘\nint main() {\n    return 0;\n}\n",
        "input": "1\nSECRET",
        "feedback": "feedback/student-2.html",
        "comment": "// 棋盘",
        "next": "student-3",
        "closed": true,
        "errors": [],
    });
    assert_eq!(seen, expected);
}

#[test]
fn hostile_text_stays_text() {
    let Some(seen) = drive(&hostile::everywhere(), "hostile") else { return };
    assert_eq!((&seen["images"], &seen["errors"]), (&json!(0), &json!([])), "{seen}");
    for part in ["title", "who", "source", "diff"] {
        assert!(seen[part].as_str().unwrap().contains(hostile::MARKUP), "{part}: {seen}");
    }
}

#[test]
fn the_view_is_the_same_on_the_way_back() {
    let Some(left) = drive(&samples::class(), "leave") else { return };
    assert_eq!(
        (&left["students"], &left["filters"]),
        (&json!("2 10"), &json!("Showing 2 of 5: “student” · WA"))
    );
    let back =
        drive_at(&samples::class(), "index.html", left["fragment"].as_str().unwrap(), "view");
    assert_eq!(back.unwrap(), left);
}

#[test]
fn a_large_class_is_searched_as_names_are_typed_and_walked_by_keys() {
    let one = |n: usize| {
        let second = if n % 100 == 1 { WrongAnswer } else { Accepted };
        samples::submission(&format!("student-{n}"), "p", &[WrongAnswer, second, Accepted])
    };
    let mut class = samples::results((1..=300).map(one).collect());
    for (student, name) in class.students.iter_mut().zip(["José Uno", "Müller, Zwei", "张 伟"])
    {
        student.name = Some(name.into());
    }
    let Some(seen) = drive(&class, "large") else { return };
    let expected = json!({
        "found": ["1", "2", "2", "3"],
        "stopsInTheGrid": 1,
        "afterArrows": "2 WA",
        "afterTheLink": "sample/1",
        "alike": "1 101 201",
        "inView": [["secret/2", true, true], ["secret/2", true, true]],
        "errors": [],
    });
    assert_eq!(seen, expected);
}

#[test]
fn a_cohorts_page_holds_once_what_repeats_and_opens_any_of_it() {
    let common = "// A line that the whole class has.\n".repeat(20);
    let source = |n: usize| format!("{common}{} {n}\n", hostile::MARKUP);
    let one = |n: usize| SubmissionResult {
        files: vec![SourceFile { name: "p.cpp".into(), source: source(n) }],
        ..samples::submission(&format!("student-{n}"), "p", &[WrongAnswer, Accepted])
    };
    let class = samples::results((1..=600).map(one).collect());
    assert!(read(&report_folder(&class), "index.html").len() < 600 * common.len());
    let Some(seen) = drive(&class, "cohort") else { return };
    let expected = json!({
        "atFirst": 150,
        "afterScrolling": 300,
        "found": "587",
        "opened": ["student-587", source(587), 0],
        "errors": [],
    });
    assert_eq!(seen, expected);
}

#[test]
fn on_a_phone_the_marks_come_first_and_nothing_is_off_the_screen() {
    let Some(seen) = drive_at(&samples::class(), "feedback/student-10.html", "", "phone") else {
        return;
    };
    assert_eq!(seen, json!({ "width": 390, "marksInView": true, "offScreen": [], "errors": [] }));
}
