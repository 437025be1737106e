//! A built program under judgement, in whichever way its problem runs it.

use rookery_class::Program;
use rookery_results::{CauseKind, Limits, Verdict};
use rookery_sandbox::{Outcome, Resource, Termination};

use super::attempt::{Attempt, Ran};
use super::fairness::Fairness;
use super::record::{TestRun, output_hash};
use super::refused_forks::RefusedForks;
use super::{batch, interactive};
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::{Case, Exercise, Test, slip};
use crate::program::Executable;

pub(crate) struct Runner<'j> {
    exercise: &'j Exercise<'j>,
    executable: Executable,
    fairness: Fairness,
    forks: RefusedForks,
}

impl<'j> Runner<'j> {
    pub(crate) fn new(exercise: &'j Exercise<'j>, executable: Executable) -> Self {
        Self { exercise, executable, fairness: Fairness::default(), forks: RefusedForks::default() }
    }

    /// For runs on which no mark depends, so that none is repeated for fairness.
    pub(crate) fn informal(exercise: &'j Exercise<'j>, executable: Executable) -> Self {
        Self { exercise, executable, fairness: Fairness::waived(), forks: RefusedForks::default() }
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

    /// The limits in force for it, given those for native code.
    pub(crate) fn limits(&self, native: Limits) -> Limits {
        self.executable.toolchain.language.limits(native)
    }

    /// Tries a test in each of its forms until one is accepted. If none is, the first counts. Also
    /// says whether another try would end the same way.
    pub(crate) fn try_test(&self, test: &Test, limits: Limits) -> Result<(TestRun, bool), Abort> {
        let (first, outcome) = self.try_case(test.case(), limits)?;
        let mut is_repeatable = self.is_repeatable(&first, &outcome);
        for case in test.cases().skip(1).filter(|_| !first.judgement.is_accepted()) {
            let (run, outcome) = self.try_case(case, limits)?;
            if run.judgement.is_accepted() {
                return Ok((run, true));
            }
            is_repeatable &= self.is_repeatable(&run, &outcome);
        }
        Ok((first, is_repeatable))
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
        let attempt = Attempt {
            exercise,
            job,
            language: Some(language),
            limits,
            case,
            fairness: &self.fairness,
        };
        let Ran { judgement, outcome, note } =
            self.forks.run(attempt, |attempt| match &exercise.interactor {
                None => batch::run(attempt),
                Some(interactor) => interactive::run(attempt, interactor),
            })?;
        if judgement.verdict == Verdict::RuntimeError {
            // An interpreter that cannot start looks just like a program that crashes.
            exercise.builder.self_test(toolchain)?;
        }
        let stderr = self.executable.without_its_folder(&outcome.stderr);
        let mut run = TestRun::new(judgement, outcome.usage, &stderr);
        run.note = note;
        let (verdict, output) = (run.judgement.verdict, Data::Output(&outcome.stdout));
        let is_misprinted = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if is_misprinted && exercise.interactor.is_none() {
            run.output_hash = Some(output_hash(output, verdict)?);
            let is_compared = exercise.problem.rules.checker.is_none();
            run.slip =
                is_compared.then(|| slip(case.input, case.answer, output)).transpose()?.flatten();
        } else if verdict == Verdict::RuntimeError
            && matches!(outcome.termination, Termination::Exited(1..))
        {
            run.slip = outcome.stderr.trim_ascii().is_empty().then_some(CauseKind::ExitStatus);
        }
        Ok((run, outcome))
    }

    /// A wall-clock timeout, a kill from outside, a full disk or a missing library may be the
    /// machine's doing.
    fn is_repeatable(&self, run: &TestRun, outcome: &Outcome) -> bool {
        let language = &self.executable.toolchain.language;
        match outcome.termination {
            _ if run.judgement.is_accepted() => true,
            _ if outcome.was_short_of_room => false,
            Termination::Stopped(Resource::Wall) | Termination::KILLED => false,
            _ => !language.lacks_a_library(&String::from_utf8_lossy(&outcome.stderr)),
        }
    }
}
