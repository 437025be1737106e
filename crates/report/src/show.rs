//! Words, numbers and untrusted text as every format shows them.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_results::gradebook::{Mark, Status};
use rookery_results::{
    Cause, CauseKind, Counterexample, DiffLine, DiffSide, GroupScore, Locale, Message, Part,
    Results, Student, SubmissionResult, SuspectTest, TestResult, Verdict, printable, words,
};

/// Text on one line, with every control character written as an escape.
pub(crate) fn line(text: impl Display) -> String {
    printable(text.to_string().as_bytes(), usize::MAX).replace('\n', "\\n").replace('\t', "\\t")
}

/// The lines of a text, each without a control character.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|text| line(text.replace('\t', "    ")))
}

/// Text whose only control character is the newline.
pub(crate) fn block(text: &str) -> String {
    lines(text).collect::<Vec<_>>().join("\n")
}

/// A student's ID, and the name if there is one.
pub(crate) fn student(student: &Student) -> String {
    match &student.name {
        Some(name) => line(format_args!("{} {name}", student.id)),
        None => line(&student.id),
    }
}

/// A figure, or an empty cell where there is none.
pub(crate) fn or_blank(figure: Option<impl Display>) -> String {
    figure.map(|it| it.to_string()).unwrap_or_default()
}

/// The score as tables show it: `+` marks a lower bound, and `*` an override.
pub(crate) fn figure(mark: Mark) -> String {
    let star = if mark.overridden.is_some() { "*" } else { "" };
    mark.score.map(|score| format!("{score}{star}")).unwrap_or_default()
}

/// An override in words. The reason is the teacher's text, with nothing escaped.
pub(crate) fn override_note(mark: Mark) -> Option<Message> {
    let (reason, score) = (mark.overridden?, mark.score?);
    let what = match (mark.status, mark.judged) {
        (Status::Judged(_), Some(judged)) => words::overridden_from(judged, score),
        _ => words::overridden(score),
    };
    Some(if reason.is_empty() { what } else { words::because(what, reason) })
}

/// Such as `small 30/30, large 0/70`; nothing for a problem without groups.
pub(crate) fn points(groups: &[GroupScore]) -> Option<String> {
    let each = groups.iter().map(|it| format!("{} {}/{}", it.name, it.earned, it.points));
    (!groups.is_empty()).then(|| each.collect::<Vec<_>>().join(", "))
}

/// What a test earned, if that is neither all nor nothing.
pub(crate) fn credit(credit: f64) -> Option<String> {
    (credit > 0.0 && credit < 1.0).then(|| format!("{}%", (credit * 1e4).round() / 100.0))
}

/// Such as `main.c, line 7`.
pub(crate) fn place((file, line): &(String, u32)) -> Message {
    words::place(file, line)
}

/// The place if there is one, the sentence, and what the tool said, with nothing escaped.
pub(crate) fn cause(cause: &Cause, locale: Locale) -> String {
    let place = cause.place.as_ref().map(|it| locale.say(place(it)) + ": ").unwrap_or_default();
    let detail =
        if cause.detail.is_empty() { String::new() } else { format!(" ({})", cause.detail) };
    format!("{place}{}{detail}", locale.say(cause.sentence()))
}

/// Such as `Wrong Answer on a small input`.
pub(crate) fn finding(found: &Counterexample) -> Message {
    let on = if found.is_small() { words::on_a_small_input } else { words::on_this_input };
    let finding = on(found.verdict.name());
    if found.unchecked { words::unchecked(finding) } else { finding }
}

/// Why a test's answer may be wrong. It quotes the test.
pub(crate) fn suspicion(suspect: &SuspectTest) -> String {
    format!(
        "{} of {} otherwise right submissions agree on another output ({}); check its answer",
        suspect.agreeing, suspect.of, suspect.witness.message
    )
}

/// The course's title, or a stand-in.
pub(crate) fn title(results: &Results) -> String {
    Some(line(&results.title)).filter(|title| !title.trim().is_empty()).unwrap_or("Results".into())
}

/// A path relative to `root`, if it is inside.
pub(crate) fn relative(path: &Path, root: &Path) -> String {
    match path.strip_prefix(root) {
        Ok(inside) if inside.as_os_str().is_empty() => ".".into(),
        inside => inside.unwrap_or(path).to_string_lossy().into_owned(),
    }
}

/// A time, to three figures or so.
pub(crate) fn time(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        ms if ms < 9.95 => format!("{ms:.1} ms"),
        ms if ms < 9999.5 => format!("{ms:.0} ms"),
        ms => format!("{:.1} s", ms / 1e3),
    }
}

/// An amount of memory in KiB, the unit of the limits.
pub(crate) fn memory(size: ByteSize) -> String {
    format!("{} KiB", size.as_u64().div_ceil(1024))
}

/// `1 test`, `2 tests`.
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` items, and how many more there are.
pub(crate) fn some_of(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).map(line).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Whose line of a diff this is. Words need no colour and no legend, unlike `+` and `-`.
pub(crate) fn side(side: DiffSide) -> Message {
    match side {
        DiffSide::Both => Message::default(),
        DiffSide::Expected => words::expected_label(),
        DiffSide::Actual => words::got_label(),
        DiffSide::Program => words::program_label(),
        DiffSide::Interactor => words::judge_label(),
        DiffSide::Prompt => words::prompt_label(),
        DiffSide::Input => words::input_label(),
    }
}

/// Text with its spaces and tabs drawn.
pub(crate) fn visible_blanks(text: &str) -> String {
    text.replace(' ', "·").replace('\t', "→")
}

/// The text of one line of a diff.
pub(crate) fn diff_text(diff: &DiffLine, show_blanks: bool, locale: Locale) -> String {
    if diff.text.is_empty() && diff.side != DiffSide::Both {
        locale.say(words::blank_line())
    } else if show_blanks {
        line(visible_blanks(&diff.text))
    } else {
        line(diff.text.replace('\t', "    "))
    }
}

/// Whether a transcript leaves out what was said just before this line.
pub(crate) fn follows_a_gap(lines: &[DiffLine], line: &DiffLine) -> bool {
    is_spoken(line) && line.line > 1 && lines.iter().all(|it| it.line != line.line - 1)
}

fn is_spoken(line: &DiffLine) -> bool {
    !matches!(line.side, DiffSide::Both | DiffSide::Expected | DiffSide::Actual)
}

/// Whether a test's diff could not be understood without seeing the blanks.
pub(crate) fn blanks_matter(test: &TestResult) -> bool {
    test.verdict == Verdict::PresentationError || differs_in_blanks(&test.diff)
}

/// The diffs of a command's stderr and files, each with its label and whether blanks matter in it.
pub(crate) fn other_diffs(test: &TestResult) -> Vec<(Message, &[DiffLine], bool)> {
    let parts = test.command.iter().flat_map(|it| &it.differs).filter(|it| !it.diff.is_empty());
    let label = |part: &Part| match part {
        Part::File(name) => words::left_file(name),
        _ => words::stderr(),
    };
    parts.map(|it| (label(&it.part), &it.diff[..], differs_in_blanks(&it.diff))).collect()
}

/// Whether a test's stderr has something to say that no diff does.
pub(crate) fn has_own_stderr(test: &TestResult) -> bool {
    let mut parts = test.command.iter().flat_map(|it| &it.differs);
    !test.stderr.trim().is_empty()
        && !parts.any(|it| it.part == Part::Stderr && !it.diff.is_empty())
}

fn differs_in_blanks(diff: &[DiffLine]) -> bool {
    let words = |side| {
        let lines = diff.iter().filter(move |line| line.side == side);
        lines.flat_map(|line| line.text.split_whitespace())
    };
    words(DiffSide::Expected).eq(words(DiffSide::Actual)) && !diff.iter().any(is_spoken)
}

/// What a teacher should look into before returning marks.
pub(crate) fn worth_a_look(results: &Results) -> Vec<String> {
    let suspects = results
        .suspect_tests()
        .into_iter()
        .map(|it| format!("{}, test {}: {}", it.problem, it.witness.name, suspicion(&it)));
    let is_printed = |it: &&SubmissionResult| {
        it.cause.as_ref().is_some_and(|it| it.kind == CauseKind::PrintedAnswers)
    };
    let printers = results.submissions.iter().filter(is_printed);
    let printers = printers
        .map(|it| format!("{}, {}: it only prints the samples' answers", it.problem, it.student));
    let meddlers = results.submissions.iter().filter_map(|it| {
        let (file, line) = it.meddling.as_deref()?;
        let what = "reaches for the unit tests or their framework";
        Some(format!("{}, {}: line {line} of {file} {what}", it.problem, it.student))
    });
    suspects.chain(want_of_prompts(results)).chain(printers).chain(meddlers).collect()
}

/// The advice for each problem that many fail by printing more than the answer.
pub(crate) fn want_of_prompts(results: &Results) -> impl Iterator<Item = String> {
    results.in_want_of_prompts().into_iter().map(|(problem, wordy, all)| {
        format!(
            "{problem}: {wordy} of {all} submissions print the right answer with extra text; if that \
             asks for input, `prompts = true` in its problem.toml lets it pass"
        )
    })
}
