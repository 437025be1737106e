//! What is found in the downloads of a class.

use std::sync::Arc;

use rookery_course::Course;
use rookery_results::{ProblemId, Skipped, Student, StudentId};

use crate::calendar::Calendar;
use crate::delivery::Delivery;
use crate::leftover::Leftover;
use crate::people::{Fault, People};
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
    /// What the teacher should look into. Outside a homework, where no mark is held, it also
    /// tells of the questions, and of files that nothing chooses among.
    pub warnings: Vec<String>,
    /// What is wrong in the teacher's own files, and could change marks.
    pub faults: Vec<Fault>,
    pub questions: Vec<Question>,
    pub strangers: Vec<Strangers>,
    /// Those of the skipped files that could bear on a mark.
    pub leftovers: Vec<Leftover>,
    /// Those of the skipped files that are no sources, and are someone's.
    pub unread: Vec<crate::UnreadFile>,
    /// The students who work together: the roster's groups, and those who handed in as one.
    pub groups: Vec<Vec<StudentId>>,
    /// Every handing-in, whether or not its files can be graded.
    pub deliveries: Vec<Arc<Delivery>>,
    /// When work was due and when it came, in a homework.
    pub calendar: Option<Calendar>,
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

/// Something that the names in a download leave open about whose work it is.
#[derive(Clone, Debug)]
pub struct Question {
    pub text: String,
    pub cure: String,
    /// Those who may have any score at all.
    pub unsure: Vec<StudentId>,
    /// Those who may have answered a problem for which they seem to have nothing.
    pub lacking: Vec<StudentId>,
    /// The submitter of whom it is asked, if they are on no row of the roster.
    pub stranger: Option<StudentId>,
}

/// Submitters of one part of a download who fit no row of the roster, and so may be any of others.
#[derive(Clone, Debug, Default)]
pub struct Strangers {
    pub submitters: Vec<StudentId>,
    pub could_be: Vec<StudentId>,
}

impl Question {
    pub(crate) fn new(text: String, cure: impl Into<String>) -> Self {
        Self { text, cure: cure.into(), unsure: Vec::new(), lacking: Vec::new(), stranger: None }
    }
}

impl Class {
    /// For finding those whom `course.toml` names.
    pub fn people<'a>(&'a self, course: &'a Course) -> People<'a> {
        People::new(course, &self.roster, &self.students)
    }

    /// The student's program for the problem.
    pub fn program(&self, student: &StudentId, problem: &ProblemId) -> Option<&Program> {
        self.work_of(student).iter().find(|it| it.problem == *problem).map(|it| &it.program)
    }

    pub fn work_of(&self, student: &StudentId) -> &[Submission] {
        let rest =
            &self.submissions[self.submissions.partition_point(|it| it.student < *student)..];
        &rest[..rest.partition_point(|it| it.student == *student)]
    }

    /// The one who now has another ID than this, which the roster gives as their login.
    pub fn heir(&self, id: &StudentId) -> Option<StudentId> {
        let is_unknown = self.students.binary_search_by(|it| it.id.cmp(id)).is_err();
        let rows = is_unknown.then(|| self.roster.exactly(id.as_str()))?;
        self.roster.ids(&rows).pop().filter(|_| rows.len() == 1)
    }

    /// The logins that the roster gives the student, and their addresses up to the `@`.
    pub fn logins(&self, student: &StudentId) -> Vec<&str> {
        self.roster.logins(student)
    }

    /// Those on the roster or the sheet.
    pub fn listed(&self) -> &[Student] {
        self.roster.students()
    }

    /// Whether a roster or a sheet says who is in it.
    pub fn is_listed(&self) -> bool {
        !self.roster.students().is_empty()
    }
}
