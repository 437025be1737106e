//! The part of `import` that takes judging: a time limit, and the folders of solutions.

use std::fs;
use std::time::Duration;

use rookery_course::{Expectation, Problem, Solution};
use rookery_import::Imported;
use rookery_results::{SubmissionResult, Verdict};
use walkdir::{DirEntry, WalkDir};

use super::fitness::{accepted, lacks_its_toolchain, rivals_the_harness};
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::{Exercise, TestSet};
use crate::workflows::judge::Judge;
use crate::workflows::solutions::{Judged, judge_solutions};

/// Says whether the answers are in doubt: an accepted solution fails, and none passes.
pub(super) fn settle(
    judge: &Judge,
    imported: &mut Imported,
    listener: Listener<'_>,
) -> Result<bool, Error> {
    let problem = Problem::load(&imported.dir, &judge.course.settings().decoder)?;
    let exercise = Exercise::new(&judge.builder, &problem)?;
    for path in accepted(&problem)?.iter().filter(|path| lacks_its_toolchain(&exercise, path)) {
        imported.cannot_run(path)?;
    }
    measure_time_limit(judge, imported, listener)?;
    let (mut has_failed, mut has_passed) = (false, false);
    for judged in judge_imported(judge, imported, None, listener)? {
        let Judged { solution: Solution { path, expected }, result, program } = &judged;
        let is_model = *expected == Expectation::Accepted;
        let is_broken = [Verdict::CompileError, Verdict::RuntimeError, Verdict::JudgeError]
            .contains(&result.verdict);
        if is_model
            && is_broken
            && !lacks_its_toolchain(&exercise, path)
            && rivals_the_harness(&exercise, program)
        {
            imported.set_aside(path, "it is a whole program, and the harness has its own start")?;
            continue;
        }
        let unsettled = imported.unsettled.iter().find(|unsettled| unsettled.path == *path);
        let allowed = unsettled.map_or(vec![*expected], |unsettled| unsettled.allowed.clone());
        // A Judge Error says nothing of the solution, and `verify` will report it.
        let Some(score) = result.score else { continue };
        let fits = |&expected: &Expectation| match expected {
            Expectation::Partial => score > 0.0 && result.verdict != Verdict::Accepted,
            _ => Verdict::from(expected) == result.verdict,
        };
        let fitting = allowed.iter().copied().find(fits);
        let Some(expected) = fitting.filter(|_| unsettled.is_none_or(|it| it.allows(score))) else {
            imported.set_aside(path, &unexpected(result, "which its package does not expect"))?;
            has_failed |= is_model;
            continue;
        };
        if expected == Expectation::Partial {
            state_score(judge, &judged, score)?;
        }
        has_passed |=
            expected == Expectation::Accepted || (is_model && expected == Expectation::Partial);
        has_failed |= is_model && expected != Expectation::Accepted;
        imported.refile(path, expected)?;
    }
    // One that is near a limit would make `verify` fail now and then.
    for judged in judge_imported(judge, imported, Some(Expectation::Partial), listener)? {
        if judged.result.score.is_some_and(|score| judged.stated_score() != Some(score)) {
            let why = unexpected(&judged.result, "but another score in another run");
            imported.set_aside(&judged.solution.path, &why)?;
        }
    }
    Ok(has_failed && !has_passed)
}

fn unexpected(result: &SubmissionResult, why: &str) -> String {
    let score = result.score.filter(|score| !result.groups.is_empty() || score % 100.0 != 0.0);
    let score = score.map(|score| format!(" and {score}")).unwrap_or_default();
    let detail =
        if result.message.is_empty() { String::new() } else { format!(" ({})", result.message) };
    format!("it gets {}{score} here, {why}{detail}", result.verdict.name())
}

/// Puts the comment that `verify` reads on the first line of the solution, or of its first source.
fn state_score(judge: &Judge, judged: &Judged, score: f64) -> Result<(), Abort> {
    let language = judge.builder.language(&judged.program.extension())?;
    let walk = WalkDir::new(&judged.solution.path).sort_by_file_name().into_iter();
    let mut files = walk.flatten().map(DirEntry::into_path).filter(|path| path.is_file());
    if let Some(path) = files.find(|path| language.is_source(&path.to_string_lossy())) {
        let comment = language.comment(&format!("score: {score}"));
        fs::write(&path, [comment.as_bytes(), b"\n", &fs::read(&path)?].concat())?;
    }
    Ok(())
}

fn measure_time_limit(
    judge: &Judge,
    imported: &mut Imported,
    listener: Listener<'_>,
) -> Result<(), Error> {
    let Some(multiplier) = imported.time_multiplier else { return Ok(()) };
    let native = Problem::load(&imported.dir, &judge.course.settings().decoder)?.rules.limits.time;
    let judged = judge_imported(judge, imported, Some(Expectation::Accepted), listener)?;
    let passed = judged.iter().map(|it| &it.result).filter(|result| {
        result.tests.iter().all(|it| matches!(it.verdict, Verdict::Accepted | Verdict::WrongAnswer))
    });
    // A language's time factor is taken out, since it will be applied again.
    let times = passed.flat_map(|result| {
        let factor = native.div_duration_f64(result.limits.time);
        result.tests.iter().map(move |test| test.cpu.mul_f64(factor))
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
    Ok(())
}

/// Its solutions that can be read: all of them, or `only` those of one folder.
fn judge_imported(
    Judge { course, builder, .. }: &Judge,
    imported: &Imported,
    only: Option<Expectation>,
    listener: Listener<'_>,
) -> Result<Vec<Judged>, Error> {
    let problem = Problem::load(&imported.dir, &course.settings().decoder)?;
    let test_set = TestSet::new(builder, course.settings(), &problem, &problem.tests()?)?;
    let test_set = test_set.with_groups()?.with_exact_scores();
    let (mut solutions, _) = problem.solutions()?;
    solutions.retain(|solution| only.is_none_or(|only| solution.expected == only));
    let read =
        |it: Solution| test_set.exercise.read_solution(&it.path).map(|program| (it, program));
    judge_solutions(&test_set, solutions.into_iter().flat_map(read).collect(), listener)
}
