//! What happened to a program.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::Dialogue;

/// How a run ended, what it used and what it wrote.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub termination: Termination,
    /// What it used. A program that ends between two checks can be a little over a limit.
    pub usage: Usage,
    /// Whether it asked at once for more memory than the machine has.
    pub asked_too_much: bool,
    /// Whether the disk had less room than the job may use. Then a failure may be the machine's.
    pub was_short_of_room: bool,
    /// Whether `stdout` holds the job's output file.
    pub wrote_output_file: bool,
    /// When it waited, if it ran on a terminal.
    pub dialogue: Dialogue,
    /// Its stdout, up to the limit.
    pub stdout: Captured,
    /// The start and the end of its stderr, a few KiB of each.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    /// By itself, with this status.
    Exited(i32),
    /// By this signal, which the sandbox did not send.
    Signaled(i32),
    /// By the sandbox, for using too much of this.
    Stopped(Resource),
}

impl Termination {
    /// What the kernel does to a process when the machine runs out of memory.
    pub const KILLED: Self = Self::Signaled(libc::SIGKILL);
    /// What `abort()` and a failed `assert` do.
    pub const ABORTED: Self = Self::Signaled(libc::SIGABRT);
    /// What the filter does at a call that it was set to catch.
    pub const TRAPPED: Self = Self::Signaled(libc::SIGSYS);
}

/// Something of which a program can use too much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resource {
    /// CPU time.
    Cpu,
    /// Time on the clock.
    Wall,
    /// Resident memory.
    Memory,
    /// Bytes on stdout.
    Output,
    /// Bytes or files in the scratch folder.
    Disk,
    /// Threads and processes.
    Tasks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// CPU time, all threads together.
    pub cpu: Duration,
    /// Time on the clock.
    pub wall: Duration,
    /// Time spent ready to run but waiting for a core. Zero for a run of a few milliseconds.
    pub queued: Duration,
    /// Peak resident memory.
    pub memory: ByteSize,
}

/// A program's stdout: in memory if it is short, else in a nameless file.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Captured {
    pub(crate) bytes: Vec<u8>,
    #[serde(skip)]
    pub(crate) spool: Option<File>,
}

impl From<Vec<u8>> for Captured {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, spool: None }
    }
}

impl Captured {
    /// Reads it from the start. Readers share a position, so use one at a time.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let Some(mut spool) = self.spool.as_ref() else { return Ok(Box::new(&self.bytes[..])) };
        spool.rewind()?;
        Ok(Box::new(BufReader::with_capacity(64 << 10, spool)))
    }

    /// Its first `most` bytes.
    pub fn head(&self, most: u64) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        self.reader()?.take(most).read_to_end(&mut head)?;
        Ok(head)
    }
}
