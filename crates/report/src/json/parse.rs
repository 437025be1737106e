//! Reading results back.

use std::borrow::Cow;
use std::collections::HashSet;

use encoding_rs::UTF_8;
use rookery_results::{
    Homework, Marking, ProblemId, Results, StudentId, SubmissionResult, Verdict,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::error::Category;

use super::FORMAT_VERSION;
use super::class::Class;
use super::submission::Submission;
use crate::show;

/// Why some bytes cannot be read as results. The caller knows the file's name, and adds it.
#[derive(Debug, thiserror::Error)]
pub enum BadResults {
    #[error(
        "{}{reason}; expected the output of `grader grade --format json`, or a report's results.json",
        line.map(|line| format!("line {line}: ")).unwrap_or_default()
    )]
    Malformed { line: Option<usize>, reason: String },
    #[error(
        "these results have format_version {0}, and this grader reads up to {FORMAT_VERSION}; \
         upgrade it to the version that wrote them"
    )]
    Newer(u64),
}

/// Reads what [`results`](super::results) wrote, losing nothing.
///
/// The bytes may be UTF-16 with a byte-order mark, as PowerShell's `>` leaves them. Unknown
/// fields are ignored.
pub fn parse(bytes: &[u8]) -> Result<Results, BadResults> {
    /// Converted as it is read, so that a class is not held in both forms.
    #[derive(Deserialize)]
    #[serde(from = "Submission")]
    struct Whole(SubmissionResult);

    impl From<Submission<'_>> for Whole {
        fn from(wire: Submission) -> Self {
            Self(wire.into())
        }
    }

    let mut class = class(bytes)?;
    let (translations, (class, all)) = (class.translations.take(), class.into_plain());
    let submissions: Vec<_> = all.into_iter().map(|Whole(submission)| submission).collect();
    check(&class, submissions.iter().map(|it| (&it.student, &it.problem, it.verdict, it.score)))?;
    let mut results = Results { submissions, ..class };
    super::translations::restore(&mut results, translations);
    Ok(results)
}

/// What [`check`] needs of a submission.
type Marked<'a> = (&'a StudentId, &'a ProblemId, Verdict, Option<f64>);

/// Refuses results from which a gradebook would silently lose or invent a score.
pub(super) fn check<'a>(
    class: &Results,
    marks: impl Iterator<Item = Marked<'a>>,
) -> Result<(), BadResults> {
    soundness(class, marks).map_err(|reason| malformed(None, &reason))
}

pub(super) fn class<T: DeserializeOwned>(
    bytes: &[u8],
) -> Result<Class<'static, Vec<T>>, BadResults> {
    #[derive(Deserialize)]
    struct Head {
        format_version: u64,
    }

    let text = decode(bytes)?;
    if !text.trim_start().starts_with('{') {
        let reason =
            if text.trim().is_empty() { "the file is empty" } else { "this is not JSON results" };
        return Err(malformed(Some(1), reason));
    }
    // The version comes first, since a later format may not fit these types at all.
    match serde_json::from_str::<Head>(&text).map_err(explain)?.format_version {
        FORMAT_VERSION => {}
        0 => return Err(malformed(None, "there is no format_version 0")),
        newer => return Err(BadResults::Newer(newer)),
    }
    serde_json::from_str(&text).map_err(explain)
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, BadResults> {
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) => {
            let line = text.split('\n').position(|line| line.contains('\u{fffd}'));
            let reason = format!("the text is not valid {}; save it as UTF-8", encoding.name());
            Err(malformed(line.map(|line| line + 1), &reason))
        }
    }
}

fn explain(error: serde_json::Error) -> BadResults {
    let message = error.to_string();
    let reason = match error.classify() {
        Category::Eof => "the file ends too soon, as if its run or its copying was cut short",
        _ => message.rsplit_once(" at line ").map_or(message.as_str(), |(reason, _)| reason),
    };
    malformed(Some(error.line()), reason)
}

fn malformed(line: Option<usize>, reason: &str) -> BadResults {
    BadResults::Malformed { line, reason: show::line(reason) }
}

fn soundness<'a>(results: &Results, marks: impl Iterator<Item = Marked<'a>>) -> Result<(), String> {
    let (mut students, mut problems, mut pairs) = (HashSet::new(), HashSet::new(), HashSet::new());
    if let Some(twice) = results.students.iter().find(|it| !students.insert(&it.id)) {
        return Err(format!("`students` lists {} twice", twice.id));
    }
    if let Some(twice) = results.problems.iter().find(|it| !problems.insert(&it.id)) {
        return Err(format!("`problems` lists {} twice", twice.id));
    }
    if let Some(problem) = results.problems.iter().find(|problem| problem.weight < 0.0) {
        return Err(format!("the weight of {} is negative", problem.id));
    }
    let in_range = |score: f64| (0.0..=100.0).contains(&score);
    for (student, problem, verdict, score) in marks {
        let flaw = if !students.contains(student) {
            "has a student who is not in `students`"
        } else if !problems.contains(problem) {
            "has a problem that is not in `problems`"
        } else if !pairs.insert((student, problem)) {
            "appears twice"
        } else if !score.map_or(verdict == Verdict::JudgeError, in_range) {
            "has no score from 0 to 100"
        } else {
            continue;
        };
        return Err(format!("the result of {student} on {problem} {flaw}"));
    }
    if let Some(it) = results.overrides.iter().find(|it| it.score < 0.0) {
        return Err(format!("an override of {} is below 0", it.student));
    }
    results.homework.iter().try_for_each(|homework| check_homework(results, homework))?;
    match &results.shard {
        Some(shard) if !(1..=shard.count).contains(&shard.index) => {
            Err(format!("there is no shard {}/{}", shard.index, shard.count))
        }
        _ => Ok(()),
    }
}

fn check_homework(results: &Results, homework: &Homework) -> Result<(), String> {
    let is_sound =
        |id| homework.lateness.get(id).is_some_and(|it| (0.0..=100.0).contains(&it.penalty));
    // Of a student with attempts on the server, only their own shard knows that.
    let workers: HashSet<_> = results.submissions.iter().map(|it| &it.student).collect();
    let is_anothers = |id| {
        results.shard.is_some() && !workers.contains(id) && !homework.lateness.contains_key(id)
    };
    if let Some(student) =
        results.students.iter().find(|it| !is_sound(&it.id) && !is_anothers(&it.id))
    {
        return Err(format!("{} lacks a sound `penalty`, `late_days` or time", student.id));
    }
    let rubric = &homework.by_hand.rubric;
    if let Some(part) = rubric.iter().find(|part| part.points <= 0.0) {
        return Err(format!("the part {} has no points", part.name));
    }
    for (student, markings) in &homework.by_hand.markings {
        let fits = |it: &Marking| {
            let part = rubric.iter().find(|part| part.name == it.part);
            let mut items = it.items.iter().chain(it.lines.iter().flat_map(|line| &line.item));
            part.is_some_and(|part| items.all(|id| part.item(id).is_some()))
        };
        if !markings.iter().all(fits) {
            return Err(format!("a mark of {student} has a part or an item that the rubric lacks"));
        }
    }
    let Some(sheet) = &homework.sheet else { return Ok(()) };
    let width = sheet.headings.len();
    if sheet.column >= width || sheet.rows.iter().any(|(_, cells)| cells.len() != width) {
        return Err("the sheet's rows or `column` do not fit its headings".into());
    }
    Ok(())
}
