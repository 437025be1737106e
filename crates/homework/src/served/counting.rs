//! Which of one student's pieces of work make the mark. It is arithmetic, and no more.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rookery_course::Counts;
use rookery_results::gradebook::lateness::LateRule;
use rookery_results::{SubmissionResult, Verdict};

/// How a piece of work fared. By default that is not known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) score: Option<f64>,
}

/// An attempt, or the answer in a download.
pub(super) struct Work {
    /// The place of its problem.
    pub(super) problem: usize,
    /// How late it is at the least.
    pub(super) days: u32,
    pub(super) outcome: Outcome,
}

/// What a problem is worth to this student.
pub(super) struct Stake {
    pub(super) points: f64,
    /// The score of an override.
    pub(super) given: Option<f64>,
}

impl From<&SubmissionResult> for Outcome {
    fn from(result: &SubmissionResult) -> Self {
        Self { verdict: result.verdict, score: result.score }
    }
}

/// The places in `work`, which is in the order in which it came, of at most one for each problem.
/// `by_hand` is what the rubric is worth.
pub(super) fn counted(
    counts: Counts,
    rule: LateRule,
    (stakes, by_hand): (&[Stake], f64),
    work: &[Work],
) -> Vec<usize> {
    match counts {
        Counts::Best => best(rule, (stakes, by_hand), work),
        Counts::Last => {
            let has_sooner = work.iter().any(|it| !rule.is_past(it.days));
            let is_taken = |it: &Work| !has_sooner || !rule.is_past(it.days);
            let last = |own| work.iter().rposition(|it| it.problem == own && is_taken(it));
            (0..stakes.len()).filter_map(last).collect()
        }
    }
}

/// Work with no score is taken for perfect. So it is chosen wherever it could raise the mark, which
/// its Judge Error then holds, and nowhere else. The parts by hand are taken for full, so that the
/// choice does not move as they are marked, and their penalty never outweighs what late work gains.
fn best(rule: LateRule, (stakes, by_hand): (&[Stake], f64), work: &[Work]) -> Vec<usize> {
    let hope = |at: usize| work[at].outcome.score.unwrap_or(100.0);
    let fine = |figure: f64| (figure * 1e6).round() as i64;
    let merit = |&at: &usize| {
        let Outcome { verdict, score } = work[at].outcome;
        let (is_right, is_built) = (verdict == Verdict::Accepted, verdict != Verdict::CompileError);
        // A marker should see the program as it was tidied.
        let latest = if by_hand > 0.0 { at } else { 0 };
        (
            fine(hope(at)),
            score.is_some(),
            is_right,
            is_built,
            Reverse(work[at].days),
            latest,
            Reverse(at),
        )
    };
    let stopping_on = |day: u32| {
        let so_far = |own| {
            (0..work.len()).filter(move |&at| work[at].problem == own && work[at].days <= day)
        };
        let picks: Vec<_> = (0..stakes.len()).map(|own| so_far(own).max_by_key(merit)).collect();
        let earned = stakes
            .iter()
            .zip(&picks)
            .map(|(stake, pick)| stake.points * stake.given.or(pick.map(hope)).unwrap_or_default());
        let by_hand = if picks.iter().any(Option::is_some) { by_hand * 100.0 } else { 0.0 };
        let (earned, penalty) = (earned.sum::<f64>() + by_hand, rule.penalty(Some(day)));
        let picks: Vec<_> = picks.into_iter().flatten().collect();
        let is_sure = picks.iter().all(|&at| work[at].outcome.score.is_some());
        // Of equal marks, the one that shows the most work at the least penalty. But whatever a marker
        // takes off costs less under the greater one.
        let mildness = if by_hand > 0.0 { fine(penalty) } else { -fine(penalty) };
        let total = fine(earned * (1.0 - penalty / 100.0));
        ((total, is_sure, !picks.is_empty(), mildness, day), picks)
    };
    let days: BTreeSet<_> = work.iter().map(|it| it.days).chain([0]).collect();
    days.into_iter().map(stopping_on).max().map(|(_, picks)| picks).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULE: LateRule = LateRule { flat: 0.0, per_day: 10.0, max_days: Some(3) };
    const JUDGE_ERROR: f64 = -1.0;

    /// Each is a problem, the days late, and a score. Both problems are worth 50.
    fn chosen(counts: Counts, all: &[(usize, u32, f64)]) -> Vec<usize> {
        let work = all.iter().map(|&(problem, days, score)| {
            let score = Some(score).filter(|&it| it != JUDGE_ERROR);
            Work { problem, days, outcome: Outcome { verdict: Verdict::WrongAnswer, score } }
        });
        let stakes = [(); 2].map(|()| Stake { points: 50.0, given: None });
        counted(counts, RULE, (&stakes, 0.0), &Vec::from_iter(work))
    }

    #[test]
    fn late_work_must_make_up_for_the_penalty_on_the_parts_by_hand_too() {
        let stakes = [Stake { points: 80.0, given: None }];
        let work = |(days, score)| {
            let outcome = Outcome { verdict: Verdict::WrongAnswer, score: Some(score) };
            Work { problem: 0, days, outcome }
        };
        let chosen = |by_hand, all: &[_]| {
            counted(
                Counts::Best,
                RULE,
                (&stakes, by_hand),
                &Vec::from_iter(all.iter().copied().map(work)),
            )
        };
        assert_eq!(chosen(0.0, &[(0, 75.0), (1, 85.0)]), [1]);
        assert_eq!(chosen(20.0, &[(0, 75.0), (1, 85.0)]), [0]);
        assert_eq!(chosen(20.0, &[(1, 0.0)]), [0]);
        // Both make 90 with the part full. With half of it they make 80 and 81.
        assert_eq!(chosen(20.0, &[(0, 87.5), (1, 100.0)]), [1]);
        assert_eq!(chosen(20.0, &[(0, 100.0), (0, 100.0), (1, 100.0)]), [1]);
    }

    #[test]
    fn the_best_moment_counts() {
        for (work, right) in [
            (&[(0, 0, 50.0), (0, 0, 100.0), (0, 0, 100.0), (0, 0, 0.0)][..], &[1][..]),
            (&[(0, 0, 80.0), (0, 1, 100.0)], &[1]),
            (&[(0, 0, 95.0), (0, 1, 100.0)], &[0]),
            // The penalty would fall on the other problem too.
            (&[(0, 0, 100.0), (1, 0, 80.0), (1, 2, 100.0)], &[0, 1]),
            (&[(0, 0, 100.0), (1, 1, 10.0)], &[0]),
            (&[(0, 0, 100.0), (1, 1, 20.0), (1, 4, 100.0)], &[0, 1]),
            (&[(0, 9, 100.0)], &[0]),
            (&[(0, 0, JUDGE_ERROR), (0, 0, 100.0)], &[1]),
            (&[(0, 0, JUDGE_ERROR), (0, 0, 99.0)], &[0]),
            (&[(0, 0, 90.0), (0, 1, JUDGE_ERROR)], &[0]),
        ] {
            assert_eq!(chosen(Counts::Best, work), right, "{work:?}");
        }
    }

    #[test]
    fn a_further_attempt_never_lowers_a_mark() {
        let mark = |work: &[(usize, u32, f64)]| {
            let picks = chosen(Counts::Best, work).into_iter().map(|at| work[at]);
            let (sum, days) = picks.fold((0.0, 0), |(sum, days), it| (sum + it.2, it.1.max(days)));
            sum * (100.0 - RULE.penalty(Some(days)))
        };
        let kinds = [0, 1].into_iter().flat_map(|problem| {
            [0, 1, 3, 4]
                .into_iter()
                .flat_map(move |days| [0.0, 85.0, 100.0].map(|it| (problem, days, it)))
        });
        let kinds: Vec<_> = kinds.collect();
        for number in 0..kinds.len().pow(3) {
            let work = [0, 1, 2].map(|at| kinds[number / kinds.len().pow(at) % kinds.len()]);
            assert!(mark(&work) >= mark(&work[..2]), "{work:?}");
        }
    }

    #[test]
    fn the_last_counts_unless_it_came_too_late() {
        assert_eq!(chosen(Counts::Last, &[(0, 0, 100.0), (1, 0, 100.0), (0, 1, 0.0)]), [2, 1]);
        assert_eq!(chosen(Counts::Last, &[(0, 0, 50.0), (0, 4, 100.0), (1, 4, 100.0)]), [0]);
        assert_eq!(chosen(Counts::Last, &[(0, 4, 50.0), (0, 5, 0.0)]), [1]);
    }
}
