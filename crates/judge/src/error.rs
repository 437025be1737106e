//! Why judging could not be done at all.

use std::io;

use rookery_sandbox::SetupError;

/// What stops a whole command. A fault that spoils one submission is its verdict instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A bad file of the course.
    #[error(transparent)]
    Course(#[from] rookery_course::Error),
    /// The command cannot work on what it was given.
    #[error("{0}")]
    Usage(String),
    /// The isolation asked for does not work on this machine.
    #[error("{0}")]
    Isolation(String),
    /// A Judge Error: the fault of the judge, a toolchain or a problem's helper program.
    #[error("Judge Error: {0}")]
    Judge(String),
    /// The [`Cancel`](crate::Cancel) switch was set.
    #[error("interrupted")]
    Cancelled,
}

/// The message of a Judge Error.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Fault(pub(crate) String);

impl From<SetupError> for Fault {
    fn from(error: SetupError) -> Self {
        let message = error.to_string();
        let denied = error.errno().map(|errno| io::Error::from_raw_os_error(errno).kind());
        if denied == Some(io::ErrorKind::PermissionDenied) && message.starts_with("cannot execute")
        {
            return Self(format!(
                "{message}; if the folder is mounted noexec, set TMPDIR to another"
            ));
        }
        Self(message)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self(format!("cannot read or write a file: {error}"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Judge(fault.0)
    }
}
