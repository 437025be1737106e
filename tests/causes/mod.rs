//! Naming the bug behind a failure.

mod languages;
mod lines;
mod safety;
mod slips;

use serde_json::Value;

use crate::support::{Fixture, result};

/// Makes `hw1` of the fixture's problem `id`, after `keys`.
fn as_homework(fixture: &Fixture, id: &str, keys: &str) {
    fixture.configure(&format!("{keys}\n[assignments.hw1]\nproblems = {{ {id} = 1 }}"));
}

/// Such as `out_of_bounds p.c:3`; or nothing.
fn cause(results: &Value, student: &str) -> String {
    let cause = &result(results, student)["cause"];
    let place = cause["file"].as_str().map(|file| format!(" {file}:{}", cause["line"]));
    format!("{}{}", cause["kind"].as_str().unwrap_or_default(), place.unwrap_or_default())
}

/// Grades each source as a student's file of this name, and holds its cause to the one beside it.
#[track_caller]
fn assert_causes(fixture: &Fixture, file: &str, cases: &[(&str, &str)]) {
    as_homework(fixture, "p", "");
    for (at, (source, _)) in cases.iter().enumerate() {
        fixture.submit(&format!("student-{at}/{file}"), source);
    }
    let results = fixture.grade(&["hw1"]);
    for (at, (source, expected)) in cases.iter().enumerate() {
        let student = format!("student-{at}");
        assert_ne!(result(&results, &student)["verdict"], "AC", "{source}");
        assert_eq!(
            cause(&results, &student),
            *expected,
            "{source}\n{:#}",
            result(&results, &student)
        );
    }
}
