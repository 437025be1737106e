//! [`Judge`], on which each workflow hangs its own method.

use rookery_course::Course;
use rookery_results::Isolation;

use crate::error::Error;
use crate::machine::Options;
use crate::program::Builder;
use crate::run::Listings;

/// Judges programs for one course.
pub struct Judge<'c> {
    pub(super) course: &'c Course,
    pub(super) builder: Builder,
    pub(super) listings: Listings,
}

impl<'c> Judge<'c> {
    /// Proves the isolation.
    pub fn new(course: &'c Course, options: Options) -> Result<Self, Error> {
        Ok(Self {
            course,
            builder: Builder::new(Some(course), options)?,
            listings: Listings::default(),
        })
    }

    /// Does `work` on the threads that judge, so that it keeps to their number.
    pub fn side_by_side<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.builder.machine.threads.install(work)
    }

    /// What about this machine could make marks wrong.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let machine = &self.builder.machine;
        let is_open = machine.isolation() == Isolation::None;
        let open = "isolation is off: programs can read the answers, and whatever else you can";
        let limits = machine.inherited_limits.iter().map(|limit| {
            format!(
                "`{limit}` is in force and may fail right programs; grade from a shell without it"
            )
        });
        is_open.then(|| open.to_owned()).into_iter().chain(limits)
    }
}
