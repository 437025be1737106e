//! One student's work on one problem, as one audience may see it.
//!
//! What students or the public read (feedback pages, Gradescope, Markdown) is rendered from
//! [`Sheet::for_student`]. Such a sheet has no path back to the results, so a renderer cannot
//! leak what it leaves out.

use std::collections::HashSet;

use rookery_judge::{
    Counterexample, Limits, ProblemInfo, Results, Skipped, Student, SubmissionResult, TestName,
    TestResult, Verdict,
};

use crate::gradebook::{Cell, Mark, Row, Score};

/// Everything that one student may see.
pub(crate) struct StudentView<'a> {
    pub(crate) student: &'a Student,
    pub(crate) total: Option<Score>,
    pub(crate) sheets: Vec<Sheet<'a>>,
    /// The student's own files that were not graded.
    pub(crate) skipped: Vec<&'a Skipped>,
}

/// One problem's mark, and the work behind it.
pub(crate) struct Sheet<'a> {
    pub(crate) problem: &'a ProblemInfo,
    pub(crate) mark: Mark<'a>,
    pub(crate) work: Option<Work<'a>>,
}

/// A submission.
pub(crate) struct Work<'a> {
    pub(crate) file: &'a str,
    pub(crate) language: &'a str,
    pub(crate) toolchain: &'a str,
    pub(crate) limits: Limits,
    pub(crate) source: &'a str,
    pub(crate) source_hash: &'a str,
    /// The test that gave the submission its verdict.
    pub(crate) failed_on: Option<&'a TestName>,
    /// Why it failed; empty if that is secret.
    pub(crate) reason: &'a str,
    pub(crate) notes: &'a [String],
    pub(crate) compiler_output: &'a str,
    pub(crate) counterexample: Option<&'a Counterexample>,
    /// All of the problem's tests, or none if none was run.
    pub(crate) tests: Vec<TestRow<'a>>,
}

/// One test.
pub(crate) struct TestRow<'a> {
    pub(crate) name: &'a TestName,
    /// `None` if it was not run.
    pub(crate) verdict: Option<Verdict>,
    /// `None` if it was not run, or is secret.
    pub(crate) detail: Option<&'a TestResult>,
}

/// What a student is told of a Judge Error.
pub(crate) const NOT_YOUR_FAULT: &str =
    "The judge could not grade this submission. That is not your fault: tell your teacher.";

impl<'a> StudentView<'a> {
    pub(crate) fn new(results: &'a Results, row: &Row<'a>) -> Self {
        let own = |skipped: &&Skipped| skipped.student.as_ref() == Some(&row.student.id);
        Self {
            student: row.student,
            total: row.total,
            sheets: row.cells.iter().map(Sheet::for_student).collect(),
            skipped: results.skipped.iter().filter(own).collect(),
        }
    }
}

impl<'a> Sheet<'a> {
    pub(crate) fn for_teacher(cell: &Cell<'a>) -> Self {
        let work = cell.submission.map(|submission| Work::new(submission, cell.problem));
        Self { problem: cell.problem, mark: cell.mark, work }
    }

    /// Of a secret test, only the name and the verdict stay. Time and memory go too, because a
    /// program can spend them to spell out its input.
    pub(crate) fn for_student(cell: &Cell<'a>) -> Self {
        let mut sheet = Self::for_teacher(cell);
        let Some(work) = &mut sheet.work else { return sheet };
        for test in &mut work.tests {
            test.detail =
                test.detail.filter(|it| it.name.is_sample() && it.verdict != Verdict::JudgeError);
        }
        let shown = work.tests.iter().find(|test| Some(test.name) == work.failed_on);
        work.reason = match cell.mark.status.verdict() {
            Some(Verdict::JudgeError) => NOT_YOUR_FAULT,
            _ => shown.and_then(|test| test.detail).map_or("", |test| &test.message),
        };
        sheet
    }

    /// Such as `Wrong Answer on sample/1`, with nothing escaped.
    pub(crate) fn headline(&self) -> String {
        match self.work.as_ref().and_then(|work| work.failed_on) {
            Some(test) => format!("{} on {test}", self.mark.status.name()),
            None => self.mark.status.name().into(),
        }
    }
}

impl<'a> Work<'a> {
    fn new(submission: &'a SubmissionResult, problem: &'a ProblemInfo) -> Self {
        let row = |test: &'a TestResult| TestRow {
            name: &test.name,
            verdict: Some(test.verdict),
            detail: Some(test),
        };
        let mut tests: Vec<_> = submission.tests.iter().map(row).collect();
        if !tests.is_empty() {
            let ran: HashSet<_> = submission.tests.iter().map(|test| &test.name).collect();
            let dropped = problem.tests.iter().filter(|name| !ran.contains(name));
            tests.extend(dropped.map(|name| TestRow { name, verdict: None, detail: None }));
        }
        Self {
            file: &submission.file,
            language: &submission.language,
            toolchain: &submission.toolchain,
            limits: submission.limits,
            source: &submission.source,
            source_hash: &submission.source_hash,
            failed_on: deciding_test(submission).map(|test| &test.name),
            reason: reason(submission),
            notes: &submission.notes,
            compiler_output: &submission.compiler_output,
            counterexample: submission.counterexample.as_ref(),
            tests,
        }
    }

    pub(crate) fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Some(Verdict::Accepted)).count()
    }
}

/// The failing test that gave a submission its verdict.
pub(crate) fn deciding_test(submission: &SubmissionResult) -> Option<&TestResult> {
    let mut failed = submission.tests.iter().filter(|test| test.verdict != Verdict::Accepted);
    failed.find(|test| test.verdict == submission.verdict)
}

/// Why a submission failed, for the teacher, to go beside the name of the deciding test.
pub(crate) fn reason(submission: &SubmissionResult) -> &str {
    let message = deciding_test(submission).map(|test| &test.message);
    message.filter(|message| !message.is_empty()).unwrap_or(&submission.message)
}
