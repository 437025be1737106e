//! What a command printed, and assertions on it that show all of that when they fail.

use std::collections::BTreeMap;
use std::process::{Command, Output};

use serde_json::Value;

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the grader prints UTF-8 only");
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout has each of these.
    #[track_caller]
    pub(crate) fn prints(self, pieces: &[&str]) -> Self {
        for piece in pieces {
            assert!(
                self.stdout.contains(piece),
                "no {piece:?} in:\n{}{}",
                self.stdout,
                self.stderr
            );
        }
        self
    }

    /// Asserts that stderr has each of these.
    #[track_caller]
    pub(crate) fn complains(self, pieces: &[&str]) -> Self {
        for piece in pieces {
            assert!(
                self.stderr.contains(piece),
                "no {piece:?} in:\n{}{}",
                self.stderr,
                self.stdout
            );
        }
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }
}

/// A student's first result.
#[track_caller]
pub(crate) fn result<'a>(results: &'a Value, student: &str) -> &'a Value {
    let found = results["results"].as_array().unwrap().iter().find(|one| one["student"] == student);
    found.unwrap_or_else(|| panic!("no result for {student} in {results:#}"))
}

/// Each student's verdict, in a course of one problem.
pub(crate) fn verdicts(results: &Value) -> BTreeMap<&str, &str> {
    let all = results["results"].as_array().unwrap().iter();
    all.map(|one| (one["student"].as_str().unwrap(), one["verdict"].as_str().unwrap())).collect()
}
