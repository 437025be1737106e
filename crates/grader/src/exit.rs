//! Exit statuses. Where several apply, the highest counts.

use rookery_judge::Error;
use rookery_results::{Severity, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// Judged and found wanting.
    Wanting = 1,
    /// Wrong usage, or a bad file of the course.
    Usage = 2,
    JudgeError = 3,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Done,
            Verdict::JudgeError => Self::JudgeError,
            _ => Self::Wanting,
        }
    }
}

impl From<Option<Severity>> for Exit {
    fn from(worst: Option<Severity>) -> Self {
        match worst {
            None | Some(Severity::Warning) => Self::Done,
            Some(Severity::Fault) => Self::Wanting,
            Some(Severity::BadFile) => Self::Usage,
            Some(Severity::JudgeError) => Self::JudgeError,
        }
    }
}

impl From<&anyhow::Error> for Exit {
    fn from(error: &anyhow::Error) -> Self {
        match error.downcast_ref() {
            Some(Error::Judge(_)) => Self::JudgeError,
            _ => Self::Usage,
        }
    }
}
