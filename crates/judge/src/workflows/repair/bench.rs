//! Trying changes to one file cheaply: many in one build, on a few small tests, with little time.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;
use std::time::Duration;

use bytesize::ByteSize;
use regex_lite::Regex;
use rookery_class::Program;
use rookery_course::Language;
use rookery_results::{Limits, SubmissionResult, Verdict};
use rookery_syntax::repair::{Change, SELECTOR, sites_run, weave};

use super::budget::Budget;
use crate::error::Abort;
use crate::problem::{Part, Test, TestSet};
use crate::program::{Executable, Profile};
use crate::run::Runner;

/// Of the tests that a program fails, and of the others, so many of the smallest are used.
const MOST_TESTS: usize = 6;
/// A change that does not build is left out, and the rest are built again.
const MOST_BUILDS: usize = 4;

/// The line of a compiler's error, or of the macro's use that led to it.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m):(\d+):(?:\d+:)? (?:error|note: in expansion)|^ *File ".*", line (\d+)"#)
        .expect("it is valid")
});

pub(super) struct Bench<'a> {
    test_set: &'a TestSet<'a>,
    language: &'a Language,
    program: &'a Program,
    /// The likeliest to fail first, each with the time that the program took on it, if it ended.
    trials: Vec<(&'a Test, Duration)>,
    /// How many of those it fails.
    failing: usize,
    /// Under a suite, the tests that every build has.
    part: Option<Part>,
    pub(super) budget: Budget,
}

/// One build that has many changes.
pub(super) struct Woven {
    executable: Executable,
    /// For each change that it has, by its place in the list: its site and its number.
    numbers: HashMap<usize, (usize, usize)>,
    /// For each site that every failing run reaches, how much it is to be suspected. `None` if the
    /// runs do not tell.
    suspicion: Option<HashMap<usize, f32>>,
}

/// The program, with this text for one of its files.
pub(super) fn rewritten(program: &Program, file: usize, text: String) -> Program {
    let mut program = program.clone();
    program.files[file].source.hash = blake3::hash(text.as_bytes()).to_string();
    program.files[file].source.text = text;
    program
}

impl<'a> Bench<'a> {
    pub(super) fn new(
        test_set: &'a TestSet<'a>,
        program: &'a Program,
        result: &SubmissionResult,
    ) -> Result<Self, Abort> {
        let judged = |test: &Test| result.tests.iter().find(|it| it.name == test.files.name);
        let fails = |test: &Test| {
            judged(test)
                .is_some_and(|it| !matches!(it.verdict, Verdict::Accepted | Verdict::CompileError))
        };
        let mut tests: Vec<_> = test_set.tests.iter().collect();
        tests.sort_by_key(|test| (!fails(test), test.case().input.size()));
        let part = tests[0].unit.as_ref().map(|unit| unit.least_part());
        tests.retain(|test| test.unit.as_ref().map(|unit| unit.least_part()) == part);
        let all = tests.iter().filter(|test| fails(test)).count();
        tests.truncate(all + MOST_TESTS);
        tests.drain(all.min(MOST_TESTS)..all);
        let time = |test: &Test| {
            judged(test).filter(|it| !never_ends(it.verdict)).map_or(Duration::ZERO, |it| it.cpu)
        };
        let (trials, language) = (
            tests.into_iter().map(|it| (it, time(it))).collect(),
            test_set.exercise.language_of(program)?,
        );
        Ok(Self {
            test_set,
            language,
            program,
            trials,
            failing: all.min(MOST_TESTS),
            part,
            budget: Budget::new(language),
        })
    }

    /// Gives what the compiler said, if it does not build; nothing, if it cannot be paid for.
    fn build(
        &mut self,
        file: usize,
        text: String,
        is_woven: bool,
    ) -> Result<Result<Executable, String>, Abort> {
        if !self.budget.pay_for_a_build(text.len()) {
            return Ok(Err(String::new()));
        }
        let (exercise, program) = (&self.test_set.exercise, rewritten(self.program, file, text));
        let plan = match &self.part {
            Some(part) => exercise.plan_with(&program, part),
            None => exercise.plan_freely(&program),
        };
        let Ok(plan) = plan else { return Ok(Err(String::new())) };
        let is_hasty = is_woven && self.language.is_like_c() && plan.sources.recipe.is_none();
        let shift = plan.sources.shift;
        let (built, said) = exercise.builder.build_once(&if is_hasty {
            plan.with(Profile::Hasty)
        } else {
            plan
        })?;
        Ok(built.ok_or(if shift > 0 { String::new() } else { said }))
    }

    /// `None` if that does not build, or does not fail as the program does.
    pub(super) fn weave(
        &mut self,
        file: usize,
        changes: &[Change],
    ) -> Result<Option<Woven>, Abort> {
        let (text, room) = (&self.program.files[file].source.text, self.budget.room());
        let mut places: Vec<_> = (0..changes.len()).collect();
        for _ in 0..MOST_BUILDS {
            let chosen: Vec<_> = places.iter().map(|&at| &changes[at]).collect();
            let Some(woven) = weave(self.language.dialect(), text, &chosen, room) else { break };
            let numbers =
                places.iter().zip(&woven.numbers).filter_map(|(&at, it)| Some((at, (*it)?)));
            let mut numbers: Vec<_> = numbers.collect();
            let said = match self.build(file, woven.text.clone(), true)? {
                Ok(executable) => return self.survey(executable, numbers.into_iter().collect()),
                Err(said) => said,
            };
            let lines = ERROR
                .captures_iter(&said)
                .filter_map(|it| it.get(1).or(it.get(2))?.as_str().parse().ok());
            let broken: HashSet<_> = HashSet::<usize>::from_iter(lines)
                .into_iter()
                .filter_map(|it| woven.change_at(it))
                .collect();
            if broken.is_empty() {
                break;
            }
            numbers.retain(|(_, (_, number))| !broken.contains(number));
            places = numbers.into_iter().map(|it| it.0).collect();
        }
        Ok(None)
    }

    /// Runs it with no change, to see which sites the failing tests reach, and how few of the others do.
    fn survey(
        &mut self,
        executable: Executable,
        numbers: HashMap<usize, (usize, usize)>,
    ) -> Result<Option<Woven>, Abort> {
        let each = (self.budget.runs() / 12).max(1);
        let places =
            (0..self.failing.min(each)).chain((self.failing..self.trials.len()).take(each / 2));
        let mut suspicion: Option<HashMap<usize, f32>> = None;
        for at in places {
            let (passes, stderr) = self.run(&executable, at)?;
            let reached: HashSet<_> = sites_run(&stderr).collect();
            match (at < self.failing, &mut suspicion) {
                // Its bug is in what C leaves undefined, and this build hides that.
                (true, _) if passes && at == 0 => return Ok(None),
                _ if reached.is_empty() || (passes && at < self.failing) => {}
                (true, None) => suspicion = Some(reached.into_iter().map(|it| (it, 1.0)).collect()),
                (true, Some(known)) => known.retain(|site, _| reached.contains(site)),
                (false, known) => known
                    .iter_mut()
                    .flatten()
                    .filter(|it| reached.contains(it.0))
                    .for_each(|it| *it.1 *= 0.8),
            }
        }
        Ok(Some(Woven { executable, numbers, suspicion }))
    }

    /// Whether the change at this place in the list passes the trials. One that `woven` lacks is built
    /// by itself.
    pub(super) fn passes(
        &mut self,
        woven: Option<&Woven>,
        file: usize,
        (at, change): (usize, &Change),
    ) -> Result<bool, Abort> {
        let executable = match woven.and_then(|it| Some((it, it.numbers.get(&at)?.1))) {
            Some((woven, number)) => woven.executable.with_variable(SELECTOR, number),
            None => match self.build(
                file,
                change.applied_to(&self.program.files[file].source.text),
                false,
            )? {
                Ok(executable) => executable,
                Err(_) => return Ok(false),
            },
        };
        // Where a run is dear, the judging in full will do the rest.
        for at in (0..self.trials.len()).take(2 + self.budget.runs() / 20) {
            if !self.run(&executable, at)?.0 {
                // The test that stops one change is likely to stop the next.
                if at < self.failing {
                    self.trials[..=at].rotate_right(1);
                }
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Also gives its stderr.
    fn run(&mut self, executable: &Executable, trial: usize) -> Result<(bool, String), Abort> {
        let (exercise, (test, known)) = (&self.test_set.exercise, self.trials[trial]);
        exercise.builder.machine.still_wanted()?;
        let (own, runner) =
            (exercise.limits_for(self.program), Runner::informal(exercise, executable.clone()));
        let limits = Limits {
            time: own.time.min(self.budget.patience() + known * 8),
            output: own.output.min(ByteSize(test.case().answer.size() * 4 + (64 << 10))),
            ..own
        };
        let mut stderr = String::new();
        for case in test.cases() {
            let (run, outcome) = match test.unit {
                Some(_) => runner.try_once(test, limits)?,
                None => runner.try_case(case, limits)?,
            };
            let is_endless = run.judgement.verdict == Verdict::TimeLimitExceeded;
            self.budget.pay_for_a_run(if is_endless { limits.time } else { known });
            stderr += &String::from_utf8_lossy(&outcome.stderr);
            if run.judgement.is_accepted() {
                return Ok((true, stderr));
            }
        }
        Ok((false, stderr))
    }
}

impl Woven {
    /// By how much the change at this place is likelier for where it is; 0 if it cannot help. `None`
    /// if it is not in this build.
    pub(super) fn suspicion(&self, at: usize) -> Option<f32> {
        let (site, _) = self.numbers.get(&at)?;
        Some(self.suspicion.as_ref().map_or(1.0, |all| all.get(site).copied().unwrap_or(0.0)))
    }
}

fn never_ends(verdict: Verdict) -> bool {
    matches!(
        verdict,
        Verdict::TimeLimitExceeded | Verdict::OutputLimitExceeded | Verdict::MemoryLimitExceeded
    )
}
