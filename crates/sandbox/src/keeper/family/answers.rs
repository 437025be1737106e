//! What the keeper does about the calls that the filter cannot decide alone.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::Places;
use super::named_memory::NamedMemory;
use super::proc_copies::ProcCopies;
use super::tracee::{self, Call, Tracee};
use crate::keeper::proc_files::{
    SHARED_MEMORY, caught_signals, deleted_mappings, field, has_ended, living, status_of,
};
use crate::keeper::seccomp::Question;

/// No path that has a stand-in is longer.
const LONGEST_PATH: usize = 300;

pub(super) struct Answers<'a> {
    proc: &'a Path,
    named: NamedMemory<'a>,
    copies: Option<ProcCopies<'a>>,
    /// For each task for whose call something was changed, what that was before.
    changes: RefCell<HashMap<i32, Change>>,
    /// The sum and the largest of the shared mappings that were asked for.
    shared: Cell<(u64, u64)>,
    pub(super) asked_too_much: Cell<bool>,
}

enum Change {
    /// A compiler may count on a system call to leave its arguments' registers alone.
    Argument {
        at: usize,
        value: u64,
    },
    Mask(u64),
}

impl<'a> Answers<'a> {
    pub(super) fn new(places: Places<'a>) -> Self {
        Self {
            proc: places.proc,
            named: NamedMemory::new(places.scratch, places.cwd),
            copies: places.copies.map(ProcCopies),
            changes: RefCell::default(),
            shared: Cell::default(),
            asked_too_much: Cell::default(),
        }
    }

    pub(super) fn give(&self, task: Tracee, question: u64) -> io::Result<()> {
        let call = task.call()?;
        match Question::numbered(question).ok_or(io::ErrorKind::InvalidData)? {
            Question::Target => self.aim(call),
            Question::HugeRequest => {
                self.asked_too_much.set(true);
                Ok(())
            }
            Question::SharedMemory => {
                let ((sum, largest), length) = (self.shared.get(), call.argument(1));
                self.shared.set((sum.saturating_add(length), largest.max(length)));
                Ok(())
            }
            Question::Fragile => {
                self.shield(task);
                Ok(())
            }
            Question::Open => self.open(task, call, 0),
            Question::OpenAt => self.open(task, call, 1),
            Question::Unlink => self.named.unlink(call, 0),
            Question::UnlinkAt => self.named.unlink(call, 1),
            Question::Link => self.named.link(call, [0, 1]),
            Question::LinkAt => self.named.link(call, [1, 3]),
        }
    }

    fn open(&self, task: Tracee, call: Call, at: usize) -> io::Result<()> {
        // Most paths are ruled out by their first word.
        if ![b"/dev/", b"/proc"].iter().any(|it| call.text(at).take(5).eq(it.iter().copied())) {
            return Ok(());
        }
        let path: Vec<u8> = call.text(at).take(LONGEST_PATH).collect();
        let copy = || self.copies.as_ref()?.stand_in(task, &path);
        let Some(other) = self.named.stand_in(&path).or_else(copy) else { return Ok(()) };
        self.changes.borrow_mut().insert(task.0, Change::Argument { at, value: call.argument(at) });
        call.replace_text(at, other.as_os_str().as_bytes())
    }

    /// A traced task is woken even by a signal that it ignores, so the end of a child would cut a
    /// long `write` short. Unless it has a handler, SIGCHLD is blocked for the length of the call.
    fn shield(&self, task: Tracee) {
        const CHILD: u64 = 1 << (libc::SIGCHLD - 1);
        if caught_signals(&self.proc.join(task.0.to_string())).is_some_and(|it| it & CHILD == 0)
            && let Ok(mask) = task.mask()
            && task.set_mask(mask | CHILD).is_ok()
        {
            self.changes.borrow_mut().insert(task.0, Change::Mask(mask));
        }
    }

    /// Whether the task must stop again when its call returns, for [`restore`](Self::restore).
    pub(super) fn has_changed(&self, task: Tracee) -> bool {
        self.changes.borrow().contains_key(&task.0)
    }

    pub(super) fn restore(&self, task: Tracee) {
        let _ = match self.changes.borrow_mut().remove(&task.0) {
            Some(Change::Argument { at, value }) => {
                task.call().and_then(|call| call.set_argument(at, value))
            }
            Some(Change::Mask(mask)) => task.set_mask(mask),
            None => Ok(()),
        };
    }

    pub(super) fn forget(&self, task: Tracee) {
        self.changes.borrow_mut().remove(&task.0);
        self.copies.iter().for_each(|copies| copies.forget(task));
    }

    /// To the program, a process that is not its own does not exist. A group with one of its
    /// processes holds no others: the only other group in the session is the keeper's, which the
    /// filter lets none join.
    fn aim(&self, call: Call) -> io::Result<()> {
        match call.argument(0) as i32 {
            // This names every process, and no group.
            -1 => call.skip(libc::EPERM),
            target if tracee::is_ours(target) => Ok(()),
            target if self.awaits_its_parent(target.unsigned_abs()) => call.skip(0),
            _ => call.skip(libc::ESRCH),
        }
    }

    /// Such a process is traced no more, but a signal to it must still succeed.
    fn awaits_its_parent(&self, pid: u32) -> bool {
        let dir = self.proc.join(pid.to_string());
        let parent = status_of(&dir).and_then(|status| field(&status, "PPid:"));
        has_ended(&dir) && parent.is_some_and(|parent| tracee::is_ours(parent as i32))
    }

    /// Shared pages can leave every resident size and still take up room, for as long as any part
    /// of their mapping is left. So mappings are held to the limit by their whole lengths.
    pub(super) fn shared_memory(&self, limit: u64, processes: impl Iterator<Item = i32>) -> u64 {
        let (sum, largest) = self.shared.get();
        if sum <= limit {
            return 0;
        }
        let dirs = processes.filter_map(|pid| living(&self.proc.join(pid.to_string())));
        let left: HashSet<_> =
            dirs.flat_map(|(dir, _)| deleted_mappings(&dir, |it| it == SHARED_MEMORY)).collect();
        sum.min(largest.saturating_mul(left.len() as u64))
    }
}
