//! Unit tests that are wrong, prove little or earn nothing.

use rookery_results::{ProblemCheck, Severity, TestName, Verdict};

use super::findings::Findings;
use crate::error::Error;
use crate::problem::TestSet;
use crate::schedule::judge_files;
use crate::workflows::test_sets::idle_files;

const MOST_NAMED: usize = 12;

pub(super) fn check(
    test_set: &TestSet<'_>,
    check: &mut ProblemCheck,
    findings: &mut Findings,
) -> Result<(), Error> {
    let (problem, units) = (test_set.problem, &test_set.listing.tests);
    let dir = problem.dir.join("tests");
    check.tests = units.len();
    check.switched_off.clone_from(&test_set.listing.switched_off);
    idle_files(test_set).iter().for_each(|error| findings.add_error(Severity::Fault, error));
    for unit in units {
        unit.flaw
            .iter()
            .for_each(|flaw| findings.fault(&dir, format!("test {}: {flaw}", unit.name)));
    }
    if units.iter().all(|unit| unit.name.is_sample()) {
        let why = "there is no secret test, so code that fits the samples earns full marks; add some under secret/";
        findings.warn(&dir, why);
    }
    let weightless: Vec<_> =
        units.iter().filter(|it| it.weight.is_none()).map(|it| &it.name).collect();
    if (1..units.len()).contains(&weightless.len()) {
        let names = listed(&weightless);
        findings.warn(&dir, format!("other tests have a @weight, so these earn nothing: {names}; give each one, if only 0"));
    }

    let starter = problem.dir.join("starter");
    let Some(program) =
        starter.is_dir().then(|| test_set.exercise.read_solution(&starter).ok()).flatten()
    else {
        return Ok(());
    };
    let result = judge_files(test_set, [&program], &|_| ())?.remove(0);
    let passed = result.tests.iter().filter(|test| test.verdict == Verdict::Accepted);
    let passed: Vec<_> = passed.map(|test| &test.name).collect();
    if !passed.is_empty() {
        let (names, score) = (listed(&passed), result.score.unwrap_or_default());
        findings.warn(&starter, format!(
            "the untouched starter passes {names}, and scores {score}; have each check something that students must write"
        ));
    }
    Ok(())
}

fn listed(names: &[&TestName]) -> String {
    let shown = Vec::from_iter(names.iter().take(MOST_NAMED).map(|name| name.as_str())).join(", ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
