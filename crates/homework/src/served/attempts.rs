//! What the server's store holds for one homework.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::tz::Offset;
use rookery_class::{Class, Program, Unfit, UploadedFile, read_upload};
use rookery_course::{Course, Problem};
use rookery_files::Error;
use rookery_results::{Message, ProblemId, Student, StudentId, SubmissionResult, Verdict, words};

/// Reads the attempts at [a homework](Course::for_assignment); `None` if no server has run.
pub type Store = fn(&Course) -> Result<Option<Attempts>, Error>;

/// The students' attempts at one homework, as they were at one moment.
pub struct Attempts {
    /// The class as the server knows it, for a course with no list of its own.
    pub members: Vec<Student>,
    /// In the order in which they came.
    pub list: Vec<Attempt>,
    /// The files of the attempt with this number.
    pub files: Box<dyn Fn(i64) -> Result<Vec<UploadedFile>, Error> + Send + Sync>,
    /// Whether the server itself is asking, for which a download may be yet to come.
    pub is_live: bool,
}

/// One handing-in through the server.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub number: i64,
    pub student: StudentId,
    pub problem: ProblemId,
    pub received: Receipt,
    /// What it got when the server last judged it.
    pub score: Option<f64>,
}

/// When an attempt came.
#[derive(Clone, Copy, Debug)]
pub struct Receipt {
    pub at: Timestamp,
    /// That of the server's clock. It places the time in a course that names no zone, so that no
    /// other machine can find the work later or sooner.
    pub offset: Offset,
}

impl Receipt {
    pub fn now() -> Self {
        let at = Timestamp::now();
        Self { at, offset: jiff::tz::TimeZone::system().to_offset(at) }
    }
}

impl Attempt {
    /// Its folder, as reports show it.
    pub fn origin(&self) -> String {
        format!("attempt-{}", self.number)
    }

    /// Its result, where it could not be judged.
    pub fn judge_error(&self, why: String) -> SubmissionResult {
        SubmissionResult {
            student: self.student.clone(),
            problem: self.problem.clone(),
            file: self.origin(),
            verdict: Verdict::JudgeError,
            message: Message::verbatim(why),
            ..Default::default()
        }
    }

    /// The program that these, its files, make.
    pub fn program(
        &self,
        course: &Course,
        problem: &Problem,
        files: &[UploadedFile],
    ) -> Result<Result<Program, Unfit>, Error> {
        read_upload(problem, course.languages(), &self.origin(), files)
    }
}

/// The result of an attempt that cannot be judged. The server took it, so the problem has changed
/// since, and the fault is not the student's.
pub fn unreadable(attempt: &Attempt, unfit: &Unfit) -> SubmissionResult {
    let why = unfit.iter().take(3).map(|(file, why)| words::file_not_graded(&**file, why));
    let why = Vec::from_iter(why.map(|it| it.to_string())).join("; ");
    attempt.judge_error(format!("the problem no longer takes these files: {why}"))
}

impl Attempts {
    /// Whether work comes this way, so that it says nothing if a download has little.
    pub(crate) fn are_in_use(&self) -> bool {
        self.is_live || !self.list.is_empty()
    }

    pub(crate) fn owners(&self) -> BTreeSet<StudentId> {
        self.list.iter().map(|it| it.student.clone()).collect()
    }

    /// Gives the attempts under an earlier ID, which is now a login on the roster, to that row. Says
    /// who is who.
    pub(crate) fn enrol(&mut self, class: &Class) -> BTreeMap<StudentId, StudentId> {
        let renamed =
            self.owners().into_iter().filter_map(|id| Some((id.clone(), class.heir(&id)?)));
        let renamed: BTreeMap<_, _> = renamed.collect();
        for attempt in &mut self.list {
            attempt.student = renamed.get(&attempt.student).unwrap_or(&attempt.student).clone();
        }
        renamed
    }

    /// Those of these students at these problems, by student.
    pub(crate) fn of(
        &self,
        students: &[Student],
        problems: &[Problem],
    ) -> BTreeMap<&StudentId, Vec<&Attempt>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for attempt in self.list.iter().filter(|it| problems.iter().any(|own| own.id == it.problem))
        {
            all.entry(&attempt.student).or_default().push(attempt);
        }
        all.retain(|id, _| students.binary_search_by(|it| it.id.cmp(id)).is_ok());
        all
    }

    pub(crate) fn program(
        &self,
        course: &Course,
        problems: &[Problem],
        attempt: &Attempt,
    ) -> Result<Result<Program, Unfit>, Error> {
        let problem = problems.iter().find(|it| it.id == attempt.problem);
        let problem = problem.expect("only attempts at these problems are read");
        attempt.program(course, problem, &(self.files)(attempt.number)?)
    }
}
