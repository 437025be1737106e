//! From a source to something that can be run.

mod compile;
mod self_test;
mod speedup;

use std::collections::BTreeMap;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_sandbox::Job;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

pub(crate) use self::speedup::Preparation;
use crate::cache::{Journal, Key, Shelf};
use crate::error::Fault;
use crate::language::Language;
use crate::pool::in_the_box;
use crate::toolchain::Toolchain;
use crate::{Judge, Limits};

/// Everything that a build depends on.
pub(crate) struct Recipe<'j> {
    pub(crate) judge: &'j Judge<'j>,
    pub(crate) toolchain: &'j Toolchain,
    pub(crate) key: Key,
    /// By name: the source, and any files that it may include.
    files: BTreeMap<String, String>,
    source: String,
    class: String,
    time_limit: Duration,
}

/// What a build says of the source.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BuildReport {
    /// One line on why it does not build, if it does not.
    pub(crate) error: Option<String>,
    /// The compiler's first errors.
    pub(crate) output: String,
    pub(crate) notes: Vec<String>,
}

/// A built program, whose files go when it is dropped.
pub(crate) struct Executable<'j> {
    toolchain: &'j Toolchain,
    dir: TempDir,
    source: String,
    class: String,
}

impl<'j> Recipe<'j> {
    pub(crate) fn new(
        judge: &'j Judge<'j>,
        language: &Language,
        text: &str,
        mut files: BTreeMap<String, String>,
    ) -> Result<Self, Fault> {
        let toolchain = judge.toolchain(language)?;
        let (source, class) = language.entry(text);
        files.insert(source.clone(), text.to_owned());
        let time_limit =
            judge.course.map_or(compile::PATIENCE, |course| course.settings().build_time_limit);
        // An unconfined build may have read what it should not, so the level is an ingredient.
        let machine = (judge.isolation(), judge.inherited_limits());
        let key = Key::of(&(toolchain.fingerprint, &files, time_limit, machine));
        Ok(Self { judge, toolchain, key, files, source, class, time_limit })
    }

    /// Where this build's report and its results are remembered.
    pub(crate) fn journal(&self) -> Journal {
        Journal::open(self.judge.cache(), Shelf::Results, self.key)
    }

    /// Takes the program from the cache or builds it. There is none after a Compile Error.
    pub(crate) fn build(
        &self,
        journal: &Journal,
    ) -> Result<(BuildReport, Option<Executable<'j>>), Fault> {
        let cache = self.judge.cache();
        match journal.get::<BuildReport>(self.key) {
            Some(report) if report.error.is_some() => return Ok((report, None)),
            Some(report) => {
                let dir = self.judge.temp_dir()?;
                if cache.is_some_and(|cache| cache.fetch(Shelf::Builds, self.key, dir.path())) {
                    return Ok((report, Some(self.executable(dir))));
                }
            }
            None => {}
        }
        let built = self.compile()?;
        if built.is_refusal {
            // If the toolchain refuses a right program too, the fault is not the student's.
            self.toolchain.self_test(self.judge)?;
        }
        if let (Some(cache), Some(dir)) = (cache, &built.dir) {
            cache.store(Shelf::Builds, self.key, dir.path());
        }
        if built.is_repeatable {
            journal.put(self.key, &built.report);
        }
        Ok((built.report, built.dir.map(|dir| self.executable(dir))))
    }

    fn executable(&self, dir: TempDir) -> Executable<'j> {
        let (source, class) = (self.source.clone(), self.class.clone());
        Executable { toolchain: self.toolchain, dir, source, class }
    }
}

impl<'j> Executable<'j> {
    pub(crate) fn toolchain(&self) -> &'j Toolchain {
        self.toolchain
    }

    /// Drops this run's temporary folder from the file names in a traceback.
    pub(crate) fn without_its_folder(&self, said: &[u8]) -> Vec<u8> {
        match str::from_utf8(said) {
            Ok(text) => text.replace(&format!("{}/", self.dir.path().display()), "").into_bytes(),
            Err(_) => said.to_vec(),
        }
    }

    /// A run under `limits`, which include the language's allowance.
    pub(crate) fn job(&self, limits: Limits) -> Job {
        let language = &self.toolchain.language;
        // A collected heap may fill up with garbage, so half the allowance is kept out of it.
        let heap = limits.memory.as_u64() - language.memory_allowance().as_u64() / 2;
        let values = (self.toolchain.values())
            .with("heap_kib", heap >> 10)
            .with("heap_mib", heap >> 20)
            .with("stack_kib", heap.min(ByteSize::gib(1).as_u64()) >> 10)
            .with("dir", self.dir.path().display())
            .with("source", &self.source)
            .with("class", &self.class);
        let mut job = self.toolchain.job(&language.run, &values, in_the_box(limits));
        job.view = job.view.with(self.dir.path());
        job
    }
}
