//! Moving the keeper into user, process, mount and IPC namespaces of its own.
//!
//! There is no network namespace: it costs a millisecond, and seccomp refuses every socket that
//! could reach out.

use std::fs;

use rustix::mount::{MountPropagationFlags, mount_change};
use rustix::process::{Pid, Signal, WaitOptions, getegid, geteuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};

use crate::SetupError;
use crate::error::{Step, checked};

/// The user and group ID inside. It is not 0, so that `exec` grants no capability.
const INSIDE: u32 = 1000;

/// Returns in a new process, number 1 in the namespace. The caller stays behind to wait for it.
///
/// The keeper, not the program, is process 1: that one ignores the signal from its own `abort()`,
/// and when it dies the kernel kills everything else in the namespace.
pub(super) fn enter() -> Result<(), SetupError> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    let kinds =
        UnshareFlags::NEWUSER | UnshareFlags::NEWNS | UnshareFlags::NEWPID | UnshareFlags::NEWIPC;
    // SAFETY: the danger is in unsharing the file table between threads, which this does not.
    unsafe { unshare_unsafe(kinds) }.step("create namespaces")?;
    fs::write("/proc/self/setgroups", "deny").step("give up setgroups")?;
    fs::write("/proc/self/uid_map", format!("{INSIDE} {user} 1")).step("map the user")?;
    fs::write("/proc/self/gid_map", format!("{INSIDE} {group} 1")).step("map the group")?;
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)
        .step("make mounts private")?;

    // SAFETY: the keeper has one thread, so the child may go on as usual.
    let child = checked(unsafe { libc::fork() }).step("start process 1")?;
    if let Some(child) = Pid::from_raw(child) {
        let _ = rustix::io::retry_on_intr(|| {
            rustix::process::waitpid(Some(child), WaitOptions::empty())
        });
        std::process::exit(0);
    }
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL)).step("follow the parent")
}
