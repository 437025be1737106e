//! What is found in the downloads of a class.

use std::sync::Arc;

use rookery_course::Course;
use rookery_results::{ProblemId, Skipped, Student, StudentId};
use toml::Value;

use crate::delivery::Delivery;
use crate::people::People;
use crate::program::Program;
use crate::roster::Roster;
use crate::sites::SiteSheet;

/// Everything found in the folders and archives of submissions.
#[derive(Debug, Default)]
pub struct Class {
    /// Everyone who handed in anything or is on the roster, sorted by ID.
    pub students: Vec<Student>,
    /// At most one for each student and problem, sorted by student, then problem.
    pub submissions: Vec<Submission>,
    /// Every other file, with its reason.
    pub skipped: Vec<Skipped>,
    /// What the teacher should look into, such as a submitter who is not on the roster.
    pub warnings: Vec<String>,
    /// Those of the skipped files that an `[[assign]]` would settle.
    pub unplaced: Vec<Unplaced>,
    /// The students who work together: the roster's groups, and those who handed in as one.
    pub groups: Vec<Vec<StudentId>>,
    /// Every handing-in, whether or not its files can be graded.
    pub deliveries: Vec<Arc<Delivery>>,
    /// Those that answer a problem for this student, even if another is graded instead.
    pub answers: Vec<(StudentId, Arc<Delivery>)>,
    /// The homework's, if it has one.
    pub sheet: Option<SiteSheet>,
    pub(crate) roster: Roster,
}

/// One student's program for one problem.
#[derive(Clone, Debug)]
pub struct Submission {
    pub student: StudentId,
    pub problem: ProblemId,
    pub program: Program,
}

/// A skipped file that a rule would settle.
#[derive(Clone, Debug)]
pub struct Unplaced {
    /// Its path, as [`Skipped`] has it.
    pub file: String,
    /// Whose it is, if that is known.
    pub student: Option<StudentId>,
    /// What it answers, if that is known.
    pub problem: Option<ProblemId>,
    /// Its text, if only the problem is unknown.
    pub program: Option<Program>,
}

impl Class {
    /// For finding those whom `course.toml` names.
    pub fn people<'a>(&'a self, course: &'a Course) -> People<'a> {
        People { course, roster: &self.roster, students: &self.students }
    }
}

impl Unplaced {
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
