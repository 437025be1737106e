//! Suggesting a time limit: well above the right solutions, and below those that should time out.
//!
//! All times here are for native code: a solution's own, divided by its language's factor.

use std::time::Duration;

use rookery_course::{Expectation, Solution};
use rookery_results::{Limits, Verdict};

use super::findings::Findings;
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::TestSet;
use crate::run::Runner;
use crate::workflows::solutions::{Judged, judge_solutions};

/// Times the slowest right solution: what is wished for, and the least, at which `verify` warns.
const WISHED: f64 = 3.0;
const LEAST: f64 = 2.0;
/// One that should time out must take this many times the limit, or a faster machine passes it.
const MARGIN: f64 = 1.2;
/// In ms. Starting the JVM and reading a line can take half of this, after Java's factor.
const FLOOR: f64 = 200.0;
/// A right solution that is stopped is timed again, with this many times the limit.
const LONGER: u32 = 5;

pub(super) fn suggest(
    test_set: &TestSet<'_>,
    mut all: Vec<Judged>,
    findings: &mut Findings,
    listener: Listener<'_>,
) -> Result<Option<Duration>, Error> {
    let (exercise, present) = (&test_set.exercise, test_set.problem.rules.limits.time);
    let is_right = |it: &Judged| {
        it.solution.expected == Expectation::Accepted
            && matches!(it.result.verdict, Verdict::Accepted | Verdict::TimeLimitExceeded)
    };
    if !all.iter().any(|it| it.solution.expected == Expectation::Accepted) {
        for model in exercise.models().unwrap_or_default() {
            let path = test_set.problem.dir.join(&model.path);
            let solution = Solution { path, expected: Expectation::Accepted };
            all.extend(judge_solutions(test_set, vec![(solution, model)], listener)?);
        }
    }
    let right = all
        .iter()
        .filter(|it| is_right(it))
        .map(|it| Ok((slowest(test_set, it, present * LONGER)?, it)));
    let right =
        right.collect::<Result<Vec<_>, Abort>>()?.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((lower, right)) = right.filter(|(time, _)| time.is_finite()) else { return Ok(None) };

    let wished = round_up((lower * WISHED).max(FLOOR));
    let should_time_out = |it: &&Judged| match it.solution.expected {
        Expectation::Partial => {
            it.result.tests.iter().any(|test| test.verdict == Verdict::TimeLimitExceeded)
        }
        expected => {
            Verdict::from(expected) == Verdict::TimeLimitExceeded
                && matches!(it.result.verdict, Verdict::Accepted | Verdict::TimeLimitExceeded)
        }
    };
    let enough = Duration::from_secs_f64(wished * MARGIN / 1e3);
    let slow =
        all.iter().filter(should_time_out).map(|it| Ok((slowest(test_set, it, enough)?, it)));
    let slow =
        slow.collect::<Result<Vec<_>, Abort>>()?.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    let limit = between(lower, slow.map_or(f64::INFINITY, |it| it.0));
    if let (None, Some((upper, slow))) = (limit, slow) {
        let (right, slow) = (&right.result.file, &slow.result.file);
        let message = format!(
            "there is no room for a time limit: counted as native code, {right} takes {lower:.0} ms, \
             and {slow}, which should time out, only {upper:.0} ms; add a larger test"
        );
        findings.warn(&test_set.problem.dir.join("problem.toml"), message);
    }
    Ok(limit.map(|limit| Duration::from_millis(limit as u64)))
}

/// Its time on its slowest test, in ms; infinite if that is more than `most`.
fn slowest(test_set: &TestSet<'_>, solution: &Judged, most: Duration) -> Result<f64, Abort> {
    let (native, own) = (test_set.problem.rules.limits, solution.result.limits);
    let as_native =
        |time: Duration| time.as_secs_f64() * 1e3 * native.time.div_duration_f64(own.time);
    let mut slowest = 0.0f64;
    for test in &solution.result.tests {
        let mut time = test.cpu;
        if test.verdict == Verdict::TimeLimitExceeded {
            let Some(known) = test_set.test(&test.name).filter(|_| most > native.time) else {
                return Ok(f64::INFINITY);
            };
            let runner = Runner::build_for(&test_set.exercise, &solution.program, known)?;
            let (run, outcome) =
                runner.try_once(known, runner.limits(Limits { time: most, ..native }))?;
            if run.judgement.verdict == Verdict::TimeLimitExceeded {
                return Ok(f64::INFINITY);
            }
            time = outcome.usage.cpu;
        }
        slowest = slowest.max(as_native(time));
    }
    Ok(slowest)
}

/// The limit for these times in ms, if there is room for one.
fn between(lower: f64, upper: f64) -> Option<f64> {
    let (least, most) = ((lower * LEAST).max(10.0), upper / MARGIN);
    let choices =
        [round_up((lower * WISHED).max(FLOOR)), round_up((least * most).sqrt()), least.ceil()];
    choices.into_iter().find(|limit| (least..=most).contains(limit))
}

/// To 1, 1.5, 2, 3, 4, 5, 6 or 8 times a power of ten, so that noise seldom changes it.
fn round_up(time: f64) -> f64 {
    let power = 10f64.powf(time.log10().floor());
    let steps = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].map(|step| step * power);
    steps.into_iter().find(|&step| step >= time).unwrap_or(10.0 * power)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_limit_lies_between_the_two_or_there_is_none() {
        for (lower, upper, limit) in [
            (1.0, f64::INFINITY, Some(200.0)),
            (410.0, f64::INFINITY, Some(1500.0)),
            (410.0, 1500.0, Some(820.0)),
            (1.0, 150.0, Some(40.0)),
            (410.0, 900.0, None),
            (1.0, 2.0, None),
        ] {
            assert_eq!(super::between(lower, upper), limit, "{lower} {upper}");
        }
    }
}
