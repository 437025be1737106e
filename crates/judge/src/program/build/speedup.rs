//! Preparing a language's speed-ups, such as a precompiled header, when they will pay.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rookery_class::Blob;
use rookery_course::Speedup;
use tempfile::TempDir;

use super::plan::BuildPlan;
use super::tool::{PATIENCE, limits, run_tool};
use crate::machine::cache::{Key, Shelf};
use crate::machine::{Machine, lock};

/// How far each speed-up has got in this command.
#[derive(Default)]
pub(crate) struct Speedups(Mutex<HashMap<Key, Arc<Preparation>>>);

#[derive(Default)]
struct Preparation {
    /// How many builds that it could serve have been announced.
    demand: AtomicUsize,
    fetched: OnceLock<Option<TempDir>>,
    made: OnceLock<Option<TempDir>>,
}

/// A speed-up with its prepared files, which stay for as long as the [`Speedups`] do.
pub(super) struct Ready<'j> {
    pub(super) speedup: &'j Speedup,
    pub(super) dir: PathBuf,
}

impl Ready<'_> {
    pub(super) fn flags(&self) -> impl Iterator<Item = String> {
        self.fill(&self.speedup.flags)
    }

    fn fill(&self, flags: &[String]) -> impl Iterator<Item = String> {
        flags.iter().map(|flag| flag.replace("{prepared}", &self.dir.to_string_lossy()))
    }
}

impl Speedups {
    /// Counts this build towards the speed-ups that could serve it, and returns their keys.
    pub(crate) fn announce(&self, plan: &BuildPlan) -> Vec<Key> {
        let keys: Vec<Key> = serving(plan).map(|(key, _)| key).collect();
        for &key in &keys {
            self.preparation(key).demand.fetch_add(1, Ordering::Relaxed);
        }
        keys
    }

    /// Gets the speed-up with this key ready, if it is worth it, so that builds need not wait.
    pub(crate) fn prepare(&self, machine: &Machine, plan: &BuildPlan, key: Key) {
        for (key, speedup) in serving(plan).filter(|(own, _)| *own == key) {
            self.obtain(machine, plan, key, speedup);
        }
    }

    /// Those for its build.
    pub(super) fn ready<'j>(&self, machine: &Machine, plan: &'j BuildPlan) -> Vec<Ready<'j>> {
        self.ready_if(machine, plan, |it| it.run_flags.is_empty() || !it.flags.is_empty())
    }

    /// Those for its runs: each one's flags and folder.
    pub(super) fn for_runs(
        &self,
        machine: &Machine,
        plan: &BuildPlan,
    ) -> Vec<(Vec<String>, PathBuf)> {
        let all = self.ready_if(machine, plan, |speedup| !speedup.run_flags.is_empty());
        all.iter().map(|it| (it.fill(&it.speedup.run_flags).collect(), it.dir.clone())).collect()
    }

    fn ready_if<'j>(
        &self,
        machine: &Machine,
        plan: &'j BuildPlan,
        is_wanted: fn(&Speedup) -> bool,
    ) -> Vec<Ready<'j>> {
        let ready = |(key, speedup)| {
            Some(Ready { speedup, dir: self.obtain(machine, plan, key, speedup)? })
        };
        serving(plan).filter(|(_, speedup)| is_wanted(speedup)).filter_map(ready).collect()
    }

    fn preparation(&self, key: Key) -> Arc<Preparation> {
        Arc::clone(lock(&self.0).entry(key).or_default())
    }

    /// A speed-up that cannot be prepared is done without.
    fn obtain(
        &self,
        machine: &Machine,
        plan: &BuildPlan,
        key: Key,
        speedup: &Speedup,
    ) -> Option<PathBuf> {
        let (toolchain, preparation) = (&plan.toolchain, self.preparation(key));
        let fetch = || {
            let dir = machine.temp_dir().ok()?;
            machine.cache()?.fetch(Shelf::Toolchains, key, dir.path()).then_some(dir)
        };
        let make = || {
            let mut values = toolchain.values();
            values.flags.extend(flags_for(plan, speedup));
            let job = toolchain.job(&speedup.prepare, &values, limits(PATIENCE));
            let files = speedup.files.iter().map(|(name, text)| (name.clone(), Blob::new(text)));
            let made =
                run_tool(machine, job, &files.collect()).ok().filter(|made| made.succeeded())?;
            if let Some(cache) = machine.cache() {
                cache.store(Shelf::Toolchains, key, made.dir.path());
            }
            Some(made.dir)
        };
        let pays = preparation.demand.load(Ordering::Relaxed).max(1) >= speedup.worth_from;
        let fetched = preparation.fetched.get_or_init(fetch).as_ref();
        fetched
            .or_else(|| pays.then(|| preparation.made.get_or_init(make).as_ref())?)
            .map(|dir| dir.path().to_owned())
    }
}

fn serving(plan: &BuildPlan) -> impl Iterator<Item = (Key, &Speedup)> {
    let all = plan.language().speedups.iter().filter(|_| plan.sources.recipe.is_none());
    let texts = || plan.sources.units.iter().map(|unit| plan.sources.files[unit].text());
    all.filter(move |speedup| texts().all(|text| speedup.serves(text))).map(|speedup| {
        (Key::of(&(plan.toolchain.fingerprint, speedup, flags_for(plan, speedup))), speedup)
    })
}

/// A precompiled header serves only builds that have its own flags.
fn flags_for(plan: &BuildPlan, speedup: &Speedup) -> Vec<String> {
    speedup.first_line.as_ref().map(|_| plan.flags()).unwrap_or_default()
}
