//! How to hack.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct HackOptions {
    /// How long to search for each file. Shrinking may take three times as long, or 30 s.
    pub budget: Duration,
    /// Chooses the inputs.
    pub seed: u64,
    /// Whether to add tests that catch the files which the present tests miss.
    pub save: bool,
}

impl Default for HackOptions {
    fn default() -> Self {
        Self { budget: Duration::from_secs(10), seed: 1, save: false }
    }
}
