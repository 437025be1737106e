//! Watching a program until it ends or must be ended.

use std::io::{self, Write};
use std::mem;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::family::Family;
use super::meter::{Meter, Reading};
use super::spawn::{Program, Talk};
use super::streams::{Pipe, Stderr, Stdout};
use super::timekeeper::Timekeeper;
use super::typist::Typist;
use crate::error::{Step, checked};
use crate::{JobLimits, Lap, Outcome, Resource, SetupError, Termination, Usage};

/// How often limits are checked.
const TICK: Duration = Duration::from_millis(10);

/// Long output is collected this often, from a large pipe. To wake for each of its writes would cost
/// more than the writing does.
const NAP: Duration = Duration::from_millis(1);

/// In a conversation, the time allowed for each turn to pass, which neither side's clock shows.
const WAKE_UP: Duration = Duration::from_micros(100);

/// Who is at the other end of a program's stdin and stdout, if anyone is.
pub(super) struct Company<'a> {
    pub(super) talk: Option<&'a Talk>,
    pub(super) typist: Option<Typist<'a>>,
    pub(super) timekeeper: Option<Timekeeper<'a>>,
}

struct Watch<'a> {
    meter: &'a Meter<'a>,
    limits: &'a JobLimits,
    talk: Option<&'a Talk>,
    typist: Option<Typist<'a>>,
    timekeeper: Option<Timekeeper<'a>>,
    started: Instant,
    pipes: [Pipe; 2],
    stdout: Stdout<'a>,
    stderr: Stderr,
    /// The most that any check has seen.
    seen: Usage,
}

/// On every path, the program's whole group is dead and waited for when this returns.
pub(super) fn to_the_end(
    program: Program,
    meter: &Meter<'_>,
    limits: &JobLimits,
    Company { talk, typist, timekeeper }: Company<'_>,
    socket: &UnixStream,
    spool_dir: &Path,
) -> Result<Outcome, SetupError> {
    let Program { pid, started, stdout, stderr, complaint } = program;
    let stdout = typist.as_ref().map_or(Ok(stdout), Typist::screen);
    let watched = stdout.and_then(Pipe::new).and_then(|stdout| {
        let mut watch = Watch {
            meter,
            limits,
            talk,
            typist,
            timekeeper,
            started,
            pipes: [stdout, Pipe::new(stderr)?],
            stdout: Stdout::new(limits.output.as_u64(), spool_dir),
            stderr: Stderr::new(limits.stderr_end.as_u64() as usize),
            seen: Usage::default(),
        };
        watch.wait(pid, socket).map(|exceeded| (watch, exceeded))
    });
    // Kill first, then drain: a stray child could hold the pipes open for ever.
    let ended = meter.family.map_or_else(|| end_group(pid), end_family);
    let (termination, cpu, memory) = ended.step("wait for the program")?;
    let (mut watch, exceeded) = watched.step("watch the program")?;
    complaint.check()?;
    watch.drain().step("read the output")?;

    let exceeded = exceeded.or(watch.stdout.overflowed.then_some(Resource::Output));
    let Usage { wall, queued, .. } = watch.seen;
    // The kernel's peak is exact for one process. An early check may have seen the keeper's fork.
    let is_sampled = meter.whole_group || exceeded == Some(Resource::Memory);
    let memory = if is_sampled { memory.max(watch.seen.memory) } else { memory };
    let usage = Usage { cpu: cpu.max(watch.seen.cpu), wall, queued, memory };
    Ok(Outcome {
        termination: exceeded.map_or(termination, Termination::Stopped),
        usage: watch.lap_of(usage),
        asked_too_much: meter.family.is_some_and(Family::asked_too_much),
        was_short_of_room: false,
        wrote_output_file: false,
        dialogue: watch.typist.map(|typist| typist.dialogue).unwrap_or_default(),
        stdout: watch.stdout.captured,
        stderr: watch.stderr.finish(),
    })
}

impl Watch<'_> {
    /// Returns when the leader has ended, or with the limit that it is over. It reaps nothing.
    fn wait(&mut self, pid: Pid, socket: &UnixStream) -> io::Result<Option<Resource>> {
        // Without a pidfd (before Linux 5.3) the end is noticed at the next check instead.
        let pidfd = process::pidfd_open(pid, PidfdFlags::empty()).ok();
        let (mut next_check, mut naps) = (TICK, None);
        let exceeded = loop {
            let is_napping = mem::take(&mut self.stdout.has_spooled)
                && *naps.get_or_insert_with(|| self.pipes[0].enlarge());
            let stdout = self.pipes[0].fd().filter(|_| !is_napping);
            let news = self.meter.family.map(Family::bell).or(pidfd.as_ref().map(AsFd::as_fd));
            let others = [news, stdout, self.pipes[1].fd()];
            let fds = std::iter::once(socket.as_fd()).chain(others.into_iter().flatten());
            let mut waits: Vec<_> =
                fds.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
            let pause = next_check.saturating_sub(self.started.elapsed());
            let pause = self.typist.as_ref().map_or(pause, |typist| pause.min(typist.pause));
            let pause = Timespec::try_from(if is_napping { pause.min(NAP) } else { pause });
            retry_on_intr(|| poll(&mut waits, pause.as_ref().ok()))?;
            if !waits[0].revents().is_empty() {
                return Err(io::ErrorKind::ConnectionAborted.into());
            }
            self.drain()?;
            self.type_if_awaited()?;
            self.seen.wall = self.started.elapsed();
            if let Some(resource) = self.end_laps()? {
                break Some(resource);
            }
            if self.stdout.overflowed {
                break Some(Resource::Output);
            }
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if let Some(family) = self.meter.family {
                if let Some(exceeded) = family.serve()? {
                    break exceeded;
                }
            } else if process::waitid(WaitId::Pid(pid), peek)?.is_some() {
                break None;
            }
            if self.seen.wall >= next_check {
                if let Some(resource) = self.check(&self.meter.read()?) {
                    break Some(resource);
                }
                let left = self.cpu_limit().saturating_sub(self.lap_of(self.seen).cpu);
                next_check = self.started.elapsed() + left.clamp(TICK / 10, TICK);
                // A large family takes long to measure, and must be served meanwhile too.
                if self.meter.family.is_some() {
                    next_check += (next_check - self.seen.wall).saturating_sub(TICK).min(TICK * 4);
                }
            }
        };
        if self.seen.wall >= TICK {
            self.seen.queued = self.seen.queued.max(self.meter.queued());
        }
        Ok(exceeded)
    }

    fn drain(&mut self) -> io::Result<()> {
        match &mut self.timekeeper {
            Some(timekeeper) => self.pipes[0].drain(timekeeper)?,
            None => self.pipes[0].drain(&mut self.stdout)?,
        }
        self.pipes[1].drain(&mut self.stderr)
    }

    fn lap_of(&self, whole: Usage) -> Usage {
        self.timekeeper.as_ref().map_or(whole, |timekeeper| timekeeper.lap_of(whole))
    }

    fn slack(&self) -> Duration {
        self.timekeeper.as_ref().map_or(Duration::ZERO, |timekeeper| timekeeper.slack)
    }

    fn cpu_limit(&self) -> Duration {
        self.limits.cpu + self.slack()
    }

    /// Stores each lap that the program has ended, or gives the limit that the lap is over. They go
    /// where its stdout would, since what the keeper holds, its next child starts with.
    fn end_laps(&mut self) -> io::Result<Option<Resource>> {
        while let Some(line) = self.timekeeper.as_mut().and_then(Timekeeper::next_line) {
            let mut reading = self.meter.read()?;
            let before = self.timekeeper.as_ref().map_or(0, |it| it.start.memory.as_u64());
            if reading.peak > before {
                reading.resident = reading.resident.max(reading.peak);
            }
            if self.lap_of(self.seen).wall >= TICK / 2 {
                self.seen.queued = self.seen.queued.max(self.meter.queued());
            }
            if let Some(resource) = self.check(&reading) {
                return Ok(Some(resource));
            }
            let fresh = Stderr::new(self.limits.stderr_end.as_u64() as usize);
            let stderr = mem::replace(&mut self.stderr, fresh).finish();
            let lap = Lap { line, usage: self.lap_of(self.seen), stderr };
            self.stdout.write_all(&postcard::to_stdvec(&lap).map_err(io::Error::other)?)?;
            self.seen.memory = ByteSize(0);
            if let Some(timekeeper) = &mut self.timekeeper {
                timekeeper.answer(&lap.line, self.seen, ByteSize(reading.peak))?;
            }
        }
        Ok(None)
    }

    fn type_if_awaited(&mut self) -> io::Result<()> {
        let Some(mut typist) = self.typist.take() else { return Ok(()) };
        let attended = typist.attend(self.meter, &mut || self.drain().map(|()| self.stdout.size));
        self.typist = Some(typist);
        attended
    }

    fn check(&mut self, reading: &Reading) -> Option<Resource> {
        let (cpu_limit, slack, lap) = (self.cpu_limit(), self.slack(), self.lap_of(self.seen));
        let start = self.timekeeper.as_ref().map(|it| it.start).unwrap_or_default();
        let (limits, seen) = (self.limits, &mut self.seen);
        let has_worked = reading.cpu > seen.cpu;
        seen.cpu = seen.cpu.max(reading.cpu);
        seen.memory = seen.memory.max(ByteSize(reading.resident));
        if self.talk.is_some() || lap.wall > limits.wall + lap.queued {
            seen.queued = seen.queued.max(self.meter.queued());
        }
        let typing = self.typist.as_ref().map_or(Duration::ZERO, |typist| typist.delay);
        let mut excused = seen.queued.saturating_sub(start.queued);
        if let Some(Talk { side, pulse, .. }) = self.talk {
            if pulse.is_stopped(*side) {
                return Some(Resource::Wall);
            }
            let waking = WAKE_UP * reading.waits.try_into().unwrap_or(u32::MAX);
            let is_asleep = !has_worked && self.meter.is_asleep();
            pulse.beat(*side, seen.cpu + seen.queued + waking, is_asleep);
            excused += waking + pulse.busy(side.other());
        }
        let shared = self.meter.shared_memory(limits.memory.as_u64());
        let unseen = reading.page_tables.max(reading.buffers).max(shared);
        [
            (Resource::Memory, reading.resident.max(unseen) > limits.memory.as_u64()),
            (Resource::Tasks, reading.tasks > JobLimits::TASKS),
            (Resource::Disk, reading.disk > limits.disk.as_u64()),
            (Resource::Cpu, seen.cpu > start.cpu + cpu_limit),
            (
                Resource::Wall,
                lap.wall > limits.ceiling().min(limits.wall + excused) + typing + slack * 2,
            ),
        ]
        .into_iter()
        .find_map(|(resource, over)| over.then_some(resource))
    }
}

/// Kills the group and waits for all of it. Returns the leader's end, CPU time and peak memory.
fn end_group(leader: Pid) -> io::Result<(Termination, Duration, ByteSize)> {
    // The leader is not reaped yet, so its number cannot have passed to another process.
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = process::kill_process(leader, Signal::KILL);
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zeros are valid.
    let mut used: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: both pointers are to locals of the right types. No handler can interrupt the call.
    checked(unsafe { libc::wait4(leader.as_raw_pid(), &mut status, 0, &mut used) })?;
    while process::waitpgid(leader, WaitOptions::empty()).is_ok() {}

    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    let cpu = time(used.ru_utime) + time(used.ru_stime);
    Ok((termination(status), cpu, ByteSize::kib(used.ru_maxrss as u64)))
}

/// As [`end_group`], with the CPU time of every process and the highest peak of any.
fn end_family(family: &Family<'_>) -> io::Result<(Termination, Duration, ByteSize)> {
    let status = family.end()?;
    Ok((termination(status), family.past().cpu, ByteSize(family.past().memory)))
}

fn termination(status: i32) -> Termination {
    match libc::WTERMSIG(status) {
        _ if libc::WIFEXITED(status) => Termination::Exited(libc::WEXITSTATUS(status)),
        libc::SIGXFSZ => Termination::Stopped(Resource::Disk),
        signal => Termination::Signaled(signal),
    }
}
