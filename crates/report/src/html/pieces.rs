//! Small calculations for the templates.

use std::time::Duration;

use rookery_results::gradebook::{Score, Status};
use rookery_results::{
    Cause, Counterexample, DiffSide, Locale, Message, SubmissionResult, TestResult, Verdict, words,
};

use crate::view::{self, ProblemView, SubmissionView};
use crate::{show, standing};

/// The CSS class that colours a status. The page's filter goes by it too.
pub(super) fn class(status: &Status) -> &'static str {
    match status {
        Status::NotInShard => "elsewhere",
        _ => status.code(),
    }
}

pub(super) fn diff_class(side: &DiffSide) -> String {
    if *side == DiffSide::Both { "both".into() } else { show::side(*side).to_string() }
}

/// A score for the script to sort by; empty if there is none.
pub(super) fn sort_key(score: &Option<Score>) -> String {
    show::or_blank(score.map(|score| score.value))
}

/// A score for people.
pub(super) fn figure(score: &Option<Score>) -> String {
    score.map_or("–".into(), |score| score.to_string())
}

/// How much of its limit a time is, in whole percent, up to 100.
pub(super) fn share(time: &Duration, limit: &Duration) -> u128 {
    (time.as_nanos() * 100 / limit.as_nanos().max(1)).min(100)
}

/// Whether a test has more to show than its row.
pub(super) fn has_evidence(test: &TestResult) -> bool {
    test.command.is_some()
        || test.unit.is_some()
        || !test.diff.is_empty()
        || !test.input.is_empty()
        || !test.stderr.trim().is_empty()
}

/// The tests whose times and messages this audience may see.
pub(super) fn detailed<'a>(submission: &'a SubmissionView) -> Vec<&'a TestResult> {
    submission.tests.iter().filter_map(|test| test.detail.as_deref()).collect()
}

/// The test that gave the verdict, if this audience may see it.
pub(super) fn deciding<'a>(submission: &'a SubmissionView) -> Option<&'a TestResult> {
    submission.tests.iter().find(|test| Some(test.name) == submission.failed_on)?.detail.as_deref()
}

/// A counterexample's texts, each with its label and with what is said in the place of an empty one.
pub(super) fn panes(found: &Counterexample) -> Vec<(Message, String, Message)> {
    let blanks = found.verdict == Verdict::PresentationError;
    let output = |label, text: &str| {
        let empty = if text.is_empty() { words::empty_output() } else { words::blank_line() };
        (label, if blanks { show::visible_blanks(text) } else { text.into() }, empty)
    };
    let mut panes = vec![(words::input(), found.input.clone(), words::nothing())];
    if found.is_about_output() {
        panes.extend([
            output(words::expected(), &found.expected),
            output(words::got(), &found.actual),
        ]);
    }
    panes
}

/// The line of this file that is the place of the cause, if one is.
pub(super) fn line_at_fault(submission: &SubmissionView, file: &str) -> Option<usize> {
    let (name, line) = submission.cause.as_ref()?.place.as_ref()?;
    (name == file).then_some(*line as usize)
}

/// The text of that line.
pub(super) fn faulty_line(submission: &SubmissionView, cause: &Cause) -> Option<String> {
    let (file, line) = cause.place.as_ref()?;
    let (_, text) = submission.sources.iter().find(|(name, _)| name == file)?;
    Some(show::line(text.lines().nth((*line as usize).checked_sub(1)?)?.trim()))
}

/// How many tests passed, and under which limits.
pub(super) fn tally(submission: &SubmissionView, locale: &Locale) -> String {
    let (passed, all, limits) = (submission.passed(), submission.tests.len(), submission.limits);
    let (time, memory) = (show::time(limits.time), show::memory(limits.memory));
    locale.say(words::tally(passed, all, time, memory))
}

pub(super) fn override_note(view: &ProblemView) -> Option<String> {
    show::override_note(view.mark).map(|note| view.locale.say(words::score_was(note)))
}

/// A problem's part in a homework, such as `15 / 30`.
pub(super) fn points(view: &ProblemView) -> String {
    let earned = view.mark.score.map(|it| Score::exact(it.value * view.problem.weight / 100.0));
    format!("{} / {}", figure(&earned), standing::worth(view.problem.weight))
}

/// The test on which some submissions fail alike, and how.
pub(super) fn likeness(first: &SubmissionResult) -> (String, &Message) {
    let test = first.deciding_test().map(|test| test.name.to_string());
    (test.unwrap_or_default(), view::reason(first))
}
