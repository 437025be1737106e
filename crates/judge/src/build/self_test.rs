//! Proving that a toolchain works, before a failure is held against a student.

use std::collections::BTreeMap;
use std::time::Duration;

use bytesize::ByteSize;

use super::Recipe;
use super::compile::PATIENCE;
use crate::error::Fault;
use crate::toolchain::{Toolchain, unusable};
use crate::{Judge, Limits, classify, printable};

impl Toolchain {
    /// Builds and runs the language's tiny program that prints `ok`, once in a command.
    ///
    /// It is never cached: it is there to notice that something has broken since.
    pub(crate) fn self_test(&self, judge: &Judge<'_>) -> Result<(), Fault> {
        self.health.get_or_init(|| self.try_self_test(judge)).clone()
    }

    fn try_self_test(&self, judge: &Judge<'_>) -> Result<(), Fault> {
        let language = &self.language;
        let Some(text) = &language.self_test else { return Ok(()) };
        let mut recipe = Recipe::new(judge, language, text, BTreeMap::new())?;
        recipe.time_limit = PATIENCE;
        let built = recipe.compile()?;
        let Some(dir) = built.dir else {
            let why = built.report.error.unwrap_or_default();
            return Err(unusable(language, &format!("a right program does not build ({why})")));
        };
        let (time, memory, output) =
            (Duration::from_secs(10), ByteSize::mib(256), ByteSize::kib(64));
        let limits = language.limits(Limits { time, memory, output });
        let outcome = judge.pool.run(&recipe.executable(dir).job(limits), None)?;
        let printed = outcome.stdout.head(100)?;
        let why = match classify::failure(&(&outcome).into(), limits, Some(language)) {
            None if printed.trim_ascii() == b"ok" => return Ok(()),
            None => format!("it printed {:?}, not \"ok\"", printable(&printed, 100)),
            Some((_, why)) => {
                format!("{why}: {}", printable(outcome.stderr.trim_ascii(), 200).replace('\n', " "))
            }
        };
        Err(unusable(language, &format!("a right program does not run ({why})")))
    }
}
