//! The steps of judging one source, and what is known of it so far.

use rookery_class::Program;
use rookery_results::{
    Cause, Judgement, Limits, Message, StudentId, SubmissionResult, Verdict, words,
};

use super::patience::give_up;
use crate::error::Abort;
use crate::machine::cache::{Journal, Key};
use crate::problem::{Test, TestSet};
use crate::program::{BuildPlan, BuildReport};
use crate::run::excuses::{check_the_encoding, check_the_shell};
use crate::run::{Runner, SuiteRunner, TestRun};

/// One source to judge.
pub(crate) struct Request<'a> {
    pub(crate) test_set: &'a TestSet<'a>,
    pub(crate) student: StudentId,
    pub(crate) file: &'a str,
    pub(crate) program: &'a Program,
}

/// What does not change while a source is judged.
pub(super) struct Task<'a> {
    pub(super) request: &'a Request<'a>,
    /// `None` if it is known from the start that nothing can be built.
    pub(super) plan: Option<BuildPlan>,
    journal: Journal,
    limits: Limits,
    /// By test, for the cache.
    keys: Vec<Key>,
}

/// A source whose own code has built.
pub(super) enum Built<'a> {
    Program(Runner<'a>),
    Suite(SuiteRunner<'a>),
}

/// What is known of a source so far.
#[derive(Clone)]
pub(super) struct State {
    /// Known from the start unless the program must be compiled.
    pub(super) build: Option<Result<BuildReport, Abort>>,
    /// By test; `None` until it is judged.
    pub(super) runs: Vec<Option<TestRun>>,
}

impl<'a> Task<'a> {
    /// Starts from whatever the cache knows.
    pub(super) fn plan(request: &'a Request<'a>) -> (Self, State) {
        let (test_set, program) = (request.test_set, request.program);
        let exercise = &test_set.exercise;
        let limits = exercise.limits_for(program);
        // The journal is that of the build, which brings the program's own toolchain.
        let tools = exercise.build_key();
        let assembled = exercise.assemble(program);
        let keys = test_set.keys_of(program, assembled.as_ref().ok());
        let keys: Vec<_> = keys.iter().map(|key| key.and(tools)).collect();
        let (plan, build) = match assembled.map(|made| made.map(|it| exercise.builder.plan(it))) {
            Ok(Ok(Ok(plan))) => (Some(plan), None),
            Ok(Err(refusal)) => {
                (None, Some(Ok(BuildReport { error: Some(refusal), ..BuildReport::default() })))
            }
            Ok(Ok(Err(abort))) | Err(abort) => (None, Some(Err(abort))),
        };
        let mut journal =
            plan.as_ref().map(|plan| plan.journal(&exercise.builder.machine)).unwrap_or_default();
        let mut state = State { build, runs: vec![None; keys.len()] };
        if let Some(report) = plan.as_ref().and_then(|plan| journal.get(plan.key)) {
            state.build = Some(Ok(report));
            let remembered = |key: &Key| Some(TestRun::remembered(journal.get(*key)?));
            state.runs = keys.iter().map(remembered).collect();
        }
        journal.keep_only(plan.as_ref().map(|plan| plan.key));
        (Self { request, plan, journal, limits, keys }, state)
    }

    /// For each test, whether it is part of the result. None is, after a failed build.
    pub(super) fn wanted(&self, state: &State) -> Vec<bool> {
        self.choose_tests(state).0
    }

    /// That, and whether any test was given up on.
    fn choose_tests(&self, state: &State) -> (Vec<bool>, bool) {
        if let Some(Err(_) | Ok(BuildReport { error: Some(_), .. })) = &state.build {
            return (vec![false; state.runs.len()], false);
        }
        let (test_set, judged) = (self.request.test_set, judgements(&state.runs));
        let mut wanted = test_set.scoring.wanted(&judged);
        let patience = test_set.exercise.builder.machine.options.give_up_after;
        let has_given_up =
            patience.is_some_and(|it| give_up(it, self.limits.time, &judged, &mut wanted));
        (wanted, has_given_up)
    }

    pub(super) fn build(&self) -> Result<(BuildReport, Option<Built<'a>>), Abort> {
        let (plan, exercise) = (self.plan.as_ref(), &self.request.test_set.exercise);
        let plan = plan.expect("a source with no plan has no test to run");
        if exercise.suite.is_some() {
            let units = &self.request.test_set.listing.tests;
            let runner = SuiteRunner::new(exercise, self.request.program, units, self.limits);
            // A first verdict must not wait for the secret tests.
            let runner = runner.going_on(!self.request.test_set.scoring.is_failing_fast());
            let report = runner.check(plan, &self.journal)?;
            let built = report.error.is_none().then_some(Built::Suite(runner));
            return Ok((report, built));
        }
        let (report, executable) = exercise.builder.build(plan, &self.journal)?;
        Ok((report, executable.map(|executable| Built::Program(Runner::new(exercise, executable)))))
    }

    pub(super) fn test(&self, built: &Built<'_>, index: usize) -> TestRun {
        let test_set = self.request.test_set;
        let test = &test_set.tests[index];
        let tried = match built {
            Built::Program(runner) => runner.try_test(test, self.limits),
            Built::Suite(runner) => runner.try_test(&test_set.listing.tests[index]),
        };
        match tried {
            Ok((run, is_repeatable)) => {
                if is_repeatable
                    && test.watched.changed().or(test_set.exercise.builder.changed_file()).is_none()
                {
                    self.journal.put(self.keys[index], &run);
                }
                run
            }
            Err(abort) => TestRun::new(judge_error(&abort), Default::default(), b""),
        }
    }

    /// How one of the teacher's solutions crashes on the first test, if it does.
    fn crash_of(&self, solution: &Program) -> Option<String> {
        let test_set = self.request.test_set;
        let runner = Runner::build(&test_set.exercise, solution).ok()?;
        let TestRun { judgement, .. } =
            runner.try_test(test_set.tests.first()?, self.limits).ok()?.0;
        (judgement.verdict == Verdict::RuntimeError).then(|| judgement.reason.to_string())
    }

    /// Refuses a failure that may be the teacher's doing.
    fn check_fairness(
        &self,
        program: &Program,
        build: &BuildReport,
        runs: &[Option<TestRun>],
    ) -> Result<(), Abort> {
        let test_set = self.request.test_set;
        let inherited = &test_set.exercise.builder.machine.inherited_limits;
        if build.error.is_some() && self.plan.is_some() {
            check_the_shell(inherited, Verdict::CompileError, self.limits)?;
        }
        let is_guessed = program.files.iter().any(|it| it.source.encoding_note.is_some());
        for (run, test) in runs.iter().zip(&test_set.tests) {
            let Some(TestRun { judgement, .. }) = run else { continue };
            check_the_shell(inherited, judgement.verdict, self.limits)?;
            if is_guessed || (test.is_legacy && !test_set.problem.decoder.is_stated()) {
                check_the_encoding(judgement)?;
            }
        }
        Ok(())
    }

    /// What `memory_check` found in the first failure. A program can report any place that it likes,
    /// so only a line that its file has is passed on.
    fn memory_fault(&self, program: &Program, runs: &[Option<TestRun>]) -> Option<Cause> {
        let tests = runs.iter().zip(&self.request.test_set.tests);
        let mut judged = tests.filter_map(|(run, test)| Some((run.as_ref()?, test)));
        let (run, test) = judged.find(|(run, _)| !run.judgement.is_accepted())?;
        let fault = run.fault.as_ref()?;
        let place = fault.place.as_ref().and_then(|(path, line)| {
            let (_, at) = self.plan.as_ref()?.own_files().iter().find(|(own, _)| own == path)?;
            let file = program.files.get(*at)?;
            (*line as usize <= file.source.text.lines().count()).then(|| (file.name.clone(), *line))
        });
        Some(Cause { place, ..Cause::of(fault.kind, Some(&test.files.name)) })
    }

    /// `request` is its own, or one for an equal program.
    pub(super) fn conclude(&self, request: &Request<'_>, state: State) -> SubmissionResult {
        let Request { test_set, student, file, program } = request;
        let (wanted, has_given_up) = self.choose_tests(&state);
        let runs = state.runs.into_iter().zip(wanted);
        let mut runs: Vec<_> = runs.map(|(run, is_wanted)| run.filter(|_| is_wanted)).collect();
        let build = state.build.expect("the schedule builds every source");
        let language = test_set.exercise.language_of(program).ok();
        let build = build.and_then(|report| match (&report.error, &self.plan, language) {
            (Some(_), Some(_), Some(language)) => {
                test_set.exercise.check_driver(language).map(|()| report)
            }
            (None, Some(_), Some(language)) if always_crashes(&runs) => {
                let crash = |solution: &Program| self.crash_of(solution);
                test_set.exercise.check_driver_runs(language, crash).map(|()| report)
            }
            (None, Some(plan), _) if plan.sources.is_bypassed => {
                Err(test_set.exercise.bypassed(program))
            }
            _ => Ok(report),
        });
        let build =
            build.and_then(|report| self.check_fairness(program, &report, &runs).map(|()| report));
        let misfit = build.is_ok().then(|| misfit(&runs)).flatten();
        let is_public = misfit
            .as_ref()
            .map(|it| test_set.tests[0].files.name.is_sample() && !it.output.is_empty());
        let build = build.map(|report| misfit.unwrap_or(report));
        runs.iter_mut()
            .filter(|_| build.is_err() || is_public.is_some())
            .for_each(|run| *run = None);
        let built = match &build {
            Err(abort) => judge_error(abort),
            Ok(BuildReport { error: Some(error), .. }) => {
                Judgement::new(Verdict::CompileError, error.clone())
            }
            Ok(_) => Judgement::accepted(),
        };
        let standing = test_set.scoring.conclude(&built, &judgements(&runs));
        let BuildReport { error, output, mut notes } = build.unwrap_or_default();
        let of_the_compiler = error.filter(|_| self.plan.is_some() && !output.is_empty());
        let public_output = match is_public {
            Some(is_public) => (!is_public).then(String::new),
            None => {
                of_the_compiler.and_then(|error| test_set.exercise.public_output(program, &error))
            }
        };
        if !matches!(standing.verdict, Verdict::Accepted | Verdict::JudgeError) {
            let problem = test_set.problem;
            let uses_files =
                problem.rules.input_file.is_some() || problem.rules.output_file.is_some();
            let failed = runs.iter().flatten().find(|run| !run.judgement.is_accepted());
            let stderr = failed.map_or("", |run| &run.stderr);
            let hints = program.texts().flat_map(|text| {
                language
                    .into_iter()
                    .flat_map(|it| it.hints((text, stderr), uses_files, problem.rules.processes))
            });
            let mut advice: Vec<_> =
                hints.chain(runs.iter().flatten().flat_map(|run| run.note.clone())).collect();
            advice.sort_by_cached_key(Message::to_string);
            advice.dedup();
            notes.extend(advice);
            notes.extend(has_given_up.then(words::gave_up));
            notes.extend(test_set.exercise.notes_on_assembly(program, self.plan.as_ref()));
        }
        if standing.verdict != Verdict::Accepted {
            notes.extend(program.files.iter().find_map(|it| it.source.encoding_note.clone()));
        }
        let cause =
            self.memory_fault(program, &runs).or_else(|| usual_slip(&runs, &test_set.tests));
        let cause = cause.filter(|_| standing.score.is_some());
        let mut tests = Vec::with_capacity(runs.iter().flatten().count());
        let judged = runs.into_iter().zip(&test_set.tests);
        tests.extend(
            judged.filter_map(|(run, test)| Some(run?.into_result(test, &test_set.scoring))),
        );
        let toolchain = self.plan.as_ref().map(|plan| plan.toolchain.version.clone());
        SubmissionResult {
            student: student.clone(),
            problem: test_set.problem.id.clone(),
            file: (*file).to_owned(),
            language: language.map_or_else(|| program.extension(), |it| it.plain_id().to_owned()),
            verdict: standing.verdict,
            score: standing.score,
            lower_bound: standing.lower_bound,
            message: standing.message,
            notes,
            compiler_output: output,
            student_compiler_output: public_output,
            tests,
            files: Vec::new(),
            main: program.main,
            attachment: program.main().delivery.attachment.clone().map(Box::new),
            groups: standing.groups,
            source_hash: program.hash(),
            toolchain: toolchain.unwrap_or_default(),
            limits: self.limits,
            counterexample: None,
            per_cent: standing.per_cent,
            cause,
            meddling: self
                .plan
                .as_ref()
                .and_then(|it| test_set.exercise.meddling(program, it))
                .map(Box::new),
        }
    }
}

/// The slip of the first failure, if half of the failures have it: one could be chance.
fn usual_slip(runs: &[Option<TestRun>], tests: &[Test]) -> Option<Cause> {
    let failures = runs.iter().zip(tests).filter_map(|(run, test)| Some((run.as_ref()?, test)));
    let failures: Vec<_> = failures.filter(|(run, _)| !run.judgement.is_accepted()).collect();
    let (first, test) = failures.first()?;
    let alike = failures.iter().filter(|(run, _)| run.slip == first.slip).count();
    first
        .slip
        .filter(|_| alike * 2 >= failures.len())
        .map(|kind| Cause::of(kind, Some(&test.files.name)))
}

/// A program with which no file of unit tests builds has not built at all.
fn misfit(runs: &[Option<TestRun>]) -> Option<BuildReport> {
    let is_unbuilt = |run: &&TestRun| run.judgement.verdict == Verdict::CompileError;
    let first = runs
        .first()?
        .as_ref()
        .filter(|_| runs.iter().all(|run| run.iter().any(|it| is_unbuilt(&it))))?;
    let error = Some(first.judgement.reason.message());
    Some(BuildReport { error, output: first.report.clone(), notes: Vec::new() })
}

fn always_crashes(runs: &[Option<TestRun>]) -> bool {
    let mut verdicts = runs.iter().flatten().map(|run| run.judgement.verdict).peekable();
    verdicts.peek().is_some() && verdicts.all(|verdict| verdict == Verdict::RuntimeError)
}

fn judgements(runs: &[Option<TestRun>]) -> Vec<Option<&Judgement>> {
    runs.iter().map(|run| run.as_ref().map(|run| &run.judgement)).collect()
}

/// A cancelled command drops all its results, so nobody sees one of these for a cancellation.
fn judge_error(abort: &Abort) -> Judgement {
    Judgement::new(Verdict::JudgeError, Message::verbatim(abort))
}
