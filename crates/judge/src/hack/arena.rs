//! What all the searches on one problem share: its inputs, their answers, and the rules.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::sync::{Arc, Mutex};

use rookery_course::Source;

use super::HackOptions;
use crate::build::Recipe;
use crate::cache::Key;
use crate::checker::Case;
use crate::data::Data;
use crate::error::Fault;
use crate::grading::Suite;
use crate::helper::{Helper, Role};
use crate::oracle::{self, Oracle};
use crate::parallel::lock;
use crate::trial::{Contestant, Trial};
use crate::{Error, Judge, Limits, Verdict};

/// A slow but right program is no hack, so it gets this many times the limit.
const PATIENCE: u32 = 3;
/// How many bytes of inputs and answers are remembered for the other searches.
const MEMORY: usize = 24 << 20;

pub(super) struct Arena<'j> {
    pub(super) judge: &'j Judge<'j>,
    pub(super) oracle: Oracle<'j>,
    pub(super) options: HackOptions,
    /// The [`words`] of inputs that must not be shown.
    pub(super) forbidden: HashSet<blake3::Hash>,
    largest_test: u64,
    memo: Mutex<Memo>,
}

/// A valid input and its answer.
pub(super) struct Probe {
    pub(super) input: Vec<u8>,
    pub(super) answer: Vec<u8>,
}

/// How a program failed on a probe.
pub(super) struct Failure {
    pub(super) trial: Trial,
    pub(super) output: Vec<u8>,
}

/// Probes by how they were asked for; `None` for an invalid input.
#[derive(Default)]
struct Memo {
    probes: HashMap<Key, Option<Arc<Probe>>>,
    bytes: usize,
}

/// A hash of an input that does not depend on its layout.
pub(super) fn words(input: Data<'_>) -> io::Result<blake3::Hash> {
    let (mut hasher, mut last) = (BufWriter::new(blake3::Hasher::new()), b' ');
    for byte in input.reader()?.chain(&b" "[..]).bytes() {
        let byte = byte.map(|byte| if byte.is_ascii_whitespace() { b' ' } else { byte })?;
        if (last, byte) != (b' ', b' ') {
            hasher.write_all(&[byte])?;
        }
        last = byte;
    }
    Ok(hasher.into_inner()?.finalize())
}

impl Probe {
    pub(super) fn case(&self) -> Case<'_> {
        Case { input: Data::Bytes(&self.input), answer: Data::Bytes(&self.answer) }
    }
}

impl<'j> Arena<'j> {
    /// Fails if the problem has no reference or no generator.
    pub(super) fn new(
        judge: &'j Judge<'j>,
        suite: &'j Suite<'_>,
        options: HackOptions,
    ) -> Result<Self, Error> {
        let oracle = Oracle::new(judge, suite.problem)?;
        oracle.need(&oracle.reference, Role::Reference)?;
        oracle.need(&oracle.generator, Role::Generator)?;
        let sizes = suite.tests.iter().flat_map(|test| fs::metadata(&test.files.input));
        let largest_test = sizes.map(|found| found.len()).max().unwrap_or(0);
        Ok(Self {
            judge,
            oracle,
            options,
            forbidden: HashSet::new(),
            largest_test,
            memo: Mutex::default(),
        })
    }

    pub(super) fn enter(&self, source: &Source) -> Result<Contestant<'j>, Fault> {
        let recipe = Recipe::new(
            self.judge,
            self.judge.language(&source.extension)?,
            &source.text,
            BTreeMap::new(),
        )?;
        let (report, executable) = recipe.build(&recipe.journal())?;
        let executable = executable.ok_or_else(|| {
            Fault(format!("it does not build: {}", report.error.unwrap_or_default()))
        })?;
        Ok(Contestant::new(self.judge, executable))
    }

    /// The generator's input for this step of the seed's sequence, at this size.
    pub(super) fn generated(&self, step: usize, size: u32) -> Result<Option<Arc<Probe>>, Fault> {
        let key = Key::of_bytes(format!("{} {step} {size}", self.options.seed).as_bytes());
        self.remember(key, || {
            // 31 bits, which a generator in any language can read as an integer.
            let input =
                self.oracle.generate(present(&self.oracle.generator), key.number() >> 1, size)?;
            self.answered(input).map(Some)
        })
    }

    /// `None` if the input is invalid.
    pub(super) fn probe(&self, input: Vec<u8>) -> Result<Option<Arc<Probe>>, Fault> {
        self.remember(Key::of(&Key::of_bytes(&input)), || {
            match self.oracle.objection(Data::Bytes(&input))? {
                Some(_) => Ok(None),
                None => self.answered(input).map(Some),
            }
        })
    }

    fn answered(&self, input: Vec<u8>) -> Result<Probe, Fault> {
        let answer =
            oracle::answer(present(&self.oracle.reference), Data::Bytes(&input))?.head(u64::MAX)?;
        Ok(Probe { input, answer })
    }

    fn remember(
        &self,
        key: Key,
        make: impl FnOnce() -> Result<Option<Probe>, Fault>,
    ) -> Result<Option<Arc<Probe>>, Fault> {
        if let Some(known) = lock(&self.memo).probes.get(&key) {
            return Ok(known.clone());
        }
        let made = make()?.map(Arc::new);
        let bytes = 150 + made.as_ref().map_or(0, |probe| probe.input.len() + probe.answer.len());
        let mut memo = lock(&self.memo);
        if memo.bytes + bytes <= MEMORY {
            memo.bytes += bytes;
            memo.probes.insert(key, made.clone());
        }
        Ok(made)
    }

    /// How the program fails on `probe`, if it does so in a way that is fair to count.
    pub(super) fn challenge(
        &self,
        contestant: &Contestant<'_>,
        probe: &Probe,
    ) -> Result<Option<Failure>, Fault> {
        if !self.forbidden.is_empty() && self.forbidden.contains(&words(Data::Bytes(&probe.input))?)
        {
            return Ok(None);
        }
        let limits = contestant.limits(self.oracle.problem.limits);
        let limits = Limits { time: limits.time * PATIENCE, ..limits };
        let (trial, outcome) = contestant.try_case(&self.oracle.checker, probe.case(), limits)?;
        let counts = match trial.verdict {
            Verdict::Accepted => false,
            Verdict::TimeLimitExceeded => probe.input.len() as u64 <= self.largest_test,
            _ => true,
        };
        Ok(if counts {
            Some(Failure { trial, output: outcome.stdout.head(16 << 10)? })
        } else {
            None
        })
    }
}

fn present<'h, 'j>(slot: &'h Option<Helper<'j>>) -> &'h Helper<'j> {
    slot.as_ref().expect("an arena is made only for a problem that has this helper")
}
