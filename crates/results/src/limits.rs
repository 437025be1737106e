//! The limits of a problem.

use std::time::Duration;

use bytesize::ByteSize;

/// What one test may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, all threads together.
    pub time: Duration,
    /// Peak resident memory.
    pub memory: ByteSize,
    /// Bytes on stdout.
    pub output: ByteSize,
}
