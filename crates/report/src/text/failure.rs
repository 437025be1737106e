//! The evidence for a failure: diff, stderr, compiler output and counterexample.

use rookery_results::{
    Counterexample, DiffLine, DiffSide, Hack, Locale, Message, SubmissionResult, TestResult,
    Verdict, words,
};

use super::page::{BAD, DIM, DOUBTFUL, GOOD, PLAIN, Page, span};
use crate::{show, view};

pub(super) const UNCHECKED: &str = "its validity was not checked, since the problem has no validator; --save stores the generator's own input";

/// The hacks that share an input, the largest group first.
pub(super) fn groups(hacks: &[Hack]) -> Vec<Vec<&Hack>> {
    let mut groups: Vec<Vec<&Hack>> = Vec::new();
    for hack in hacks {
        match groups.iter_mut().find(|group| group[0].found.input == hack.found.input) {
            Some(group) => group.push(hack),
            None => groups.push(vec![hack]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// A test's input, diff and stderr, without colour.
pub(crate) fn plain_evidence(test: &TestResult, locale: Locale) -> String {
    let mut page = Page::new(locale);
    write_evidence(&mut page, 0, test, usize::MAX);
    page.plain()
}

/// A counterexample, without colour.
pub(crate) fn plain_counterexample(found: &Counterexample, locale: Locale) -> String {
    let mut page = Page::new(locale);
    write_counterexample(&mut page, 0, found);
    page.plain()
}

/// All that there is to say under a submission's headline, quoting at most `most` lines of each
/// text.
pub(super) fn write_details(page: &mut Page, submission: &SubmissionResult, most: usize) {
    write_failure(page, submission, most);
    write_own(page, submission);
}

/// What is the same for all who fail alike.
pub(super) fn write_failure(page: &mut Page, submission: &SubmissionResult, most: usize) {
    let (reason, compiler) = (view::reason(submission), &submission.compiler_output);
    // The reason for a Compile Error is often the compiler's first error, which follows anyway.
    if !compiler.contains(&reason.to_string()) {
        page.block(2, reason);
    }
    if !compiler.trim().is_empty() {
        page.quote(2, words::compiler_label(), compiler, most);
    }
    if let Some(test) = submission.deciding_test() {
        write_evidence(page, 2, test, most);
    }
    if let Some(points) = show::points(&submission.groups) {
        page.labelled(2, span(PLAIN, "points: "), &points);
    }
}

/// What is the submission's own, even where others fail alike.
pub(super) fn write_own(page: &mut Page, submission: &SubmissionResult) {
    if let Some(cause) = &submission.cause {
        page.labelled(2, span(DOUBTFUL.bold(), "cause: "), show::cause(cause, Locale::English));
        cause.repair.iter().for_each(|repair| page.block(4, &repair.change));
    }
    for note in &submission.notes {
        page.labelled(2, span(DOUBTFUL, "note: "), note);
    }
    if let Some(found) = &submission.counterexample {
        page.line(2, span(PLAIN, format_args!("{}:", show::finding(found))));
        write_counterexample(page, 4, found);
    }
}

/// The start of an answer, or of a program's output.
pub(super) fn write_output(
    page: &mut Page,
    indent: usize,
    label: Message,
    text: &str,
    blanks: bool,
) {
    let text = if blanks { show::visible_blanks(text) } else { text.into() };
    page.quote(indent, label, &text, 20);
}

fn write_counterexample(page: &mut Page, indent: usize, found: &Counterexample) {
    let blanks = found.verdict == Verdict::PresentationError;
    page.block(indent, page.locale.say(&found.message));
    // An input is of no use in part.
    page.quote(indent, words::input_label(), &found.input, usize::MAX);
    if found.is_about_output() {
        write_output(page, indent, words::expected_label(), &found.expected, blanks);
        write_output(page, indent, words::got_label(), &found.actual, blanks);
    }
}

fn write_evidence(page: &mut Page, indent: usize, test: &TestResult, most: usize) {
    if let Some(command) = &test.command {
        // It has no margin and is not folded, so that it can be pasted.
        page.line(indent, span(DIM, format_args!("{}:", page.locale.say(words::command_label()))));
        for (at, line) in show::lines(&command.given.line).enumerate() {
            page.line(if at == 0 { indent + 2 } else { 0 }, span(PLAIN, line));
        }
        for (name, start) in &command.given.files {
            page.quote(indent, words::given_file(name), start, most);
        }
    }
    if let Some(unit) = &test.unit {
        let texts =
            [(words::test_code_label(), &*unit.code), (words::test_report_label(), &unit.report)];
        for (label, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            page.quote(indent, label, text, most);
        }
    }
    if !test.input.is_empty() {
        page.quote(indent, words::input_label(), &test.input, usize::MAX);
    }
    if test.command.is_some() && !test.diff.is_empty() {
        page.line(indent, span(DIM, format_args!("{}:", page.locale.say(words::stdout()))));
    }
    write_diff(page, indent, &test.diff, show::blanks_matter(test));
    for (label, diff, blanks) in show::other_diffs(test) {
        page.line(indent, span(DIM, format_args!("{}:", show::line(page.locale.say(label)))));
        write_diff(page, indent, diff, blanks);
    }
    if show::has_own_stderr(test) {
        page.quote(indent, words::stderr(), &test.stderr, most);
    }
}

pub(super) fn write_diff(page: &mut Page, indent: usize, lines: &[DiffLine], show_blanks: bool) {
    let digits = lines.iter().map(|line| line.line.to_string().len()).max().unwrap_or(0);
    for line in lines {
        let style = match line.side {
            DiffSide::Both | DiffSide::Program => PLAIN,
            DiffSide::Interactor | DiffSide::Prompt | DiffSide::Input => DIM,
            DiffSide::Expected => GOOD,
            DiffSide::Actual => BAD,
        };
        let width = show::side(DiffSide::Expected).to_string().len();
        if show::follows_a_gap(lines, line) {
            page.line(indent, span(DIM, "…").right(width + 1 + digits));
        }
        let margin = span(style, page.locale.say(show::side(line.side)))
            .right(width)
            .and(DIM, format_args!(" {:>digits$} | ", line.line));
        page.line(indent, margin.and(style, show::diff_text(line, show_blanks, page.locale)));
    }
}
