//! A class as it was handed in: who is in it, what they submitted, and what was left out.

mod homework;
mod intake;
mod people;
mod roster;
mod sheet_checks;

use rookery_files::Source;
use rookery_results::{Comment, Homework, ProblemId, Skipped, Student, StudentId};

pub use self::intake::{Intake, OutsideWork, Unplaced, outside_work, read_class, read_program};

/// Everything found in a folder or an archive of submissions.
#[derive(Clone, Debug, Default)]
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
    /// The teacher's words to its students.
    pub comments: Vec<Comment>,
    /// The students who work together: the roster's groups, and those who handed in as one.
    pub groups: Vec<Vec<StudentId>>,
    /// Its lateness, if it was read for [a homework](crate::Course::for_assignment).
    pub homework: Option<Homework>,
    /// The points that the homework's sheet already holds for those who handed in work.
    pub points_on_site: Vec<(StudentId, f64)>,
}

/// One student's program for one problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// Whose it is.
    pub student: StudentId,
    /// What it answers.
    pub problem: ProblemId,
    /// Its path within the folder or archive of submissions.
    pub file: String,
    /// Its text.
    pub source: Source,
}
