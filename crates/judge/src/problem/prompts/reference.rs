//! The answer in what a reference prints, if that prompts too.
//!
//! A new answer may have new words, so it cannot be told from prompts as a student's is. It is the
//! prompts that are recognised: those that the reference shows on the stored tests or before any
//! input, and lines that read like a question. What is still in doubt is never stored.

use std::collections::HashSet;

use rookery_results::printable;
use rookery_sandbox::{Job, Outcome, Termination, Wait};

use super::Prompts;
use super::reading::{Reading, lines, stretches};
use super::runs::on_a_terminal;
use super::wording::{Known, Shape, is_blank, shape_of_line};
use crate::error::Abort;
use crate::machine::Data;
use crate::problem::checker::{Case, Checker};
use crate::problem::own_program::OwnProgram;

/// On how many stored tests the reference is watched.
const LESSONS: usize = 12;
const MARKS: [&str; 6] = [":", "?", ">", "=", "：", "？"];
const REQUESTS: [&str; 8] = ["enter", "press", "hit", "type", "input", "please", "choose", "give"];

/// How a reference prompts.
#[derive(Clone, Default)]
pub(super) struct Habits {
    lines: HashSet<Shape>,
    /// Whether a prompt after the first may end with its line, and whether within it.
    ends_lines: bool,
    leaves_lines_open: bool,
}

impl Habits {
    fn note(&mut self, prompt: &[u8], shows_the_style: bool) {
        let said = lines(prompt, 0..prompt.len()).filter(|(_, line)| !is_blank(line));
        self.lines.extend(said.map(|(_, line)| shape_of_line(line)));
        if shows_the_style && !is_blank(prompt) {
            self.ends_lines |= prompt.ends_with(b"\n");
            self.leaves_lines_open |= !prompt.ends_with(b"\n");
        }
    }
}

/// A reference that may prompt. Its outcomes come with the prompts left out of stdout.
pub(in crate::problem) struct Prompter<'a> {
    pub(in crate::problem) prompts: &'a Prompts,
    pub(in crate::problem) checker: &'a Checker<'a>,
    pub(in crate::problem) reference: &'a OwnProgram<'a>,
}

impl Prompter<'_> {
    /// By the rules for students.
    pub(in crate::problem) fn on_test(
        &self,
        job: &Job,
        case: Case<'_>,
    ) -> Result<(Outcome, Reading), Abort> {
        let known = self.prompts.known(case)?;
        let plain = self.reference.attempt(job, Some(case.input))?;
        let mut outcome =
            if self.passes(case, &plain)? { plain } else { self.converse(job, &known, &plain)? };
        let reading = Reading::new(outcome.stdout.head(u64::MAX)?, &outcome.dialogue.waits, &known);
        outcome.stdout = reading.rest(&known.answer).into();
        Ok((outcome, reading))
    }

    /// `furnish` makes a bare job fit for the stored tests.
    pub(in crate::problem) fn on_new_input(
        &self,
        job: &Job,
        input: Data<'_>,
        furnish: &dyn Fn(&mut Job),
    ) -> Result<Outcome, Abort> {
        let learnt = self.prompts.habits.get_or_init(|| self.learn(furnish)).clone()?;
        let plain = self.reference.attempt(job, Some(input))?;
        let never_prompts = learnt.as_ref().is_some_and(|habits| habits.lines.is_empty());
        if never_prompts && plain.termination == Termination::Exited(0) {
            return Ok(plain);
        }
        let known = self.prompts.known(Case { command: None, input, answer: Data::Bytes(b"") })?;
        let mut outcome = self.converse(job, &known, &plain)?;
        match read(outcome.stdout.head(u64::MAX)?, &outcome.dialogue.waits, &known, learnt) {
            Ok(reading) => outcome.stdout = reading.rest(b"").into(),
            Err(line) => {
                return Err(self.reference.error(format!(
                    "prints \"{}\" and then waits, which may be a prompt or an answer; end a \
                     prompt with `:` or `?`, or add this test with `--answer FILE`",
                    printable(line.trim_ascii(), 60)
                )));
            }
        }
        Ok(outcome)
    }

    /// `None` if the reference passes no stored test.
    fn learn(&self, furnish: &dyn Fn(&mut Job)) -> Result<Option<Habits>, Abort> {
        let mut job = self.reference.job(&[])?;
        furnish(&mut job);
        let mut cases: Vec<_> = self.prompts.tests.iter().map(|test| test.case()).collect();
        cases.sort_by_key(|case| case.input.size());
        let mut learnt = None;
        for &case in cases.iter().step_by(cases.len().div_ceil(LESSONS).max(1)) {
            let (outcome, reading) = self.on_test(&job, case)?;
            if self.passes(case, &outcome)? {
                let habits: &mut Habits = learnt.get_or_insert_default();
                for (prompt, wait) in reading.prompts.into_iter().zip(outcome.dialogue.waits) {
                    let is_within = wait.typed > 0 && (wait.typed as u64) < case.input.size();
                    habits.note(&reading.output[prompt], is_within);
                }
            }
        }
        Ok(learnt)
    }

    fn passes(&self, case: Case<'_>, outcome: &Outcome) -> Result<bool, Abort> {
        Ok(outcome.termination == Termination::Exited(0)
            && self.checker.check(case, Data::Output(&outcome.stdout))?.is_accepted())
    }

    fn converse(&self, job: &Job, known: &Known<'_>, plain: &Outcome) -> Result<Outcome, Abort> {
        let run = |job| self.reference.attempt(&job, Some(Data::Bytes(&known.input)));
        let program = (job, self.reference.language());
        on_a_terminal(self.checker.machine, program, &known.input, plain, &run)
    }
}

/// The error is a line of which there is no telling.
pub(super) fn read(
    output: Vec<u8>,
    waits: &[Wait],
    known: &Known<'_>,
    learnt: Option<Habits>,
) -> Result<Reading, Vec<u8>> {
    let (is_learnt, mut habits) = (learnt.is_some(), learnt.unwrap_or_default());
    let mut reading = Reading::new(output, waits, known);
    for ((text, wait), prompt) in stretches(waits).zip(&mut reading.prompts) {
        if wait.typed == 0 {
            habits.note(&reading.output[prompt.clone()], !is_learnt);
            continue;
        }
        let said: Vec<_> =
            lines(&reading.output, text.clone()).filter(|(_, line)| !is_blank(line)).collect();
        let familiar = said.iter().find(|(_, line)| habits.lines.contains(&shape_of_line(line)));
        prompt.start = match (familiar, said.last()) {
            (Some(&(at, _)), _) => at,
            (None, Some(&(at, line))) => {
                let is_prompt = is_prompt(line, wait, known, &habits, is_learnt);
                if is_prompt.ok_or_else(|| line.to_vec())? { at } else { text.end }
            }
            (None, None) => text.end,
        };
        // As `Enter two numbers` before `a: `.
        for &(at, line) in
            said.iter().rev().skip_while(|(at, _)| *at >= prompt.start).collect::<Vec<_>>()
        {
            if prompt.start == text.end || !requests(line) || known.is_a_line(line) {
                break;
            }
            prompt.start = at;
        }
    }
    Ok(reading)
}

fn requests(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_lowercase();
    let first = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    first.is_some_and(|word| REQUESTS.contains(&word) || word.starts_with('请'))
}

/// Of the last line before a wait, if that is not known by its words.
fn is_prompt(
    line: &[u8],
    wait: Wait,
    known: &Known<'_>,
    habits: &Habits,
    is_learnt: bool,
) -> Option<bool> {
    let text = String::from_utf8_lossy(line.trim_ascii()).to_lowercase();
    let requests = requests(line);
    let asks = requests || MARKS.iter().any(|mark| text.ends_with(mark));
    let is_open = !line.ends_with(b"\n");
    let is_its_style = if is_open { habits.leaves_lines_open } else { habits.ends_lines };
    let is_between_lines = known.input[..wait.typed].ends_with(b"\n");
    if known.is_a_line(line) || known.is_an_echo(line) {
        Some(false)
    } else if wait.typed == known.input.len() {
        Some(requests || (asks && is_its_style))
    } else if asks && (is_its_style || (is_between_lines && (is_open || !habits.lines.is_empty())))
    {
        Some(true)
    } else if !is_its_style || !text.contains(char::is_alphabetic) {
        (is_learnt || !requests).then_some(false)
    } else if is_between_lines && is_open {
        Some(true)
    } else {
        None
    }
}
