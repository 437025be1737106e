//! A run as on a terminal, where the input is typed as the program comes to wait for it.

use serde::{Deserialize, Serialize};

/// How the input is typed. The terminal echoes nothing and changes no byte, and stderr is not on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terminal {
    /// Whether a wait gets one word and not a whole line, for as long as the program keeps printing.
    pub by_words: bool,
    /// Whether `isatty` denies that stdout is a terminal, as it always does of stdin. glibc knows a
    /// terminal without asking.
    pub is_hidden: bool,
    /// Each wait after the last line is told that the input has ended. The one with this number,
    /// from 0, gets an empty line instead.
    pub enter_at: Option<u32>,
}

/// When a program on a [`Terminal`] waited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dialogue {
    /// The first wait after each stretch of output.
    pub waits: Vec<Wait>,
    /// How many bytes of the input were typed in all.
    pub typed: usize,
    /// How often it waited after the last of them, up to [`Dialogue::MOST_ENDS`].
    pub ends: u32,
}

impl Dialogue {
    /// A program that reads on after so many ends of its input is no longer waiting for anything.
    pub const MOST_ENDS: u32 = 8;
}

/// How many bytes had gone each way when a program waited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    pub printed: usize,
    pub typed: usize,
}
