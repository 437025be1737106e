//! Everything that a build depends on.

use std::sync::Arc;
use std::time::Duration;

use rookery_class::SourceSet;
use rookery_course::Language;
use rookery_sandbox::{Job, JobLimits};
use serde::Serialize;

use super::harness::Harness;
use crate::machine::Machine;
use crate::machine::cache::{Journal, Key, Shelf};
use crate::program::toolchain::{Toolchain, Values, Workshop};

/// A program's files and the toolchain for them. Equal keys give equal builds.
#[derive(Clone)]
pub(crate) struct BuildPlan {
    pub(crate) toolchain: Arc<Toolchain>,
    pub(crate) key: Key,
    pub(crate) sources: SourceSet,
    pub(super) time_limit: Duration,
    pub(super) profile: Profile,
    /// There is one if the sources have a recipe.
    pub(super) workshop: Option<Arc<Workshop>>,
    /// There is one if they are built by a framework of unit tests.
    pub(crate) harness: Option<Arc<Harness>>,
}

/// What a build is for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Profile {
    Judged,
    /// With the language's checks, for finding a cause.
    Instrumented {
        is_zeroing: bool,
    },
    /// For a large program that runs only briefly, in a language like C.
    Hasty,
    /// For `memory_check`. An optimiser drops an allocation or a write that nothing uses.
    Checked {
        is_optimised: bool,
    },
}

/// They follow the build's own flags, and so overrule those.
const CHECKING: [&str; 7] = [
    "-g1",
    "-w",
    "-fno-lto",
    "-fno-omit-frame-pointer",
    "-fno-sanitize=all",
    "-fsanitize=address",
    "-U_FORTIFY_SOURCE",
];

/// A recipe's time is shared by all its compilers, and by CMake's trials of them. Unit tests take as
/// long, for their macros.
const RECIPE_TIME: u32 = 4;

impl BuildPlan {
    /// `content` is the key of all that the course contributes, the sources and the limit too.
    pub(crate) fn new(
        machine: &Machine,
        toolchain: Arc<Toolchain>,
        sources: SourceSet,
        content: Key,
        time_limit: Duration,
    ) -> Self {
        // An unconfined build may have read what it should not, so the level is an ingredient.
        let setting = (
            machine.isolation(),
            Vec::from_iter(machine.inherited_limits.iter().map(ToString::to_string)),
        );
        let key = Key::of(&(content, toolchain.fingerprint, setting));
        Self {
            toolchain,
            key,
            sources,
            time_limit,
            profile: Profile::Judged,
            workshop: None,
            harness: None,
        }
    }

    /// For sources that have a recipe.
    pub(crate) fn in_workshop(self, workshop: Arc<Workshop>) -> Self {
        let (key, time_limit) = (self.key.and(workshop.fingerprint), self.time_limit * RECIPE_TIME);
        Self { key, time_limit, workshop: Some(workshop), ..self }
    }

    /// For sources that have a suite.
    pub(crate) fn in_harness(self, harness: Arc<Harness>) -> Self {
        Self { time_limit: self.time_limit * RECIPE_TIME, harness: Some(harness), ..self }
    }

    /// Whether it is a student's part of a suite, which is built only to see that it can be.
    pub(super) fn is_a_check(&self) -> bool {
        self.sources.suite.as_ref().is_some_and(|suite| suite.tests.is_empty())
    }

    /// A job for one of its language's commands, with its harness at hand.
    pub(super) fn job(&self, command: &[String], mut values: Values, limits: JobLimits) -> Job {
        let Some(dir) = self.harness.as_ref().and_then(|harness| harness.dir()) else {
            return self.toolchain.job(command, &values, limits);
        };
        values.tests.extend(self.sources.suite.iter().flat_map(|suite| suite.tests.clone()));
        let job = self.toolchain.job(command, &values.with("prepared", dir.display()), limits);
        Job { view: job.view.with(dir), ..job }
    }

    /// The same program in another profile. Checks take longer to build.
    pub(crate) fn with(&self, profile: Profile) -> Self {
        let key = Key::of(&(self.key, profile));
        Self { key, time_limit: self.time_limit * 2, profile, ..self.clone() }
    }

    pub(super) fn is_checked(&self) -> bool {
        matches!(self.profile, Profile::Checked { .. })
    }

    pub(crate) fn with_at_least(self, time_limit: Duration) -> Self {
        Self { time_limit: self.time_limit.max(time_limit), ..self }
    }

    pub(crate) fn language(&self) -> &Language {
        &self.toolchain.language
    }

    /// The placeholders that its build's command may use.
    pub(super) fn values(&self) -> Values {
        self.toolchain
            .values()
            .with("source", &self.sources.entry)
            .with("class", &self.sources.class)
    }

    /// The flags that its profile adds.
    pub(super) fn flags(&self) -> Vec<String> {
        match (self.profile, &self.language().instrumented) {
            (Profile::Instrumented { is_zeroing }, Some(checks)) => checks
                .flags
                .iter()
                .chain(checks.zeroing.iter().filter(|_| is_zeroing))
                .cloned()
                .collect(),
            (Profile::Checked { is_optimised }, _) => {
                let flags = CHECKING.iter().chain((!is_optimised).then_some(&"-O0"));
                flags.map(|&flag| flag.to_owned()).collect()
            }
            (Profile::Hasty, _) => ["-O0", "-w", "-fmax-errors=0", "-fno-diagnostics-show-caret"]
                .map(String::from)
                .into(),
            _ => Vec::new(),
        }
    }

    /// See [`SourceSet::own`].
    pub(crate) fn own_files(&self) -> &[(String, usize)] {
        if self.sources.shift > 0 { &[] } else { &self.sources.own }
    }

    /// Where this build's report and its results are remembered.
    pub(crate) fn journal(&self, machine: &Machine) -> Journal {
        Journal::open(machine.cache(), Shelf::Results, self.key)
    }
}
