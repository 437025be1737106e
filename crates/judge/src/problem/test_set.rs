//! A problem's tests with the rules for judging them, and the keys of all that.

use std::path::Path;

use rookery_class::{Program, SourceSet};
use rookery_course::{Problem, PublicSample, Settings, TestCase};
use rookery_results::{Limits, Message, Scoring, ScoringPlan, TestName};

use super::exercise::Exercise;
use super::suite::Listing;
use super::test_case::Test;
use crate::error::Error;
use crate::machine::cache::Key;
use crate::program::Builder;

pub(crate) struct TestSet<'j> {
    pub(crate) problem: &'j Problem,
    pub(crate) exercise: Exercise<'j>,
    pub(crate) tests: Vec<Test>,
    pub(crate) scoring: ScoringPlan,
    /// Empty unless the problem has a suite.
    pub(crate) listing: Listing,
}

impl<'j> TestSet<'j> {
    pub(crate) fn new(
        builder: &'j Builder,
        settings: &Settings,
        problem: &'j Problem,
        tests: &[TestCase],
    ) -> Result<Self, Error> {
        let machine = &builder.machine;
        let names = tests.iter().map(|test| test.name.clone()).collect();
        let scoring = ScoringPlan::new(problem.scoring, names, settings.pe_credit);
        let tests = machine.map(tests, |files| Test::new(machine, problem, files));
        let mut tests: Vec<_> = tests.into_iter().collect::<Result<_, _>>()?;
        let is_judged_by_own =
            problem.rules.checker.is_some() || problem.rules.interactor.is_some();
        // `verify` reports tests that are not sound, and so must get this far with them.
        let samples = is_judged_by_own.then(|| problem.public_samples().ok()).flatten();
        for test in tests.iter_mut().filter(|test| test.files.name.is_sample()) {
            let TestCase { input, answer, .. } = &test.files;
            let private =
                samples.as_ref().map(|all| PublicSample::private_files(all, input, answer));
            test.private = private.unwrap_or_default();
        }
        let exercise = Exercise::new(builder, problem)?;
        Ok(Self { problem, exercise, tests, scoring, listing: Listing::default() })
    }

    pub(crate) fn of_a_suite(
        exercise: Exercise<'j>,
        settings: &Settings,
        listing: Listing,
    ) -> Self {
        let (problem, suite) = (exercise.problem, exercise.suite.as_ref());
        let each = listing.tests.iter().filter_map(|unit| Some(Test::of_unit(suite?, unit)));
        let names = listing.tests.iter().map(|unit| unit.name.clone()).collect();
        let scoring = ScoringPlan::new(problem.scoring, names, settings.pe_credit);
        let (tests, scoring) = (each.collect(), scoring.with_weights(listing.weights()));
        Self { problem, exercise, tests, scoring, listing }
    }

    /// Scores by the problem's groups, each of which must have a test.
    pub(crate) fn with_groups(self) -> Result<Self, Error> {
        let groups = self.problem.groups(&self.names())?;
        Ok(Self { scoring: self.scoring.with_groups(groups), ..self })
    }

    pub(crate) fn names(&self) -> Vec<TestName> {
        self.tests.iter().map(|test| test.files.name.clone()).collect()
    }

    pub(crate) fn test(&self, name: &TestName) -> Option<&Test> {
        self.tests.iter().find(|test| test.files.name == *name)
    }

    /// With `true`, a submission's tests are dropped as soon as its score allows.
    pub(crate) fn fail_fast(self, fail_fast: bool) -> Self {
        Self { scoring: self.scoring.fail_fast(fail_fast), ..self }
    }

    /// Drops a submission's tests only where its score stays exact.
    pub(crate) fn with_exact_scores(self) -> Self {
        let can_drop =
            !self.scoring.groups().is_empty() || self.problem.scoring == Scoring::AllOrNothing;
        self.fail_fast(can_drop)
    }

    /// For each test, the key of everything in the course that its verdict on `source` depends
    /// on: all that the program, checker and interactor can read, and the limits. These are the same on
    /// every machine. Shards compare them, and the cache adds the toolchains to them.
    pub(crate) fn verdict_keys(&self, program: &Program) -> Vec<Key> {
        self.keys_of(program, self.exercise.assemble(program).ok().as_ref())
    }

    /// Those, for a program that has been assembled already.
    pub(crate) fn keys_of(
        &self,
        program: &Program,
        assembled: Option<&Result<SourceSet, Message>>,
    ) -> Vec<Key> {
        let exercise = &self.exercise;
        let built = assembled.map(|made| made.as_ref().map(|it| exercise.builder.content_key(it)));
        let Limits { time, memory, output } = exercise.limits_for(program);
        let limits = (time, memory.as_u64(), output.as_u64());
        let shared = Key::of(&(built, limits, exercise.content_key()));
        let checked = shared.and(Key::of_bytes(b"memory_check"));
        let start = |test: &Test| match self.problem.checks_memory(Some(&test.files.name)) {
            true => checked,
            false => shared,
        };
        self.tests.iter().map(|test| test.contents().fold(start(test), Key::and)).collect()
    }

    /// A test file that has changed since it was read.
    pub(crate) fn changed_file(&self) -> Option<&Path> {
        self.tests.iter().find_map(|test| test.watched.changed())
    }
}
