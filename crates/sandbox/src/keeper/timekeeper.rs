//! The keeper's side of [`Laps`].

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use bytesize::ByteSize;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pipe::{PipeFlags, pipe_with};

use crate::{Laps, Usage};

/// A longer line is cut.
const LONGEST_LINE: usize = 32 << 10;

type Refill<'a> = &'a dyn Fn() -> io::Result<()>;

pub(super) struct Timekeeper<'a> {
    laps: &'a Laps,
    stdin: File,
    /// Copies in the later folders. It is used once.
    refill: Option<Refill<'a>>,
    line: Vec<u8>,
    /// The marked lines that have not been answered.
    heard: VecDeque<Vec<u8>>,
    count: u32,
    /// What the program had used when this lap began. Its memory is the peak until then.
    pub(super) start: Usage,
    /// The further time of this lap.
    pub(super) slack: Duration,
}

impl<'a> Timekeeper<'a> {
    /// With the program's stdin.
    pub(super) fn new(laps: &'a Laps, refill: Refill<'a>) -> io::Result<(Self, File)> {
        let (theirs, ours) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&ours, OFlags::NONBLOCK)?;
        let mut stdin = File::from(ours);
        stdin.write_all(format!("{}\n", laps.mark).as_bytes())?;
        let (line, heard, start) = Default::default();
        Ok((
            Self {
                laps,
                stdin,
                refill: Some(refill),
                line,
                heard,
                count: 0,
                start,
                slack: laps.slack,
            },
            theirs.into(),
        ))
    }

    pub(super) fn next_line(&mut self) -> Option<Vec<u8>> {
        self.heard.pop_front()
    }

    /// The part of `whole` that falls in this lap.
    pub(super) fn lap_of(&self, whole: Usage) -> Usage {
        Usage {
            cpu: whole.cpu.saturating_sub(self.start.cpu),
            wall: whole.wall.saturating_sub(self.start.wall),
            queued: whole.queued.saturating_sub(self.start.queued),
            memory: whole.memory,
        }
    }

    /// Begins the lap after `line`, and lets the program go on.
    pub(super) fn answer(&mut self, line: &[u8], so_far: Usage, peak: ByteSize) -> io::Result<()> {
        self.refill.take_if(|_| line == Laps::NEXT).map_or(Ok(()), |refill| refill())?;
        self.start = Usage { memory: peak, ..so_far };
        self.slack = if line.starts_with(b"+") { Duration::ZERO } else { self.laps.slack };
        // A program that has closed its stdin, or never reads it, does not wait either.
        let _ = self.stdin.write(b"\n");
        Ok(())
    }
}

impl Write for Timekeeper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            self.line.extend(text.iter().take(LONGEST_LINE - self.line.len()));
            if text.len() < piece.len() {
                let marked = self.line.strip_prefix(self.laps.mark.as_bytes());
                if let Some(line) = marked.filter(|_| self.count < self.laps.most) {
                    self.heard.push_back(line.to_vec());
                    self.count += 1;
                }
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
