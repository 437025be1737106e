//! What a problem's reference makes of an input, in either way of running.

use rookery_results::Judgement;
use rookery_sandbox::{Job, Outcome, Termination};

use super::command;
use super::interactive::try_reference;
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::{Authoring, Case, Command, OwnProgram, Stage};

/// The answer to store with this input: the one `given`, if the reference agrees with it; else the
/// reference's own. An interactive test's is empty, unless a checker needs the interactor's record.
///
/// The inner error says how the reference disagrees. With no reference nothing is checked.
pub(crate) fn answer_for(
    authoring: &Authoring<'_>,
    input: Data<'_>,
    given: Option<&[u8]>,
) -> Result<Result<Vec<u8>, Judgement>, Abort> {
    let (exercise, own) = (&authoring.exercise, given.unwrap_or_default());
    let Some(reference) = &authoring.reference else { return Ok(Ok(own.to_vec())) };
    let (judgement, answer) = match (&exercise.interactor, given) {
        (None, None) => return Ok(Ok(authoring.answer(reference, input)?.head(u64::MAX)?)),
        (None, Some(given)) => {
            let right = authoring.output(reference, input, Some(Data::Bytes(given)))?;
            let case = Case { input, answer: Data::Output(&right), command: None };
            (exercise.checker.check(case, Data::Bytes(given))?, given.to_vec())
        }
        (Some(interactor), _) => {
            let case = Case { input, answer: Data::Bytes(own), command: None };
            let (judgement, record) = try_reference(exercise, interactor, reference, case)?;
            let is_needed = given.is_none() && authoring.problem.rules.checker.is_some();
            (judgement, if is_needed { record } else { own.to_vec() })
        }
    };
    Ok(if judgement.is_accepted() { Ok(answer) } else { Err(judgement) })
}

/// Runs the reference as a command starts it, however it ends. `adjust` has the last word on the job.
pub(crate) fn run_reference<'c>(
    authoring: &Authoring<'_>,
    reference: &OwnProgram<'_>,
    command: &'c Command,
    (input, answer): (Data<'_>, Option<Data<'_>>),
    adjust: impl FnOnce(&mut Job),
) -> Result<(Stage<'c>, Job, Outcome), Abort> {
    let mut job = authoring.job_of(reference, input)?;
    let stage = Stage::set(&authoring.exercise.builder.machine, command, &mut job)?;
    adjust(&mut job);
    let outcome = authoring.attempt(reference, &job, input, answer)?;
    Ok((stage, job, outcome))
}

/// How the reference fares on a test. Without one, a checker must at least accept the answer itself.
pub(crate) fn judge_reference(
    authoring: &Authoring<'_>,
    case: Case<'_>,
) -> Result<Judgement, Abort> {
    let exercise = &authoring.exercise;
    match (&authoring.reference, &exercise.interactor) {
        (None, None) => exercise.checker.check(case, case.answer),
        (None, Some(_)) => Ok(Judgement::accepted()),
        (Some(reference), None) if let Some(command) = case.command => {
            let (stage, job, outcome) = run_reference(
                authoring,
                reference,
                command,
                (case.input, Some(case.answer)),
                |_| (),
            )?;
            let ending = command::ending(Some(command), &job, &outcome, reference.language());
            if ending.termination != Termination::Exited(0) {
                return Err(reference.crash(&outcome));
            }
            let output = exercise.checker.check(case, Data::Output(&outcome.stdout))?;
            Ok(command::judge(exercise, (&stage, &job), &outcome, output)?.0)
        }
        (Some(reference), None) => exercise.checker.check(
            case,
            Data::Output(&authoring.output(reference, case.input, Some(case.answer))?),
        ),
        (Some(reference), Some(interactor)) => {
            match try_reference(exercise, interactor, reference, case)? {
                (judgement, record)
                    if judgement.is_accepted() && authoring.problem.rules.checker.is_some() =>
                {
                    exercise.checker.check(case, Data::Bytes(&record))
                }
                (judgement, _) => Ok(judgement),
            }
        }
    }
}
