//! A built program, and the job that runs it.

use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;
use rookery_results::Limits;
use rookery_sandbox::Job;
use tempfile::TempDir;

use super::compile::Compilation;
use super::plan::Profile;
use crate::machine::job_limits;
use crate::program::toolchain::Toolchain;

/// A built program, whose files go when it is dropped.
pub(crate) struct Executable {
    pub(crate) toolchain: Arc<Toolchain>,
    dir: TempDir,
    source: String,
    class: String,
    profile: Profile,
    /// The flags and the folder of each speed-up.
    speedups: Vec<(Vec<String>, PathBuf)>,
}

impl Executable {
    /// `dir` holds what was built.
    pub(crate) fn new(
        Compilation { machine, speedups, plan }: &Compilation<'_>,
        dir: TempDir,
    ) -> Self {
        let speedups = speedups.for_runs(machine, plan);
        let (source, class) = (plan.sources.entry.clone(), plan.sources.class.clone());
        let toolchain = Arc::clone(&plan.toolchain);
        Self { toolchain, dir, source, class, profile: plan.profile, speedups }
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
        let mut job = self.toolchain.job(&language.run, &values, job_limits(limits));
        job.view = job.view.with(self.dir.path());
        for (flags, dir) in &self.speedups {
            job.command.splice(1..1, flags.iter().cloned());
            job.view = job.view.with(dir);
        }
        if let Some(checks) =
            language.instrumented.as_ref().filter(|_| self.profile != Profile::Judged)
        {
            job.env.extend(checks.env.clone());
            // Endless recursion must overflow the stack, which is reported, before the memory.
            // AddressSanitizer needs a size of whole pages.
            job.limits.stack = Some(ByteSize::mib((limits.memory.as_u64() >> 20) / 3));
        }
        job
    }
}
