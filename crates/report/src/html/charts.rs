//! Distributions of scores and times.

use rookery_results::gradebook::Score;
use rookery_results::{SubmissionResult, Verdict};

use crate::{show, statistics};

/// One bar of a histogram.
pub(super) struct Bar {
    /// What stands under it; may be empty.
    pub(super) label: String,
    /// What it means, in full.
    pub(super) meaning: String,
    pub(super) count: usize,
    /// In percent of the tallest.
    pub(super) height: usize,
    pub(super) class: &'static str,
}

/// How some scores are spread.
pub(super) struct Spread {
    pub(super) mean: Option<Score>,
    pub(super) median: Option<Score>,
    pub(super) bars: Vec<Bar>,
}

impl Spread {
    pub(super) fn new(all: impl Iterator<Item = Option<Score>>) -> Self {
        let all: Vec<_> = all.flatten().collect();
        Self {
            mean: statistics::mean(&all),
            median: statistics::median(&all),
            bars: scores(&all.iter().map(|score| score.value).collect::<Vec<_>>()),
        }
    }
}

/// Scores by tens, with full marks apart.
pub(super) fn scores(scores: &[f64]) -> Vec<Bar> {
    let bar = |tens: usize| {
        let from = tens * 10;
        let count =
            scores.iter().filter(|score| ((**score / 10.0) as usize).min(10) == tens).count();
        let label = if tens.is_multiple_of(2) { from.to_string() } else { String::new() };
        match tens {
            10 => Bar::new(label, "100", count, "AC"),
            _ => Bar::new(label, &format!("{from} to under {}", from + 10), count, ""),
        }
    };
    scaled((0..=10).map(bar).collect())
}

/// Each student's closest match, by twentieths. A bar that holds a flagged one is marked.
pub(super) fn likeness(closest: &[(f64, bool)]) -> Vec<Bar> {
    let bar = |step: usize| {
        let own: Vec<_> =
            closest.iter().filter(|it| ((it.0 * 20.0) as usize).min(19) == step).collect();
        let [from, to] = [step, step + 1].map(|it| it as f64 / 20.0);
        let label = if step.is_multiple_of(4) { format!("{from:.1}") } else { String::new() };
        let class = if own.iter().any(|it| it.1) { "TLE" } else { "" };
        Bar::new(label, &format!("{from:.2} to {to:.2}"), own.len(), class)
    };
    scaled((0..20).map(bar).collect())
}

/// Each submission's slowest test. The scale is logarithmic, since a class spans C and Python.
pub(super) fn times<'a>(submissions: impl Iterator<Item = &'a SubmissionResult>) -> Vec<Bar> {
    const BOUNDS_MS: [f64; 7] = [3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0];
    const LABELS: [&str; 9] = ["3", "10", "30", "100", "300", "1k", "3k", ">3k", "TLE"];
    let mut counts = [0; LABELS.len()];
    for SubmissionResult { tests, .. } in submissions {
        let Some(slowest) = tests.iter().map(|test| test.cpu).max() else { continue };
        // A program that was stopped has no time of its own.
        let stopped = tests.iter().any(|test| test.verdict == Verdict::TimeLimitExceeded);
        let at = BOUNDS_MS.partition_point(|bound| *bound < slowest.as_secs_f64() * 1e3);
        counts[if stopped { LABELS.len() - 1 } else { at }] += 1;
    }
    let bar = |(at, (label, count)): (usize, (&str, usize))| match BOUNDS_MS.get(at) {
        Some(bound) => Bar::new(label.into(), &format!("up to {bound} ms"), count, ""),
        None if at == BOUNDS_MS.len() => Bar::new(label.into(), "over 3000 ms", count, ""),
        None => Bar::new(label.into(), "over the time limit", count, "TLE"),
    };
    scaled(LABELS.into_iter().zip(counts).enumerate().map(bar).collect())
}

impl Bar {
    fn new(label: String, range: &str, count: usize, class: &'static str) -> Self {
        let meaning = format!("{range}: {}", show::count(count, "student"));
        Self { label, meaning, count, height: 0, class }
    }
}

fn scaled(mut bars: Vec<Bar>) -> Vec<Bar> {
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(0).max(1);
    bars.iter_mut().for_each(|bar| bar.height = bar.count * 100 / tallest);
    bars
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_full_marks_reach_the_last_bar() {
        let bars = super::scores(&[0.0, 9.99, 10.0, 99.99, 100.0]);
        let counts: Vec<_> = bars.iter().map(|bar| bar.count).collect();
        assert_eq!(counts, [2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1]);
        assert_eq!((bars[0].height, bars[1].height), (100, 50));
    }
}
