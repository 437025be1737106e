//! What the judge tells while it works.

use rookery_results::TestResult;

/// Something that has just happened.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// This many steps (builds, tests, or files to hack) are done, out of this many. In a large
    /// class, only their ratio has a meaning.
    Progress {
        /// Steps done or dropped.
        done: usize,
        /// All steps of this stage of the work.
        total: usize,
    },
    /// A test is judged. One submission's tests arrive in their order, and equal programs' once.
    Tested(&'a TestResult),
    /// Something was left undone that does not change a verdict.
    Warning(&'a str),
}

/// Receives events, on any thread.
pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);
