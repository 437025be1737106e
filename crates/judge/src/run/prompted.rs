//! A program that may ask for its input.
//!
//! It is first run like any other, so one that does not ask is judged, and timed, as without the
//! key. If that fails it is run on a terminal, and judged by what it printed besides its prompts.

use std::time::Duration;

use rookery_results::{DiffLine, DiffSide, Limits, Verdict, words};
use rookery_sandbox::{Dialogue, Job, Outcome};

use super::attempt::{Attempt, Ran};
use super::batch;
use super::transcript::Transcript;
use crate::error::Abort;
use crate::problem::{Prompts, Reading, on_a_terminal};

/// The CPU time that is allowed for each line, since a terminal moves each by itself.
const COST_OF_A_LINE: Duration = Duration::from_micros(500);

pub(super) fn run(attempt: &Attempt<'_, '_>, prompts: &Prompts) -> Result<Ran, Abort> {
    let plain = batch::run(attempt)?;
    if plain.judgement.is_accepted() {
        return Ok(plain);
    }
    let known = prompts.known(attempt.case)?;
    let first = plain.outcome.stdout.head(u64::MAX)?;
    if is_misprinted(&plain) && known.has_only_answers(&first) {
        return Ok(plain);
    }
    // A program that is too slow anyway gains nothing by it.
    let was_slow = plain.judgement.verdict == Verdict::TimeLimitExceeded;
    let lines = [&known.input, &known.answer].into_iter().flatten().filter(|&&it| it == b'\n');
    let spared = COST_OF_A_LINE * if was_slow { 0 } else { lines.count() as u32 };
    let run = |job| run_sparing(attempt, job, spared, &plain.outcome);
    let (machine, program) = (&attempt.exercise.builder.machine, (&attempt.job, attempt.language));
    let mut outcome = on_a_terminal(machine, program, &known.input, &plain.outcome, &run)?;

    let reading = Reading::new(outcome.stdout.head(u64::MAX)?, &outcome.dialogue.waits, &known);
    // A program that has given its answer may not give another.
    let has_prompts = reading.prompts.iter().any(|prompt| !prompt.is_empty());
    if is_misprinted(&plain)
        && (!has_prompts || known.could_be_an_answer(&first))
        && first != reading.output
    {
        return Ok(plain);
    }
    outcome.stdout = reading.rest(&known.answer).into();
    let mut ran = batch::judge(attempt, outcome)?;
    if has_prompts && is_misprinted(&ran) && !ran.judgement.diff.is_empty() {
        ran.judgement.reason = words::without_prompts(ran.judgement.reason.message()).into();
    }
    // Only a diff shows blanks.
    if !matches!(ran.judgement.verdict, Verdict::Accepted | Verdict::PresentationError) {
        ran.judgement.diff = conversation(&reading, &ran.outcome.dialogue, &known.input);
    }
    Ok(ran)
}

fn is_misprinted(ran: &Ran) -> bool {
    matches!(ran.judgement.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
}

/// If it prints what it did in the `plain` run, that has shown the time which the work takes.
fn run_sparing(
    attempt: &Attempt<'_, '_>,
    mut job: Job,
    spared: Duration,
    plain: &Outcome,
) -> Result<Outcome, Abort> {
    job.limits.cpu += spared;
    job.limits.wall += spared;
    let limits = Limits { time: attempt.limits.time + spared, ..attempt.limits };
    let mut outcome = batch::execute(&Attempt { job, limits, ..*attempt })?;
    if outcome.stdout.head(u64::MAX)? == plain.stdout.head(u64::MAX)? {
        outcome.usage.cpu = outcome.usage.cpu.min(plain.usage.cpu);
    }
    Ok(outcome)
}

/// What a student would see on the screen.
fn conversation(reading: &Reading, dialogue: &Dialogue, input: &[u8]) -> Vec<DiffLine> {
    let (mut transcript, mut printed, mut typed) = (Transcript::default(), 0, 0);
    for (prompt, wait) in reading.prompts.iter().zip(&dialogue.waits) {
        transcript.add(DiffSide::Input, &input[typed..wait.typed]);
        transcript.add(DiffSide::Program, &reading.output[printed..prompt.start]);
        transcript.add(DiffSide::Prompt, &reading.output[prompt.clone()]);
        (printed, typed) = (wait.printed, wait.typed);
    }
    transcript.add(DiffSide::Input, &input[typed..dialogue.typed]);
    transcript.add(DiffSide::Program, &reading.output[printed..]);
    transcript.finish()
}
