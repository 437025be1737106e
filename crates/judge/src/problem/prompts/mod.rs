//! `prompts = true`: what a program prints to ask for its input does not count.
//!
//! The program is run on a terminal, and only the end of what it printed before a wait can be a
//! prompt. Where that end starts is decided by the wording of *all* the problem's answers, and never
//! by which one is right. So an output has one reading, and guesses gain nothing.

mod reading;
mod reference;
mod runs;
#[cfg(test)]
mod tests;
mod wording;

use std::io;
use std::sync::OnceLock;

use rookery_course::Problem;

pub(crate) use self::reading::Reading;
use self::reference::Habits;
pub(super) use self::reference::Prompter;
pub(crate) use self::runs::on_a_terminal;
use self::wording::{Known, Wording};
use super::checker::Case;
use super::test_case::Test;
use crate::error::{Abort, Error};
use crate::machine::Machine;
use crate::machine::cache::Key;

pub(crate) struct Prompts {
    tests: Vec<Test>,
    /// Of those tests' answers.
    wording: Wording,
    /// Of the samples' alone, by which those are read, so that they tell nothing of the others.
    public: Wording,
    /// The samples' inputs.
    samples: Vec<Key>,
    /// Of that wording, on which every verdict depends.
    pub(super) key: Key,
    /// How the reference prompts.
    habits: OnceLock<Result<Option<Habits>, Abort>>,
}

impl Prompts {
    /// `None` for a problem without the key. A test that is broken is for others to report.
    pub(super) fn new(machine: &Machine, problem: &Problem) -> Result<Option<Self>, Error> {
        if !problem.rules.prompts {
            return Ok(None);
        }
        let listed = problem.list_tests()?.tests;
        let tests: Vec<_> = listed.iter().flat_map(|it| Test::new(machine, problem, it)).collect();
        let (mut wording, mut public, mut samples) =
            (Wording::default(), Wording::default(), Vec::new());
        for test in &tests {
            let [input, answer] =
                [test.case().input, test.case().answer].map(|it| it.head(usize::MAX));
            let (input, answer) = (input.map_err(Abort::from)?, answer.map_err(Abort::from)?);
            wording.learn_test(&input, &answer);
            if test.files.name.is_sample() {
                public.learn_test(&input, &answer);
                samples.push(Key::of_bytes(input.trim_ascii_end()));
            }
        }
        let key = Key::of(&(wording.key(), public.key(), &samples));
        Ok(Some(Self { tests, key, wording, public, samples, habits: OnceLock::new() }))
    }

    /// What tells a prompt from an answer, on this test.
    pub(crate) fn known(&self, case: Case<'_>) -> io::Result<Known<'_>> {
        let input = case.input.head(usize::MAX)?;
        let is_a_sample = self.samples.contains(&Key::of_bytes(input.trim_ascii_end()));
        Ok(Known::new(
            if is_a_sample { &self.public } else { &self.wording },
            input,
            case.answer.head(usize::MAX)?,
        ))
    }
}
