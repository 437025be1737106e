//! The part of `import` that takes judging: a time limit, and the folders of solutions.

use std::fs;
use std::time::Duration;

use rookery_class::Program;
use rookery_course::{Expectation, Problem, Settings, Solution};
use rookery_import::Imported;
use rookery_results::{SubmissionResult, Verdict};
use walkdir::{DirEntry, WalkDir};

use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::TestSet;
use crate::program::Builder;
use crate::schedule::{Request, judge_all};
use crate::workflows::verify::stated_score;

/// Says whether a solution that the package calls accepted has been filed with a lesser score.
pub(crate) fn settle(
    builder: &Builder,
    settings: &Settings,
    imported: &mut Imported,
    listener: Listener<'_>,
) -> Result<bool, Error> {
    measure_time_limit(builder, settings, imported, listener)?;
    let mut has_partial = false;
    for (solution, program, result) in
        judge_imported(builder, settings, imported, |_| true, listener)?
    {
        let unsettled = imported.unsettled.iter().find(|unsettled| unsettled.path == solution.path);
        let allowed =
            unsettled.map_or(vec![solution.expected], |unsettled| unsettled.allowed.clone());
        // A Judge Error says nothing of the solution, and `verify` will report it.
        let Some(score) = result.score else { continue };
        let fits = |&expected: &Expectation| match expected {
            Expectation::Partial => score > 0.0 && result.verdict != Verdict::Accepted,
            _ => Verdict::from(expected) == result.verdict,
        };
        match allowed
            .iter()
            .copied()
            .find(fits)
            .filter(|_| unsettled.is_none_or(|it| it.allows(score)))
        {
            Some(expected) => {
                if expected == Expectation::Partial {
                    state_score(builder, &solution, &program, score)?;
                    has_partial |= allowed[0] == Expectation::Accepted;
                }
                imported.refile(&solution.path, expected)?;
            }
            None => imported.set_aside(
                &solution.path,
                &unexpected(&result, "which its package does not expect"),
            )?,
        }
    }
    // One that is near a limit would make `verify` fail now and then.
    let is_partial = |solution: &Solution| solution.expected == Expectation::Partial;
    for (solution, program, result) in
        judge_imported(builder, settings, imported, is_partial, listener)?
    {
        if result.score.is_some_and(|score| stated_score(&program) != Some(score)) {
            imported.set_aside(
                &solution.path,
                &unexpected(&result, "but another score in another run"),
            )?;
        }
    }
    Ok(has_partial)
}

fn unexpected(result: &SubmissionResult, why: &str) -> String {
    let score = result.score.filter(|score| !result.groups.is_empty() || score % 100.0 != 0.0);
    let score = score.map(|score| format!(" and {score}")).unwrap_or_default();
    let detail =
        if result.message.is_empty() { String::new() } else { format!(" ({})", result.message) };
    format!("it gets {}{score} here, {why}{detail}", result.verdict.name())
}

/// Puts the comment that `verify` reads on the first line of the solution, or of its first source.
fn state_score(
    builder: &Builder,
    solution: &Solution,
    program: &Program,
    score: f64,
) -> Result<(), Abort> {
    let language = builder.language(&program.extension())?;
    let files = WalkDir::new(&solution.path)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(DirEntry::into_path);
    for path in
        files.filter(|path| path.is_file() && language.is_source(&path.to_string_lossy())).take(1)
    {
        let comment = language.comment(&format!("score: {score}"));
        fs::write(&path, [comment.as_bytes(), b"\n", &fs::read(&path)?].concat())?;
    }
    Ok(())
}

fn measure_time_limit(
    builder: &Builder,
    settings: &Settings,
    imported: &mut Imported,
    listener: Listener<'_>,
) -> Result<(), Error> {
    if let Some(multiplier) = imported.time_multiplier {
        let is_accepted = |solution: &Solution| solution.expected == Expectation::Accepted;
        let native = Problem::load(&imported.dir, &settings.decoder)?.rules.limits.time;
        let judged = judge_imported(builder, settings, imported, is_accepted, listener)?;
        let passed = judged.iter().filter(|(.., result)| {
            result
                .tests
                .iter()
                .all(|it| it.verdict == Verdict::Accepted || it.verdict == Verdict::WrongAnswer)
        });
        // A language's time factor is taken out, since it will be applied again.
        let times = passed.flat_map(|(.., result)| {
            result
                .tests
                .iter()
                .map(|test| test.cpu.mul_f64(native.div_duration_f64(result.limits.time)))
        });
        let slowest = times.max();
        let seconds = slowest.unwrap_or_default().mul_f64(multiplier).as_secs_f64().ceil().max(1.0);
        imported.set_time_limit(Duration::from_secs_f64(seconds))?;
        imported.notes.push(match slowest.map(|slowest| slowest.as_millis()) {
            Some(ms) => format!(
                "the package has no time limit; it is now {seconds} s: {multiplier} times the \
                     slowest accepted solution ({ms} ms here), rounded up"
            ),
            None => format!(
                "the package has no time limit, and no accepted solution ran; it is now {seconds} s"
            ),
        });
    }
    Ok(())
}

fn judge_imported(
    builder: &Builder,
    settings: &Settings,
    imported: &Imported,
    wanted: impl Fn(&Solution) -> bool,
    listener: Listener<'_>,
) -> Result<Vec<(Solution, Program, SubmissionResult)>, Error> {
    let problem = Problem::load(&imported.dir, &settings.decoder)?;
    let test_set = TestSet::new(builder, settings, &problem, &problem.tests()?)?
        .with_groups()?
        .with_exact_scores();
    let solutions = problem.solutions()?.0.into_iter().filter(wanted);
    let readable = solutions.filter_map(|solution| {
        Some((test_set.exercise.read_solution(&solution.path).ok()?, solution))
    });
    let (sources, solutions): (Vec<_>, Vec<_>) = readable.unzip();
    let requests: Vec<_> =
        sources.iter().map(|program| Request::of_file(&test_set, "", program)).collect();
    let results = judge_all(builder, &requests, listener)?;
    Ok(solutions.into_iter().zip(sources).zip(results).map(|((a, b), c)| (a, b, c)).collect())
}
