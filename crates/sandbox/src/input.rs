//! A copy of the input that a program can read, seek and reopen, but not change.
//!
//! Given the test file itself as stdin, a program could reopen it for writing through
//! `/proc/self/fd/0`, or learn its path there.

use std::fs::{File, Permissions};
use std::io::{self, Read, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

/// A larger input is copied to disk, so that many jobs at once do not fill the memory.
const IN_MEMORY: u64 = 1 << 20;

pub(crate) fn private_copy(input: Option<&mut dyn Read>, dir: &Path) -> io::Result<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let mut memory = File::from(memfd_create("input", flags)?);
    if let Some(input) = input {
        let copied = io::copy(&mut input.take(IN_MEMORY), &mut memory)?;
        memory.rewind()?;
        if copied == IN_MEMORY {
            return on_disk(memory.chain(input), dir);
        }
    }
    let seals = SealFlags::SEAL | SealFlags::SHRINK | SealFlags::GROW | SealFlags::WRITE;
    fcntl_add_seals(&memory, seals)?;
    Ok(memory)
}

/// The mode is what protects this copy: a confined program can neither change nor override it.
fn on_disk(input: impl Read, dir: &Path) -> io::Result<File> {
    let mut copy = tempfile::tempfile_in(dir)?;
    io::copy(&mut io::BufReader::with_capacity(256 << 10, input), &mut copy)?;
    copy.set_permissions(Permissions::from_mode(0o400))?;
    File::open(format!("/proc/self/fd/{}", copy.as_raw_fd()))
}
