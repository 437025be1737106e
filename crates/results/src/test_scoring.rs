//! From the judgements of tests to the verdict and score of a submission.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::groups::{self, Credit, GroupScore, TestGroup};
use crate::{Judgement, Message, PerCent, TestName, Verdict, words};

/// How passed tests add up to a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// The share of tests passed.
    #[default]
    Tests,
    /// As `Tests`, but a folder's tests count only if all of them pass.
    Groups,
    /// Full marks or none.
    AllOrNothing,
}

/// How one problem's tests make a score, and which of them still have to be run.
///
/// Its methods take a judgement for each test, in order, with `None` for one not judged.
#[derive(Clone, Debug, Serialize)]
pub struct ScoringPlan {
    scoring: Scoring,
    tests: Vec<TestName>,
    groups: Vec<TestGroup>,
    /// By test.
    weights: Vec<f64>,
    pe_credit: f64,
    fail_fast: bool,
}

/// Where a submission stands when all is done.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// That of the build if it failed, else that of the deciding test.
    pub verdict: Verdict,
    /// One line on why.
    pub message: Message,
    /// From 0 to 100, to two decimals. `None` for a Judge Error.
    pub score: Option<f64>,
    /// Whether dropped tests might have raised the score.
    pub lower_bound: bool,
    /// What each group earned. None after a Judge Error.
    pub groups: Vec<GroupScore>,
    pub per_cent: Option<PerCent>,
}

/// The test whose verdict is the submission's: the first Judge Error, else the first failure.
pub(crate) fn deciding<T>(tests: impl Iterator<Item = (T, Verdict)>) -> Option<T> {
    let failed = tests.filter(|(_, verdict)| *verdict != Verdict::Accepted);
    failed.min_by_key(|(_, verdict)| *verdict != Verdict::JudgeError).map(|(test, _)| test)
}

impl ScoringPlan {
    /// A plan that runs all of `tests`, in which a Presentation Error earns `pe_credit`.
    pub fn new(scoring: Scoring, tests: Vec<TestName>, pe_credit: f64) -> Self {
        let weights = vec![1.0; tests.len()];
        Self { scoring, tests, groups: Vec::new(), weights, pe_credit, fail_fast: false }
    }

    /// With a weight for each test, by which it counts in the score or in a group's mean.
    #[must_use]
    pub fn with_weights(self, weights: Vec<f64>) -> Self {
        Self { weights, ..self }
    }

    /// With any groups, the score is the share of all their points, of which there must be some.
    #[must_use]
    pub fn with_groups(self, groups: Vec<TestGroup>) -> Self {
        Self { groups, ..self }
    }

    pub fn tests(&self) -> &[TestName] {
        &self.tests
    }

    pub fn groups(&self) -> &[TestGroup] {
        &self.groups
    }

    /// The share of a test that this judgement earns.
    pub fn credit(&self, judgement: &Judgement) -> f64 {
        if judgement.verdict == Verdict::PresentationError {
            self.pe_credit
        } else {
            judgement.credit
        }
    }

    fn credit_by_group(&self, judgement: &Judgement) -> Credit {
        let checked = self.credit(judgement);
        let unchecked = match judgement.unchecked {
            Some((Verdict::PresentationError, _)) => self.pe_credit,
            Some((_, credit)) => credit,
            None => checked,
        };
        Credit { checked, unchecked }
    }

    /// With `true`, the tests after the first failure are dropped; with groups, only those of
    /// them that can no longer change the score.
    #[must_use]
    pub fn fail_fast(self, fail_fast: bool) -> Self {
        Self { fail_fast, ..self }
    }

    pub fn is_failing_fast(&self) -> bool {
        self.fail_fast
    }

    /// For each test, whether it is part of the result. Once false, it stays so.
    pub fn wanted(&self, judged: &[Option<&Judgement>]) -> Vec<bool> {
        let fails = |test: &Option<&Judgement>| test.is_some_and(|test| !test.is_accepted());
        let last = judged.iter().position(fails).filter(|_| self.fail_fast);
        let Some(last) = last else { return vec![true; judged.len()] };
        let credits: Vec<_> =
            judged.iter().map(|test| test.map(|it| self.credit_by_group(it))).collect();
        let matters = groups::can_matter(&self.groups, &credits).into_iter().enumerate();
        matters.map(|(index, matters)| matters || index <= last).collect()
    }

    /// `build` is the judgement of the build. A test that was not judged counts as failed.
    pub fn conclude(&self, build: &Judgement, judged: &[Option<&Judgement>]) -> Standing {
        let ran = self.tests.iter().zip(judged).filter_map(|(name, test)| Some((name, (*test)?)));
        let has_run = ran.clone().next().is_some();
        let (verdict, message) = match deciding(ran.map(|test| (test, test.1.verdict))) {
            Some((name, test)) => (test.verdict, words::on_test(name, test.reason.message())),
            None => (build.verdict, build.reason.message()),
        };
        let credits = self.credits(judged, 0.0);
        let score = (verdict != Verdict::JudgeError).then(|| self.score(&credits));
        let best = || self.score(&self.credits(judged, 1.0));
        let lower_bound = has_run && score.is_some_and(|score| score < best());
        let shares = groups::shares(&self.groups, &credits, &self.weights);
        let groups = self.groups.iter().zip(shares).filter(|_| score.is_some());
        let groups = groups.map(|(TestGroup { name, points, .. }, share)| GroupScore {
            name: name.clone(),
            points: *points,
            earned: (points * share * 100.0).round() / 100.0,
        });
        let per_cent = score.and_then(|_| self.per_cent(judged, &credits));
        Standing { verdict, message, score, lower_bound, groups: groups.collect(), per_cent }
    }

    fn per_cent(&self, judged: &[Option<&Judgement>], credits: &[Credit]) -> Option<PerCent> {
        let stated = || judged.iter().map(|test| test.and_then(|test| test.stated));
        let is_seen = stated().flatten().reduce(f64::max)? > 1.0;
        let credits = stated().zip(credits).map(|(points, &credit)| {
            points.map_or(credit, |points| credit.at_most(points / 100.0))
        });
        Some(PerCent { score: self.score(&credits.collect::<Vec<_>>()), is_seen })
    }

    /// `unjudged` is the credit of a test that was not run.
    fn credits(&self, judged: &[Option<&Judgement>], unjudged: f64) -> Vec<Credit> {
        let unjudged = Credit::even(unjudged);
        judged.iter().map(|test| test.map_or(unjudged, |test| self.credit_by_group(test))).collect()
    }

    fn score(&self, credits: &[Credit]) -> f64 {
        if !self.groups.is_empty() {
            let points = || self.groups.iter().map(|group| group.points);
            let earned = points()
                .zip(groups::shares(&self.groups, credits, &self.weights))
                .map(|(a, b)| a * b);
            return (earned.sum::<f64>() / points().sum::<f64>() * 1e4).round() / 100.0;
        }
        // Anyone can print the samples' answers.
        let counted = self.tests.iter().zip(credits).zip(&self.weights).filter(|it| *it.1 > 0.0);
        let secret = counted.map(|it| it.0).filter(|(name, _)| !name.is_sample());
        if secret.map(|(_, credit)| credit.checked).reduce(f64::max) == Some(0.0) {
            return 0.0;
        }
        // Tests that stand or fall together each earn what the worst of them earns.
        let units = self.tests.iter().map(|name| match self.scoring {
            Scoring::Tests => name.as_str(),
            Scoring::Groups => name.group(),
            Scoring::AllOrNothing => "",
        });
        let mut worst = HashMap::new();
        for (unit, credit) in units.clone().zip(credits) {
            let so_far = worst.entry(unit).or_insert(1.0);
            *so_far = credit.checked.min(*so_far);
        }
        let earned = units.zip(&self.weights).map(|(unit, &weight)| (worst[unit], weight));
        (groups::mean(earned) * 1e4).round() / 100.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Verdict::{
        Accepted as AC, CompileError as CE, JudgeError as JE, PresentationError as PE,
        WrongAnswer as WA,
    };

    fn plan(scoring: Scoring, pe_credit: f64) -> ScoringPlan {
        let names = ["sample/1", "big/1", "big/2"].map(TestName::new);
        ScoringPlan::new(scoring, names.to_vec(), pe_credit)
    }

    fn judged(verdicts: &[Verdict]) -> [Option<Judgement>; 3] {
        [0, 1, 2].map(|at| {
            verdicts.get(at).map(|&it| Judgement::new(it, Message::verbatim(format!("why {at}"))))
        })
    }

    fn conclude(plan: &ScoringPlan, build: Verdict, verdicts: &[Verdict]) -> Standing {
        let build = Judgement::new(build, Message::default());
        plan.conclude(&build, &judged(verdicts).each_ref().map(Option::as_ref))
    }

    #[test]
    fn each_mode_adds_up() {
        for (scoring, pe_credit, verdicts, expected) in [
            (Scoring::Tests, 0.0, &[WA, AC, PE][..], 33.33),
            (Scoring::Tests, 0.0, &[AC, WA, PE], 0.0),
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
            let score = conclude(&plan(scoring, pe_credit), AC, verdicts).score;
            assert_eq!(score, Some(expected), "{scoring:?} {verdicts:?}");
        }
    }

    #[test]
    fn weights_share_out_the_score() {
        for (weights, verdicts, expected) in [
            ([1.0, 3.0, 6.0], [AC, AC, WA], 40.0),
            ([0.0, 1.0, 1.0], [WA, AC, AC], 100.0),
            ([1.0, 0.0, 1.0], [AC, AC, WA], 0.0),
            ([0.0, 0.0, 0.0], [AC, AC, WA], 66.67),
        ] {
            let plan = plan(Scoring::Tests, 0.0).with_weights(weights.to_vec());
            assert_eq!(conclude(&plan, AC, &verdicts).score, Some(expected), "{weights:?}");
        }
    }

    #[test]
    fn a_judge_error_decides_and_else_the_first_failure() {
        for (build, verdicts, expected) in [
            (AC, &[AC, AC, AC][..], (AC, "", Some(100.0), false)),
            (AC, &[AC, PE, AC], (PE, "test big/1: why 1", Some(66.67), false)),
            (AC, &[WA, JE, JE], (JE, "test big/1: why 1", None, false)),
            (AC, &[AC, WA], (WA, "test big/1: why 1", Some(0.0), true)),
            (CE, &[], (CE, "", Some(0.0), false)),
            (JE, &[], (JE, "", None, false)),
        ] {
            let got = conclude(&plan(Scoring::Tests, 0.0), build, verdicts);
            assert_eq!(
                (got.verdict, &*got.message.to_string(), got.score, got.lower_bound),
                expected
            );
        }
    }

    #[test]
    fn a_score_is_a_lower_bound_only_if_dropped_tests_could_raise_it() {
        for (scoring, verdicts, expected) in [
            (Scoring::AllOrNothing, &[WA][..], false),
            (Scoring::Groups, &[WA, WA], false),
            (Scoring::Groups, &[AC, WA], true),
            (Scoring::Groups, &[WA], true),
        ] {
            assert_eq!(conclude(&plan(scoring, 0.0), AC, verdicts).lower_bound, expected);
        }
    }

    #[test]
    fn failing_fast_keeps_the_tests_up_to_the_first_failure() {
        let wrong = Judgement::new(WA, Message::default());
        let judged = [None, Some(&wrong), Some(&wrong)];
        let plan = plan(Scoring::Tests, 0.0);
        assert_eq!(plan.wanted(&judged), [true; 3]);
        assert_eq!(plan.fail_fast(true).wanted(&judged), [true, true, false]);
    }
}
