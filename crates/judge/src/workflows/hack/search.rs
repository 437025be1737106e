//! The search for one program's smallest failing input.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rookery_results::{Counterexample, Message, Verdict, printable};

use super::probes::{Failure, Probe, Prober};
use super::shrink::{Found, Shrinking};
use super::suspect::Suspect;
use crate::error::Abort;
use crate::machine::cache::Key;
use crate::problem::authoring::LARGEST_SIZE;

/// In how many steps the size climbs from 1 to the largest.
const RAMP: usize = 24;
/// How many smaller sizes are tried when there is no shrinker.
const RESAMPLES: usize = 16;
/// A test larger than this is too slow to shrink.
const LARGEST_START: u64 = 1 << 20;
const SHOWN: usize = 2000;

pub(super) struct Search<'j> {
    prober: &'j Prober<'j>,
    pub(super) suspect: Suspect<'j>,
    /// Every input that has been offered.
    tried: HashSet<Key>,
}

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) time: Duration,
    pub(super) inputs: usize,
    /// How many cuts are tried; of those that each take a whole time limit, a tenth.
    pub(super) cuts: usize,
    /// How many cuts are tried at once.
    pub(super) jobs: usize,
}

impl Effort {
    /// For one of so many files that are searched side by side.
    pub(super) fn full(prober: &Prober<'_>, files: usize) -> Self {
        let jobs = prober.builder.machine.jobs().div_ceil(files.max(1));
        Self { time: prober.options.budget, inputs: usize::MAX, cuts: usize::MAX, jobs }
    }

    /// For every wrong program of a class, unasked. The counts end it long before the time does.
    pub(super) fn slight(prober: &Prober<'_>) -> Self {
        Self { time: prober.options.budget * 6, inputs: RAMP, cuts: 24, jobs: 1 }
    }
}

/// How a search ended.
pub(super) enum Fate {
    /// The failing input: as it may be saved, shrunk, and as it is shown. With no validator, only
    /// the generator's own is sure to be fit for a test.
    Broken {
        to_save: Arc<Probe>,
        probe: Arc<Probe>,
        shown: Counterexample,
        student_reason: Option<Message>,
    },
    /// It got this many different inputs right, of so many that were generated.
    Survived { inputs: usize, steps: usize },
}

/// Small sizes first. After the first climb, every other input is of the largest size.
pub(super) fn size(step: usize) -> u32 {
    let rung = match step {
        0..RAMP => step,
        _ if step.is_multiple_of(2) => RAMP - 1,
        _ => step / 2 % RAMP,
    };
    let share = rung as f64 / (RAMP - 1) as f64;
    1 + (f64::from(LARGEST_SIZE - 1) * share * share).round() as u32
}

impl<'j> Search<'j> {
    pub(super) fn new(prober: &'j Prober<'j>, suspect: Suspect<'j>) -> Self {
        Self { prober, suspect, tried: HashSet::new() }
    }

    /// If the generator finds nothing, shrinking starts from `known`, a test that the program fails.
    pub(super) fn run(&mut self, known: Option<&Path>, effort: Effort) -> Result<Fate, Abort> {
        let options = self.prober.options;
        let deadline = Instant::now() + effort.time;
        let (mut found, mut step) = (None, 0);
        while found.is_none() && step < effort.inputs && Instant::now() < deadline {
            found = self.offer(self.prober.generated(step, size(step))?)?;
            step += 1;
        }
        let known =
            known.filter(|path| path.metadata().is_ok_and(|test| test.len() <= LARGEST_START));
        if let (None, Some(path)) = (&found, known) {
            found = self.offer(self.prober.probe(std::fs::read(path)?)?)?;
        }
        let Some(mut found) = found else {
            return Ok(Fate::Survived { inputs: self.tried.len(), steps: step });
        };

        let deadline = Instant::now() + (options.budget * 3).max(Duration::from_secs(30));
        if self.prober.authoring.shrinker.is_none() && self.suspect.original.is_none() {
            found = self.resample(found, step, deadline)?;
        }
        let (prober, whole) = (self.prober, Arc::clone(&found.0));
        let mut shrinking = Shrinking {
            prober,
            suspect: &self.suspect,
            tried: std::mem::take(&mut self.tried),
            deadline,
            tries: effort.cuts
                / if found.1.verdict() == Verdict::TimeLimitExceeded { 10 } else { 1 },
            jobs: effort.jobs,
            best: found,
        };
        let minimal = shrinking.run()?;
        let (probe, Failure { run, output }) = shrinking.best;
        let shown = Counterexample {
            verdict: run.judgement.verdict,
            message: run.judgement.reason.message(),
            input: printable(&probe.input, usize::MAX),
            expected: printable(&probe.answer, SHOWN),
            actual: printable(&output, SHOWN),
            seed: options.seed,
            minimal,
            unchecked: !prober.can_validate() && probe.input != whole.input,
        };
        let to_save = if shown.unchecked { whole } else { Arc::clone(&probe) };
        Ok(Fate::Broken { to_save, probe, shown, student_reason: run.judgement.student_reason })
    }

    /// Runs the program on a probe, unless that is invalid or has been tried.
    fn offer(&mut self, probe: Option<Arc<Probe>>) -> Result<Option<Found>, Abort> {
        self.prober.builder.machine.still_wanted()?;
        let Some(probe) = probe.filter(|probe| self.tried.insert(Key::of_bytes(&probe.input)))
        else {
            return Ok(None);
        };
        Ok(self.prober.challenge(&self.suspect, &probe)?.map(|failure| (probe, failure)))
    }

    /// The climb tries each size once or twice, so a smaller size may yet fail with another seed.
    fn resample(&mut self, best: Found, steps: usize, deadline: Instant) -> Result<Found, Abort> {
        let failing_size = size(steps.saturating_sub(1)) as usize;
        for index in (0..RESAMPLES).take_while(|_| Instant::now() < deadline) {
            let size = 1 + (failing_size - 1) * index / RESAMPLES;
            let probe = self.prober.generated(steps + index, size as u32)?;
            let probe = probe.filter(|probe| probe.input.len() < best.0.input.len());
            if let Some(found) = self.offer(probe)?.filter(|it| it.1.verdict() == best.1.verdict())
            {
                return Ok(found);
            }
        }
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_climb_from_the_smallest_to_the_largest() {
        let climb: Vec<u32> = (0..RAMP).map(size).collect();
        assert!(climb.is_sorted());
        assert_eq!((climb[0], climb[RAMP - 1]), (1, LARGEST_SIZE));
        assert!((RAMP..500).map(size).all(|size| (1..=LARGEST_SIZE).contains(&size)));
    }
}
