//! The bundled problems: `verify` passes, and `hack` breaks exactly the wrong solutions.

use serde_json::Value;

use crate::support::{Fixture, have};

/// Returns what `hack` found in the wrong solutions that end.
fn check(id: &str) -> Option<Value> {
    if !have(&["gcc", "g++", "python3", "rustc", "javac"]) {
        return None;
    }
    let fixture = Fixture::bundled();
    fixture.grader(&["verify", id]).exits(0).prints(&["0 faults"]);
    let folder = format!("problems/{id}/solutions");
    let files = fixture.list(&folder).into_iter().map(|file| format!("{folder}/{file}"));
    let (right, wrong): (Vec<_>, Vec<_>) = files.partition(|file| file.contains("/accepted/"));
    let hack = |files: &[String], seconds, status| {
        let files = files.iter().map(String::as_str);
        let args = ["hack", id, "--format", "json", "--seconds", seconds].into_iter().chain(files);
        fixture.grader(&args.collect::<Vec<_>>()).exits(status).json()
    };
    assert_eq!(hack(&right, "0.5", 0)["survived"], serde_json::json!(right));
    let (endless, wrong): (Vec<_>, Vec<_>) =
        wrong.into_iter().partition(|file| file.contains("/time_limit_exceeded/"));
    // The inputs come in a fixed order, so a long budget costs nothing and makes load harmless.
    let report = hack(&wrong, "120", 1);
    assert_eq!(report["hacks"].as_array().unwrap().len(), wrong.len(), "{report:#}");
    if !endless.is_empty() {
        // Each input that breaks one of these takes three time limits, so make those short.
        let name = format!("problems/{id}/problem.toml");
        let keys = fixture.read(&name);
        let rest = keys.lines().filter(|line| !line.starts_with("time_limit_ms"));
        fixture.write(&name, rest.chain(["time_limit_ms = 100"]).collect::<Vec<_>>().join("\n"));
        let report = hack(&endless, "120", 1);
        assert_eq!(report["hacks"].as_array().unwrap().len(), endless.len(), "{report:#}");
    }
    Some(report)
}

/// The lines of the input that breaks a file.
fn input<'a>(report: &'a Value, file: &str) -> Vec<&'a str> {
    let hacks = report["hacks"].as_array().unwrap();
    let hack = hacks.iter().find(|hack| hack["file"].as_str().unwrap().ends_with(file)).unwrap();
    hack["input"].as_str().unwrap().lines().collect()
}

#[test]
fn placement_count() {
    let Some(report) = check("placement-count") else { return };
    let two_blocks = input(&report, "count-not-reset.c");
    assert_eq!((two_blocks.len(), two_blocks[0], two_blocks[2]), (5, "1 1", "1 1"));
    assert!(input(&report, "sixteen-bit-count.c")[0].starts_with("8 "));
}

#[test]
fn walled_rooks() {
    let Some(report) = check("walled-rooks") else { return };
    assert_eq!(input(&report, "one-way.cpp")[..2], ["1", "2"]);
}

#[test]
fn one_way_rooks() {
    let Some(report) = check("one-way-rooks") else { return };
    assert_eq!(input(&report, "walled.cpp")[..2], ["1", "2"]);
}
