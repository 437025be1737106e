//! What the caller chooses about the machine.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rookery_results::Isolation;
use rookery_sandbox::Cancel;

use super::cache::Cache;

#[derive(Clone, Debug)]
pub struct Options {
    /// A folder for everything temporary, which the caller makes and removes.
    pub scratch: PathBuf,
    /// Stops the work when it is set.
    pub cancel: Cancel,
    /// The level to use; `None` for the strongest that works.
    pub isolation: Option<Isolation>,
    /// How many programs may run at once, if the memory holds them.
    pub jobs: NonZeroUsize,
    /// Drop a program's further tests once its timeouts add up to this. Its score is then a lower
    /// bound.
    pub give_up_after: Option<Duration>,
    /// Where to remember builds and results, if anywhere.
    pub cache: Option<Cache>,
    /// What no program may read, besides the course, the home, the cache and `scratch`.
    pub secrets: Vec<PathBuf>,
    /// What `builtin:ID` stands for.
    pub builtins: Builtins,
}

/// The own programs of the bundled problems.
#[derive(Clone, Debug, Default)]
pub struct Builtins {
    /// A program and its first arguments. A problem's ID is added, then `validate`,
    /// `generate SEED SIZE`, `shrink` or, for the reference, nothing.
    pub command: Vec<String>,
    /// The IDs that it knows.
    pub ids: Vec<String>,
}

impl Options {
    /// The strongest isolation, a job for each core, and no cache.
    pub fn new(scratch: &Path, cancel: Cancel) -> Self {
        Self {
            scratch: scratch.canonicalize().unwrap_or_else(|_| scratch.to_owned()),
            cancel,
            isolation: None,
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            give_up_after: None,
            cache: None,
            secrets: Vec::new(),
            builtins: Builtins::default(),
        }
    }
}
