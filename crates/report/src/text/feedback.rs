//! A student's feedback as plain lines, for places that take no page.

use rookery_results::{Locale, Message, Verdict, words};

use super::failure::{plain_counterexample, plain_evidence};
use crate::show;
use crate::view::{ProblemView, StudentView, TestRow};

/// What bears on the whole homework.
pub(crate) fn on_the_whole(view: &StudentView) -> Vec<String> {
    let mut paragraphs: Vec<_> = view.points.iter().chain(&view.standing).cloned().collect();
    let skipped = view.skipped.iter().map(|(file, reason)| words::file_not_graded(*file, reason));
    paragraphs.extend(comments(&view.comments).chain(skipped).map(|it| view.locale.say(it)));
    paragraphs
}

/// What bears on one problem, apart from its tests.
pub(crate) fn on_a_problem(view: &ProblemView) -> Vec<String> {
    let (locale, mut paragraphs, mut remarks) = (view.locale, vec![view.headline()], Vec::new());
    if let Some(submission) = &view.submission {
        paragraphs.extend(submission.cause.iter().map(|cause| show::cause(cause, locale)));
        if submission.failed_on.is_none() && submission.has_own_reason() {
            paragraphs.push(locale.say(&submission.reason));
        }
        paragraphs.push(submission.compiler_output.into());
        remarks.extend(show::points(submission.groups).map(words::points_by_group));
        remarks.extend(submission.notes.iter().map(words::note));
    }
    remarks.extend(show::override_note(view.mark).map(words::score_was));
    remarks.extend(comments(&view.comments));
    if view.mark.score.is_some_and(|score| score.lower_bound) {
        remarks.push(words::lower_bound());
    }
    paragraphs.extend(remarks.into_iter().map(|remark| locale.say(remark)));
    if let Some(found) = view.submission.as_ref().and_then(|it| it.counterexample) {
        paragraphs
            .extend([locale.say(show::finding(found)) + ":", plain_counterexample(found, locale)]);
    }
    paragraphs
}

/// The verdict, and of a sample the evidence.
pub(crate) fn on_a_test(test: &TestRow, locale: Locale) -> Vec<String> {
    let mut paragraphs = vec![locale.say(test.verdict.map_or_else(words::not_run, Verdict::name))];
    if let Some(run) = &test.detail {
        paragraphs[0] += &format!(" ({}, {})", show::time(run.cpu), show::memory(run.memory));
        paragraphs.extend([locale.say(&run.message), plain_evidence(run, locale)]);
    }
    paragraphs
}

/// One text, whose only control character is the newline.
pub(crate) fn joined(paragraphs: &[String]) -> String {
    let paragraphs = paragraphs.iter().map(|it| show::block(it)).filter(|it| !it.is_empty());
    paragraphs.collect::<Vec<_>>().join("\n")
}

fn comments(texts: &[&str]) -> impl Iterator<Item = Message> {
    texts.iter().map(words::teacher_says)
}
