//! What the results of a homework hold beyond those of a class.

use std::collections::{BTreeMap, BTreeSet};

use crate::gradebook::Score;
use crate::{ByHand, Doubt, ProblemId, StudentId};

/// One of the course's `[assignments]`, as it was graded. Its problems' weights are their points.
#[derive(Clone, Debug, PartialEq)]
pub struct Homework {
    pub id: String,
    /// A hash of all in `course.toml` that bears on its marks.
    pub definition: String,
    /// Results of release 0.1.0, and of a partial run, have none.
    pub inputs: Option<Inputs>,
    /// Whether only some students or problems were asked for, or other sources than its own.
    pub is_partial: bool,
    /// For each student.
    pub lateness: BTreeMap<StudentId, Lateness>,
    /// Those for whom it does not count.
    pub excused: BTreeSet<StudentId>,
    /// Where its points are to be filled in.
    pub sheet: Option<Sheet>,
    /// All that was met, whether or not it can change a mark.
    pub doubts: Vec<Doubt>,
    /// Those whose marks stand as judged, whatever is in doubt.
    pub release: BTreeSet<StudentId>,
    pub by_hand: ByHand,
}

/// Hashes of what a homework was graded from, besides its definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// The tests, and all else that decides a verdict or a score.
    pub problems: String,
    /// Who handed in what, and when.
    pub downloads: String,
    /// The marks by hand, if it has a rubric.
    pub marks: Option<String>,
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
    /// The place among them of the one to fill. It holds the site's present grades, as plain numbers.
    pub column: usize,
    /// Each student's cells.
    pub rows: Vec<(StudentId, Vec<String>)>,
    /// Set if the site takes feedback by the team, and not by the student.
    pub teams: Option<Vec<Team>>,
}

impl Sheet {
    /// The place of the column by which the site knows a row.
    pub fn key_column(&self) -> usize {
        let is_key = |heading: &String| match self.site {
            Site::Canvas => heading.eq_ignore_ascii_case("ID"),
            Site::Blackboard => heading.eq_ignore_ascii_case("Username"),
            Site::Moodle | Site::Brightspace => true,
        };
        self.headings.iter().position(is_key).unwrap_or(0)
    }
}

/// Students who handed in as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Team {
    pub name: String,
    /// The site's own.
    pub number: String,
    pub members: Vec<StudentId>,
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

    /// What it is sent for these points. Moodle passes over a grade above its maximum in silence.
    pub fn grade(self, points: f64, most: f64) -> f64 {
        if self == Self::Moodle { points.min(Score::exact(most).value) } else { points }
    }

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
