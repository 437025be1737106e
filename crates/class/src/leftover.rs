//! A file that is not graded, and might have been.

use std::path::Path;
use std::sync::Arc;

use rookery_results::{ProblemId, StudentId};
use toml::Value;

use crate::delivery::Delivery;
use crate::program::{Bearing, Program};

/// A skipped file that could bear on a mark.
#[derive(Clone, Debug)]
pub struct Leftover {
    /// Its path, as [`Skipped`](rookery_results::Skipped) has it.
    pub file: String,
    /// Whose it is, if that is known.
    pub student: Option<StudentId>,
    /// What it answers, if that is known.
    pub problem: Option<ProblemId>,
    pub delivery: Arc<Delivery>,
    pub bearing: Bearing,
    /// Whether it is graded all the same, as part of a program that reaches it.
    pub is_a_helper: bool,
    /// What would be graded if a rule chose it, where that can be said.
    pub program: Option<Program>,
    /// In bytes, if it is no source and so was not read.
    pub size: Option<u64>,
}

impl Leftover {
    /// The lines of `course.toml` that give it to `problem`. Capitals stand for what is unknown.
    pub fn rule(&self, problem: Option<&ProblemId>, assignment: Option<&str>) -> String {
        let keys = [
            ("file", Some(&*self.file)),
            ("student", Some(self.student.as_ref().map_or("STUDENT", StudentId::as_str))),
            ("assignment", assignment),
            ("problem", Some(problem.map_or("PROBLEM", ProblemId::as_str))),
        ];
        let lines = keys.into_iter().filter_map(|(key, value)| Some((key, Value::from(value?))));
        lines.fold("[[assign]]".to_owned(), |rule, (key, value)| format!("{rule}\n{key} = {value}"))
    }
}

/// A student's file that is no source, such as a report.
#[derive(Clone, Debug)]
pub struct UnreadFile {
    pub student: StudentId,
    /// Its path, as [`Skipped`](rookery_results::Skipped) has it.
    pub file: String,
    pub(crate) download: Arc<Path>,
}
