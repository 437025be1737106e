//! A switch that stops every sandbox that was given it.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::event::{EventfdFlags, eventfd};

/// Once set, it stays set. Clones share it.
#[derive(Clone, Debug)]
pub struct Cancel(Arc<(AtomicBool, OwnedFd)>);

impl Cancel {
    /// A switch that is not yet set.
    pub fn new() -> io::Result<Self> {
        Ok(Self(Arc::new((AtomicBool::new(false), eventfd(0, EventfdFlags::CLOEXEC)?))))
    }

    /// Ends the runs in progress and refuses further ones.
    pub fn cancel(&self) {
        self.0.0.store(true, Ordering::SeqCst);
        // This fails only when the counter is full, and then it is readable already.
        let _ = rustix::io::write(&self.0.1, &1u64.to_ne_bytes());
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.0.load(Ordering::SeqCst)
    }

    /// Readable from the moment of cancelling.
    pub(crate) fn fd(&self) -> BorrowedFd<'_> {
        self.0.1.as_fd()
    }
}
