//! What the cache holds.

use std::path::PathBuf;

use bytesize::ByteSize;

/// The cache's place, its cap and its contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CacheUsage {
    pub dir: PathBuf,
    /// Its largest size between runs.
    pub cap: ByteSize,
    pub shelves: Vec<ShelfUsage>,
}

/// How much one part of the cache holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShelfUsage {
    /// `results`, `builds` or `toolchains`.
    pub name: &'static str,
    pub entries: usize,
    /// The room that they take on disk.
    pub size: ByteSize,
}
