//! The keys of a language by which the cause of a failure is found.

use std::collections::BTreeMap;

use rookery_results::CauseKind;
use serde::{Deserialize, Serialize};

use super::Pattern;

/// What a tool may say, and the bug that it then means.
pub type Signs = Vec<(Pattern, CauseKind)>;

/// A second build, with checks, on which a failing test is run again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Instrumented {
    pub flags: Vec<String>,
    /// The flag that sets every variable to zero at first. Older compilers do without.
    pub zeroing: Option<String>,
    pub env: BTreeMap<String, String>,
    /// Whether it only adds lines to a crash, and so tells nothing of other failures.
    pub crashes_only: bool,
    /// Warnings that are surely bugs.
    pub warnings: Signs,
    /// A warning of a variable that is never set, and of one that may not be.
    pub unset: Option<Pattern>,
    pub perhaps_unset: Option<Pattern>,
    /// Matches a source whose output may differ from run to run although it is sound.
    pub chance: Option<Pattern>,
}
