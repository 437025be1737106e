//! How much a search may do. Its steps are counted at fixed prices, and not timed, so that a busy
//! machine finds what an idle one does. A price is in milliseconds of CPU time, roughly.

use std::time::Duration;

use rookery_course::Language;
use rookery_syntax::Grammar;

const ALLOWANCE: u64 = 2200;
/// However slow a language or a framework is to start, a search gets this many runs.
const FEWEST_RUNS: u64 = 40;

pub(super) struct Budget {
    left: u64,
    run: u64,
    build: u64,
    /// What a build costs more for each KiB of source.
    per_kib: u64,
}

impl Budget {
    pub(super) fn new(language: &Language) -> Self {
        let (run, build, per_kib) = match (language.grammar, language.framework.is_some()) {
            (Some(Grammar::Python), false) => (20, 20, 1),
            (Some(Grammar::Python), true) => (150, 20, 1),
            (Some(Grammar::Java), false) => (80, 500, 8),
            (Some(Grammar::Java), true) => (350, 600, 8),
            (Some(Grammar::Cpp), false) => (3, 500, 8),
            (Some(Grammar::Cpp), true) => (5, 1000, 8),
            (_, false) => (2, 40, 4),
            (_, true) => (3, 150, 4),
        };
        Self { left: ALLOWANCE.max(FEWEST_RUNS * run + 2 * build), run, build, per_kib }
    }

    /// How many runs are left, if none is slow.
    pub(super) fn runs(&self) -> usize {
        (self.left / self.run) as usize
    }

    /// The bytes of changes that are worth building at once.
    pub(super) fn room(&self) -> usize {
        (self.left / 5 / self.per_kib).min(100) as usize * 1024
    }

    /// After this, a run on a small test is taken to be endless.
    pub(super) fn patience(&self) -> Duration {
        Duration::from_millis(10 + 4 * self.run)
    }

    /// `beyond` is the time that it is known to take, or was given and used up.
    pub(super) fn pay_for_a_run(&mut self, beyond: Duration) {
        self.left = self.left.saturating_sub(self.run.max(beyond.as_millis() as u64));
    }

    /// Says whether there was enough left.
    pub(super) fn pay_for_a_build(&mut self, bytes: usize) -> bool {
        let rest = self.left.checked_sub(self.build + self.per_kib * (bytes as u64 >> 10));
        self.left = rest.unwrap_or(self.left);
        rest.is_some()
    }
}
