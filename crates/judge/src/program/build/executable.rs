//! A built program, and the job that runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;
use rookery_course::Recipe;
use rookery_results::Limits;
use rookery_sandbox::Job;
use tempfile::TempDir;

use super::compile::Compilation;
use super::plan::{BuildPlan, Profile};
use super::recipe::{NO_LEAK_SANITIZER, files_in};
use crate::machine::job_limits;
use crate::program::toolchain::Toolchain;

/// What `leaks.c` writes first, and where.
pub(crate) const CHECK_BEGUN: &str = "memory check: begun";
const CHECK_REPORT: &str = ".memory-check";
const CHECK_OPTIONS: &str = "detect_leaks=0:allocator_may_return_null=1:alloc_dealloc_mismatch=1:\
    new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    quarantine_size_mb=64:print_legend=0:print_summary=0:stack_trace_format='    #%n %s:%l'";

/// A built program, whose files go when its last copy is dropped.
#[derive(Clone)]
pub(crate) struct Executable {
    pub(crate) toolchain: Arc<Toolchain>,
    pub(crate) plan: Arc<BuildPlan>,
    dir: Arc<TempDir>,
    /// Whether a check finds the caller of each allocation even through the libraries, which is slow.
    is_thorough: bool,
    /// The flags and the folder of each speed-up.
    speedups: Vec<(Vec<String>, PathBuf)>,
    /// A further variable of its environment.
    variable: Option<(String, String)>,
}

impl Executable {
    /// `dir` holds what was built.
    pub(crate) fn new(
        Compilation { machine, speedups, plan, .. }: &Compilation<'_>,
        dir: TempDir,
    ) -> Self {
        let speedups = speedups.for_runs(machine, plan);
        let toolchain = Arc::clone(&plan.toolchain);
        Self {
            toolchain,
            plan: Arc::new((*plan).clone()),
            dir: Arc::new(dir),
            is_thorough: false,
            speedups,
            variable: None,
        }
    }

    pub(crate) fn thorough(&self) -> Self {
        Self { is_thorough: true, ..self.clone() }
    }

    pub(crate) fn with_variable(&self, name: &str, value: impl ToString) -> Self {
        Self { variable: Some((name.into(), value.to_string())), ..self.clone() }
    }

    /// Whether the check is part of what a test starts; or, if that is a script, of any program.
    pub(crate) fn has_the_check(&self) -> bool {
        let binary = |path: &Path| fs::read(path).ok().filter(|it| it.starts_with(b"\x7fELF"));
        let has_it = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(CHECK_BEGUN);
        let (dir, recipe) = (self.dir.path(), self.plan.sources.recipe.as_ref());
        match recipe.and_then(|it| binary(&dir.join(it.product()?))) {
            Some(product) => has_it(product),
            None => files_in(dir).iter().filter_map(|path| binary(path)).any(has_it),
        }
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
            .with("source", &self.plan.sources.entry)
            .with("class", &self.plan.sources.class);
        let mut job = self.plan.job(&language.run, values, job_limits(limits));
        job.view = job.view.with(self.dir.path());
        job.env.extend(self.variable.clone());
        for (flags, dir) in &self.speedups {
            job.command.splice(1..1, flags.iter().cloned());
            job.view = job.view.with(dir);
        }
        if let Some(recipe) = &self.plan.sources.recipe {
            self.in_its_folder(&mut job, recipe);
        } else if self.plan.harness.is_some() {
            self.lay_in_working_folder(&mut job);
        }
        if self.plan.is_checked() {
            let depth = if self.is_thorough { "30:fast_unwind_on_malloc=0" } else { "12" };
            let options = format!("{CHECK_OPTIONS}:malloc_context_size={depth}");
            job.env.push(("ASAN_OPTIONS".into(), options));
            job.streams.error_file = Some(CHECK_REPORT.into());
            job.limits.disk += ByteSize::mib(1);
            job.limits.stack = Some(ByteSize::mib((limits.memory.as_u64() >> 21).min(1000)));
        } else if let Some(checks) = language
            .instrumented
            .as_ref()
            .filter(|_| matches!(self.plan.profile, Profile::Instrumented { .. }))
        {
            job.env.extend(checks.env.clone());
            // Endless recursion must overflow the stack, which is reported, before the memory.
            // AddressSanitizer needs a size of whole pages.
            job.limits.stack = Some(ByteSize::mib((limits.memory.as_u64() >> 20) / 3));
        } else if self.plan.sources.recipe.is_some() {
            job.env.push((NO_LEAK_SANITIZER.0.into(), NO_LEAK_SANITIZER.1.into()));
        }
        job
    }

    /// Gives the paths of the files.
    fn lay_in_working_folder(&self, job: &mut Job) -> Vec<PathBuf> {
        let files = files_in(self.dir.path());
        job.seeds.push((self.dir.path().to_owned(), String::new()));
        let sizes =
            files.iter().flat_map(|path| path.metadata()).map(|it| it.len().next_multiple_of(4096));
        job.limits.disk += sizes.sum::<u64>();
        files
    }

    /// Lays what was built in the working folder, and starts the recipe's `run`. That goes through the
    /// shell, so that a file which cannot be executed is the program's failure, and not the box's.
    fn in_its_folder(&self, job: &mut Job, recipe: &Recipe) {
        let shell = ["/bin/sh", "-c", "exec \"$@\"", "sh"].map(String::from);
        job.command = [&shell[..], &recipe.run].concat();
        self.plan.workshop.iter().for_each(|workshop| workshop.equip(job, None));
        let (dir, mut libraries) = (self.dir.path(), Vec::new());
        for path in self.lay_in_working_folder(job) {
            if path.extension().is_some_and(|it| it == "so") {
                let folder = path.parent().and_then(|it| it.strip_prefix(dir).ok());
                libraries.extend(folder.map(|it| format!("./{}", it.display())));
            }
        }
        // CMake has a program look for its libraries in the folder of the build, which is gone.
        libraries.dedup();
        libraries.truncate(8);
        job.env.extend(
            (!libraries.is_empty()).then(|| ("LD_LIBRARY_PATH".into(), libraries.join(":"))),
        );
    }
}
