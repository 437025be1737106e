//! What `doctor` found.

use std::path::PathBuf;

use crate::Isolation;
use bytesize::ByteSize;

/// What this machine can judge, and how safely.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    /// The level that judging would use; `None` if the one asked for does not work.
    pub isolation: Option<Isolation>,
    /// Each level that isolates, the strongest first.
    pub levels: Vec<LevelStatus>,
    pub languages: Vec<LanguageStatus>,
    pub frameworks: Vec<FrameworkStatus>,
    /// The cache's folder, if there is one.
    pub cache: Option<PathBuf>,
}

/// Whether one level of isolation works here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelStatus {
    pub level: Isolation,
    /// Why it does not work, and how to get it.
    pub fault: Option<String>,
}

/// Whether one language works here.
#[derive(Clone, Debug, PartialEq)]
pub struct LanguageStatus {
    /// Its ID, such as `cpp`.
    pub id: String,
    /// Its name, such as `C++`.
    pub name: String,
    /// The extensions of its files.
    pub extensions: Vec<String>,
    /// The toolchain's version, if it was found.
    pub version: Option<String>,
    /// Why it does not work, and what to install.
    pub fault: Option<String>,
    /// What it multiplies the time limit by.
    pub time_factor: f64,
    /// What it adds to the memory limit.
    pub memory_allowance: ByteSize,
}

/// Whether one framework of unit tests is installed here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameworkStatus {
    /// What `suite` calls it.
    pub id: String,
    pub name: String,
    /// Why it cannot be used, and what to install.
    pub fault: Option<String>,
}
