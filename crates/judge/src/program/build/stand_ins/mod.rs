//! Scripts that come first on a build's `PATH`, in place of the compilers.
//!
//! Through them a profile's flags reach every compiler, whatever a makefile sets, and a build can
//! run a program that it has just linked.

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use regex_lite::Regex;
use rookery_class::{Blob, Files};
use rookery_sandbox::Job;
use tempfile::TempDir;

use super::plan::BuildPlan;
use super::tool::{PATIENCE, limits, run_tool};
use crate::error::Abort;
use crate::machine::cache::Key;
use crate::machine::{Machine, lock};

const COMPILER: &str = r"(?:\w+-linux-gnu-)?(?:cc|gcc|g\+\+|c\+\+|clang\+\+|clang)(?:-\d+)?";
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("^{COMPILER}$")).expect("it is a regex"));
static BY_PATH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r#"(?m)/(?:[\w.+-]+/)*bin/({COMPILER})($|[\s"')])"#))
        .expect("it is a regex")
});

/// The script that takes a compiler's path as its first argument, and the object of `leaks.c`.
const ANY_COMPILER: &str = "any-compiler";
const LEAKS: &str = "leaks.o";

/// The folders of them. Each is made when it is first needed.
#[derive(Default)]
pub(crate) struct StandIns(Mutex<HashMap<Key, Arc<TempDir>>>);

impl StandIns {
    /// Has the build of `job` go through them, and gives their folder.
    pub(super) fn serve(
        &self,
        machine: &Machine,
        plan: &BuildPlan,
        job: &mut Job,
    ) -> Result<PathBuf, Abort> {
        let dir = self.folder(machine, plan)?;
        match &plan.workshop {
            Some(workshop) => workshop.equip(job, Some(&dir)),
            None => {
                job.command.insert(0, dir.join(ANY_COMPILER).display().to_string());
                job.view = job.view.clone().with(&dir);
            }
        }
        if plan.language().is_like_c() {
            job.env.push(("ROOKERY_FLAGS".into(), plan.flags().join(" ")));
        }
        if plan.is_checked() {
            job.env.push(("ROOKERY_LINK".into(), dir.join(LEAKS).display().to_string()));
        }
        Ok(dir)
    }

    fn folder(&self, machine: &Machine, plan: &BuildPlan) -> Result<PathBuf, Abort> {
        let tools = plan.workshop.as_ref().map(|workshop| workshop.fingerprint);
        let key = Key::of(&(plan.toolchain.fingerprint, tools, plan.is_checked()));
        let mut all = lock(&self.0);
        if let Some(dir) = all.get(&key) {
            return Ok(dir.path().to_owned());
        }
        let dir =
            if plan.is_checked() { with_leaks(machine, plan)? } else { machine.temp_dir()? };
        let write = |name: &str, text: &str| {
            let path = dir.path().join(name);
            fs::write(&path, text)?;
            fs::set_permissions(path, Permissions::from_mode(0o755))
        };
        write(ANY_COMPILER, include_str!("compiler.sh"))?;
        write("chmod", include_str!("chmod.sh"))?;
        if plan.is_checked() {
            // The lines of a fault are read from the program.
            write("strip", "#!/bin/sh\n")?;
        }
        let programs = plan.workshop.iter().flat_map(|workshop| &workshop.programs);
        for (name, real) in programs.filter(|(name, _)| NAME.is_match(name)) {
            let real = real.display().to_string().replace('\'', r"'\''");
            write(
                name,
                &format!("#!/bin/sh\nexec \"${{0%/*}}/{ANY_COMPILER}\" '{real}' \"$@\"\n"),
            )?;
        }
        Ok(all.entry(key).or_insert(Arc::new(dir)).path().to_owned())
    }
}

/// A script in which a compiler that is named by its whole path is the stand-in in `dir`.
pub(super) fn redirect(script: &str, dir: &Path) -> String {
    let ours =
        |found: &regex_lite::Captures| format!("{}/{}{}", dir.display(), &found[1], &found[2]);
    BY_PATH.replace_all(script, ours).into_owned()
}

/// A folder that holds the built `leaks.c`.
fn with_leaks(machine: &Machine, plan: &BuildPlan) -> Result<TempDir, Abort> {
    let flags = ["-x", "c", "-O1", "-fPIC", "-fno-builtin", "-c", "-o", LEAKS, "leaks.c"];
    let compiler = plan.language().build.iter().take(1).cloned();
    let command: Vec<_> = compiler.chain(flags.map(String::from)).collect();
    let job = plan.toolchain.job(&command, &plan.values(), limits(PATIENCE));
    let files = Files::from([("leaks.c".into(), Blob::new(include_str!("leaks.c")))]);
    let made = run_tool(machine, job, &files)?;
    if made.succeeded() {
        return Ok(made.dir);
    }
    let why = made.said.lines().next().unwrap_or_default();
    Err(Abort::because(format!(
        "`memory_check` needs GCC or Clang, and `{}` says: {why}",
        command[0]
    )))
}
