//! Preparing a language's speed-ups, such as a precompiled header, when they will pay.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;

use super::Recipe;
use super::compile::{PATIENCE, limits, run_tool};
use crate::cache::{Key, Shelf};
use crate::language::Speedup;

/// How far one speed-up has got in this command.
#[derive(Default)]
pub(crate) struct Preparation {
    /// How many builds that it could serve have been announced.
    demand: AtomicUsize,
    fetched: OnceLock<Option<TempDir>>,
    made: OnceLock<Option<TempDir>>,
}

/// A speed-up with its prepared files.
pub(super) struct Ready<'j> {
    pub(super) speedup: &'j Speedup,
    pub(super) dir: &'j Path,
}

impl Ready<'_> {
    pub(super) fn flags(&self) -> impl Iterator<Item = String> {
        self.speedup
            .flags
            .iter()
            .map(|flag| flag.replace("{prepared}", &self.dir.to_string_lossy()))
    }
}

impl<'j> Recipe<'j> {
    /// Counts this build towards the speed-ups that could serve it, and returns their keys.
    pub(crate) fn announce(&self) -> Vec<Key> {
        let count = |(key, _, preparation): (Key, _, &Preparation)| {
            preparation.demand.fetch_add(1, Ordering::Relaxed);
            key
        };
        self.speedups().map(count).collect()
    }

    /// Gets the speed-up with this key ready, if it is worth it, so that builds need not wait.
    pub(crate) fn prepare(&self, key: Key) {
        for (key, speedup, preparation) in self.speedups().filter(|(own, ..)| *own == key) {
            self.obtain(key, speedup, preparation);
        }
    }

    pub(super) fn ready_speedups(&self) -> Vec<Ready<'j>> {
        let ready = |(key, speedup, preparation)| {
            Some(Ready { speedup, dir: self.obtain(key, speedup, preparation)? })
        };
        self.speedups().filter_map(ready).collect()
    }

    fn speedups(&self) -> impl Iterator<Item = (Key, &'j Speedup, &'j Preparation)> {
        let toolchain = self.toolchain;
        let all = toolchain.language.speedups.iter().zip(&toolchain.preparations);
        all.filter(|(speedup, _)| speedup.serves(&self.files[&self.source])).map(
            |(speedup, preparation)| {
                (Key::of(&(toolchain.fingerprint, speedup)), speedup, preparation)
            },
        )
    }

    /// A speed-up that cannot be prepared is done without.
    fn obtain(
        &self,
        key: Key,
        speedup: &Speedup,
        preparation: &'j Preparation,
    ) -> Option<&'j Path> {
        let (judge, toolchain) = (self.judge, self.toolchain);
        let fetch = || {
            let dir = judge.temp_dir().ok()?;
            judge.cache()?.fetch(Shelf::Toolchains, key, dir.path()).then_some(dir)
        };
        let make = || {
            let job = toolchain.job(&speedup.prepare, &toolchain.values(), limits(PATIENCE));
            let made = run_tool(judge, job, &speedup.files).ok().filter(|made| made.succeeded())?;
            if let Some(cache) = judge.cache() {
                cache.store(Shelf::Toolchains, key, made.dir.path());
            }
            Some(made.dir)
        };
        let pays = preparation.demand.load(Ordering::Relaxed).max(1) >= speedup.worth_from;
        let fetched = preparation.fetched.get_or_init(fetch).as_ref();
        fetched
            .or_else(|| pays.then(|| preparation.made.get_or_init(make).as_ref())?)
            .map(TempDir::path)
    }
}
