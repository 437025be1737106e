//! A program that talks with an interactor.
//!
//! The run that counts has pipes straight between the two, since relaying each line would double
//! its time. Only a run that fails is repeated through a relay, for its transcript and to see
//! whether the program floods.
//!
//! An interactor that fails after the program has ended may have tripped over that end, or over a
//! bug of its own. The repeat tells which by holding the end back: a bug strikes all the same.

use std::time::Duration;

use rookery_results::{Judgement, Verdict, words};
use rookery_sandbox::{Conversation, Job, Listener, Resource, Termination};

use super::attempt::{Attempt, Ran};
use super::blame::{Endings, blame};
use super::classify::{after_checking, classify};
use super::fairness::Fairness;
use super::transcript::Transcript;
use crate::error::Abort;
use crate::machine::{Data, Turn};
use crate::problem::{Case, Exercise, Interactor, OwnProgram};
use crate::program::{Ending, RunFailure};

/// How long the repeat waits, where the two are already known to wait for each other.
const SHORT_WAIT: Duration = Duration::from_millis(300);
/// The least time for which the repeat holds back the end of the program's output.
const SHORT_DELAY: Duration = Duration::from_millis(50);
const IDLE: Termination = Termination::Stopped(Resource::Wall);

/// One conversation, and what the interactor made of it.
struct Talk {
    conversation: Conversation,
    ruling: Result<Judgement, Abort>,
    /// Whether the ruling leaves nothing for the rest of the program's run to decide.
    is_final: bool,
    /// testlib's TOUT.
    record: Vec<u8>,
}

pub(super) fn run(attempt: &Attempt<'_, '_>, interactor: &Interactor<'_>) -> Result<Ran, Abort> {
    let (mut ran, record) = converse(attempt, interactor)?;
    if ran.judgement.credit > 0.0 && attempt.exercise.problem.rules.checker.is_some() {
        let checked = attempt.exercise.checker.check(attempt.case, Data::Bytes(&record))?;
        if checked.credit < ran.judgement.credit {
            ran.judgement = checked;
            ran.judgement.diff = repeat(attempt, interactor, false, None)?.0.finish();
        }
    }
    Ok(ran)
}

/// What the interactor says of the problem's reference, and the record that it leaves.
pub(super) fn try_reference(
    exercise: &Exercise<'_>,
    interactor: &Interactor<'_>,
    reference: &OwnProgram<'_>,
    case: Case<'_>,
) -> Result<(Judgement, Vec<u8>), Abort> {
    let (mut job, language) = (reference.job(&[])?, reference.language());
    exercise.furnish(&mut job, language, 0);
    let (limits, fairness) = (reference.limits, &Fairness::default());
    let (ran, record) =
        converse(&Attempt { exercise, job, language, limits, case, fairness }, interactor)?;
    Ok((ran.judgement, record))
}

fn converse(
    attempt: &Attempt<'_, '_>,
    interactor: &Interactor<'_>,
) -> Result<(Ran, Vec<u8>), Abort> {
    let &Attempt { language, limits, fairness, ref job, .. } = attempt;
    // A program that was stopped because the interactor had done with it has not timed out.
    let Talk { conversation, ruling, is_final, record } = fairness.run(
        limits,
        |turn| talk(attempt, interactor, turn, job, None, None),
        |Talk { conversation, is_final, .. }| {
            let is_over = conversation.partner_ended_first && *is_final;
            (!is_over && !conversation.flooded).then_some(&conversation.program)
        },
    )?;
    let Conversation { program: mut outcome, partner, partner_ended_first, mut flooded, .. } =
        conversation;
    let program = classify(&Ending::from(&outcome), limits, language);
    let is_idle = outcome.termination == IDLE;

    let is_suspect =
        ruling.is_err() && !partner_ended_first && interactor.may_have_lacked_input(&partner);
    // An interactor that sleeps before it fails must get the time to do so again.
    let slept = partner.usage.wall.saturating_sub(outcome.usage.wall + partner.usage.cpu);
    let delay = is_suspect.then(|| SHORT_DELAY + slept * 2);

    let (mut transcript, mut was_cut_short) = (Transcript::default(), false);
    if program.is_some() || !ruling.as_ref().is_ok_and(Judgement::is_accepted) {
        let (heard, again) = repeat(attempt, interactor, is_idle, delay)?;
        was_cut_short =
            is_suspect && again.ruling.is_err() && !again.conversation.partner_ended_first;
        // What earns credit is held to the limit no more strictly than what is accepted.
        flooded |= again.conversation.flooded && (is_final || program.is_some());
        // A program that goes by chance may do better this time, which would only mislead.
        let has_ended_well = again.conversation.program.termination == Termination::Exited(0);
        if !has_ended_well || !again.ruling.is_ok_and(|it| it.is_accepted()) {
            transcript = heard;
        }
    }
    let flood = RunFailure::Over(Resource::Output).in_words(limits);
    let judgement = blame(Endings {
        program,
        is_idle,
        flood: flooded.then(|| Judgement::new(Verdict::OutputLimitExceeded, flood)),
        interactor: ruling,
        interactor_hung: matches!(
            partner.termination,
            Termination::Stopped(Resource::Cpu | Resource::Wall)
        ),
        interactor_was_first: partner_ended_first,
        interactor_said_wrong: is_final,
        interactor_was_cut_short: was_cut_short,
        is_kattis: interactor.is_kattis(),
    })?;
    let mut judgement = after_checking(&Ending::from(&outcome), language, judgement);
    judgement.diff = transcript.finish();
    let has_stalled =
        is_idle && !partner_ended_first && judgement.verdict == Verdict::TimeLimitExceeded;
    if is_idle && judgement.verdict != Verdict::TimeLimitExceeded {
        // It was cut short, which is nothing of the machine's: the verdict can be cached.
        outcome.termination = Termination::Exited(0);
    }
    Ok((Ran { judgement, outcome, note: has_stalled.then(words::flush) }, record))
}

/// The conversation once more, through the relay.
fn repeat(
    attempt: &Attempt<'_, '_>,
    interactor: &Interactor<'_>,
    was_idle: bool,
    delay: Option<Duration>,
) -> Result<(Transcript, Talk), Abort> {
    let (mut job, mut transcript) = (attempt.job.clone(), Transcript::default());
    if was_idle {
        job.limits.wall = SHORT_WAIT;
    }
    let hear = &mut |side, bytes: &[u8]| transcript.hear(side, bytes);
    let again = talk(attempt, interactor, Turn::Shared, &job, delay, Some(hear))?;
    Ok((transcript, again))
}

fn talk(
    attempt: &Attempt<'_, '_>,
    interactor: &Interactor<'_>,
    turn: Turn,
    job: &Job,
    delay: Option<Duration>,
    listener: Option<Listener<'_>>,
) -> Result<Talk, Abort> {
    let machine = &attempt.exercise.builder.machine;
    let mut session = interactor.session(machine, attempt.case)?;
    // When both wait, it is the program that is stopped.
    session.job.limits.wall =
        session.job.limits.wall.max(job.limits.wall * 2) + delay.unwrap_or_default();
    let content = interactor.content();
    let conversation = machine.converse(turn, [job, &session.job], &content, delay, listener)?;
    let ruling = interactor.ruling(&session, &conversation.partner);
    let is_content =
        content.iter().any(|&it| conversation.partner.termination == Termination::Exited(it));
    Ok(Talk {
        is_final: !is_content || !ruling.as_ref().is_ok_and(|it| it.credit > 0.0),
        ruling,
        record: session.record(),
        conversation,
    })
}
