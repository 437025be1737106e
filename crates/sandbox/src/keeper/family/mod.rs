//! Following every process that a judged program starts.
//!
//! The keeper is the tracer of them all, which needs neither root nor a cgroup, and gives it what
//! a parent lacks:
//!
//! - A new process stands still until the keeper has met it, whatever group or session it joins.
//! - One that ends is shown to the keeper first, even if its parent ignores SIGCHLD. So its CPU
//!   time is read once, exactly.
//! - The filter can put a [`Question`](super::seccomp::Question) to the keeper.
//! - If the keeper dies, the kernel kills them all.

mod answers;
mod bell;
mod named_memory;
mod proc_copies;
mod tracee;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;

use self::answers::Answers;
use self::bell::Bell;
pub(super) use self::tracee::Gate;
use self::tracee::{Event, Tracee};
use super::proc_files::{cpu_clock, has_ended, process_of, times_on_and_off_core};
use crate::{JobLimits, Resource};

/// After this many events in a row, the limits get their turn.
const EVENTS_AT_ONCE: usize = 64;

/// The keeper's paths to what a family has.
#[derive(Clone, Copy)]
pub(super) struct Places<'a> {
    pub(super) proc: &'a Path,
    pub(super) scratch: &'a Path,
    /// What the program calls the scratch folder.
    pub(super) cwd: &'a Path,
    /// Where `/proc` is closed to children: a folder that they may read, for copies.
    pub(super) copies: Option<&'a Path>,
}

pub(super) struct Family<'a> {
    proc: &'a Path,
    leader: i32,
    bell: Bell,
    /// The keeper's own time when the run began.
    keepers_time: Duration,
    answers: Answers<'a>,
    members: RefCell<Members>,
}

#[derive(Default)]
struct Members {
    living: BTreeMap<i32, Member>,
    /// Those that have ended, and that their parents may not have waited for yet.
    ended: Vec<i32>,
    /// How many address spaces there have been.
    spaces: u64,
    past: Past,
}

struct Member {
    /// Until its `exec`, the child of a `vfork` has its parent's.
    space: u64,
    has_executed: bool,
}

/// What the threads and processes that have ended used.
#[derive(Clone, Copy, Default)]
pub(super) struct Past {
    pub(super) cpu: Duration,
    pub(super) queued: Duration,
    /// The highest peak of any one, in bytes.
    pub(super) memory: u64,
}

impl<'a> Family<'a> {
    pub(super) fn new(places: Places<'a>) -> io::Result<Self> {
        Ok(Self {
            proc: places.proc,
            leader: 0,
            bell: Bell::new()?,
            keepers_time: keepers_time(),
            answers: Answers::new(places),
            members: RefCell::default(),
        })
    }

    /// `leader` has come through a [`Gate`].
    pub(super) fn led_by(self, leader: i32) -> Self {
        self.meet(leader);
        Self { leader, ..self }
    }

    /// It can be read when there is something to [`serve`](Self::serve).
    pub(super) fn bell(&self) -> BorrowedFd<'_> {
        self.bell.fd()
    }

    /// Lets those that stand still go on. Returns `Some` once the run is over, with the limit that
    /// ended it, if one did.
    pub(super) fn serve(&self) -> io::Result<Option<Option<Resource>>> {
        self.bell.silence();
        for _ in 0..EVENTS_AT_ONCE {
            match tracee::next(false)? {
                None => return Ok(None),
                Some((task, true)) if task.0 == self.leader => return Ok(Some(None)),
                Some((task, true)) => drop(self.bury(task)?),
                Some((task, false)) => self.attend(task),
            }
            if self.is_too_large() {
                return Ok(Some(Some(Resource::Tasks)));
            }
        }
        self.bell.ring();
        Ok(None)
    }

    /// Kills them all and waits for each. Returns how the leader ended.
    pub(super) fn end(&self) -> io::Result<i32> {
        self.members.borrow().living.keys().for_each(|&pid| Tracee(pid).kill());
        let mut leaders_status = None;
        while let Some((task, has_ended)) = tracee::next(true)? {
            if !has_ended {
                // It may have been born just now.
                task.kill();
                task.event();
            } else if task.0 == self.leader {
                leaders_status = Some(self.bury(task)?);
            } else {
                self.bury(task)?;
            }
        }
        leaders_status.ok_or_else(|| rustix::io::Errno::CHILD.into())
    }

    /// The living ones.
    pub(super) fn processes(&self) -> Vec<i32> {
        self.members.borrow().living.keys().copied().collect()
    }

    /// A number for the address space of a living process.
    pub(super) fn space(&self, pid: i32) -> u64 {
        self.members.borrow().living.get(&pid).map_or(0, |member| member.space)
    }

    pub(super) fn past(&self) -> Past {
        self.members.borrow().past
    }

    /// The time for which processes may have stood still for the keeper.
    pub(super) fn held_up(&self) -> Duration {
        keepers_time().saturating_sub(self.keepers_time)
    }

    /// The most that its shared mappings can hold, if that may be over `limit`.
    pub(super) fn shared_memory(&self, limit: u64) -> u64 {
        self.answers.shared_memory(limit, self.members.borrow().living.keys().copied())
    }

    pub(super) fn asked_too_much(&self) -> bool {
        self.answers.asked_too_much.get()
    }

    fn attend(&self, task: Tracee) {
        let mut signal = 0;
        match task.event() {
            None => return,
            Some(Event::Signal(number)) => signal = number,
            Some(Event::Suspended) => {
                self.meet(task.0);
                return task.stay_suspended();
            }
            Some(Event::Woke) => self.meet(task.0),
            Some(Event::Started { child, lends_memory }) => {
                // The child's own events may all have come first, even its end.
                if tracee::is_ours(child) {
                    self.meet(child);
                }
                if lends_memory {
                    self.lend(task.0, child);
                }
            }
            Some(Event::Executed { former }) => {
                self.answers.forget(task);
                self.answers.forget(former);
                let members = &mut *self.members.borrow_mut();
                members.spaces += 1;
                members.living.insert(task.0, Member { space: members.spaces, has_executed: true });
            }
            Some(Event::Asked(question)) => {
                // A call that could not be looked at must not go through.
                if self.answers.give(task, question).is_err() {
                    task.kill();
                } else if self.answers.has_changed(task) {
                    return task.resume_for_one_call();
                }
            }
            Some(Event::Returned) => self.answers.restore(task),
        }
        task.resume(signal);
    }

    fn process_of(&self, task: i32) -> Option<i32> {
        process_of(&self.proc.join(task.to_string()))
    }

    fn meet(&self, task: i32) {
        let members = &mut *self.members.borrow_mut();
        if !members.living.contains_key(&task) && self.process_of(task).is_none_or(|it| it == task)
        {
            members.spaces += 1;
            members.living.insert(task, Member { space: members.spaces, has_executed: false });
        }
    }

    fn lend(&self, parent: i32, child: i32) {
        let living = &mut self.members.borrow_mut().living;
        let space = self.process_of(parent).and_then(|it| living.get(&it)).map(|it| it.space);
        if let (Some(space), Some(child)) = (space, living.get_mut(&child))
            && !child.has_executed
        {
            child.space = space;
        }
    }

    /// Counts a task that has ended, and lets its parent have it. Returns its status.
    fn bury(&self, task: Tracee) -> io::Result<i32> {
        let members = &mut *self.members.borrow_mut();
        let queued = || times_on_and_off_core(&self.proc.join(task.0.to_string())).1;
        if members.living.remove(&task.0).is_some() {
            members.past.cpu += cpu_clock(task.0);
            members.past.queued += queued();
            members.ended.push(task.0);
        } else if !members.ended.contains(&task.0) {
            // A thread. The other case is an orphan that comes by a second time.
            members.past.queued += queued();
        }
        self.answers.forget(task);
        let (status, used) = task.reap()?;
        members.past.memory = members.past.memory.max((used.ru_maxrss as u64) << 10);
        Ok(status)
    }

    /// One that has ended holds its number until it is waited for, and counts until then.
    fn is_too_large(&self) -> bool {
        let Members { living, ended, .. } = &mut *self.members.borrow_mut();
        if living.len() + ended.len() > JobLimits::TASKS {
            ended.retain(|pid| has_ended(&self.proc.join(pid.to_string())));
        }
        living.len() + ended.len() > JobLimits::TASKS
    }
}

fn keepers_time() -> Duration {
    let (on, off) = times_on_and_off_core(Path::new("/proc/self"));
    on + off
}
