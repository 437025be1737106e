//! Shedding what the keeper inherited, so that no program inherits it in turn.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

/// The keeper ends when its socket closes. These must not end it before it has cleaned up.
pub(super) const IGNORED: [i32; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGPIPE, libc::SIGTERM];

/// Leaves the terminal, resets signals, closes stray files, and returns the socket on stdin.
pub(super) fn from_parent() -> io::Result<UnixStream> {
    rustix::process::setsid()?;
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    for signal in 1..=libc::SIGSYS {
        let action = if IGNORED.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
        // SAFETY: neither action runs any code of ours.
        unsafe { libc::signal(signal, action) };
    }
    // SAFETY: all zeros is the empty signal set, and the old mask is not asked for.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut()) };

    let open = std::fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<i32> =
        open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for fd in open.into_iter().filter(|&fd| fd > 2) {
        // SAFETY: this runs first in `main`, so nothing in this process owns these.
        unsafe { libc::close(fd) };
    }
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}
