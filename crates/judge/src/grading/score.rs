//! From the verdicts of tests to the verdict and score of a submission.

use std::collections::HashMap;

use rookery_course::Scoring;

use crate::{TestName, TestResult, Verdict};

/// The test whose verdict is the submission's: the first Judge Error, else the first failure.
pub(super) fn deciding(tests: &[TestResult]) -> Option<&TestResult> {
    let first = |counts: fn(Verdict) -> bool| tests.iter().find(|test| counts(test.verdict));
    first(|verdict| verdict == Verdict::JudgeError)
        .or(first(|verdict| verdict != Verdict::Accepted))
}

/// From 0 to 100, to two decimals. Tests past the end of `verdicts` count as failed.
pub(super) fn score(
    scoring: Scoring,
    pe_credit: f64,
    tests: &[&TestName],
    verdicts: &[Verdict],
) -> f64 {
    let credit = |index: usize| match verdicts.get(index) {
        Some(Verdict::Accepted) => 1.0,
        Some(Verdict::PresentationError) => pe_credit,
        _ => 0.0,
    };
    // Tests that stand or fall together each earn what the worst of them earns.
    let unit = |index: usize| match scoring {
        Scoring::Tests => tests[index].as_str(),
        Scoring::Groups => tests[index].group(),
        Scoring::AllOrNothing => "",
    };
    let mut worst = HashMap::new();
    for index in 0..tests.len() {
        let so_far = worst.entry(unit(index)).or_insert(1.0);
        *so_far = credit(index).min(*so_far);
    }
    let earned: f64 = (0..tests.len()).map(|index| worst[unit(index)]).sum();
    (earned / tests.len() as f64 * 1e4).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Verdict::{Accepted as AC, PresentationError as PE, WrongAnswer as WA};

    #[test]
    fn each_mode_adds_up() {
        let names = ["sample/1", "big/1", "big/2"].map(TestName::new);
        for (scoring, pe_credit, verdicts, expected) in [
            (Scoring::Tests, 0.0, &[AC, WA, PE][..], 33.33),
            (Scoring::Tests, 0.5, &[AC, WA, PE], 50.0),
            (Scoring::Tests, 0.0, &[AC, AC], 66.67),
            (Scoring::Tests, 0.0, &[], 0.0),
            (Scoring::Groups, 0.0, &[AC, AC, WA], 33.33),
            (Scoring::Groups, 0.0, &[WA, AC, AC], 66.67),
            (Scoring::Groups, 0.5, &[AC, AC, PE], 66.67),
            (Scoring::AllOrNothing, 0.0, &[AC, AC, WA], 0.0),
            (Scoring::AllOrNothing, 0.8, &[AC, AC, PE], 80.0),
            (Scoring::AllOrNothing, 0.0, &[AC, AC, AC], 100.0),
        ] {
            assert_eq!(
                score(scoring, pe_credit, &names.each_ref(), verdicts),
                expected,
                "{scoring:?} {verdicts:?}"
            );
        }
    }
}
