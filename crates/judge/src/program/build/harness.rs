//! A framework of unit tests with its runner, built once for all the programs that it tests.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use rookery_class::{Blob, Files};
use rookery_course::Framework;
use rookery_results::printable;
use tempfile::TempDir;

use super::tool::{PATIENCE, limits, run_tool};
use crate::error::Abort;
use crate::machine::cache::{Key, Shelf};
use crate::machine::{Machine, lock};
use crate::program::toolchain::Toolchain;

pub(crate) struct Harness {
    toolchain: Arc<Toolchain>,
    /// The runner, and the framework's own files if the course has them.
    files: Files,
    dir: OnceLock<Result<TempDir, Abort>>,
    /// The tests' objects, by all that they are built from.
    objects: Mutex<HashMap<Key, Arc<OnceLock<Option<Blob>>>>>,
}

impl Harness {
    pub(crate) fn new(toolchain: &Arc<Toolchain>, brought: &Files) -> Self {
        let runner = toolchain.language.framework.iter().flat_map(|framework| &framework.files);
        let runner = runner.map(|(name, text)| (name.clone(), Blob::new(text)));
        let (files, (dir, objects)) = (runner.chain(brought.clone()).collect(), Default::default());
        Self { toolchain: Arc::clone(toolchain), files, dir, objects }
    }

    pub(super) fn framework(&self) -> &Framework {
        self.toolchain.language.framework.as_ref().expect("only a framework has a harness")
    }

    /// An error names what to install.
    pub(crate) fn probe(&self, machine: &Machine) -> Result<(), Abort> {
        let Framework { probe, prepare, .. } = self.framework();
        self.run(machine, if probe.is_empty() { prepare } else { probe }).map(drop)
    }

    /// Takes it from the cache or builds it, the first time.
    pub(crate) fn prepare(&self, machine: &Machine) -> Result<(), Abort> {
        let make = || {
            let (key, dir) =
                (Key::of(&(self.toolchain.fingerprint, &self.files)), machine.temp_dir()?);
            if machine.cache().is_some_and(|it| it.fetch(Shelf::Toolchains, key, dir.path())) {
                return Ok(dir);
            }
            self.run(machine, &self.framework().probe)?;
            let dir = self.run(machine, &self.framework().prepare)?;
            machine.cache().inspect(|cache| cache.store(Shelf::Toolchains, key, dir.path()));
            Ok(dir)
        };
        self.dir.get_or_init(make).as_ref().map(drop).map_err(Abort::clone)
    }

    /// What `{prepared}` stands for, once it is.
    pub(super) fn dir(&self) -> Option<&Path> {
        Some(self.dir.get()?.as_ref().ok()?.path())
    }

    /// The object of this key. It is built only when it is asked for a second time, since the tests
    /// must be built anew for each student who has headers of their own.
    pub(super) fn object(&self, key: Key, build: impl FnOnce() -> Option<Blob>) -> Option<Blob> {
        let known = match lock(&self.objects).entry(key) {
            Entry::Occupied(known) => Arc::clone(known.get()),
            Entry::Vacant(new) => {
                new.insert(Arc::default());
                return None;
            }
        };
        known.get_or_init(build).clone()
    }

    fn run(&self, machine: &Machine, command: &[String]) -> Result<TempDir, Abort> {
        let job = self.toolchain.job(command, &self.toolchain.values(), limits(PATIENCE));
        let ran = run_tool(machine, job, &self.files)?;
        if ran.succeeded() {
            return Ok(ran.dir);
        }
        let (framework, mut lines) = (self.framework(), ran.said.lines());
        let why = lines.clone().find(|line| line.contains("error:")).or(lines.next_back());
        let why = printable(why.unwrap_or("it does not build").trim().as_bytes(), 200);
        let mend = format!("mend [suites.{}] in course.toml", self.toolchain.language.id);
        let (name, cure) = (&framework.name, framework.install.as_ref().unwrap_or(&mend));
        Err(Abort::JudgeError(format!("{name} cannot be used here ({why}); {cure}")))
    }
}
