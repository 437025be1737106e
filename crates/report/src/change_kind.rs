//! What became of a submission since a baseline.

use rookery_results::gradebook::changes::MarkChange;

#[derive(Clone, Copy)]
pub(crate) enum ChangeKind {
    New,
    Removed,
    Changed,
}

impl ChangeKind {
    pub(crate) fn of(change: &MarkChange) -> Self {
        let before = change.before.and_then(|mark| mark.status.verdict());
        match (before, change.after.status.verdict()) {
            (None, Some(_)) => Self::New,
            (Some(_), None) => Self::Removed,
            _ => Self::Changed,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Removed => "removed",
            Self::Changed => "changed",
        }
    }
}
