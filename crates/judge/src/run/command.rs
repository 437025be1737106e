//! What a test that is a command asks beside stdout: a status, stderr and files.

use std::io::{self, Read};

use rookery_course::{Comparison, Language};
use rookery_results::{DiffLine, Judgement, Message, Part, Verdict, WrongPart, printable, words};
use rookery_sandbox::{Job, Outcome, Termination};

use crate::error::Abort;
use crate::machine::Data;
use crate::problem::{Command, Exercise, Expected, Stage, compare};
use crate::program::Ending;

/// How many wrong files a failure names.
const FILES_NAMED: usize = 3;
/// How much of a file is searched for the zero byte that makes it no text.
const SNIFFED: usize = 64 << 10;

/// How a run ended. For a command, a status that the program chose is a part of its answer, and so
/// reads as a good end. One that an uncaught error or a signal left in its place does not.
pub(super) fn ending<'o>(
    command: Option<&Command>,
    job: &Job,
    outcome: &'o Outcome,
    language: Option<&Language>,
) -> Ending<'o> {
    let ending = Ending::from(outcome);
    let (Some(command), Termination::Exited(status @ 1..)) = (command, outcome.termination) else {
        return ending;
    };
    let said = String::from_utf8_lossy(&outcome.stderr);
    let has_died = |language: &Language| {
        language.shows_a_crash(&said)
            || language.out_of_memory.as_ref().is_some_and(|it| it.is_in(&said))
    };
    let is_checked = job.env.iter().any(|(name, _)| name == "ASAN_OPTIONS");
    let termination = match status {
        _ if is_checked && (said.contains("==ERROR: ") || said.contains("\n    #0 0x")) => {
            ending.termination
        }
        _ if status == command.keys.status => Termination::Exited(0),
        // That is how a shell tells of a signal.
        129..160 if command.keys.command.is_some() => Termination::Signaled(status - 128),
        _ if outcome.asked_too_much || language.is_some_and(has_died) => ending.termination,
        _ => Termination::Exited(0),
    };
    Ending { termination, ..ending }
}

/// The judgement of the whole run, given that of its ending and its stdout; and what differs.
pub(super) fn judge(
    exercise: &Exercise<'_>,
    (stage, job): (&Stage<'_>, &Job),
    outcome: &Outcome,
    output: Judgement,
) -> Result<(Judgement, Vec<WrongPart>), Abort> {
    use Verdict::{Accepted, PresentationError, WrongAnswer};
    let (Termination::Exited(status), Accepted | WrongAnswer | PresentationError) =
        (outcome.termination, output.verdict)
    else {
        return Ok((output, Vec::new()));
    };
    let (command, comparison) = (stage.command, exercise.problem.rules.comparison);
    let mut wrong = Vec::new();
    let mut add = |part, (why, diff)| wrong.push((WrongPart { part, diff }, why));
    if status != command.keys.status {
        add(Part::Status, (words::wrong_status(status, command.keys.status), Vec::new()));
    }
    if !output.is_accepted() {
        add(Part::Stdout, (output.reason.message(), Vec::new()));
    }
    if let Some(expected) = &command.stderr
        && let Some((why, diff)) = difference(comparison, expected, Data::Bytes(&outcome.stderr))?
    {
        add(Part::Stderr, (words::in_part(words::stderr(), why), diff));
    }
    for (at, (name, expected)) in command.expected.iter().enumerate() {
        let (name, left) = (printable(name.as_bytes(), usize::MAX), stage.left(at));
        if !left.exists() {
            add(Part::File(name.clone()), (words::not_written(name), Vec::new()));
        } else if let Some((why, diff)) = difference(comparison, expected, Data::File(&left))? {
            add(Part::File(name.clone()), (words::in_part(name, why), diff));
        }
    }
    if wrong.is_empty() {
        return Ok((output, Vec::new()));
    }
    stage.check_the_line(&exercise.builder.machine, job, outcome)?;

    let files = wrong.iter().filter(|(it, _)| matches!(it.part, Part::File(_))).count();
    let unnamed = files.saturating_sub(FILES_NAMED);
    wrong.truncate(wrong.len() - unnamed);
    let stream =
        exercise.problem.rules.output_file.as_ref().map_or_else(words::stdout, Message::verbatim);
    let in_words = |of_stdout: Option<&Message>| {
        let each = wrong.iter().map(|(it, why)| match it.part {
            Part::Stdout => words::in_part(&stream, of_stdout.unwrap_or(why)),
            _ => why.clone(),
        });
        let more = (unnamed > 0).then(|| words::more_files_differ(unnamed));
        each.chain(more).reduce(words::and_also).unwrap_or_default()
    };
    let reason = in_words(None).into();
    let student_reason = output.student_reason.as_ref().map(|it| in_words(Some(it)));
    let parts: Vec<_> = wrong.into_iter().map(|(it, _)| it).collect();
    let judgement = if is_only_stdout(&parts) {
        Judgement { reason, student_reason, ..output }
    } else {
        Judgement { student_reason, diff: output.diff, ..Judgement::new(WrongAnswer, reason) }
    };
    Ok((judgement, parts))
}

/// Whether no other part of a command is wrong.
pub(super) fn is_only_stdout(parts: &[WrongPart]) -> bool {
    parts.iter().all(|it| it.part == Part::Stdout)
}

/// Text is compared as stdout is without a checker, and anything else byte for byte.
fn difference(
    comparison: Comparison,
    expected: &Expected,
    got: Data<'_>,
) -> io::Result<Option<(Message, Vec<DiffLine>)>> {
    let (clean, stored) = (Data::File(&expected.clean), Data::File(&expected.stored));
    if compare(Comparison::Exact, stored, got)?.is_none() {
        return Ok(None);
    }
    if clean.head(SNIFFED)?.contains(&0) {
        let pairs = clean.reader()?.bytes().zip(got.reader()?.bytes());
        let same = pairs.take_while(|pair| matches!(pair, (Ok(a), Ok(b)) if a == b)).count();
        return Ok(Some((words::bytes_differ(same, got.size(), clean.size()), Vec::new())));
    }
    Ok(compare(comparison, clean, got)?.map(|it| (it.reason.message(), it.diff)))
}
