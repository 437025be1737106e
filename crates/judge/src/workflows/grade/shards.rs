//! Splitting a class among machines.

use rookery_class::Class;
use rookery_course::Settings;

use crate::machine::cache::Key;
use crate::problem::TestSet;
use crate::schedule::Request;

/// Everything that shards must agree on. Toolchains may differ; each result names its own.
pub(super) fn fingerprint(
    settings: &Settings,
    test_sets: &[TestSet<'_>],
    requests: &[Request<'_>],
    class: &Class,
    explain: bool,
) -> Key {
    let problems = test_sets.iter().map(|TestSet { problem, scoring, .. }| {
        (&problem.id, &problem.title, scoring, settings.weight(&problem.id))
    });
    let verdicts = requests.iter().map(|Request { test_set, student, source, .. }| {
        let keys = test_set.verdict_keys(source);
        Key::of(&(student, &test_set.problem.id, keys))
    });
    let students = class.students.iter().map(|it| (&it.id, &it.name));
    let overrides =
        settings.overrides.iter().map(|it| (&it.student, &it.problem, it.score, &it.reason));
    Key::of(&(
        problems.collect::<Vec<_>>(),
        verdicts.collect::<Vec<_>>(),
        students.collect::<Vec<_>>(),
        overrides.collect::<Vec<_>>(),
        explain,
    ))
}

/// Deals the requests out like cards, by problem and language, which set what one costs.
pub(super) fn share<'a>(
    requests: Vec<Request<'a>>,
    index: usize,
    count: usize,
) -> Vec<Request<'a>> {
    let mut deck: Vec<_> = requests.into_iter().enumerate().collect();
    deck.sort_by_key(|(_, request)| (&request.test_set.problem.id, &request.source.extension));
    let mut hand: Vec<_> = deck.into_iter().skip(index - 1).step_by(count).collect();
    hand.sort_by_key(|(place, _)| *place);
    hand.into_iter().map(|(_, request)| request).collect()
}
