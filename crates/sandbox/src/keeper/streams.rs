//! Collecting a program's stdout and stderr in bounded memory.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::fcntl_setpipe_size;

use crate::Captured;

/// Longer output goes to a file. What the keeper holds, its next child starts with.
const IN_MEMORY: usize = 32 << 10;
/// The most that an ordinary user's pipe can be made to hold.
const PIPEFUL: usize = 1 << 20;

/// The reading end of a pipe, until it is closed from the other side.
pub(super) struct Pipe(Option<OwnedFd>);

impl Pipe {
    pub(super) fn new(fd: OwnedFd) -> io::Result<Self> {
        fcntl_setfl(&fd, OFlags::NONBLOCK)?;
        Ok(Self(Some(fd)))
    }

    pub(super) fn fd(&self) -> Option<BorrowedFd<'_>> {
        self.0.as_ref().map(OwnedFd::as_fd)
    }

    /// Whether the kernel lets it hold a whole [`PIPEFUL`].
    pub(super) fn enlarge(&self) -> bool {
        self.0.as_ref().is_some_and(|fd| fcntl_setpipe_size(fd, PIPEFUL).is_ok())
    }

    /// Passes on what is waiting, but at most one pipeful, so that limits are still checked.
    pub(super) fn drain(&mut self, sink: &mut impl Write) -> io::Result<()> {
        let mut buffer = [0; 16 << 10];
        for _ in 0..PIPEFUL / buffer.len() {
            let Some(fd) = &self.0 else { break };
            match rustix::io::read(fd, &mut buffer) {
                Ok(0) => self.0 = None,
                Ok(count) => sink.write_all(&buffer[..count])?,
                Err(Errno::AGAIN | Errno::INTR) => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

/// Keeps everything up to a limit.
pub(super) struct Stdout<'a> {
    pub(super) captured: Captured,
    pub(super) overflowed: bool,
    /// How many bytes are kept.
    pub(super) size: usize,
    /// Set by each write that goes to the file.
    pub(super) has_spooled: bool,
    room: u64,
    spool_dir: &'a Path,
}

impl<'a> Stdout<'a> {
    pub(super) fn new(limit: u64, spool_dir: &'a Path) -> Self {
        Self {
            captured: Captured::default(),
            overflowed: false,
            size: 0,
            has_spooled: false,
            room: limit,
            spool_dir,
        }
    }
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let kept = &bytes[..self.room.min(bytes.len() as u64) as usize];
        self.overflowed |= kept.len() < bytes.len();
        self.room -= kept.len() as u64;
        self.size += kept.len();
        let Captured { bytes: held, spool } = &mut self.captured;
        if spool.is_none() && held.len() + kept.len() > IN_MEMORY {
            spool
                .insert(tempfile::tempfile_in(self.spool_dir)?)
                .write_all(&std::mem::take(held))?;
        }
        self.has_spooled = spool.is_some();
        match spool {
            Some(spool) => spool.write_all(kept)?,
            None => held.extend_from_slice(kept),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps the start and the end.
pub(super) struct Stderr {
    /// How much of each.
    end: usize,
    bytes: Vec<u8>,
    cut: bool,
}

impl Stderr {
    pub(super) fn new(end: usize) -> Self {
        Self { end, bytes: Vec::new(), cut: false }
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        if self.cut {
            self.bytes.splice(self.end..self.end, *b"\n[...]\n");
        }
        self.bytes
    }
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 2 * self.end {
            self.bytes.drain(self.end..self.bytes.len() - self.end);
            self.cut = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
