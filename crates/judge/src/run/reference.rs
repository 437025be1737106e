//! What a problem's reference makes of an input, in either way of running.

use rookery_results::Judgement;

use super::interactive::try_reference;
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::{Authoring, Case};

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
            let case = Case { input, answer: Data::Output(&right) };
            (exercise.checker.check(case, Data::Bytes(given))?, given.to_vec())
        }
        (Some(interactor), _) => {
            let case = Case { input, answer: Data::Bytes(own) };
            let (judgement, record) = try_reference(exercise, interactor, reference, case)?;
            let is_needed = given.is_none() && authoring.problem.rules.checker.is_some();
            (judgement, if is_needed { record } else { own.to_vec() })
        }
    };
    Ok(if judgement.is_accepted() { Ok(answer) } else { Err(judgement) })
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
