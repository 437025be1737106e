//! Figures about a whole class.

use std::cmp::Reverse;
use std::collections::HashMap;

use rookery_results::gradebook::{Gradebook, Mark, Score, Status};
use rookery_results::{ProblemId, Results, SubmissionResult, TestName, Verdict};

use crate::show;

/// A test, and how the submissions that ran it fared.
pub(crate) struct HardTest<'a> {
    pub(crate) problem: &'a ProblemId,
    pub(crate) test: &'a TestName,
    pub(crate) failed: usize,
    pub(crate) ran: usize,
}

/// The tests that someone fails, the most failed first. A Judge Error is nobody's failure.
pub(crate) fn most_failed(results: &Results) -> Vec<HardTest<'_>> {
    let mut tests = HashMap::new();
    for SubmissionResult { problem, tests: ran, .. } in &results.submissions {
        for run in ran.iter().filter(|run| run.verdict != Verdict::JudgeError) {
            let fresh = HardTest { problem, test: &run.name, failed: 0, ran: 0 };
            let entry = tests.entry((problem, &run.name)).or_insert(fresh);
            entry.ran += 1;
            entry.failed += usize::from(run.verdict != Verdict::Accepted);
        }
    }
    let mut tests: Vec<_> = tests.into_values().filter(|test| test.failed > 0).collect();
    tests.sort_by_key(|test| (Reverse(test.failed), test.problem, test.test));
    tests
}

/// How often each status occurs, in the order of the verdicts, leaving out what never does.
pub(crate) fn tally(statuses: impl Iterator<Item = Status>) -> Vec<(Status, usize)> {
    let statuses: Vec<_> = statuses.collect();
    let kinds = Verdict::ALL.map(Status::Judged).into_iter().chain([Status::Missing]);
    let counts = kinds.map(|kind| (kind, statuses.iter().filter(|it| **it == kind).count()));
    counts.filter(|(_, count)| *count > 0).collect()
}

/// The mean of some scores, if there are any.
pub(crate) fn mean(scores: &[Score]) -> Option<Score> {
    let mut mean =
        Score::exact(scores.iter().map(|it| it.value).sum::<f64>() / scores.len() as f64);
    mean.lower_bound = scores.iter().any(|score| score.lower_bound);
    (!scores.is_empty()).then_some(mean)
}

/// The median of some scores, if there are any. A lower bound beneath it might pass it.
pub(crate) fn median(scores: &[Score]) -> Option<Score> {
    let mut sorted = scores.to_vec();
    sorted.sort_by(|a, b| a.value.total_cmp(&b.value));
    let mut median = mean(&sorted[sorted.len().checked_sub(1)? / 2..=sorted.len() / 2])?;
    median.lower_bound = sorted[..=sorted.len() / 2].iter().any(|score| score.lower_bound);
    Some(median)
}

/// One line on the whole run: who, what verdicts, and under which isolation.
pub(crate) fn summary(results: &Results, gradebook: &Gradebook) -> String {
    let shard = results.shard.as_ref();
    let shard = shard.map(|it| format!("Shard {}/{}: ", it.index, it.count)).unwrap_or_default();
    let tally = tally(gradebook.cells().map(|(_, cell)| cell.mark.status));
    let tally: Vec<_> = tally.iter().map(|(kind, n)| format!("{n} {}", kind.code())).collect();
    format!(
        "{shard}{}, {}{}{}. Isolation: {}.",
        show::count(gradebook.covered().count(), "student"),
        show::count(results.submissions.len(), "submission"),
        if tally.is_empty() { "" } else { ": " },
        tally.join(", "),
        results.isolation,
    )
}

/// What the signs in a table of scores mean, for those that it uses.
pub(crate) fn legend(gradebook: &Gradebook) -> Vec<&'static str> {
    let any = |test: fn(&Mark) -> bool| {
        gradebook.covered().flat_map(|row| &row.cells).any(|cell| test(&cell.mark))
    };
    let signs = [
        (
            any(|mark| mark.overridden.is_some())
                || gradebook.rows.iter().any(|row| row.overridden.is_some()),
            "* overridden by the teacher",
        ),
        (
            any(|mark| mark.score.is_some_and(|score| score.lower_bound)),
            "+ a lower bound: tests after the first failure were not run",
        ),
        (
            any(|mark| mark.score.is_none() && mark.status != Status::NotInShard),
            "JE has no score, and leaves the total blank",
        ),
        (
            gradebook.rows.iter().any(|row| !row.held.is_empty()),
            "held (N): no mark yet; N is the points as judged",
        ),
        (any(|mark| mark.status == Status::NotInShard), "- not in this shard"),
    ];
    signs.into_iter().filter_map(|(used, meaning)| used.then_some(meaning)).collect()
}
