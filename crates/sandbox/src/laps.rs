//! A run in stretches, each of which has the job's time to itself.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Outcome, Usage};

/// The program reads `mark` as the first line of its stdin. It ends a lap by printing a line that
/// starts with the mark, and then waits for one more byte, so that what it uses is never put down to
/// the wrong lap. The rest of its stdout is dropped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Laps {
    pub mark: String,
    /// How many lines may end a lap.
    pub most: u32,
    /// The further time of a lap, unless the line before it has a `+` after the mark.
    pub slack: Duration,
    /// Folders that are copied into the scratch folder only at the line [`Laps::NEXT`].
    pub later: Vec<PathBuf>,
}

impl Laps {
    pub const NEXT: &[u8] = b"next";
}

/// A lap that kept to the limits.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lap {
    /// The line that ended it, without the mark.
    pub line: Vec<u8>,
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

impl Outcome {
    /// Those of a job with [`Laps`]. The outcome's own time and stderr are those of what came after.
    pub fn laps(&self) -> io::Result<Vec<Lap>> {
        let (bytes, mut laps) = (self.stdout.head(u64::MAX)?, Vec::new());
        let mut rest = &bytes[..];
        // The last one is torn if they came to more than the limit on output.
        while let Ok((lap, after)) = postcard::take_from_bytes(rest) {
            laps.push(lap);
            rest = after;
        }
        Ok(laps)
    }
}
