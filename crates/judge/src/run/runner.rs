//! A built program under judgement, in whichever way its problem runs it.

use rookery_class::Program;
use rookery_results::{CauseKind, Limits, TestName, Verdict};
use rookery_sandbox::{Outcome, Resource, Termination};

use super::attempt::{Attempt, Ran};
use super::fairness::Fairness;
use super::memory_check::MemoryCheck;
use super::record::{TestRun, output_hash};
use super::refused_forks::RefusedForks;
use super::unit::{self, Hearing, Reader, Sequel};
use super::{batch, command, interactive, prompted};
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::{Case, Exercise, Stage, Test, Unit, slip};
use crate::program::Executable;

pub(crate) struct Runner<'j> {
    exercise: &'j Exercise<'j>,
    executable: Executable,
    fairness: Fairness,
    check: MemoryCheck,
    forks: RefusedForks,
}

impl<'j> Runner<'j> {
    pub(crate) fn new(exercise: &'j Exercise<'j>, executable: Executable) -> Self {
        let (fairness, check, forks) = Default::default();
        Self { exercise, executable, fairness, check, forks }
    }

    /// For runs on which no mark depends, so that none is repeated for fairness.
    pub(crate) fn informal(exercise: &'j Exercise<'j>, executable: Executable) -> Self {
        Self { fairness: Fairness::waived(), ..Self::new(exercise, executable) }
    }

    /// For a program that is expected to build.
    pub(crate) fn build(exercise: &'j Exercise<'j>, program: &Program) -> Result<Self, Abort> {
        let builder = exercise.builder;
        let built = match exercise.assemble(program)? {
            Ok(sources) => builder.executable(&builder.plan(sources)?)?,
            Err(refusal) => Err(refusal),
        };
        let executable =
            built.map_err(|error| Abort::JudgeError(format!("it does not build: {error}")))?;
        Ok(Self::new(exercise, executable))
    }

    /// Likewise, with what this test needs of its suite.
    pub(crate) fn build_for(
        exercise: &'j Exercise<'j>,
        program: &Program,
        test: &Test,
    ) -> Result<Self, Abort> {
        let Some(unit) = &test.unit else { return Self::build(exercise, program) };
        let built =
            exercise.builder.executable(&exercise.plan_with(program, &unit.least_part())?)?;
        Ok(Self::new(exercise, built.map_err(Abort::because)?))
    }

    /// The limits in force for it, given those for native code.
    pub(crate) fn limits(&self, native: Limits) -> Limits {
        self.executable.toolchain.language.limits(native)
    }

    /// Tries a test in each of its forms until one is accepted. If none is, the first counts. Also
    /// says whether another try would end the same way.
    pub(crate) fn try_test(&self, test: &Test, limits: Limits) -> Result<(TestRun, bool), Abort> {
        let name = Some(&test.files.name);
        let (first, outcome) = self.try_checked(test.case(), limits, name)?;
        let mut is_repeatable = self.is_repeatable(&first, &outcome);
        for case in test.cases().skip(1).filter(|_| !first.judgement.is_accepted()) {
            let (run, outcome) = self.try_checked(case, limits, name)?;
            let was_accepted = matches!(run.judgement.unchecked, Some((Verdict::Accepted, _)));
            if run.judgement.is_accepted() || was_accepted {
                return Ok((run, true));
            }
            is_repeatable &= self.is_repeatable(&run, &outcome);
        }
        Ok((first, is_repeatable))
    }

    /// As `try_case`, with the `memory_check` that holds for `test`, or else for a new one.
    pub(crate) fn try_checked(
        &self,
        case: Case<'_>,
        limits: Limits,
        test: Option<&TestName>,
    ) -> Result<(TestRun, Outcome), Abort> {
        let (mut run, outcome) = self.try_case(case, limits)?;
        let again = |checked: &Self, limits| Ok(checked.try_case(case, limits)?.1);
        self.check_memory(test, (&mut run, &outcome), limits, again)?;
        Ok((run, outcome))
    }

    /// Applies the `memory_check` that holds for `test`. `again` runs that on another build.
    pub(super) fn check_memory(
        &self,
        test: Option<&TestName>,
        judged: (&mut TestRun, &Outcome),
        limits: Limits,
        again: impl Fn(&Self, Limits) -> Result<Outcome, Abort>,
    ) -> Result<(), Abort> {
        let (exercise, plan) = (self.exercise, &self.executable.plan);
        if !plan.language().is_like_c() || !exercise.problem.checks_memory(test) {
            return Ok(());
        }
        let again = |checked, limits| again(&Self::informal(exercise, checked), limits);
        self.check.apply((exercise, plan), judged, limits, again)
    }

    /// A test in its clean form; a unit test, in a process of its own.
    pub(crate) fn try_once(
        &self,
        test: &Test,
        limits: Limits,
    ) -> Result<(TestRun, Outcome), Abort> {
        let Some(unit) = &test.unit else { return self.try_case(test.case(), limits) };
        let hearing = self.hear(unit.part.is_sample, Some(&[unit]), limits)?;
        let reader = self.reader(&hearing, limits);
        match hearing.tests.iter().find(|heard| heard.begun.id == unit.id) {
            Some(heard) => reader.test(heard),
            None => reader.unreached(),
        }
    }

    /// One process for these unit tests, or for all that it was built with.
    pub(super) fn hear(
        &self,
        is_sample: bool,
        wanted: Option<&[&Unit]>,
        limits: Limits,
    ) -> Result<Hearing, Abort> {
        unit::hear(
            (self.exercise, &self.executable),
            (is_sample, wanted, None),
            limits,
            &self.fairness,
        )
    }

    /// One process for these samples, which may go on to the `secrets` of another build.
    pub(super) fn hear_both(
        &self,
        samples: &[&Unit],
        (next, secrets): (&Self, &[&Unit]),
        limits: Limits,
    ) -> Result<Hearing, Abort> {
        let sequel = Some(Sequel { executable: &next.executable, wanted: secrets });
        unit::hear(
            (self.exercise, &self.executable),
            (true, Some(samples), sequel),
            limits,
            &self.fairness,
        )
    }

    pub(super) fn reader<'a>(&'a self, hearing: &'a Hearing, limits: Limits) -> Reader<'a, 'j> {
        Reader { exercise: self.exercise, executable: &self.executable, limits, hearing }
    }

    /// A Judge Error if `memory_check` cannot be applied to it.
    pub(crate) fn prove_check(&self) -> Result<(), Abort> {
        self.check.prove(self.exercise, &self.executable.plan)
    }

    pub(crate) fn try_case(
        &self,
        case: Case<'_>,
        limits: Limits,
    ) -> Result<(TestRun, Outcome), Abort> {
        let (exercise, toolchain) = (self.exercise, &self.executable.toolchain);
        let language = &toolchain.language;
        let mut job = self.executable.job(limits);
        exercise.furnish(&mut job, Some(language), case.input.size());
        let stage = case.command.map(|it| Stage::set(&exercise.builder.machine, it, &mut job));
        let stage = stage.transpose()?;
        let attempt = Attempt {
            exercise,
            job,
            language: Some(language),
            limits,
            case,
            fairness: &self.fairness,
        };
        let job = stage.as_ref().map(|_| attempt.job.clone());
        let Ran { judgement, outcome, note } =
            self.forks.run(attempt, |attempt| match &exercise.interactor {
                None if let Some(prompts) = &exercise.prompts => prompted::run(attempt, prompts),
                None => batch::run(attempt),
                Some(interactor) => interactive::run(attempt, interactor),
            })?;
        let (judgement, differs) = match stage.as_ref().zip(job.as_ref()) {
            Some(staged) => command::judge(exercise, staged, &outcome, judgement)?,
            None => (judgement, Vec::new()),
        };
        let has_odd_status = !differs.is_empty() && outcome.termination != Termination::Exited(0);
        if judgement.verdict == Verdict::RuntimeError || has_odd_status {
            // An interpreter that cannot start looks just like a program that crashes.
            exercise.builder.self_test(toolchain)?;
        }
        let stderr = self.executable.without_its_folder(&outcome.stderr);
        let stderr = exercise.without_secret_lines(language, stderr);
        let mut run = TestRun::new(judgement, outcome.usage, &stderr);
        run.note = note;
        let (verdict, output) = (run.judgement.verdict, Data::Output(&outcome.stdout));
        let is_misprinted = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if !command::is_only_stdout(&differs) {
            let all = format!("{}{}", output_hash(output, verdict)?, run.judgement.reason);
            run.output_hash = Some(output_hash(Data::Bytes(all.as_bytes()), verdict)?);
        } else if is_misprinted && exercise.interactor.is_none() {
            run.output_hash = Some(output_hash(output, verdict)?);
            let is_compared = exercise.problem.rules.checker.is_none();
            run.slip =
                is_compared.then(|| slip(case.input, case.answer, output)).transpose()?.flatten();
            run.slip.take_if(|kind| *kind == CauseKind::Prompt && exercise.problem.rules.prompts);
        } else if verdict == Verdict::RuntimeError
            && stage.is_none()
            && matches!(outcome.termination, Termination::Exited(1..))
        {
            run.slip = outcome.stderr.trim_ascii().is_empty().then_some(CauseKind::ExitStatus);
        }
        run.differs = differs;
        Ok((run, outcome))
    }

    /// A wall-clock timeout, a kill from outside, a full disk or a missing library may be the
    /// machine's doing.
    pub(super) fn is_repeatable(&self, run: &TestRun, outcome: &Outcome) -> bool {
        let language = &self.executable.toolchain.language;
        match outcome.termination {
            _ if run.judgement.is_accepted() => true,
            _ if outcome.was_short_of_room => false,
            Termination::Stopped(Resource::Wall) | Termination::KILLED => false,
            _ => !language.lacks_a_library(&String::from_utf8_lossy(&outcome.stderr)),
        }
    }
}
