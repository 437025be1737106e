//! Inputs near the tests, by which to tell a repair from a change that passes a few tests by luck.
//!
//! Nothing says that such an input is valid. It counts only if several right programs agree on it,
//! and a repair may still fail a few, since a program can have a second bug that no test shows.

use std::collections::HashSet;
use std::sync::OnceLock;

use rookery_class::Program;
use rookery_results::{Limits, Verdict};
use rookery_sandbox::Termination;

use super::budget::Budget;
use crate::error::Abort;
use crate::machine::Data;
use crate::machine::cache::Key;
use crate::problem::{Case, Test, TestSet};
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
    /// A few different programs that pass, the cheapest to run first.
    right: Vec<&'a Program>,
    /// Made when the first change has passed every test.
    pairs: OnceLock<Pairs>,
}

impl<'a> Variations<'a> {
    pub(super) fn new(test_set: &'a TestSet<'a>, right: &[&'a Program]) -> Self {
        let (mut all, mut seen) = (right.to_vec(), HashSet::new());
        all.sort_by_cached_key(|it| std::cmp::Reverse(runs(test_set, it)));
        let right =
            all.into_iter().filter(|it| seen.insert(it.hash())).take(2 * WITNESSES).collect();
        Self { test_set, right, pairs: OnceLock::new() }
    }

    pub(super) fn have_witnesses(&self) -> bool {
        self.right.len() >= WITNESSES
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
            // It may be right, and only slow.
            if run.judgement.verdict == Verdict::TimeLimitExceeded {
                break;
            }
            failures += usize::from(!run.judgement.is_accepted());
            if failures * ONE_IN > pairs.len() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn make(&self) -> Result<Pairs, Abort> {
        let (exercise, tests) = (&self.test_set.exercise, self.small_tests());
        let (true, Some(trial)) = (self.have_witnesses(), tests.first()) else {
            return Ok(Vec::new());
        };
        let journal = exercise.plan(self.right[0])?.journal(&exercise.builder.machine);
        let all = self.right.iter().map(|it| (it.hash(), self.test_set.verdict_keys(it)));
        let key = Key::of(&("variations", Vec::from_iter(all)));
        if let Some(known) = journal.get(key) {
            return Ok(known);
        }
        let (mut witnesses, mut count) = (Vec::new(), MOST_INPUTS);
        for program in &self.right {
            let (runner, limits) =
                (Runner::build(exercise, program)?, short(exercise.limits_for(program)));
            // One that is right but slow would agree on nothing.
            if runner.try_test(trial, limits)?.0.judgement.is_accepted() {
                witnesses.push((runner, limits));
                count = count.min(runs(self.test_set, program) / 4);
            }
            if witnesses.len() == WITNESSES {
                break;
            }
        }
        let inputs = tests.iter().map(|it| it.case().input.head(LARGEST_INPUT));
        let mut pairs = Vec::new();
        if witnesses.len() == WITNESSES {
            for input in varied(&inputs.collect::<Result<Vec<_>, _>>()?, count) {
                pairs.extend(agreed_answer(&witnesses, &input)?.map(|answer| (input, answer)));
            }
        }
        exercise.builder.machine.still_wanted()?;
        if self.test_set.changed_file().is_none() {
            journal.put(key, &pairs);
        }
        Ok(pairs)
    }

    /// Those that are nothing but an input.
    fn small_tests(&self) -> Vec<&Test> {
        let is_fit = |it: Case<'_>| it.command.is_none() && it.input.size() <= LARGEST_INPUT as u64;
        self.test_set.tests.iter().filter(|it| is_fit(it.case())).take(MOST_INPUTS).collect()
    }
}

/// How many a search can afford in this program's language.
fn runs(test_set: &TestSet<'_>, program: &Program) -> usize {
    test_set.exercise.language_of(program).map_or(0, |it| Budget::new(it).runs())
}

fn case<'a>(input: &'a [u8], answer: &'a [u8]) -> Case<'a> {
    Case { input: Data::Bytes(input), answer: Data::Bytes(answer), command: None }
}

/// An input that is not valid may keep a program waiting.
fn short(limits: Limits) -> Limits {
    Limits { time: limits.time / 5, ..limits }
}

fn agreed_answer(
    witnesses: &[(Runner<'_>, Limits)],
    input: &[u8],
) -> Result<Option<Vec<u8>>, Abort> {
    let (first, limits) = &witnesses[0];
    let (_, outcome) = first.try_case(case(input, b""), *limits)?;
    let answer = Data::Output(&outcome.stdout).head(16 * LARGEST_INPUT)?;
    let mut agree = outcome.termination == Termination::Exited(0);
    for (runner, limits) in &witnesses[1..] {
        agree = agree && runner.try_case(case(input, &answer), *limits)?.0.judgement.is_accepted();
    }
    Ok(agree.then_some(answer))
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
