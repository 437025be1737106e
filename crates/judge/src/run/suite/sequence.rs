//! One program under a whole suite, in as few builds and processes as keep each test's fate its own.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard};

use rookery_class::Program;
use rookery_results::{Judgement, Limits, TestName, Verdict, words};
use rookery_sandbox::Outcome;

use crate::error::Abort;
use crate::machine::cache::Journal;
use crate::machine::lock;
use crate::problem::{Exercise, Part, Unit};
use crate::program::{BuildPlan, BuildReport};
use crate::run::record::TestRun;
use crate::run::runner::Runner;
use crate::run::unit::{End, Hearing};

pub(crate) struct SuiteRunner<'j> {
    exercise: &'j Exercise<'j>,
    program: &'j Program,
    units: &'j [Arc<Unit>],
    limits: Limits,
    /// Whether the samples' process may go on to the secret tests.
    goes_on: bool,
    /// The samples' side, and the secret one.
    sides: [Mutex<Progress<'j>>; 2],
}

#[derive(Default)]
struct Progress<'j> {
    builds: HashMap<Part, Built<'j>>,
    /// Set once the files have failed together, so that each is now built and run by itself.
    is_split: bool,
    /// Set once a process has failed at its very end, so that each test now has its own.
    is_one_by_one: bool,
    known: HashSet<TestName>,
    /// Those of the known that have not been asked for yet.
    judged: HashMap<TestName, Judged<'j>>,
}

#[derive(Clone)]
struct Built<'j> {
    report: BuildReport,
    runner: Option<Arc<Runner<'j>>>,
    is_repeatable: bool,
}

struct Judged<'j> {
    run: TestRun,
    outcome: Outcome,
    runner: Arc<Runner<'j>>,
}

/// The secret side's progress, its first part, and the build of that.
type Sequel<'s, 'j> = (MutexGuard<'s, Progress<'j>>, &'j Part, Arc<Runner<'j>>);

impl<'j> Progress<'j> {
    fn add(&mut self, unit: &Unit, (run, outcome): (TestRun, Outcome), runner: &Arc<Runner<'j>>) {
        self.known.insert(unit.name.clone());
        self.judged.insert(unit.name.clone(), Judged { run, outcome, runner: Arc::clone(runner) });
    }
}

impl<'j> SuiteRunner<'j> {
    pub(crate) fn new(
        exercise: &'j Exercise<'j>,
        program: &'j Program,
        units: &'j [Arc<Unit>],
        limits: Limits,
    ) -> Self {
        Self { exercise, program, units, limits, goes_on: false, sides: Default::default() }
    }

    /// Lets one process run both sides, for one who will ask for every test.
    pub(crate) fn going_on(self, goes_on: bool) -> Self {
        Self { goes_on, ..self }
    }

    /// Whether the student's own code builds, whose plan is `alone`. If it builds with the first
    /// tests, that need not be tried.
    pub(crate) fn check(&self, alone: &BuildPlan, journal: &Journal) -> Result<BuildReport, Abort> {
        if let Some(known) = journal.get(alone.key) {
            return Ok(known);
        }
        if let Some(first) = self.units.first().filter(|_| !alone.language().build.is_empty()) {
            let built = self.built(&mut self.progress(first), &first.part)?;
            if built.runner.is_some() {
                journal.put(alone.key, &built.report);
                return Ok(built.report);
            }
        }
        Ok(self.exercise.builder.build(alone, journal)?.0)
    }

    /// Also says whether another try would end the same way. Ask for each test once.
    pub(crate) fn try_test(&self, unit: &Unit) -> Result<(TestRun, bool), Abort> {
        let (run, is_repeatable) = match self.judge(unit)? {
            Ok(Judged { mut run, outcome, runner }) => {
                let again = |checked: &Runner<'j>, limits| {
                    Ok(checked.hear(unit.part.is_sample, Some(&[unit]), limits)?.last)
                };
                runner.check_memory(Some(&unit.name), (&mut run, &outcome), self.limits, again)?;
                let is_repeatable = runner.is_repeatable(&run, &outcome);
                (run, is_repeatable)
            }
            Err(Built { report, is_repeatable, .. }) => (self.misfit(unit, report), is_repeatable),
        };
        match &unit.flaw {
            Some(flaw) if !run.judgement.is_accepted() && unit.weight != Some(0.0) => {
                Err(Abort::because(flaw))
            }
            _ => Ok((run, is_repeatable)),
        }
    }

    fn progress(&self, unit: &Unit) -> MutexGuard<'_, Progress<'j>> {
        lock(&self.sides[usize::from(!unit.part.is_sample)])
    }

    /// The error is the build of its file.
    fn judge(&self, unit: &Unit) -> Result<Result<Judged<'j>, Built<'j>>, Abort> {
        let mut progress = self.progress(unit);
        loop {
            if let Some(judged) = progress.judged.remove(&unit.name) {
                return Ok(Ok(judged));
            }
            let part = if progress.is_split { &unit.least_part() } else { &*unit.part };
            match self.built(&mut progress, part)? {
                Built { runner: Some(runner), .. } => self.advance(&mut progress, part, &runner)?,
                _ if part.files.len() > 1 => progress.is_split = true,
                failed => return Ok(Err(failed)),
            }
        }
    }

    fn built(&self, progress: &mut Progress<'j>, part: &Part) -> Result<Built<'j>, Abort> {
        if !progress.builds.contains_key(part) {
            let built = self.build(self.program, part)?;
            // A student cannot know which names the tests take, so theirs give way.
            let (mut program, mut last) = (self.program.clone(), built.clone());
            let suite = self.exercise.suite.as_ref().expect("it has unit tests");
            while last.runner.is_none() && suite.give_way(&mut program, part, &last.report.output) {
                last = self.build(&program, part)?;
            }
            progress.builds.insert(part.clone(), if last.runner.is_some() { last } else { built });
        }
        Ok(progress.builds[part].clone())
    }

    fn build(&self, program: &Program, part: &Part) -> Result<Built<'j>, Abort> {
        let (builder, plan) = (self.exercise.builder, self.exercise.plan_with(program, part)?);
        let journal = || plan.journal(&builder.machine);
        let (report, executable) = builder.build(&plan, &journal())?;
        let runner = executable.map(|it| Arc::new(Runner::new(self.exercise, it)));
        let is_repeatable = runner.is_some() || journal().get::<BuildReport>(plan.key).is_some();
        Ok(Built { report, runner, is_repeatable })
    }

    /// Starts one process for the tests of `part` that are left. Each call judges at least one of
    /// them, or changes how the side is run.
    fn advance(
        &self,
        progress: &mut Progress<'j>,
        part: &Part,
        runner: &Arc<Runner<'j>>,
    ) -> Result<(), Abort> {
        let left = self.left(progress, part);
        let hearing = match self.sequel(progress, part)? {
            None => runner.hear(part.is_sample, Some(&left), self.limits)?,
            Some((mut secrets, part, next)) => {
                let wanted = self.left(&secrets, part);
                let hearing = runner.hear_both(&left, (&next, &wanted), self.limits)?;
                if let Some(rest) = hearing.next.as_ref().filter(|it| !it.has_ended_badly()) {
                    self.learn(&mut secrets, (&next, rest), &wanted, false)?;
                }
                hearing
            }
        };
        if hearing.has_ended_badly() && left.len() > 1 {
            progress.is_one_by_one = true;
            return Ok(());
        }
        let is_stuck = !self.learn(progress, (runner, &hearing), &left, true)?;
        if is_stuck && part.files.len() > 1 {
            progress.is_split = true;
        } else if is_stuck {
            // What has gone wrong may be a fixture that only the first test has, or only its class.
            let class =
                |unit: &Unit| unit.name.as_str().rsplit_once(['.', ':']).map(|it| it.0.to_owned());
            let count = match (hearing.is_loaded, hearing.is_done, hearing.troubles.len()) {
                (true, false, _) => 1,
                (true, true, 2..) => {
                    left.iter().take_while(|unit| class(unit) == class(left[0])).count()
                }
                _ => left.len(),
            };
            for unit in left.into_iter().take(count) {
                progress.add(unit, runner.reader(&hearing, self.limits).unreached()?, runner);
            }
        }
        Ok(())
    }

    fn left(&self, progress: &Progress<'j>, part: &Part) -> Vec<&'j Unit> {
        let is_left = |unit: &&Unit| {
            unit.part.is_sample == part.is_sample
                && part.files.contains(&unit.file)
                && !progress.known.contains(&unit.name)
        };
        let left = self.units.iter().map(Arc::as_ref).filter(is_left);
        left.take(if progress.is_one_by_one { 1 } else { usize::MAX }).collect()
    }

    /// The secret side, if the first process of the samples may go on to it, and nobody has begun it.
    fn sequel(&self, samples: &Progress<'j>, part: &Part) -> Result<Option<Sequel<'_, 'j>>, Abort> {
        let first =
            self.units.iter().find(|unit| !unit.part.is_sample).filter(|it| it.part.follows);
        let is_wanted =
            self.goes_on && part.is_sample && samples.known.is_empty() && !samples.is_split;
        let Some(first) = first.filter(|_| is_wanted) else { return Ok(None) };
        let Some(mut secrets) = self.sides[1].try_lock().ok().filter(|it| it.builds.is_empty())
        else {
            return Ok(None);
        };
        let runner = self.built(&mut secrets, &first.part)?.runner;
        Ok(runner.map(|runner| (secrets, &*first.part, runner)))
    }

    /// Judges those of the `wanted` tests of which the process tells for sure, and says whether there
    /// are any. `is_fresh` is false if it ran other tests before.
    fn learn(
        &self,
        progress: &mut Progress<'j>,
        (runner, hearing): (&Arc<Runner<'j>>, &Hearing),
        wanted: &[&Unit],
        is_fresh: bool,
    ) -> Result<bool, Abort> {
        let (reader, before) = (runner.reader(hearing, self.limits), progress.known.len());
        let mut by_id: HashMap<_, _> = wanted.iter().map(|unit| (&unit.id, *unit)).collect();
        for heard in &hearing.tests {
            let Some(unit) = by_id.remove(&heard.begun.id) else { continue };
            let is_spoilt = heard.end == End::Pass && hearing.has_ended_badly();
            let judged = if is_spoilt { reader.bad_end()? } else { reader.test(heard)? };
            // An earlier test may have spoilt the heap, kept memory or left a thread running.
            let is_in_doubt = match judged.0.judgement.verdict {
                Verdict::TimeLimitExceeded => hearing.has_threads,
                verdict => heard.end == End::Died || verdict == Verdict::MemoryLimitExceeded,
            };
            if !is_in_doubt || (is_fresh && progress.known.len() == before) {
                progress.add(unit, judged, runner);
            }
        }
        Ok(progress.known.len() > before)
    }

    /// For a test whose file does not build with the program.
    fn misfit(&self, unit: &Unit, report: BuildReport) -> TestRun {
        let judgement =
            Judgement::new(Verdict::CompileError, words::tests_do_not_build(&unit.file));
        let mut run = TestRun::new(judgement, Default::default(), b"");
        let suite = self.exercise.suite.as_ref();
        // A student sees a sample's, and any line of it could quote a secret provided file.
        if !unit.part.is_sample
            || suite.is_some_and(|it| self.exercise.unquotable(it.language).is_empty())
        {
            let stopped = || report.error.map(|it| it.to_string());
            run.report = Some(report.output)
                .filter(|it| !it.is_empty())
                .or_else(stopped)
                .unwrap_or_default();
        }
        run
    }
}
