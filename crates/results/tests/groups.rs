//! Points by group, and which tests `--fail-fast` may drop.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use rookery_results::{
    Judgement, Message, Scoring, ScoringPlan, Standing, TestGroup, TestName, Verdict,
};

const TESTS: usize = 6;

fn plan(groups: Vec<TestGroup>) -> ScoringPlan {
    let names = (0..TESTS).map(|test| TestName::new(test.to_string())).collect();
    ScoringPlan::new(Scoring::Tests, names, 0.0).with_groups(groups)
}

fn judgement(credit: f64) -> Judgement {
    let verdict = if credit == 1.0 { Verdict::Accepted } else { Verdict::WrongAnswer };
    let mut judgement = Judgement::new(verdict, Message::default());
    judgement.credit = credit;
    judgement
}

fn group(points: f64, tests: &[usize], takes_the_mean: bool, requires: &[usize]) -> TestGroup {
    let (tests, requires) = (tests.to_vec(), requires.to_vec());
    TestGroup { name: String::new(), points, tests, takes_the_mean, requires, checks_memory: false }
}

/// Judges the tests in this order, each only if it is still wanted. Gives those that are kept too.
fn judge(plan: &ScoringPlan, credits: &[f64], order: &[usize]) -> (Standing, Vec<bool>) {
    let all: Vec<_> = credits.iter().copied().map(judgement).collect();
    let mut judged = vec![None; TESTS];
    for &test in order {
        if plan.wanted(&judged)[test] {
            judged[test] = Some(&all[test]);
        }
    }
    let wanted = plan.wanted(&judged);
    let kept: Vec<_> =
        judged.into_iter().zip(&wanted).map(|(it, &keep)| it.filter(|_| keep)).collect();
    (plan.conclude(&Judgement::accepted(), &kept), wanted)
}

const IN_ORDER: [usize; TESTS] = [0, 1, 2, 3, 4, 5];

fn subtasks() -> ScoringPlan {
    plan(vec![
        group(10.0, &[1, 2], false, &[]),
        group(30.0, &[2, 3], true, &[]),
        group(10.0, &[4, 5], false, &[0]),
    ])
}

#[test]
fn a_group_earns_its_least_or_its_mean_credit_if_what_it_requires_passes() {
    for (credits, earned, score) in [
        ([0.0, 1.0, 1.0, 1.0, 1.0, 1.0], [10.0, 30.0, 10.0], 100.0),
        ([1.0, 1.0, 1.0, 0.0, 0.5, 1.0], [10.0, 15.0, 5.0], 60.0),
        ([1.0, 1.0, 0.5, 1.0, 1.0, 1.0], [5.0, 22.5, 0.0], 55.0),
        ([1.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0], 0.0),
    ] {
        let (standing, _) = judge(&subtasks(), &credits, &IN_ORDER);
        assert_eq!(standing.groups.iter().map(|it| it.earned).collect::<Vec<_>>(), earned);
        assert_eq!(standing.score, Some(score));
    }
}

#[test]
fn failing_fast_drops_what_can_no_longer_earn() {
    let (_, kept) = judge(&subtasks().fail_fast(true), &[1.0, 0.0, 1.0, 1.0, 1.0, 1.0], &IN_ORDER);
    assert_eq!(kept, [true, true, true, true, false, false]);
}

fn groups() -> impl Strategy<Value = Vec<TestGroup>> {
    let one = (
        select(&[0.0, 10.0, 25.0][..]),
        subsequence(&IN_ORDER[..], 1..=4),
        any::<bool>(),
        any::<u8>(),
    );
    vec(one, 1..5).prop_map(|parts| {
        let mut groups: Vec<TestGroup> = Vec::new();
        for (points, tests, mean, mask) in parts {
            let direct = (0..groups.len()).filter(|at| mask >> at & 1 == 1);
            let requires: Vec<_> =
                direct.flat_map(|at| [&groups[at].requires[..], &[at]].concat()).collect();
            groups.push(group(points, &tests, mean, &requires));
        }
        groups.last_mut().unwrap().points += 5.0;
        groups
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1321),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn failing_fast_changes_no_mark_in_whatever_order_tests_end(
        groups in groups(),
        credits in vec(select(&[0.0, 0.5, 1.0, 1.0][..]), TESTS),
        order in Just(IN_ORDER).prop_shuffle(),
    ) {
        let (whole, _) = judge(&plan(groups.clone()), &credits, &IN_ORDER);
        let fast = plan(groups).fail_fast(true);
        let (standing, kept) = judge(&fast, &credits, &order);
        prop_assert_eq!(standing, whole);
        prop_assert_eq!(kept, judge(&fast, &credits, &IN_ORDER).1);
    }
}
