//! The steps of judging one source, and what is known of it so far.

use std::collections::BTreeMap;

use super::{Entry, score};
use crate::build::{BuildReport, Recipe};
use crate::cache::{Journal, Key};
use crate::error::Fault;
use crate::trial::{Contestant, Trial};
use crate::{Judge, Limits, SubmissionResult, TestResult, Verdict};

/// What does not change while a source is judged.
pub(super) struct Work<'a, 'j> {
    entry: &'a Entry<'a, 'j>,
    pub(super) recipe: Result<Recipe<'a>, Fault>,
    journal: Journal,
    limits: Limits,
    /// What every test's key has in common.
    conditions: Key,
}

/// What is known of a source so far.
pub(super) struct State {
    pub(super) build: Option<Result<BuildReport, Fault>>,
    /// By test; `None` until it is judged.
    pub(super) results: Vec<Option<TestResult>>,
    /// Tests from this one on are dropped.
    pub(super) cutoff: usize,
    /// Whether the program must be compiled, and not merely fetched.
    pub(super) is_new: bool,
    fail_fast: bool,
}

impl State {
    pub(super) fn record_build(&mut self, build: Result<BuildReport, Fault>) {
        if !build.as_ref().is_ok_and(|report| report.error.is_none()) {
            self.cutoff = 0;
        }
        self.build = Some(build);
    }

    pub(super) fn record_test(&mut self, index: usize, result: TestResult) {
        if self.fail_fast && result.verdict != Verdict::Accepted {
            self.cutoff = self.cutoff.min(index + 1);
        }
        self.results[index] = Some(result);
    }

    /// The tests that are still to be judged.
    pub(super) fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.cutoff).filter(|&index| self.results[index].is_none())
    }
}

impl<'a, 'j> Work<'a, 'j> {
    /// Starts from whatever the cache knows.
    pub(super) fn plan(
        judge: &'a Judge<'a>,
        entry: &'a Entry<'a, 'j>,
        fail_fast: bool,
    ) -> (Self, State) {
        let (suite, native) = (entry.suite, entry.suite.problem.limits);
        let language = judge.language(&entry.source.extension);
        let limits = language.as_ref().map_or(native, |language| language.limits(native));
        let recipe = language
            .and_then(|language| Recipe::new(judge, language, &entry.source.text, BTreeMap::new()));
        let journal = recipe.as_ref().map(Recipe::journal).unwrap_or_default();
        let build = recipe.as_ref().ok().map(|recipe| recipe.key);
        let sizes = [native.memory, limits.memory, limits.output].map(|size| size.as_u64());
        let conditions = Key::of(&(build, limits.time, sizes, suite.checker.key()));
        let mut work = Self { entry, recipe, journal, limits, conditions };

        let count = suite.tests.len();
        let mut state = State {
            build: None,
            results: vec![None; count],
            cutoff: count,
            is_new: true,
            fail_fast,
        };
        if let Err(fault) = &work.recipe {
            state.record_build(Err(fault.clone()));
        } else if let Some(report) = build.and_then(|key| work.journal.get(key)) {
            state.is_new = false;
            state.record_build(Ok(report));
            for (index, test) in suite.tests.iter().enumerate() {
                if let Some(trial) = work.journal.get::<Trial>(work.test_key(index)) {
                    state.record_test(index, trial.into_result(&test.files.name, true));
                }
            }
        }
        work.journal.keep_only(build);
        (work, state)
    }

    fn test_key(&self, index: usize) -> Key {
        Key::of(&(self.conditions, self.entry.suite.tests[index].contents))
    }

    pub(super) fn build(&self) -> Result<(BuildReport, Option<Contestant<'a>>), Fault> {
        let recipe = self.recipe.as_ref().map_err(Fault::clone)?;
        let (report, executable) = recipe.build(&self.journal)?;
        Ok((report, executable.map(|executable| Contestant::new(recipe.judge, executable))))
    }

    pub(super) fn test(&self, contestant: &Contestant<'_>, index: usize) -> TestResult {
        let suite = self.entry.suite;
        let test = &suite.tests[index];
        let tried = contestant.try_case(&suite.checker, test.case(), self.limits);
        let trial = tried.map_or_else(Trial::from, |(trial, outcome)| {
            if contestant.is_repeatable(&outcome) && test.is_as_hashed() {
                self.journal.put(self.test_key(index), &trial);
            }
            trial
        });
        trial.into_result(&test.files.name, false)
    }

    pub(super) fn conclude(&self, judge: &Judge<'_>, state: State) -> SubmissionResult {
        let Entry { suite, student, file, source } = self.entry;
        let tests: Vec<TestResult> =
            state.results.into_iter().take(state.cutoff).flatten().collect();
        let build = state.build.expect("the schedule builds every source");
        let (verdict, message) = match &build {
            Err(fault) => (Verdict::JudgeError, fault.to_string()),
            Ok(BuildReport { error: Some(error), .. }) => (Verdict::CompileError, error.clone()),
            Ok(_) => score::deciding(&tests).map_or((Verdict::Accepted, String::new()), |test| {
                (test.verdict, format!("test {}: {}", test.name, test.message))
            }),
        };
        let BuildReport { output, mut notes, .. } = build.unwrap_or_default();
        let language = judge.language(&source.extension).ok();
        if !matches!(verdict, Verdict::Accepted | Verdict::JudgeError) {
            notes.extend(language.iter().flat_map(|language| language.hints(&source.text)));
        }
        let names: Vec<_> = suite.tests.iter().map(|test| &test.files.name).collect();
        let verdicts: Vec<_> = tests.iter().map(|test| test.verdict).collect();
        let score = score::score(
            suite.problem.scoring,
            judge.course().settings().pe_credit,
            &names,
            &verdicts,
        );
        let score = (verdict != Verdict::JudgeError).then_some(score);
        SubmissionResult {
            student: student.clone(),
            problem: suite.problem.id.clone(),
            file: file.clone(),
            language: language
                .map_or_else(|| source.extension.clone(), |language| language.id.clone()),
            verdict,
            lower_bound: score.is_some() && !tests.is_empty() && tests.len() < names.len(),
            score,
            message,
            notes,
            compiler_output: output,
            tests,
            source: source.text.clone(),
            source_hash: source.hash.clone(),
            toolchain: self
                .recipe
                .as_ref()
                .map(|recipe| recipe.toolchain.version.clone())
                .unwrap_or_default(),
            limits: self.limits,
            counterexample: None,
        }
    }
}
