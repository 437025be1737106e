//! What is shown of a failed test that is a command.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::DiffLine;

/// It is as secret as the test's input.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedCommand {
    /// All who fail the test share it.
    pub given: Arc<GivenCommand>,
    /// Nothing if the program crashed or passed a limit.
    pub differs: Vec<WrongPart>,
}

/// How a test starts a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenCommand {
    /// As it can be pasted into a shell.
    pub line: String,
    /// The name and the start of the first few files in the working folder.
    pub files: Vec<(String, String)>,
}

/// Something that a program did otherwise than its test expects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrongPart {
    pub part: Part,
    /// For stderr or a file. That of stdout is the test's own.
    pub diff: Vec<DiffLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Status,
    Stdout,
    Stderr,
    /// The file with this path in the working folder.
    File(String),
}
