//! One student's work on one problem, as one audience may see it.
//!
//! What students or the public read (feedback pages, Gradescope, Markdown) is rendered from
//! [`ProblemView::for_student`]. Such a view has no path back to the results, so a renderer cannot
//! leak what it leaves out.

use std::borrow::Cow;
use std::collections::HashSet;

use rookery_results::gradebook::{Cell, Mark, Remark, Row, Score};
use rookery_results::{
    Cause, Counterexample, DiffSide, GroupScore, Limits, Locale, Message, ProblemInfo, Results,
    Skipped, SourceFile, Student, SubmissionResult, TestName, TestResult, Verdict, words,
};

use crate::by_hand::PartView;
use crate::{show, standing};

/// Everything that one student may see.
pub(crate) struct StudentView<'a> {
    pub(crate) locale: Locale,
    pub(crate) title: String,
    pub(crate) student: &'a Student,
    pub(crate) total: Option<Score>,
    /// In a homework: the points, and what bears on them, in words.
    pub(crate) points: Option<String>,
    pub(crate) standing: Option<String>,
    pub(crate) is_homework: bool,
    pub(crate) comments: Vec<&'a str>,
    pub(crate) problems: Vec<ProblemView<'a>>,
    pub(crate) parts: Vec<PartView<'a>>,
    /// Their sources, in a homework with no problems.
    pub(crate) unjudged: &'a [SourceFile],
    /// The student's own files that were not graded, and why.
    pub(crate) skipped: Vec<(&'a str, Message)>,
}

/// One problem's mark, and the work behind it.
pub(crate) struct ProblemView<'a> {
    pub(crate) locale: Locale,
    pub(crate) problem: &'a ProblemInfo,
    pub(crate) is_ungraded: bool,
    pub(crate) mark: Mark<'a>,
    pub(crate) comments: Vec<&'a str>,
    pub(crate) remarks: Vec<Remark<'a>>,
    pub(crate) submission: Option<SubmissionView<'a>>,
}

/// A submission.
pub(crate) struct SubmissionView<'a> {
    pub(crate) file: &'a str,
    pub(crate) language: &'a str,
    pub(crate) toolchain: &'a str,
    pub(crate) limits: Limits,

    /// The name and the text of each file.
    pub(crate) sources: Vec<(&'a str, &'a str)>,
    pub(crate) groups: &'a [GroupScore],
    pub(crate) source_hash: &'a str,
    /// The test that gave the submission its verdict.
    pub(crate) failed_on: Option<&'a TestName>,
    /// Why it failed; empty if that is secret.
    pub(crate) reason: Message,
    pub(crate) notes: &'a [Message],
    pub(crate) compiler_output: &'a str,
    pub(crate) counterexample: Option<&'a Counterexample>,
    pub(crate) cause: Option<Cause>,
    /// All of the problem's tests, or none if none was run.
    pub(crate) tests: Vec<TestRow<'a>>,
}

/// One test.
pub(crate) struct TestRow<'a> {
    pub(crate) name: &'a TestName,
    /// `None` if it was not run.
    pub(crate) verdict: Option<Verdict>,
    /// `None` if it was not run, or is secret.
    pub(crate) detail: Option<Cow<'a, TestResult>>,
}

impl<'a> StudentView<'a> {
    pub(crate) fn new(results: &'a Results, row: &Row<'a>) -> Self {
        let own = |skipped: &&Skipped| skipped.student.as_ref() == Some(&row.student.id);
        let locale = results.locale;
        let short = |it: &'a Skipped| (&*it.file, for_its_owner(it));
        Self {
            locale,
            is_homework: results.homework.is_some(),
            title: show::line(locale.say(&results.title)),
            student: row.student,
            total: row.total,
            points: standing::points(results, row).map(|it| locale.say(it)),
            standing: standing::sentence(row, locale),
            comments: row.comments.clone(),
            problems: row.cells.iter().map(|cell| ProblemView::for_student(cell, locale)).collect(),
            parts: PartView::all(row),
            unjudged: (results.homework.as_ref())
                .and_then(|it| it.by_hand.work.get(&row.student.id))
                .map_or(&[], |it| &it.files),
            skipped: results.skipped.iter().filter(own).map(short).collect(),
        }
    }

    /// One page that all of a team get. It has only what holds for each of them.
    pub(crate) fn of_team(results: &'a Results, team: &'a Student, members: &[&Row<'a>]) -> Self {
        let mut views = members.iter().map(|row| Self::new(results, row));
        let mut view = Self { student: team, ..views.next().expect("a team has a member") };
        for other in views {
            if (&view.points, &view.standing) != (&other.points, &other.standing) {
                (view.total, view.points, view.standing) = (None, None, None);
            }
            view.comments.retain(|it| other.comments.contains(it));
            view.skipped.retain(|it| other.skipped.contains(it));
            view.parts.retain(|it| other.parts.contains(it));
            if view.unjudged != other.unjudged {
                view.unjudged = &[];
            }
            view.problems.retain_mut(|own| {
                other.problems.iter().any(|theirs| own.keep_what_is_shared_with(theirs))
            });
        }
        view
    }

    /// The markers' words on the lines of the work that is not judged.
    pub(crate) fn unjudged_remarks(&self) -> Vec<Remark<'a>> {
        self.parts.iter().flat_map(|it| &it.remarks).copied().collect()
    }
}

impl<'a> ProblemView<'a> {
    pub(crate) fn for_teacher(cell: &Cell<'a>) -> Self {
        let submission =
            cell.submission.map(|submission| SubmissionView::new(submission, cell.problem));
        Self {
            locale: Locale::English,
            is_ungraded: cell.is_ungraded,
            problem: cell.problem,
            mark: cell.mark,
            comments: cell.comments.clone(),
            remarks: cell.remarks.clone(),
            submission,
        }
    }

    /// Of a secret test, only the name and the verdict stay. Time and memory go too, because a
    /// program can spend them to spell out its input. Of a cause that it showed, the kind and the
    /// place stay.
    pub(crate) fn for_student(cell: &Cell<'a>, locale: Locale) -> Self {
        let mut view = Self { locale, ..Self::for_teacher(cell) };
        let Some(submission) = &mut view.submission else { return view };
        submission.cause.iter_mut().filter(|it| it.is_secret()).for_each(|it| it.detail.clear());
        submission.cause.iter_mut().flat_map(|it| &mut it.repair).for_each(|it| it.change.clear());
        for test in &mut submission.tests {
            test.detail.take_if(|it| !it.name.is_sample() || it.verdict == Verdict::JudgeError);
            test.detail.iter_mut().for_each(keep_what_is_public);
        }
        let shown = submission.tests.iter().find(|test| Some(test.name) == submission.failed_on);
        let message = shown.and_then(|test| Some(test.detail.as_ref()?.message.clone()));
        let public = cell.submission.and_then(|it| it.student_compiler_output.as_deref());
        submission.compiler_output = public.unwrap_or(submission.compiler_output);
        submission.reason = match cell.mark.status.verdict() {
            Some(Verdict::JudgeError) => words::not_your_fault(),
            _ if public == Some("") => words::misfits_secret_code(),
            _ if public.is_some() => Message::default(),
            // A refusal, as of a forbidden name, comes before any test, and no compiler tells of it.
            Some(Verdict::CompileError)
                if submission.tests.is_empty() && submission.has_own_reason() =>
            {
                submission.reason.clone()
            }
            _ => message.unwrap_or_default(),
        };
        view
    }

    /// Says whether the two are of the same work.
    fn keep_what_is_shared_with(&mut self, other: &Self) -> bool {
        let work = |it: &Self| (&it.problem.id, it.submission.as_ref().map(|it| it.file));
        if work(self) != work(other) {
            return false;
        }
        if (self.mark.score, self.mark.overridden) != (other.mark.score, other.mark.overridden) {
            (self.mark.score, self.mark.overridden) = (self.mark.judged, None);
        }
        self.comments.retain(|it| other.comments.contains(it));
        self.remarks.retain(|it| other.remarks.contains(it));
        true
    }

    /// For one who can ask again and again, a secret test's line would spell out its input. One that
    /// makes every test pass tells of none of them.
    pub(crate) fn hide_secret_lines(&mut self) {
        let cause = self.submission.iter_mut().flat_map(|submission| &mut submission.cause);
        cause
            .filter(|it| it.is_secret() && it.repair.is_none())
            .for_each(|cause| cause.place = None);
    }

    /// The verdict's name, or why there is none.
    pub(crate) fn status(&self) -> String {
        self.locale.say(if self.is_ungraded {
            words::not_graded()
        } else {
            self.mark.status.name()
        })
    }

    /// Such as `Wrong Answer on sample/1`, with nothing escaped.
    pub(crate) fn headline(&self) -> String {
        match self.submission.as_ref().and_then(|submission| submission.failed_on) {
            Some(test) if self.mark.status.verdict() == Some(Verdict::JudgeError) => {
                self.locale.say(words::judge_error_on(test))
            }
            Some(test) => self.locale.say(words::verdict_on(self.mark.status.name(), test)),
            None => self.status(),
        }
    }
}

impl<'a> SubmissionView<'a> {
    fn new(submission: &'a SubmissionResult, problem: &'a ProblemInfo) -> Self {
        let row = |test: &'a TestResult| TestRow {
            name: &test.name,
            verdict: Some(test.verdict),
            detail: Some(Cow::Borrowed(test)),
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

            sources: submission.files.iter().map(|it| (&*it.name, &*it.source)).collect(),
            groups: &submission.groups,
            source_hash: &submission.source_hash,
            failed_on: submission.deciding_test().map(|test| &test.name),
            reason: reason(submission).clone(),
            notes: &submission.notes,
            compiler_output: &submission.compiler_output,
            counterexample: submission.counterexample.as_ref(),
            cause: submission.cause.clone(),
            tests,
        }
    }

    /// Whether its reason says more than the compiler does.
    pub(crate) fn has_own_reason(&self) -> bool {
        !self.compiler_output.contains(&self.reason.to_string())
    }

    pub(crate) fn passed(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Some(Verdict::Accepted)).count()
    }
}

/// Why a submission failed, for the teacher, to go beside the name of the deciding test.
pub(crate) fn reason(submission: &SubmissionResult) -> &Message {
    let message = submission.deciding_test().map(|test| &test.message);
    message.filter(|message| !message.is_empty()).unwrap_or(&submission.message)
}

/// Of a sample's result. A checker's message may quote the answer as a diff does.
fn keep_what_is_public(test: &mut Cow<'_, TestResult>) {
    if test.private.input {
        test.to_mut().input = Default::default();
    }
    let is_compared =
        test.diff.iter().any(|line| matches!(line.side, DiffSide::Expected | DiffSide::Actual));
    if test.private.answer && is_compared {
        let TestResult { diff, message, .. } = test.to_mut();
        diff.retain(|line| line.side != DiffSide::Expected);
        diff.iter_mut().for_each(|line| line.side = DiffSide::Actual);
        *message = Message::default();
    }
    if !test.student_message.is_empty() {
        test.to_mut().message = test.student_message.clone();
    }
}

fn for_its_owner(skipped: &Skipped) -> Message {
    match (&skipped.rule, &skipped.problem) {
        (Some(_), Some(_)) => words::choose_one(),
        (Some(_), None) => words::name_the_problem(),
        (None, _) => skipped.reason.clone(),
    }
}
