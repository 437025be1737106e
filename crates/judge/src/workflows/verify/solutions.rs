//! Checking that each file under `solutions/` gets its folder's verdict.

use std::path::Path;

use rookery_class::Program;
use rookery_course::{Expectation, Solution};
use rookery_results::{Severity, SolutionCheck, SubmissionResult, Verdict};

use super::findings::{FITS_ONLY_AS_STORED, Findings, finding};
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::TestSet;
use crate::run::Runner;
use crate::workflows::solutions::{Judged, judge_solutions};

pub(super) fn check(
    test_set: &TestSet<'_>,
    findings: &mut Findings,
    listener: Listener<'_>,
) -> Result<(Vec<SolutionCheck>, Vec<Judged>), Error> {
    let (problem, exercise) = (test_set.problem, &test_set.exercise);
    let (solutions, strays) = problem.solutions()?;
    findings.add_strays(strays);
    let is_accepted = |solution: &Solution| Verdict::from(solution.expected) == Verdict::Accepted;
    if problem.reference.is_none() && !solutions.iter().any(is_accepted) {
        let message = "nothing checks the answers; name a `reference`, or add a program to solutions/accepted/";
        findings.warn(&problem.dir.join("problem.toml"), message);
    }

    for language in exercise.unproven_drivers() {
        let message = format!(
            "no accepted solution is in {}, so a slip in its provided code would be every student's \
             Compile Error; add one to solutions/accepted/",
            language.name
        );
        findings.warn(&problem.dir.join("provided"), message);
    }

    let (folder, mut readable) = (problem.dir.join("solutions"), Vec::new());
    for solution in solutions {
        let program = exercise.read_solution(&solution.path);
        match program.and_then(|program| exercise.language_of(&program).map(|_| program)) {
            Ok(program) => {
                let path = solution.path.strip_prefix(&folder).unwrap_or(&solution.path);
                let program = Program { path: path.display().to_string(), ..program };
                readable.push((solution, program));
            }
            Err(why) => findings.fault(&solution.path, format!("this is never judged: {why}")),
        }
    }
    let all = judge_solutions(test_set, readable, listener)?;

    let checks = all.iter().map(|judged @ Judged { solution, program, result }| {
        let missing =
            exercise.language_of(program).and_then(|it| exercise.builder.toolchain(it)).err();
        let failed = result.tests.iter().filter(|test| test.verdict != Verdict::Accepted);
        let check = SolutionCheck {
            file: result.file.clone(),
            expected: solution.expected.into(),
            scores: judged
                .stated_score()
                .zip(result.score)
                .filter(|_| solution.expected == Expectation::Partial),
            verdict: missing.is_none().then_some(result.verdict),
            caught_by: failed.map(|test| test.name.clone()).collect(),
            slowest: result.tests.iter().map(|test| test.cpu).max().unwrap_or_default(),
            time_limit: result.limits.time,
        };
        match missing {
            Some(why) => findings.warn(&solution.path, format!("skipped: {why}")),
            None if is_accepted(solution) && fits_stored_bytes(test_set, program, result) => {
                let message = format!("this solution {FITS_ONLY_AS_STORED}");
                findings.fault(&solution.path, message);
            }
            None if solution.expected == Expectation::Partial
                && result.verdict != Verdict::JudgeError =>
            {
                review_partial(&check, result, &solution.path, findings);
            }
            None if exercise.suite.is_some()
                && result.verdict == Verdict::Accepted
                && !is_accepted(solution) =>
            {
                findings.fault(
                    &solution.path,
                    "no test catches this wrong solution; write one that does",
                );
            }
            None => review(&check, result, &solution.path, findings),
        }
        check
    });
    Ok((checks.collect(), all))
}

/// Whether the test that it fails was cleaned, and it passes that test as it is stored.
fn fits_stored_bytes(test_set: &TestSet<'_>, program: &Program, result: &SubmissionResult) -> bool {
    let tried = || {
        let case = test_set.test(&result.deciding_test()?.name)?.as_stored()?;
        Runner::build(&test_set.exercise, program).ok()?.try_case(case, result.limits).ok()
    };
    tried().is_some_and(|(run, _)| run.judgement.is_accepted())
}

fn review_partial(
    check: &SolutionCheck,
    result: &SubmissionResult,
    path: &Path,
    findings: &mut Findings,
) {
    let score = result.score.unwrap_or_default();
    let message = match check.scores {
        Some((stated, _)) if stated == score => return,
        Some((stated, _)) if result.message.is_empty() => {
            format!("it should score {stated}, but passes every test")
        }
        Some((stated, _)) => {
            format!("it should score {stated}, but scores {score}: {}", result.message)
        }
        None => format!(
            "its first line states no score; if it is right, put `score: {score}` in a comment there"
        ),
    };
    findings.push(finding(Severity::Fault, path, path.is_file().then_some(1), message));
}

fn review(check: &SolutionCheck, result: &SubmissionResult, path: &Path, findings: &mut Findings) {
    match (check.expected, result.verdict) {
        (_, Verdict::JudgeError) => {
            let test = result.deciding_test();
            findings.add_abort(
                path,
                Abort::because(test.map_or(&result.message, |test| &test.message)),
            );
        }
        (Verdict::Accepted, Verdict::Accepted) if check.slowest * 2 > check.time_limit => {
            let (used, limit) = (check.slowest.as_millis(), check.time_limit.as_millis());
            let message = format!(
                "it uses {used} ms, over half the limit of {limit} ms, so a slower machine may fail it; \
                 raise `time_limit_ms`, or lighten the test"
            );
            findings.warn(path, message);
        }
        (expected, got) if expected == got => {}
        (_, Verdict::Accepted) => {
            let (id, file) = (&result.problem, &check.file);
            let message = format!(
                "no test catches this wrong solution; find one with \
                 `grader hack {id} problems/{id}/solutions/{file} --save`"
            );
            findings.fault(path, message);
        }
        (expected, got) => {
            let message = format!(
                "its folder says {}, but it gets {}: {}",
                expected.name(),
                got.name(),
                result.message
            );
            findings.fault(path, message);
        }
    }
}
