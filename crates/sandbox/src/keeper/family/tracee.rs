//! `ptrace` and `wait`, as far as the keeper needs them.

use std::io;
use std::mem;
use std::os::fd::OwnedFd;

use libc::{c_int, c_long};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};

use super::bell;
use crate::error::checked;

/// Places in the kernel's `user_regs_struct`.
#[cfg(target_arch = "x86_64")]
mod place {
    pub(super) const COUNT: usize = 27;
    pub(super) const ARGUMENTS: [usize; 4] = [14, 13, 12, 7];
    pub(super) const RESULT: usize = 10;
    pub(super) const STACK: usize = 19;
    pub(super) const CALL: usize = 15;
}
#[cfg(target_arch = "aarch64")]
mod place {
    pub(super) const COUNT: usize = 34;
    pub(super) const ARGUMENTS: [usize; 4] = [0, 1, 2, 3];
    pub(super) const RESULT: usize = 0;
    pub(super) const STACK: usize = 31;
}

/// The set of general registers, `NT_PRSTATUS`.
const GENERAL: usize = 1;
/// A function may use this much below its stack pointer.
const RED_ZONE: u64 = 128;
// Not every C library names `PTRACE_EVENT_STOP`, `PTRACE_GETSIGMASK` and `PTRACE_SETSIGMASK`.
const EVENT_STOP: c_int = 128;
const GET_MASK: c_long = 0x420A;
const SET_MASK: c_long = 0x420B;
const PEEK: c_int = libc::WEXITED | libc::WNOWAIT | libc::__WALL;

/// A pipe at which the keeper's child waits until it is traced.
pub(in crate::keeper) struct Gate(OwnedFd, OwnedFd);

impl Gate {
    pub(in crate::keeper) fn new() -> io::Result<Self> {
        // Acting as another user clears this, and a container's root can then trace no child.
        set_dumpable_behavior(DumpableBehavior::Dumpable)?;
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        Ok(Self(reader, writer))
    }

    /// In the child. It fails if the keeper cannot trace it.
    pub(in crate::keeper) fn pass(self) -> io::Result<()> {
        drop(self.1);
        bell::mask(libc::SIG_UNBLOCK);
        let count = rustix::io::read(&self.0, &mut [0])?;
        if count == 1 { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    /// In the keeper. If it fails, the child is gone.
    pub(in crate::keeper) fn open(self, child: i32) -> io::Result<()> {
        let options = libc::PTRACE_O_TRACEFORK
            | libc::PTRACE_O_TRACEVFORK
            | libc::PTRACE_O_TRACECLONE
            | libc::PTRACE_O_TRACEEXEC
            | libc::PTRACE_O_TRACESECCOMP
            | libc::PTRACE_O_TRACESYSGOOD
            | libc::PTRACE_O_EXITKILL;
        let child = Tracee(child);
        let opened = child.order(libc::PTRACE_SEIZE as _, 0, options as usize);
        opened.and_then(|()| Ok(rustix::io::write(&self.1, &[0]).map(drop)?)).inspect_err(|_| {
            child.kill();
            let _ = child.reap();
        })
    }
}

/// A thread or process that the keeper traces.
#[derive(Clone, Copy)]
pub(super) struct Tracee(pub(super) i32);

/// Why one stands still.
pub(super) enum Event {
    /// This signal is about to reach it.
    Signal(i32),
    /// A signal such as SIGSTOP has stopped it.
    Suspended,
    /// It is new, or SIGCONT has reached it.
    Woke,
    Started {
        child: i32,
        lends_memory: bool,
    },
    /// A thread that does so gives up its `former` number for its process's.
    Executed {
        former: Tracee,
    },
    /// The filter asks the question of this number.
    Asked(u64),
    /// The call through which it was let has returned.
    Returned,
}

/// A task that has something to report, and whether that is its end. The report stays in place.
pub(super) fn next(blocks: bool) -> io::Result<Option<(Tracee, bool)>> {
    match wait(libc::P_ALL, 0, if blocks { PEEK } else { PEEK | libc::WNOHANG }) {
        Err(error) if error.raw_os_error() == Some(libc::ECHILD) => Ok(None),
        found => Ok(found?.map(|(task, code, _)| (task, code != libc::CLD_TRAPPED))),
    }
}

/// Whether the keeper traces this task; for a negative number, some task of that group.
pub(super) fn is_ours(target: i32) -> bool {
    let kind = if target < 0 { libc::P_PGID } else { libc::P_PID };
    wait(kind, target.unsigned_abs(), PEEK | libc::WNOHANG).is_ok()
}

/// The task, the kind of its report, and its status.
fn wait(kind: libc::idtype_t, id: u32, flags: c_int) -> io::Result<Option<(Tracee, i32, i32)>> {
    // SAFETY: zeros are a valid `siginfo_t`, and `waitid` fills in the fields that are read.
    unsafe {
        let mut found: libc::siginfo_t = mem::zeroed();
        checked(libc::waitid(kind, id, &mut found, flags))?;
        let task = Tracee(found.si_pid());
        Ok((task.0 != 0).then(|| (task, found.si_code, found.si_status())))
    }
}

/// A task can be killed at any moment. Then an order to it fails, and its end is reported next.
impl Tracee {
    /// Takes the report of a task that stands still.
    pub(super) fn event(self) -> Option<Event> {
        let flags = libc::WSTOPPED | libc::WNOHANG | libc::__WALL;
        let (_, _, status) = wait(libc::P_PID, self.0 as u32, flags).ok()??;
        let detail = || self.fetch(libc::PTRACE_GETEVENTMSG as _, 0).ok();
        Some(match (status >> 8, status & 0xFF) {
            (0, signal) if signal == libc::SIGTRAP | 0x80 => Event::Returned,
            (0, signal) => Event::Signal(signal),
            (EVENT_STOP, libc::SIGTRAP) => Event::Woke,
            (EVENT_STOP, _) => Event::Suspended,
            (libc::PTRACE_EVENT_EXEC, _) => Event::Executed { former: Tracee(detail()? as i32) },
            (libc::PTRACE_EVENT_SECCOMP, _) => Event::Asked(detail()?),
            (kind, _) => Event::Started {
                child: detail()? as i32,
                lends_memory: kind == libc::PTRACE_EVENT_VFORK,
            },
        })
    }

    /// Takes the report of a task that has ended: its status, and what it used.
    pub(super) fn reap(self) -> io::Result<(i32, libc::rusage)> {
        // SAFETY: `rusage` is plain numbers, and both pointers are to locals of the right types.
        unsafe {
            let (mut status, mut used) = (0, mem::zeroed());
            checked(libc::wait4(self.0, &mut status, libc::__WALL, &mut used))?;
            Ok((status, used))
        }
    }

    pub(super) fn resume(self, signal: i32) {
        let _ = self.order(libc::PTRACE_CONT as _, 0, signal as usize);
    }

    pub(super) fn resume_for_one_call(self) {
        let _ = self.order(libc::PTRACE_SYSCALL as _, 0, 0);
    }

    pub(super) fn stay_suspended(self) {
        let _ = self.order(libc::PTRACE_LISTEN as _, 0, 0);
    }

    /// Its number is still its own, since the keeper has not reaped it.
    pub(super) fn kill(self) {
        if let Some(pid) = rustix::process::Pid::from_raw(self.0) {
            let _ = rustix::process::kill_process(pid, rustix::process::Signal::KILL);
        }
    }

    /// The signals that it blocks, a bit for each.
    pub(super) fn mask(self) -> io::Result<u64> {
        self.fetch(GET_MASK, size_of::<u64>() as u64)
    }

    pub(super) fn set_mask(self, mask: u64) -> io::Result<()> {
        let size = size_of_val(&mask);
        // SAFETY: the kernel reads that many bytes, of a local.
        checked(unsafe { libc::syscall(libc::SYS_ptrace, SET_MASK, self.0, size, &raw const mask) })
            .map(drop)
    }

    /// The system call at which it stands.
    pub(super) fn call(self) -> io::Result<Call> {
        let mut registers = [0; place::COUNT];
        self.transfer(libc::PTRACE_GETREGSET as _, GENERAL, &mut registers)?;
        Ok(Call { task: self, registers })
    }

    /// For a request that touches no memory of the keeper's.
    fn order(self, request: c_long, address: usize, data: usize) -> io::Result<()> {
        // SAFETY: every caller's request takes these as plain numbers.
        checked(unsafe { libc::syscall(libc::SYS_ptrace, request, self.0, address, data) })
            .map(drop)
    }

    /// For a request that gives one word.
    fn fetch(self, request: c_long, address: u64) -> io::Result<u64> {
        let mut word = 0u64;
        // SAFETY: the kernel writes one word, to a local.
        checked(unsafe {
            libc::syscall(libc::SYS_ptrace, request, self.0, address, &raw mut word)
        })?;
        Ok(word)
    }

    /// Reads or writes a set of registers.
    fn transfer<T: Copy>(self, request: c_long, set: usize, values: &mut [T]) -> io::Result<()> {
        let mut span =
            libc::iovec { iov_base: values.as_mut_ptr().cast(), iov_len: size_of_val(values) };
        // SAFETY: the kernel stays within the span, whose values are plain numbers.
        checked(unsafe { libc::syscall(libc::SYS_ptrace, request, self.0, set, &raw mut span) })
            .map(drop)
    }
}

/// A system call that has not been made yet. Left alone, it goes through.
pub(super) struct Call {
    task: Tracee,
    registers: [u64; place::COUNT],
}

impl Call {
    pub(super) fn argument(&self, at: usize) -> u64 {
        self.registers[place::ARGUMENTS[at]]
    }

    /// The bytes of the string that an argument points to, read as they are needed.
    pub(super) fn text(&self, at: usize) -> impl Iterator<Item = u8> {
        let (task, start) = (self.task, self.argument(at));
        let words = (start / 8..=u64::MAX / 8)
            .map_while(move |word| task.fetch(libc::PTRACE_PEEKDATA as _, word * 8).ok());
        words.flat_map(u64::to_ne_bytes).skip(start as usize % 8).take_while(|&byte| byte != 0)
    }

    /// Lets it go through with another string, which is put on the free part of its stack.
    pub(super) fn replace_text(self, at: usize, text: &[u8]) -> io::Result<()> {
        let mut bytes = text.to_vec();
        bytes.resize((text.len() + 1).next_multiple_of(8), 0);
        let start = self.registers[place::STACK].saturating_sub(RED_ZONE + bytes.len() as u64) & !7;
        for (address, word) in (start as usize..).step_by(8).zip(bytes.as_chunks().0) {
            self.task.order(libc::PTRACE_POKEDATA as _, address, usize::from_ne_bytes(*word))?;
        }
        self.set_argument(at, start)
    }

    pub(super) fn set_argument(mut self, at: usize, value: u64) -> io::Result<()> {
        self.registers[place::ARGUMENTS[at]] = value;
        self.task.transfer(libc::PTRACE_SETREGSET as _, GENERAL, &mut self.registers)
    }

    /// Has it end with this error number, or with success for 0, without being made.
    pub(super) fn skip(mut self, errno: i32) -> io::Result<()> {
        #[cfg(target_arch = "x86_64")]
        {
            self.registers[place::CALL] = u64::MAX;
        }
        // The set `NT_ARM_SYSTEM_CALL` holds the call's number.
        #[cfg(target_arch = "aarch64")]
        self.task.transfer(libc::PTRACE_SETREGSET as _, 0x404, &mut [-1i32])?;
        self.registers[place::RESULT] = i64::from(-errno) as u64;
        self.task.transfer(libc::PTRACE_SETREGSET as _, GENERAL, &mut self.registers)
    }
}
