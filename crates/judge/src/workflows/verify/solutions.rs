//! Checking that each file under `solutions/` gets its folder's verdict.

use std::path::Path;

use rookery_class::Program;
use rookery_course::{Expectation, Solution};
use rookery_results::{Finding, Severity, SolutionCheck, SubmissionResult, Verdict};

use super::findings::{FITS_ONLY_AS_STORED, Findings};
use super::time_limit::Judged;
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::TestSet;
use crate::program::Builder;
use crate::run::Runner;
use crate::schedule::{Request, judge_all};

pub(super) fn check(
    builder: &Builder,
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
        findings.add(Severity::Warning, &problem.dir.join("problem.toml"), message);
    }

    for language in exercise.unproven_drivers() {
        let message = format!(
            "no accepted solution is in {}, so a slip in its provided code would be every student's \
             Compile Error; add one to solutions/accepted/",
            language.name
        );
        findings.add(Severity::Warning, &problem.dir.join("provided"), message);
    }

    let mut readable = Vec::new();
    for solution in &solutions {
        let program = exercise.read_solution(&solution.path);
        match program.and_then(|program| Ok((exercise.language_of(&program)?, program))) {
            Ok((language, program)) => readable.push((solution, language, program)),
            Err(why) => findings.add(
                Severity::Fault,
                &solution.path,
                format!("this is never judged: {why}"),
            ),
        }
    }
    let folder = problem.dir.join("solutions");
    let files = readable.iter().map(|(solution, ..)| {
        solution.path.strip_prefix(&folder).unwrap_or(&solution.path).display().to_string()
    });
    let files: Vec<_> = files.collect();
    let requests = readable.iter().zip(&files);
    let requests = requests.map(|((.., program), file)| Request::of_file(test_set, file, program));
    let results = judge_all(builder, &requests.collect::<Vec<_>>(), listener)?;

    let checks = readable.iter().zip(&results).map(|((solution, language, program), result)| {
        let missing = builder.toolchain(language).err();
        let failed = result.tests.iter().filter(|test| test.verdict != Verdict::Accepted);
        let check = SolutionCheck {
            file: result.file.clone(),
            expected: solution.expected.into(),
            scores: stated_score(program)
                .zip(result.score)
                .filter(|_| solution.expected == Expectation::Partial),
            verdict: missing.is_none().then_some(result.verdict),
            caught_by: failed.map(|test| test.name.clone()).collect(),
            slowest: result.tests.iter().map(|test| test.cpu).max().unwrap_or_default(),
            time_limit: result.limits.time,
        };
        match missing {
            Some(why) => findings.add(Severity::Warning, &solution.path, format!("skipped: {why}")),
            None if is_accepted(solution) && fits_stored_bytes(test_set, program, result) => {
                let message = format!("this solution {FITS_ONLY_AS_STORED}");
                findings.add(Severity::Fault, &solution.path, message);
            }
            None if solution.expected == Expectation::Partial
                && result.verdict != Verdict::JudgeError =>
            {
                review_partial(&check, result, &solution.path, findings);
            }
            None => review(&check, result, &solution.path, findings),
        }
        check
    });
    let checks = checks.collect();
    let judged = readable.into_iter().zip(results).map(|((solution, _, program), result)| Judged {
        expected: solution.expected,
        program,
        result,
    });
    Ok((checks, judged.collect()))
}

/// Whether the test that it fails was cleaned, and it passes that test as it is stored.
fn fits_stored_bytes(test_set: &TestSet<'_>, program: &Program, result: &SubmissionResult) -> bool {
    let tried = || {
        let case = test_set.test(&result.deciding_test()?.name)?.as_stored()?;
        Runner::build(&test_set.exercise, program).ok()?.try_case(case, result.limits).ok()
    };
    tried().is_some_and(|(run, _)| run.judgement.is_accepted())
}

/// The N of a `score: N` comment on the first line, of any of its files.
pub(crate) fn stated_score(program: &Program) -> Option<f64> {
    let texts = std::iter::once(&*program.main().source.text).chain(program.texts());
    texts.filter_map(|text| text.lines().next()).find_map(|line| {
        let after = line.to_lowercase().split_once("score:")?.1.trim_start().to_owned();
        after
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()?
            .trim_end_matches('.')
            .parse()
            .ok()
    })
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
    findings.push(Finding {
        severity: Severity::Fault,
        file: path.to_owned(),
        line: path.is_file().then_some(1),
        message,
    });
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
            findings.add(Severity::Warning, path, message);
        }
        (expected, got) if expected == got => {}
        (_, Verdict::Accepted) => {
            let (id, file) = (&result.problem, &check.file);
            let message = format!(
                "no test catches this wrong solution; find one with \
                 `grader hack {id} problems/{id}/solutions/{file} --save`"
            );
            findings.add(Severity::Fault, path, message);
        }
        (expected, got) => {
            let message = format!(
                "its folder says {}, but it gets {}: {}",
                expected.name(),
                got.name(),
                result.message
            );
            findings.add(Severity::Fault, path, message);
        }
    }
}
