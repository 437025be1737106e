//! Why judging could not be done at all.

use std::io;

use rookery_sandbox::SetupError;

/// What stops a whole command. What spoils only one submission is its verdict instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A bad file of the course.
    #[error(transparent)]
    Course(#[from] rookery_files::Error),
    /// The command cannot work on what it was given.
    #[error("{0}")]
    Usage(String),
    /// The isolation asked for does not work on this machine.
    #[error("{0}")]
    Isolation(String),
    /// A Judge Error: the fault of the judge, a toolchain or a problem's own program.
    #[error("Judge Error: {0}")]
    Judge(String),
    /// The [`Cancel`](rookery_sandbox::Cancel) switch was set.
    #[error("interrupted")]
    Cancelled,
}

/// Why one build, run or check could not be carried out. It is never the student's doing.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Abort {
    #[error("{0}")]
    JudgeError(String),
    #[error("interrupted")]
    Cancelled,
}

impl Abort {
    pub(crate) fn because(reason: impl ToString) -> Self {
        Self::JudgeError(reason.to_string())
    }

    /// Rewrites a Judge Error's message. A cancellation stays one.
    pub(crate) fn reword(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::JudgeError(message) => Self::JudgeError(reword(message)),
            Self::Cancelled => Self::Cancelled,
        }
    }
}

impl From<SetupError> for Abort {
    fn from(error: SetupError) -> Self {
        Self::JudgeError(format!("{error}{}", scratch_cure(&error).unwrap_or_default()))
    }
}

const FREE_SPACE: &str = "; free some space, or set TMPDIR to a folder that has more";

fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}

/// The end of a message, if the folder for temporary files is to blame.
pub(crate) fn scratch_cure(error: &SetupError) -> Option<&'static str> {
    let full = error.errno().is_some_and(|errno| is_full(&io::Error::from_raw_os_error(errno)));
    let noexec = "; if the folder is mounted noexec, set TMPDIR to another";
    full.then_some(FREE_SPACE).or(error.is_exec_denied().then_some(noexec))
}

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Self {
        let cure = if is_full(&error) { FREE_SPACE } else { "" };
        Self::JudgeError(format!("cannot read or write a file: {error}{cure}"))
    }
}

impl From<Abort> for Error {
    fn from(abort: Abort) -> Self {
        match abort {
            Abort::JudgeError(message) => Self::Judge(message),
            Abort::Cancelled => Self::Cancelled,
        }
    }
}
