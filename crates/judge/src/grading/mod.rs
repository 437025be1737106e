//! Judging many sources on their problems' tests: the one function behind every command.

mod schedule;
mod score;
mod suite;
mod work;

use std::collections::HashSet;

use rookery_course::Source;

pub(crate) use self::suite::Suite;
use self::work::Work;
use crate::{Error, Judge, StudentId, SubmissionResult, TestResult, parallel};

/// Something that has just happened.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This many steps (builds, tests, or files to hack) are done, out of this many.
    Progress {
        /// Steps done or dropped.
        done: usize,
        /// All steps of this stage of the work.
        total: usize,
    },
    /// A test is judged. One submission's tests arrive in their order.
    Tested(&'a TestResult),
    /// Something was left undone that does not change a verdict.
    Warning(&'a str),
}

/// Receives events, on any thread.
pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// One source to judge.
pub(crate) struct Entry<'a, 'j> {
    pub(crate) suite: &'a Suite<'j>,
    pub(crate) student: StudentId,
    pub(crate) file: String,
    pub(crate) source: &'a Source,
}

impl Judge<'_> {
    /// One result for each entry, in their order. What the cache knows is not done again.
    pub(crate) fn judge_all(
        &self,
        entries: &[Entry<'_, '_>],
        fail_fast: bool,
        listener: Listener<'_>,
    ) -> Result<Vec<SubmissionResult>, Error> {
        let extensions: HashSet<&str> =
            entries.iter().map(|entry| &*entry.source.extension).collect();
        // A version manager can take a tenth of a second to answer, so ask them side by side.
        parallel::map(&Vec::from_iter(extensions), self.jobs(), |extension| {
            self.language(extension).and_then(|language| self.toolchain(language)).is_ok()
        });
        let planned =
            parallel::map(entries, self.jobs(), |entry| Work::plan(self, entry, fail_fast));
        let (works, states): (Vec<_>, Vec<_>) = planned.into_iter().unzip();
        let states = schedule::run(self, &works, states, listener);
        self.still_wanted()?;
        Ok(works.iter().zip(states).map(|(work, state)| work.conclude(self, state)).collect())
    }
}
