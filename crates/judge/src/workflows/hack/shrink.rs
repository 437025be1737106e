//! From a failing input to one that no cut makes smaller.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::cuts::{Family, Shape, Sort};
use super::probes::{Failure, Probe, Prober};
use super::suspect::Suspect;
use crate::error::Abort;
use crate::machine::cache::Key;
use crate::problem::authoring;

/// A family is a wrong guess if this many of its cuts are invalid before one is valid.
const WRONG_GUESS: usize = 3;
/// The first round takes only this many cuts of each family, so that cheap gains come first.
const BOLD: usize = 24;

pub(super) type Found = (Arc<Probe>, Failure);

pub(super) struct Shrinking<'a, 'j> {
    pub(super) prober: &'j Prober<'j>,
    pub(super) suspect: &'a Suspect<'j>,
    pub(super) best: Found,
    /// Every input that has been offered. None is run twice, so shrinking cannot go in circles.
    pub(super) tried: HashSet<Key>,
    pub(super) deadline: Instant,
    /// How many more cuts may be tried.
    pub(super) tries: usize,
    /// How many are tried at once. The first that fails is taken, so this changes only the time.
    pub(super) jobs: usize,
}

enum Trial {
    Invalid,
    Passed,
    Failed(Box<Found>),
}

impl Shrinking<'_, '_> {
    /// Whether it ended because no cut was left.
    pub(super) fn run(&mut self) -> Result<bool, Abort> {
        if let Some(shrinker) = &self.prober.authoring.shrinker {
            while self.take_first(
                Box::new(authoring::smaller(shrinker, &self.best.0.input)?.into_iter()),
                usize::MAX,
            )? {}
            return Ok(!self.is_spent());
        }
        let [structure @ .., blind, values] = Sort::ALL;
        while self.round(&structure, BOLD)? {}
        loop {
            while self.round(&structure, usize::MAX)? || self.round(&[blind], usize::MAX)? {}
            // Each new value makes all cuts new again, so the values go down as far as they can first.
            if !self.round(&[values], usize::MAX)? {
                return Ok(!self.is_spent());
            }
            while self.round(&[Sort::Ranks, values], usize::MAX)? {}
        }
    }

    /// Tries up to `most` cuts of each family. True if any made it smaller.
    fn round(&mut self, sorts: &[Sort], most: usize) -> Result<bool, Abort> {
        let mut has_gained = false;
        for &sort in sorts {
            let mut next = 0;
            // A gain gives new families, and the work goes on with the one in the same place.
            'gain: while !self.is_spent() {
                let probe = Arc::clone(&self.best.0);
                let shape = Shape::new(&probe.input, self.prober.can_validate());
                // A number may have a lower limit, so its first cuts may all be invalid.
                let patience = if sort == Sort::Values { usize::MAX } else { WRONG_GUESS };
                for family in sort.families(&shape).into_iter().skip(next) {
                    if self.take_first(Box::new(family.take(most)), patience)? {
                        has_gained = true;
                        continue 'gain;
                    }
                    next += 1;
                }
                break;
            }
        }
        Ok(has_gained)
    }

    /// Takes the first cut that is valid and fails with the same verdict, if there is one.
    fn take_first(&mut self, mut family: Family<'_>, patience: usize) -> Result<bool, Abort> {
        let (mut invalid, mut has_valid) = (0, false);
        while !self.is_spent() {
            let is_new = |cut: &Vec<u8>| {
                cut.len() <= self.best.0.input.len() && !self.tried.contains(&Key::of_bytes(cut))
            };
            let batch: Vec<_> = family.by_ref().filter(is_new).take(self.jobs).collect();
            if batch.is_empty() {
                break;
            }
            for (cut, trial) in
                batch.iter().zip(self.prober.builder.machine.map(&batch, |cut| self.trial(cut)))
            {
                if !self.tried.insert(Key::of_bytes(cut)) {
                    continue;
                }
                self.tries = self.tries.saturating_sub(1);
                match trial? {
                    Trial::Failed(found) => {
                        self.best = *found;
                        return Ok(true);
                    }
                    Trial::Passed => has_valid = true,
                    Trial::Invalid => invalid += 1,
                }
                if !has_valid && invalid >= patience {
                    return Ok(false);
                }
            }
        }
        Ok(false)
    }

    fn trial(&self, cut: &[u8]) -> Result<Trial, Abort> {
        let Some(probe) = self.prober.cut(cut.to_vec())? else { return Ok(Trial::Invalid) };
        Ok(match self.prober.challenge(self.suspect, &probe)? {
            Some(failure) if failure.verdict() != self.best.1.verdict() => Trial::Passed,
            Some(_) if !self.prober.is_plausible(&probe, self.suspect)? => Trial::Invalid,
            Some(failure) => Trial::Failed(Box::new((probe, failure))),
            None => Trial::Passed,
        })
    }

    fn is_spent(&self) -> bool {
        self.tries == 0 || Instant::now() >= self.deadline
    }
}
