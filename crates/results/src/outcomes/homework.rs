//! What the results of a homework hold beyond those of a class.

use std::collections::{BTreeMap, BTreeSet};

use crate::{ProblemId, StudentId};

/// One of the course's `[assignments]`, as it was graded. Its problems' weights are their points.
#[derive(Clone, Debug, PartialEq)]
pub struct Homework {
    pub id: String,
    /// A hash of all in `course.toml` that bears on its marks.
    pub definition: String,
    /// Whether only some students or problems were asked for.
    pub is_partial: bool,
    /// For each student.
    pub lateness: BTreeMap<StudentId, Lateness>,
    /// Those for whom it does not count.
    pub excused: BTreeSet<StudentId>,
    /// Where its points are to be filled in.
    pub sheet: Option<Sheet>,
}

/// When one student's work came, and what that costs. Times are RFC 3339, in the course's zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Lateness {
    /// The latest time that is known.
    pub received: Option<String>,
    /// The student's own deadline.
    pub deadline: Option<String>,
    /// Whether that is an extension.
    pub is_extended: bool,
    /// The started days past it. `None` if the work is late, and the site does not say how late.
    pub days: Option<u32>,
    /// Per cent of the mark.
    pub penalty: f64,
}

/// The teacher's words to one student.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    pub student: StudentId,
    /// On which problem, if not on the whole.
    pub problem: Option<ProblemId>,
    pub text: String,
}

/// A course site's grade sheet, cut down to what an upload needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// Whose it is.
    pub site: Site,
    /// The headings of the columns that are kept.
    pub headings: Vec<String>,
    /// The place among them of the one to fill.
    pub column: usize,
    /// Each student's cells.
    pub rows: Vec<(StudentId, Vec<String>)>,
}

/// A course site that takes an upload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl Site {
    pub const ALL: [Self; 4] = [Self::Canvas, Self::Moodle, Self::Blackboard, Self::Brightspace];

    /// Such as `Canvas`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Brightspace => "Brightspace",
        }
    }
}
