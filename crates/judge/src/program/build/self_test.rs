//! Proving that a toolchain works, before a failure is held against a student.

use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use rookery_class::SourceSet;
use rookery_results::{Limits, printable};

use super::compile::Compilation;
use super::executable::Executable;
use super::plan::{BuildPlan, Profile};
use super::speedup::Speedups;
use super::tool::PATIENCE;
use crate::error::Abort;
use crate::machine::Machine;
use crate::machine::cache::Key;
use crate::program::run_failure::Ending;
use crate::program::toolchain::{Toolchain, unusable};

/// Builds and runs the language's tiny program that prints `ok`.
///
/// It is never cached: it is there to notice that something has broken since.
pub(crate) fn self_test(
    machine: &Machine,
    speedups: &Speedups,
    toolchain: &Arc<Toolchain>,
    profile: Profile,
) -> Result<(), Abort> {
    let language = &toolchain.language;
    let Some(text) = &language.self_test else { return Ok(()) };
    let sources = SourceSet::single(language, text, Default::default());
    let plan = BuildPlan::new(machine, Arc::clone(toolchain), sources, Key::of(text), PATIENCE);
    let plan = &plan.with(profile);
    let compilation = Compilation { machine, speedups, stand_ins: &Default::default(), plan };
    let built = compilation.run()?;
    let Some(dir) = built.dir else {
        let why = built.report.error.unwrap_or_default();
        return Err(unusable(language, &format!("a right program does not build ({why})")));
    };
    let (time, memory, output) = (Duration::from_secs(10), ByteSize::mib(256), ByteSize::kib(64));
    let limits = language.limits(Limits { time, memory, output });
    let outcome = machine.run(&Executable::new(&compilation, dir).job(limits), None)?;
    let printed = outcome.stdout.head(100)?;
    let why = match Ending::from(&outcome).failure(limits, Some(language)) {
        None if printed.trim_ascii() == b"ok" => return Ok(()),
        None => format!("it printed {:?}, not \"ok\"", printable(&printed, 100)),
        Some(failure) => {
            let why = failure.in_words(limits);
            format!("{why}: {}", printable(outcome.stderr.trim_ascii(), 200).replace('\n', " "))
        }
    };
    Err(unusable(language, &format!("a right program does not run ({why})")))
}
