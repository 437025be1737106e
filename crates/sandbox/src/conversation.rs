//! Two jobs at once, each reading what the other writes.
//!
//! The pipes run straight from one program to the other, so an exchange costs what it does
//! without a sandbox. Only for a [`Listener`] are they led through this process.
//!
//! Every end of a pipe is held here too. So neither side dies of SIGPIPE, and neither sees the end
//! of its input before the other's ending is on record: the order of the two is never a race.
//! While either side works, the other's wall-clock guard stands still.

use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};

use crate::error::Step;
use crate::pulse::{Pulse, Side};
use crate::{Job, Outcome, Sandbox, SetupError, Termination};

/// The most bytes that wait here for the other side to read them.
const BACKLOG: usize = 32 << 20;
/// How often the pulse is looked at, while the end of the program's output is held back.
const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

/// Hears what each side writes, in the order in which it arrives.
pub type Listener<'a> = &'a mut dyn FnMut(Side, &[u8]);

/// How a conversation went. Neither outcome has a `stdout`.
#[derive(Debug)]
pub struct Conversation {
    pub program: Outcome,
    pub partner: Outcome,
    /// Whether the partner ended without having been shown the end of the program's output.
    pub partner_ended_first: bool,
    /// Whether the program was stopped for writing more than its limit. All that it writes is
    /// counted only under a [`Listener`]; else, what it writes after the partner has ended.
    pub flooded: bool,
}

/// Runs both jobs to their ends. The program is stopped as soon as the partner ends with a status
/// that is not among `content`. With a `delay`, the partner is shown the end of the program's
/// output only once that has passed and it is waiting.
pub fn converse(
    [(program_box, program), (partner_box, partner)]: [(&mut Sandbox, &Job); 2],
    content: &[i32],
    delay: Option<Duration>,
    mut listener: Option<Listener<'_>>,
) -> Result<Conversation, SetupError> {
    const SIDES: [Side; 2] = [Side::Program, Side::Partner];
    let step = "join the two programs";
    let pulse = Pulse::new().step(step)?;
    let channel = || Channel::new(listener.is_some()).step(step);
    // By the side that writes to it.
    let mut channels = [channel()?, channel()?];
    let boxes = [&*program_box, &*partner_box];
    for (side, job) in SIDES.into_iter().zip([program, partner]) {
        let (own, other) = (&channels[side as usize], &channels[side.other() as usize]);
        boxes[side as usize].begin(job, Some(side), &[other.exit(), own.entrance(), pulse.fd()])?;
    }

    let mut ended: [Option<Outcome>; 2] = [None, None];
    let (mut partner_ended_first, mut flooded, mut naps_then) = (false, false, None);
    let mut drained_at = None;
    while ended.iter().any(Option::is_none) {
        let running = || (0..2).filter(|&at| ended[at].is_none());
        let keepers = running().map(|at| (boxes[at].socket(), PollFlags::IN));
        let others =
            channels.iter().flat_map(Channel::waits).chain([(boxes[0].cancel(), PollFlags::IN)]);
        let mut waits: Vec<_> =
            keepers.chain(others).map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags)).collect();
        let pause = (ended[0].is_some() && !channels[0].is_closed()).then_some(&GLANCE);
        rustix::io::retry_on_intr(|| poll(&mut waits, pause)).step("wait for the keepers")?;
        let is_cancelled = waits.last().is_some_and(|wait| !wait.revents().is_empty());
        let ready =
            running().zip(&waits).filter(|(_, wait)| is_cancelled || !wait.revents().is_empty());
        for at in ready.map(|(at, _)| at).collect::<Vec<_>>() {
            let outcome = boxes[at].outcome()?;
            channels[1 - at].lose_reader().step(step)?;
            if SIDES[at] == Side::Partner {
                partner_ended_first = !channels[0].is_closed();
                if !content.iter().any(|&status| outcome.termination == Termination::Exited(status))
                {
                    pulse.stop(Side::Program);
                }
            }
            ended[at] = Some(outcome);
        }

        for (side, channel) in SIDES.into_iter().zip(&mut channels) {
            let hear = |bytes: &[u8]| listener.iter_mut().for_each(|listen| listen(side, bytes));
            let is_empty = channel.pass_on(hear).step(step)?;
            let Some(outcome) = ended[side as usize].as_ref().filter(|_| is_empty) else {
                continue;
            };
            // A program may fail because of what the partner said in turning it down. So the
            // partner first gets to finish, unless it is waiting for more.
            let has_failed = outcome.termination != Termination::Exited(0);
            let is_held_back = side == Side::Program && (has_failed || delay.is_some());
            let naps = pulse.naps(Side::Partner);
            if !is_held_back
                || (drained_at.get_or_insert_with(Instant::now).elapsed()
                    >= delay.unwrap_or_default()
                    && naps >= *naps_then.get_or_insert(naps) + 2)
            {
                channel.close();
            }
        }
        if channels[0].count > program.limits.output.as_u64() {
            flooded = true;
            pulse.stop(Side::Program);
        }
    }
    let [program, partner] = ended.map(|outcome| outcome.expect("the loop ends when both have"));
    Ok(Conversation { program, partner, partner_ended_first, flooded })
}

/// The way from one side's stdout to the other's stdin: one pipe, or two with a relay between.
struct Channel {
    /// The first pipe. Without a relay its writing end goes when the channel is closed.
    first: (OwnedFd, Option<OwnedFd>),
    /// The second pipe, whose writing end goes then.
    second: Option<(OwnedFd, Option<OwnedFd>)>,
    backlog: VecDeque<u8>,
    has_reader: bool,
    /// How many bytes have been read here.
    count: u64,
}

impl Channel {
    fn new(is_relayed: bool) -> io::Result<Self> {
        let pipe = || pipe_with(PipeFlags::CLOEXEC).map(|(reader, writer)| (reader, Some(writer)));
        let (first, second) = (pipe()?, is_relayed.then(pipe).transpose()?);
        if let Some((_, Some(writer))) = &second {
            fcntl_setfl(&first.0, OFlags::NONBLOCK)?;
            fcntl_setfl(writer, OFlags::NONBLOCK)?;
        }
        Ok(Self { first, second, backlog: VecDeque::new(), has_reader: true, count: 0 })
    }

    fn entrance(&self) -> BorrowedFd<'_> {
        self.first.1.as_ref().expect("it is not closed before the jobs begin").as_fd()
    }

    fn exit(&self) -> BorrowedFd<'_> {
        self.second.as_ref().unwrap_or(&self.first).0.as_fd()
    }

    fn close(&mut self) {
        self.second.as_mut().unwrap_or(&mut self.first).1 = None;
    }

    fn is_closed(&self) -> bool {
        self.second.as_ref().unwrap_or(&self.first).1.is_none()
    }

    /// From now on whatever is written is read here and dropped, so that the writer never blocks.
    fn lose_reader(&mut self) -> io::Result<()> {
        (self.has_reader, self.backlog) = (false, VecDeque::new());
        Ok(fcntl_setfl(&self.first.0, OFlags::NONBLOCK)?)
    }

    fn is_read_here(&self) -> bool {
        (self.second.is_some() || !self.has_reader)
            && !self.is_closed()
            && self.backlog.len() < BACKLOG
    }

    fn sink(&self) -> Option<&OwnedFd> {
        self.second.as_ref()?.1.as_ref().filter(|_| !self.backlog.is_empty())
    }

    fn waits(&self) -> impl Iterator<Item = (BorrowedFd<'_>, PollFlags)> {
        let source = self.is_read_here().then(|| (self.first.0.as_fd(), PollFlags::IN));
        source.into_iter().chain(self.sink().map(|sink| (sink.as_fd(), PollFlags::OUT)))
    }

    /// Moves what can be moved at once, and says whether nothing was left to move.
    fn pass_on(&mut self, mut hear: impl FnMut(&[u8])) -> io::Result<bool> {
        let mut buffer = [0; 64 << 10];
        let mut read = 0;
        if self.is_read_here() {
            read = unless_blocked(rustix::io::read(&self.first.0, &mut buffer))?;
            hear(&buffer[..read]);
            self.count += read as u64;
            self.backlog.extend(&buffer[..if self.has_reader { read } else { 0 }]);
        }
        if let Some(sink) = self.sink() {
            let written = unless_blocked(rustix::io::write(sink, self.backlog.as_slices().0))?;
            self.backlog.drain(..written);
        }
        // A short read has emptied the pipe.
        Ok(read < buffer.len() && self.backlog.is_empty())
    }
}

fn unless_blocked(moved: rustix::io::Result<usize>) -> io::Result<usize> {
    match moved {
        Err(Errno::AGAIN | Errno::INTR) => Ok(0),
        other => Ok(other?),
    }
}
