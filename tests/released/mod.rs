//! What users stored with a release, or wrote against one, keeps working. See `README.md` here.

mod homeworks;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Fixture, repository};

/// The fields that grading again may change: they depend on the machine, or are wording.
const FREE: &[&str] = &[
    "isolation",
    "toolchain",
    "cpu_ms",
    "wall_ms",
    "memory_kib",
    "cached",
    "compiler_output",
    "message",
    "reason",
];

/// A folder here, of what a release read and wrote.
struct Stored(&'static str);

const STORED: Stored = Stored("version-1");

impl Stored {
    fn path(&self, name: &str) -> PathBuf {
        repository().join("tests/released").join(self.0).join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Copies the files under the folder `from` into the fixture's folder `to`.
    fn copy(&self, from: &str, fixture: &Fixture, to: &str) {
        for file in walkdir::WalkDir::new(self.path(from)).into_iter().map(Result::unwrap) {
            if file.file_type().is_file() {
                let name = file.path().strip_prefix(self.path(from)).unwrap().display();
                fixture.write(&format!("{to}/{name}"), fs::read(file.path()).unwrap());
            }
        }
    }

    /// A copy of the stored course, with the stored results beside it.
    fn course(&self) -> Fixture {
        let fixture = Fixture::new();
        self.copy("", &fixture, "..");
        fixture
    }
}

/// Every field of `then` is in `now`, with the same value unless its name is among `free`.
#[track_caller]
fn assert_keeps(then: &Value, now: &Value, free: &[&str], at: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then {
                let found = now.get(key).unwrap_or_else(|| panic!("{at}.{key} is gone"));
                if !free.contains(&key.as_str()) {
                    assert_keeps(value, found, free, &format!("{at}.{key}"));
                }
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "the length of {at}");
            for (index, (then, now)) in then.iter().zip(now).enumerate() {
                assert_keeps(then, now, free, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(then, now, "{at}"),
    }
}

fn assert_same_gradebook(fixture: &Fixture) {
    assert_eq!(fixture.read("out/gradebook.csv"), fixture.read("../gradebook.csv"));
}

#[test]
fn the_stored_course_verifies_and_gives_the_same_gradebook() {
    let fixture = STORED.course();
    fixture.grader(&["verify"]).exits(0);
    let results = fixture.grade(&["--report", "out", "--baseline", "../results.json"]);
    assert_same_gradebook(&fixture);
    assert_keeps(&STORED.json("results.json"), &results, FREE, "");
    assert_eq!(results["changes"], Value::Array(Vec::new()));
}

#[test]
fn stored_results_open_whole() {
    let fixture = STORED.course();
    let args = ["merge", "../results.json", "--report", "out", "--format", "json"];
    assert_keeps(&STORED.json("results.json"), &fixture.grader(&args).exits(0).json(), &[], "");
    assert_same_gradebook(&fixture);
}

#[test]
fn stored_shards_merge_as_they_did() {
    let fixture = STORED.course();
    let args = ["merge", "../shard-2.json", "../shard-1.json", "--report=out", "--format=json"];
    assert_keeps(&STORED.json("merged.json"), &fixture.grader(&args).exits(0).json(), &[], "");
    assert_same_gradebook(&fixture);
}

#[test]
fn a_stored_baseline_shows_the_same_changes() {
    let results = STORED.course().grade(&["--baseline", "../earlier.json"]);
    assert_keeps(&STORED.json("changes.json"), &results, &[], "");
}

/// What one line of help says of a flag, in the words of `flags.txt`.
fn facts(line: &str) -> BTreeSet<String> {
    let (head, about) = line.trim().split_once("  ").unwrap_or((line.trim(), ""));
    let spellings = head.split([',', ' ']).filter(|word| word.starts_with('-'));
    let kind = if head.contains('<') { "VALUE" } else { "SWITCH" };
    let bracket = |label: &str| Some(about.split_once(label)?.1.split_once(']')?.0);
    let choices = bracket("[possible values: ").into_iter().flat_map(|list| list.split(", "));
    let default = bracket("[default: ").map(|value| format!("default={value}"));
    spellings.chain([kind]).chain(choices).map(String::from).chain(default).collect()
}

#[test]
fn every_released_flag_is_still_there() {
    let fixture = Fixture::new();
    let pinned = concat!(include_str!("version-1/flags.txt"), include_str!("added-flags.txt"));
    let pinned: Vec<_> = pinned.lines().map(|line| line.split_once(": ").unwrap()).collect();
    assert!(pinned.len() > 100);
    for flags in pinned.chunk_by(|a, b| a.0 == b.0) {
        let command = flags[0].0;
        // The grader carries the reference binaries, with their own flags.
        let args =
            command.strip_prefix("grader").map_or(format!("--builtin {command}"), Into::into);
        let args: Vec<_> = args.split_whitespace().chain(["-h"]).collect();
        let help = fixture.grader(&args).exits(0).stdout;
        for (_, flag) in flags {
            let wanted: BTreeSet<_> = flag.split(' ').map(String::from).collect();
            let is_kept = help.lines().any(|line| facts(line).is_superset(&wanted));
            assert!(is_kept, "`{command}` no longer has `{flag}`:\n{help}");
        }
    }
}
