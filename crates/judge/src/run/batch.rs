//! A program that reads its whole input and gives its answer: run, classify, compare.

use rookery_results::{Judgement, Verdict, words};
use rookery_sandbox::Outcome;

use super::attempt::{Attempt, Ran};
use super::classify::{after_checking, classify};
use super::command;
use crate::error::Abort;
use crate::machine::Data;

pub(super) fn run(attempt: &Attempt<'_, '_>) -> Result<Ran, Abort> {
    judge(attempt, execute(attempt)?)
}

pub(super) fn execute(attempt: &Attempt<'_, '_>) -> Result<Outcome, Abort> {
    let &Attempt { exercise, ref job, limits, case, fairness, .. } = attempt;
    let run = |turn| exercise.builder.machine.run_in_turn(turn, job, Some(case.input));
    fairness.run(limits, run, |outcome| Some(outcome))
}

pub(super) fn judge(attempt: &Attempt<'_, '_>, outcome: Outcome) -> Result<Ran, Abort> {
    let &Attempt { exercise, ref job, language, limits, case, .. } = attempt;
    let (ending, problem) =
        (command::ending(case.command, job, &outcome, language), exercise.problem);
    let unwritten = problem.rules.output_file.as_ref().filter(|_| !outcome.wrote_output_file);
    let judgement = match (classify(&ending, limits, language), unwritten) {
        (Some(failure), _) => failure,
        (None, Some(name)) => Judgement::new(Verdict::WrongAnswer, words::not_written(name)),
        (None, None) => after_checking(
            &ending,
            language,
            exercise.checker.check(case, Data::Output(&outcome.stdout))?,
        ),
    };
    let note = unwritten.map(|name| {
        let input = problem.rules.input_file.as_deref().unwrap_or("stdin");
        words::uses_files(input, name)
    });
    Ok(Ran { judgement, outcome, note })
}
