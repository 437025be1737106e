//! A pseudo-terminal that passes every byte as it is, and tells whether someone is reading it.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::OpenOptionsExt;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};

use crate::error::checked;

/// Ctrl-D hands over what has been typed. With nothing typed, that is the end of the input.
const SEND: u8 = 0x04;
/// Ctrl-V takes the next byte literally.
const QUOTE: u8 = 0x16;

pub(super) struct Pty {
    pub(super) master: File,
    /// The program's end, opened for us alone so that it never blocks.
    probe: File,
}

impl Pty {
    /// The most that is typed at once: with every byte quoted, it still fits the kernel's line.
    pub(super) const LONGEST: usize = 2000;

    pub(super) fn new() -> io::Result<Self> {
        let mut options = File::options();
        let master =
            options.read(true).write(true).custom_flags(libc::O_NOCTTY).open("/dev/ptmx")?;
        // SAFETY: it takes an open descriptor.
        checked(unsafe { libc::unlockpt(master.as_raw_fd()) })?;
        let probe = other_end(&master, libc::O_NONBLOCK)?;
        // SAFETY: `termios` is plain numbers, for which zeros are valid.
        let mut modes: libc::termios = unsafe { std::mem::zeroed() };
        // SAFETY: it takes an open descriptor, and a local of the right type.
        checked(unsafe { libc::tcgetattr(probe.as_raw_fd(), &mut modes) })?;
        // In canonical mode a reader gets all of what is sent or none, however the kernel moves it.
        (modes.c_iflag, modes.c_oflag, modes.c_lflag) = (0, 0, libc::ICANON | libc::IEXTEN);
        modes.c_cc.fill(0);
        (modes.c_cc[libc::VEOF], modes.c_cc[libc::VLNEXT]) = (SEND, QUOTE);
        // SAFETY: as above.
        checked(unsafe { libc::tcsetattr(probe.as_raw_fd(), libc::TCSANOW, &modes) })?;
        Ok(Self { master, probe })
    }

    /// The program's stdin and stdout.
    pub(super) fn programs_end(&self) -> io::Result<File> {
        other_end(&self.master, 0)
    }

    /// Types at most one line.
    pub(super) fn send(&self, text: &[u8]) -> io::Result<()> {
        let mut keys = Vec::with_capacity(text.len() + 1);
        for &byte in text {
            keys.extend([SEND, QUOTE].contains(&byte).then_some(QUOTE));
            keys.push(byte);
        }
        keys.extend((!text.ends_with(b"\n")).then_some(SEND));
        (&self.master).write_all(&keys)
    }

    /// Lets this many reads find the end of the input.
    pub(super) fn send_ends(&self, count: usize) -> io::Result<()> {
        (&self.master).write_all(&vec![SEND; count])
    }

    /// Whether all that was typed has been read. The kernel first delivers what is on its way.
    pub(super) fn is_empty(&self) -> io::Result<bool> {
        let mut waits = [PollFd::new(&self.probe, PollFlags::IN)];
        Ok(retry_on_intr(|| poll(&mut waits, Some(&Timespec::default())))? == 0)
    }

    /// Whether a thread is inside `read`, by whichever descriptor. A terminal admits one reader at
    /// a time, and turns away another that will not block, even if that asks for no bytes.
    pub(super) fn has_reader(&self) -> bool {
        rustix::io::read(&self.probe, &mut [0_u8; 0]) == Err(Errno::AGAIN)
    }
}

fn other_end(master: &File, flags: i32) -> io::Result<File> {
    let flags = flags | libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
    // SAFETY: this request takes plain flags.
    let fd = checked(unsafe { libc::ioctl(master.as_raw_fd(), libc::TIOCGPTPEER, flags) })?;
    // SAFETY: the descriptor is new, so nothing else owns it.
    Ok(unsafe { File::from_raw_fd(fd) })
}
