//! A problem's tests, whether they lie in files or are found by running a suite.

use std::sync::atomic::{AtomicBool, Ordering};

use rookery_class::Submission;
use rookery_course::Problem;
use rookery_files::{base, stem};
use rookery_results::TestName;

use super::judge::Judge;
use crate::error::Error;
use crate::problem::{Exercise, Listing, TestSet};
use crate::run::list;

impl Judge<'_> {
    /// With the tests that `choose` leaves of all their names. There may be none.
    pub(super) fn test_set<'j>(
        &'j self,
        problem: &'j Problem,
        choose: impl Fn(&mut Vec<TestName>),
    ) -> Result<TestSet<'j>, Error> {
        let chosen = |mut names: Vec<TestName>| {
            choose(&mut names);
            std::collections::HashSet::<_>::from_iter(names)
        };
        if problem.rules.suite.is_none() {
            let mut tests = problem.tests()?;
            let names = chosen(tests.iter().map(|test| test.name.clone()).collect());
            tests.retain(|test| names.contains(&test.name));
            return TestSet::new(&self.builder, self.course.settings(), problem, &tests);
        }
        let exercise = Exercise::new(&self.builder, problem)?;
        let mut listing = self.listing(&exercise)?;
        let names = chosen(listing.tests.iter().map(|test| test.name.clone()).collect());
        listing.tests.retain(|test| names.contains(&test.name));
        Ok(TestSet::of_a_suite(exercise, self.course.settings(), listing))
    }

    /// Listing a suite's tests leaves cores idle. While `list` lasts, they check the syntax of work in
    /// a language that is not compiled, which needs no test. The cache keeps what they find.
    pub(super) fn checking_meanwhile<T: Send>(
        &self,
        problems: &[Problem],
        submissions: &[Submission],
        list: impl FnOnce() -> T + Send,
    ) -> T {
        let machine = &self.builder.machine;
        let suites = Vec::from_iter(problems.iter().filter(|it| it.rules.suite.is_some()));
        if suites.is_empty() || machine.cache().is_none() {
            return list();
        }
        let is_listed = AtomicBool::new(false);
        let list = || {
            let listed = list();
            is_listed.store(true, Ordering::Relaxed);
            listed
        };
        let has_time = || !is_listed.load(Ordering::Relaxed);
        let check = || {
            for problem in suites.iter().take_while(|_| has_time()) {
                let own = submissions.iter().filter(|it| it.problem == problem.id);
                self.check_syntax(problem, own.take_while(|_| has_time()));
            }
        };
        machine.threads.join(list, check).0
    }

    /// Any failure comes again when the work is judged.
    fn check_syntax<'s>(&self, problem: &Problem, work: impl Iterator<Item = &'s Submission>) {
        let Ok(exercise) = Exercise::new(&self.builder, problem) else { return };
        if exercise.suite.as_ref().is_some_and(|it| !it.language.compiles()) {
            for one in work {
                let _ = exercise.plan(&one.program).and_then(|plan| self.builder.executable(&plan));
            }
        }
    }

    fn listing(&self, exercise: &Exercise<'_>) -> Result<Listing, Error> {
        let Some(suite) = &exercise.suite else { return Ok(Listing::default()) };
        list(exercise, suite, &self.listings)
    }

    /// The names of a problem's tests, in the order in which they run.
    pub fn test_names(&self, problem: &Problem) -> Result<Vec<TestName>, Error> {
        match problem.rules.suite {
            Some(_) => Ok(self.test_set(problem, |_| ())?.names()),
            None => Ok(problem.tests()?.into_iter().map(|test| test.name).collect()),
        }
    }

    /// The slips by which a unit test would have no part in the score. See [`Problem::ignored_tests`].
    pub fn ignored_unit_tests(
        &self,
        problem: &Problem,
    ) -> Result<Vec<rookery_files::Error>, Error> {
        if problem.rules.suite.is_none() {
            return Ok(Vec::new());
        }
        let test_set = self.test_set(problem, |_| ())?;
        Ok(idle_files(&test_set)
            .into_iter()
            .chain(problem.doubts_about_groups(&test_set.names()))
            .collect())
    }

    /// The text of a kit's list of a suite's samples, and how many they are.
    pub fn sample_listing(&self, problem: &Problem) -> Result<(String, usize), Error> {
        let mut tests =
            self.test_set(problem, |names| names.retain(TestName::is_sample))?.listing.tests;
        for test in &mut tests {
            if let Some(flaw) =
                std::sync::Arc::make_mut(test).flaw.take().filter(|_| test.weight != Some(0.0))
            {
                return Err(Error::Judge(format!("{}, test {}: {flaw}", problem.id, test.name)));
            }
        }
        let (count, listing) = (tests.len(), Listing { tests, ..Listing::default() });
        Ok((serde_json::to_string_pretty(&listing).expect("it is plain data") + "\n", count))
    }
}

/// The files of a suite that look like tests, have none, and serve no other.
pub(super) fn idle_files(test_set: &TestSet<'_>) -> Vec<rookery_files::Error> {
    let Some(suite) = &test_set.exercise.suite else { return Vec::new() };
    let empty = suite.files.iter().filter(|file| test_set.listing.empty.contains(&file.label));
    let idle = empty.filter(|file| {
        let own = stem(base(&file.name));
        suite.texts(false).all(|(name, text)| name == file.name || !text.contains(own))
    });
    let why = format!(
        "{} finds no test in this file; mend it or `suite`, or remove it",
        suite.framework.name
    );
    idle.map(|file| rookery_files::Error::new(&file.path, &why)).collect()
}
