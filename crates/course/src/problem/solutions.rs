//! The programs under `solutions/`, each filed by the verdict that it must get.

use std::path::PathBuf;

use rookery_files::{Error, files_under};
use rookery_results::Verdict;

use crate::{Problem, Stray};

/// What a folder under `solutions/` says of the files in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RunTimeError,
    CompileError,
    /// Not a verdict, but the score in a `score: N` comment on its first line.
    Partial,
}

impl Expectation {
    /// Every expectation that is a verdict.
    pub const ALL: [Self; 8] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::PresentationError,
        Self::TimeLimitExceeded,
        Self::MemoryLimitExceeded,
        Self::OutputLimitExceeded,
        Self::RunTimeError,
        Self::CompileError,
    ];

    /// The folder's name.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::PresentationError => "presentation_error",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::MemoryLimitExceeded => "memory_limit_exceeded",
            Self::OutputLimitExceeded => "output_limit_exceeded",
            Self::RunTimeError => "run_time_error",
            Self::CompileError => "compile_error",
            Self::Partial => "partial",
        }
    }
}

impl From<Expectation> for Verdict {
    fn from(expectation: Expectation) -> Self {
        match expectation {
            Expectation::Accepted => Self::Accepted,
            Expectation::WrongAnswer | Expectation::Partial => Self::WrongAnswer,
            Expectation::PresentationError => Self::PresentationError,
            Expectation::TimeLimitExceeded => Self::TimeLimitExceeded,
            Expectation::MemoryLimitExceeded => Self::MemoryLimitExceeded,
            Expectation::OutputLimitExceeded => Self::OutputLimitExceeded,
            Expectation::RunTimeError => Self::RuntimeError,
            Expectation::CompileError => Self::CompileError,
        }
    }
}

/// One of the teacher's own programs for a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The source file, or the folder of a program of several.
    pub path: PathBuf,
    /// The verdict that it must get.
    pub expected: Expectation,
}

impl Problem {
    /// The solutions, and the files under `solutions/` that are in no verdict's folder.
    pub fn solutions(&self) -> Result<(Vec<Solution>, Vec<Stray>), Error> {
        let dir = self.dir.join("solutions");
        let (mut solutions, mut strays) = (Vec::new(), Vec::new());
        let kinds = Expectation::ALL.into_iter().chain([Expectation::Partial]);
        for path in files_under(&dir)? {
            let filed = kinds.clone().find_map(|expected| {
                let folder = dir.join(expected.folder());
                let own = path.strip_prefix(&folder).ok()?.iter().next()?;
                Some(Solution { path: folder.join(own), expected })
            });
            if let Some(solution) = filed {
                if solutions.last() != Some(&solution) {
                    solutions.push(solution);
                }
            } else if path != dir.join("README.md") {
                let folders = kinds.clone().map(Expectation::folder).collect::<Vec<_>>().join(", ");
                let reason = format!("this is never judged; move it into one of: {folders}");
                strays.push(Stray { path, reason });
            }
        }
        Ok((solutions, strays))
    }
}
