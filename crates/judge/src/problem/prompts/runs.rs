//! Which run on a terminal counts. The choice never looks at the answer, or a program could give
//! another in each.

use std::time::Duration;

use bytesize::ByteSize;
use rookery_course::Language;
use rookery_sandbox::{
    Dialogue, Job, JobLimits, Outcome, Resource, Terminal, Termination, View, Wait,
};

use crate::error::Abort;
use crate::machine::{Data, Machine};

const ENDED_WELL: Termination = Termination::Exited(0);

/// `plain` is how `job` ran with all of its input at hand, and `run` runs a job on that input.
pub(crate) fn on_a_terminal(
    machine: &Machine,
    (job, language): (&Job, Option<&Language>),
    input: &[u8],
    plain: &Outcome,
    run: &dyn Fn(Job) -> Result<Outcome, Abort>,
) -> Result<Outcome, Abort> {
    let run = |terminal| {
        let mut job = job.clone();
        job.env.extend(language.into_iter().flat_map(|it| it.terminal_env.clone()));
        job.streams.terminal = Some(terminal);
        run(job)
    };
    let has_rows = input
        .split(|&byte| byte == b'\n')
        .any(|line| line.trim_ascii().iter().any(u8::is_ascii_whitespace));
    // Word by word, a program that asks for each value of a line waits for each.
    let is_hidden = language.is_some_and(|it| it.hides_terminal);
    let mut terminal = Terminal { by_words: has_rows, is_hidden, enter_at: None };
    let mut outcome = run(terminal)?;
    if outcome.termination == Termination::Stopped(Resource::Wall) && outcome.dialogue.typed == 0 {
        prove_that_waits_show(machine)?;
    }
    // Any other gets lines, since it may take whatever one read gives it for a line.
    let is_within_a_line = |wait: &Wait| input[..wait.typed].last().is_some_and(|&it| it != b'\n');
    let asks_for_each = outcome.dialogue.waits.iter().any(is_within_a_line)
        && outcome.stdout.head(u64::MAX)? == plain.stdout.head(u64::MAX)?;
    if has_rows && !asks_for_each {
        terminal.by_words = false;
        outcome = run(terminal)?;
    }
    // "Press Enter to exit" may fail at the end of the input, or read on for ever.
    if outcome.termination != ENDED_WELL && outcome.dialogue.ends > 0 {
        let enter_at = Some(match outcome.dialogue.ends {
            Dialogue::MOST_ENDS => 0,
            ends => ends - 1,
        });
        let again = run(Terminal { enter_at, ..terminal })?;
        let has_stopped_crashing = matches!(again.termination, Termination::Exited(_))
            && again.stderr.is_empty()
            && !outcome.stderr.is_empty();
        if again.termination == ENDED_WELL || has_stopped_crashing {
            return Ok(again);
        }
    }
    Ok(outcome)
}

/// A kernel on which a wait cannot be seen would leave every program idle.
fn prove_that_waits_show(machine: &Machine) -> Result<(), Abort> {
    let limits = JobLimits::new(Duration::from_secs(2), ByteSize::mib(64), ByteSize::kib(1));
    let command = ["/bin/sh", "-c", "read line"].map(String::from).to_vec();
    let mut job = Job::new(command, View::system(&[], &[]), limits);
    job.streams.terminal = Some(Terminal::default());
    if machine.run(&job, Some(Data::Bytes(b"\n")))?.termination == ENDED_WELL {
        return Ok(());
    }
    Err(Abort::JudgeError(
        "this kernel does not show when a program waits at a terminal, which `prompts` needs"
            .into(),
    ))
}
