//! SIGCHLD as a file, so that one `poll` waits for output and for traced processes.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::process::{Signal, getpid, kill_process};

use crate::error::checked;

/// While there is one, the keeper has SIGCHLD blocked.
pub(super) struct Bell(OwnedFd);

impl Bell {
    pub(super) fn new() -> io::Result<Self> {
        let flags = libc::SFD_CLOEXEC | libc::SFD_NONBLOCK;
        // SAFETY: the set is valid, and the new file is nobody else's.
        let fd = unsafe { OwnedFd::from_raw_fd(checked(libc::signalfd(-1, &only_it(), flags))?) };
        mask(libc::SIG_BLOCK);
        Ok(Self(fd))
    }

    pub(super) fn fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }

    pub(super) fn ring(&self) {
        let _ = kill_process(getpid(), Signal::CHILD);
    }

    pub(super) fn silence(&self) {
        let _ = rustix::io::read(&self.0, &mut [0; size_of::<libc::signalfd_siginfo>()]);
    }
}

impl Drop for Bell {
    fn drop(&mut self) {
        mask(libc::SIG_UNBLOCK);
    }
}

pub(super) fn mask(how: i32) {
    // SAFETY: the set is valid, and the old mask is not asked for.
    unsafe { libc::sigprocmask(how, &only_it(), std::ptr::null_mut()) };
}

fn only_it() -> libc::sigset_t {
    // SAFETY: all zeros is the empty set, to which a valid signal is added.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigaddset(&mut set, libc::SIGCHLD);
        set
    }
}
