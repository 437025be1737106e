//! Inputs near the tests, by which to tell a repair from a change that passes a few tests by luck.
//!
//! Nothing says that such an input is valid. It counts only if several right programs agree on it,
//! and a repair may still fail a few, since a program can have a second bug that no test shows.

use std::collections::HashSet;
use std::sync::OnceLock;

use rookery_class::Program;
use rookery_results::Limits;
use rookery_sandbox::Termination;

use super::budget::Budget;
use crate::error::Abort;
use crate::machine::Data;
use crate::machine::cache::Key;
use crate::problem::{Case, TestSet};
use crate::run::Runner;

/// So many right programs must agree on an input.
const WITNESSES: usize = 3;
const LARGEST_INPUT: usize = 1 << 10;
const MOST_INPUTS: usize = 32;
/// A change that fails more than one input in so many is no repair.
const ONE_IN: usize = 3;
/// Fewer inputs than this show nothing.
const FEWEST: usize = 6;

/// Each input with its answer.
type Pairs = Vec<(Vec<u8>, Vec<u8>)>;

pub(super) struct Variations<'a> {
    test_set: &'a TestSet<'a>,
    right: &'a [&'a Program],
    /// Made when the first change has passed every test.
    pairs: OnceLock<Pairs>,
}

impl<'a> Variations<'a> {
    pub(super) fn new(test_set: &'a TestSet<'a>, right: &'a [&'a Program]) -> Self {
        Self { test_set, right, pairs: OnceLock::new() }
    }

    /// `most` is how many runs that may take.
    pub(super) fn are_mostly_passed(
        &self,
        runner: &Runner<'_>,
        limits: Limits,
        most: usize,
    ) -> Result<bool, Abort> {
        let all = self.pairs.get_or_init(|| self.make().unwrap_or_default());
        let pairs = &all[..all.len().min(most.max(FEWEST))];
        let mut failures = 0;
        for (input, answer) in pairs.iter().filter(|_| pairs.len() >= FEWEST) {
            let (run, _) = runner.try_case(case(input, answer), short(limits))?;
            failures += usize::from(!run.judgement.is_accepted());
            if failures * ONE_IN > pairs.len() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn make(&self) -> Result<Pairs, Abort> {
        let exercise = &self.test_set.exercise;
        let runs = |it: &Program| exercise.language_of(it).map_or(0, |it| Budget::new(it).runs());
        let mut seen = HashSet::new();
        let mut witnesses = Vec::from_iter(self.right.iter().filter(|it| seen.insert(it.hash())));
        witnesses.sort_by_key(|it| std::cmp::Reverse(runs(it)));
        let Some(witnesses) = witnesses.get(..WITNESSES) else { return Ok(Vec::new()) };
        let journal = exercise.plan(witnesses[0])?.journal(&exercise.builder.machine);
        let all = witnesses.iter().map(|it| (it.hash(), self.test_set.verdict_keys(it)));
        let key = Key::of(&("variations", Vec::from_iter(all)));
        if let Some(known) = journal.get(key) {
            return Ok(known);
        }
        let build = |it| Ok((Runner::build(exercise, it)?, short(exercise.limits_for(it))));
        let runners = witnesses.iter().map(|it| build(it)).collect::<Result<Vec<_>, Abort>>()?;
        let count = (runs(witnesses[WITNESSES - 1]) / 4).min(MOST_INPUTS);
        let mut pairs = Vec::new();
        for input in varied(&self.inputs()?, count) {
            pairs.extend(agreed_answer(&runners, &input).map(|answer| (input, answer)));
        }
        exercise.builder.machine.still_wanted()?;
        journal.put(key, &pairs);
        Ok(pairs)
    }

    /// Those of the small tests that are nothing but an input.
    fn inputs(&self) -> Result<Vec<Vec<u8>>, Abort> {
        let cases = self.test_set.tests.iter().map(|test| test.case());
        let plain =
            cases.filter(|it| it.command.is_none() && it.input.size() <= LARGEST_INPUT as u64);
        Ok(plain
            .take(MOST_INPUTS)
            .map(|it| it.input.head(LARGEST_INPUT))
            .collect::<Result<_, _>>()?)
    }
}

fn case<'a>(input: &'a [u8], answer: &'a [u8]) -> Case<'a> {
    Case { input: Data::Bytes(input), answer: Data::Bytes(answer), command: None }
}

/// An input that is not valid may keep a program waiting.
fn short(limits: Limits) -> Limits {
    Limits { time: limits.time / 5, ..limits }
}

fn agreed_answer(runners: &[(Runner<'_>, Limits)], input: &[u8]) -> Option<Vec<u8>> {
    let ((first, limits), others) = runners.split_first()?;
    let (_, outcome) = first.try_case(case(input, b""), *limits).ok()?;
    let answer = Data::Output(&outcome.stdout).head(16 * LARGEST_INPUT).ok()?;
    let agrees = |(runner, limits): &(Runner<'_>, Limits)| {
        runner.try_case(case(input, &answer), *limits).is_ok_and(|it| it.0.judgement.is_accepted())
    };
    (outcome.termination == Termination::Exited(0) && others.iter().all(agrees)).then_some(answer)
}

/// Up to `count` new inputs. Each is one of `inputs` with about half of its digits and letters
/// changed for others of their kind, so it has the same shape. The same call gives the same ones.
fn varied(inputs: &[Vec<u8>], count: usize) -> Vec<Vec<u8>> {
    let mut seen: HashSet<_> = inputs.iter().cloned().collect();
    let vary = |(round, input): (usize, &Vec<u8>)| {
        let mut dice = vec![0; input.len()];
        blake3::Hasher::new().update(&round.to_le_bytes()).finalize_xof().fill(&mut dice);
        // The first of several numbers is often a count, and a zero often has a meaning.
        let mut words = input.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty());
        let first = words.next().filter(|_| round % 2 == 0 && words.next().is_some());
        let kept = first.map_or(0, <[u8]>::len);
        let each = input.iter().zip(dice).enumerate().map(|(at, (&byte, die))| match byte {
            _ if at < kept || die < 128 => byte,
            b'1'..=b'9' => b'1' + die % 9,
            b'a'..=b'z' => b'a' + die % 26,
            _ => byte,
        });
        Vec::from_iter(each)
    };
    let all = inputs.iter().cycle().enumerate().take(8 * count).map(vary);
    all.filter(|it| seen.insert(it.clone())).take(count).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn varied_inputs_are_new_and_keep_their_shape() {
        let inputs = [b"3\n10 -2 7.5\n".to_vec(), b"\"ab\" 0\n".to_vec()];
        let shape = |input: &[u8]| {
            let kind = |&byte| match byte {
                b'1'..=b'9' => b'1',
                b'a'..=b'z' => b'a',
                other => other,
            };
            Vec::from_iter(input.iter().map(kind))
        };
        let all = super::varied(&inputs, 20);
        assert_eq!((all.len(), &all), (20, &super::varied(&inputs, 20)));
        for input in all {
            assert!(!inputs.contains(&input) && inputs.iter().any(|it| shape(it) == shape(&input)));
        }
        assert!(
            super::varied(&[], 20).is_empty() && super::varied(&[b"0\n".into()], 20).is_empty()
        );
    }
}
