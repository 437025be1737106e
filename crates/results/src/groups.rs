//! Groups of tests that are worth points.

use serde::Serialize;

/// One group, with its tests and requirements by their places in the problem's lists.
#[derive(Clone, Debug, Serialize)]
pub struct TestGroup {
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// There is at least one. Groups may share tests.
    pub tests: Vec<usize>,
    /// Whether it earns the mean credit of its tests, and not the least.
    pub takes_the_mean: bool,
    /// It earns nothing unless every test of these groups has full credit. What they require in
    /// turn is listed too.
    pub requires: Vec<usize>,
    /// Whether it has a `memory_check` of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub checks_memory: bool,
}

/// What a test earns. One group's `memory_check` costs nothing in another that shares the test.
#[derive(Clone, Copy)]
pub(crate) struct Credit {
    pub(crate) checked: f64,
    pub(crate) unchecked: f64,
}

impl Credit {
    pub(crate) fn even(credit: f64) -> Self {
        Self { checked: credit, unchecked: credit }
    }

    pub(crate) fn at_most(self, most: f64) -> Self {
        Self { checked: self.checked.min(most), unchecked: self.unchecked.min(most) }
    }

    fn in_group(self, group: &TestGroup) -> f64 {
        if group.checks_memory { self.checked } else { self.unchecked }
    }
}

/// What a submission earned in one group.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupScore {
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// Of those, to two decimals.
    pub earned: f64,
}

/// Of values with their weights. If none has any, all count alike.
pub(crate) fn mean(values: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    match values.clone().map(|(_, weight)| weight).sum::<f64>() {
        0.0 => values.clone().map(|(value, _)| value).sum::<f64>() / values.count().max(1) as f64,
        whole => values.map(|(value, weight)| value * weight).sum::<f64>() / whole,
    }
}

/// The share of its points that each group earns, given each test's credit and weight.
pub(crate) fn shares(groups: &[TestGroup], credits: &[Credit], weights: &[f64]) -> Vec<f64> {
    let own = |group: &'_ TestGroup| {
        group.tests.iter().map(|&test| credits[test].in_group(group)).collect::<Vec<_>>()
    };
    let least: Vec<_> = groups.iter().map(|it| own(it).into_iter().fold(1.0, f64::min)).collect();
    let share = |(group, own_least): (&TestGroup, &f64)| match group.takes_the_mean {
        _ if group.requires.iter().any(|&required| least[required] < 1.0) => 0.0,
        true => mean(own(group).into_iter().zip(group.tests.iter().map(|&test| weights[test]))),
        false => *own_least,
    };
    groups.iter().zip(&least).map(share).collect()
}

/// For each test, whether it could still change the score once the tests before it are in.
///
/// Going by the earlier tests alone makes the answer the same in whatever order they end.
/// `credits` has `None` for a test that is not judged.
pub(crate) fn can_matter(groups: &[TestGroup], credits: &[Option<Credit>]) -> Vec<bool> {
    let mut homes = vec![Vec::new(); credits.len()];
    for (index, group) in groups.iter().enumerate() {
        group.tests.iter().for_each(|&test| homes[test].push(index));
    }
    let mut least = vec![1.0f64; groups.len()];
    let verdicts = homes.iter().zip(credits).map(|(homes, credit)| {
        let can_earn = |index: usize| {
            let group = &groups[index];
            group.points > 0.0
                && (group.takes_the_mean || least[index] > 0.0)
                && group.requires.iter().all(|&required| least[required] == 1.0)
        };
        let is_needed = |index: usize| {
            (0..groups.len())
                .any(|other| groups[other].requires.contains(&index) && can_earn(other))
        };
        let matters = homes.iter().any(|&home| can_earn(home) || is_needed(home));
        for &home in homes {
            least[home] = least[home].min(credit.map_or(1.0, |it| it.in_group(&groups[home])));
        }
        matters
    });
    verdicts.collect()
}
