//! What a checker or an interactor means by how it ended, in each convention.

use std::fs;
use std::path::Path;

use rookery_course::Protocol;
use rookery_results::{Judgement, Message, Verdict, words};
use rookery_sandbox::{Outcome, Termination};

use super::credit::{Credit, WRONG, kattis_score, stated_points, testlib_credit};
use super::own_program::{OwnProgram, Role, last_words};
use crate::error::Abort;

/// `feedback` has the files that it left.
pub(super) fn ruling(
    program: &OwnProgram<'_>,
    outcome: &Outcome,
    feedback: &Path,
) -> Result<Judgement, Abort> {
    let Termination::Exited(status) = outcome.termination else {
        return Err(program.crash(outcome));
    };
    let protocol = program.program.protocol;
    // An uncaught exception ends many languages with 1, which must not read as "wrong".
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    let raised = program.language().is_some_and(|language| language.shows_a_crash(&stderr));
    let reject = |said: &[u8]| rejection(program.role, said);
    let credit = testlib_credit(program.role, &stderr, status, program.accept_score)
        .filter(|_| protocol == Protocol::Testlib && !raised);
    if let Some(credit) = credit {
        return Ok(credited(credit, || reject(&outcome.stderr)));
    }
    match (protocol, status) {
        (Protocol::Testlib | Protocol::Hustoj, 0) => Ok(Judgement::accepted()),
        (Protocol::Kattis, 42) => {
            let scored = kattis_score(feedback, program.accept_score);
            let scored = scored.map_err(|fault| program.error(fault))?;
            Ok(scored.map_or_else(Judgement::accepted, |(score, full, credit)| {
                let reason = words::scores(named(program.role), score, full);
                credited(credit, || Judgement::new(Verdict::WrongAnswer, reason))
            }))
        }
        (Protocol::Kattis, 43) => {
            let [judges, teams] = ["judgemessage.txt", "teammessage.txt"]
                .map(|name| fs::read(feedback.join(name)).unwrap_or_default());
            let said = [&judges, &teams, &outcome.stderr]
                .into_iter()
                .find(|it| !it.trim_ascii().is_empty());
            let mut judgement = reject(said.unwrap_or(&judges));
            judgement.student_reason = Some(reject(&teams).reason.text);
            Ok(judgement)
        }
        (Protocol::Testlib, _) if WRONG.contains(&status) && !raised => {
            let mut judgement = reject(&outcome.stderr);
            if stated_points(stderr.trim_start()).is_some_and(|(points, _)| points > 0.0) {
                let said = judgement.reason.text;
                let cure = "that earns nothing, and to give those points it must exit with 7";
                judgement.reason = Message::verbatim(format_args!("{said}; {cure}")).into();
                judgement.student_reason = Some(said);
            }
            Ok(judgement)
        }
        (Protocol::Hustoj, _) if !raised => Ok(reject(&outcome.stderr)),
        _ if raised => Err(program.crash(outcome)),
        _ => Err(program
            .error(format!("failed with exit status {status}: {}", last_words(&outcome.stderr)))),
    }
}

fn credited(Credit { share, stated }: Credit, rejection: impl FnOnce() -> Judgement) -> Judgement {
    let judgement = if share < 1.0 { rejection() } else { Judgement::accepted() };
    Judgement { credit: share, stated, ..judgement }
}

fn rejection(role: Role, said: &[u8]) -> Judgement {
    let reason = match last_words(said) {
        said if !said.is_empty() => words::says(named(role), said),
        _ if role == Role::Checker => words::checker_rejects(),
        _ => words::interactor_rejects(),
    };
    Judgement::new(Verdict::WrongAnswer, reason)
}

fn named(role: Role) -> Message {
    if role == Role::Checker { words::checker() } else { words::interactor() }
}
