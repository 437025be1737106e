//! One handing-in.

use jiff::civil::DateTime;
use rookery_course::Stamp;
use rookery_results::{Attachment, StudentId};

/// What a site says of one handing-in. It is read once, from the name of a file, a folder or an
/// archive of the download, and each file in that keeps hold of it through to the upload.
#[derive(Clone, Debug, Default)]
pub struct Delivery {
    /// Several for a group; none if nothing tells.
    pub owners: Vec<StudentId>,
    pub time: Stamp,
    /// The place of its folder or archive among the sources of submissions.
    pub(crate) source: usize,
    pub(crate) order: When,
    /// The site's own IDs, where feedback goes back by them.
    pub attachment: Option<Attachment>,
}

impl Delivery {
    /// Whether it replaces the other: it is from a later source, or is a later attempt.
    pub fn is_after(&self, other: &Self) -> bool {
        match (self.order, other.order) {
            (When::Attempt(own), When::Attempt(its)) if self.source == other.source => own > its,
            _ => self.source > other.source,
        }
    }
}

/// What tells a student's later files from their earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum When {
    #[default]
    Unknown,
    /// The time of the attempt, which all of its files share.
    Attempt(DateTime),
    /// A number that grows with each file uploaded.
    Upload(u64),
}
