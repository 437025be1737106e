//! Which system calls a program may make.
//!
//! It is a list of what is allowed, so a call that a later kernel adds is refused. A refusal is
//! an error return, not death: `system("pause")` must fail softly, and C libraries fall back to
//! an older call when a newer one gives ENOSYS (which threads need of `clone3`).

use std::collections::BTreeMap;

use libc::*;

use super::bpf::Action::{self, Allow, Ask, Fail, Kill, Pretend};
use super::bpf::Test::{self, AtLeast, Bits, HighAtLeast, HighIs, Is, IsOwnPid};
use super::bpf::{Filter, Rule, compile};
use super::question::Question;
use crate::Terminal;

/// Calls that touch only the process itself, or files that Landlock, the mounts or their modes guard.
#[rustfmt::skip]
const HARMLESS: &[i64] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_flock, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_umask,
    SYS_brk, SYS_munmap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_restart_syscall,
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min, SYS_getcpu, SYS_getpriority,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage,
    SYS_uname, SYS_sysinfo, SYS_getrandom,
    SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_HERE: &[i64] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_renameat, SYS_pipe, SYS_dup2, SYS_poll, SYS_select,
    SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
    SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl, SYS_sendfile, SYS_fadvise64,
];
/// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64`.
#[cfg(target_arch = "aarch64")]
const HARMLESS_HERE: &[i64] = &[38, 71, 163, 164, 223];

/// Changes of mode and time, which Landlock does not guard. Linkers and `cp` fail if refused.
#[cfg(target_arch = "x86_64")]
const PRETENDED: &[i64] =
    &[SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(target_arch = "aarch64")]
const PRETENDED: &[i64] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat];

#[derive(Clone, Copy)]
pub(in crate::keeper) struct Policy {
    pub(in crate::keeper) isolated: bool,
    pub(in crate::keeper) may_fork: bool,
    /// Whether the keeper traces its processes, and so can be asked.
    pub(in crate::keeper) is_followed: bool,
    /// Whether the keeper must see each file that is opened for reading, to make copies of `/proc`.
    pub(in crate::keeper) shows_reads: bool,
    /// Whether a refused start of a process ends it with SIGSYS.
    pub(in crate::keeper) dies_at_fork: bool,
    /// Whether what it makes must stay closed to other users.
    pub(in crate::keeper) keeps_umask: bool,
    /// A request for this much memory at once ends the process with SIGSYS, or is told to the
    /// keeper that follows it.
    pub(in crate::keeper) trap: Option<u64>,
    pub(in crate::keeper) terminal: Option<Terminal>,
}

impl Policy {
    pub(in crate::keeper) fn compile(self) -> Filter {
        let mut rules = self.rules();
        if let Some(terminal) = self.terminal {
            let ioctl = rules.entry(SYS_ioctl).or_insert(Allow.into());
            ioctl.cases.splice(..0, terminal_cases(terminal));
        }
        compile(rules, if self.isolated { Fail(ENOSYS) } else { Allow })
    }

    fn rules(self) -> BTreeMap<i64, Rule> {
        let mut rules = BTreeMap::from([(SYS_mmap, self.mmap()), (SYS_mremap, self.mremap())]);
        if !self.isolated {
            return rules;
        }
        rules.extend(HARMLESS.iter().chain(HARMLESS_HERE).map(|&call| (call, Allow.into())));
        rules.extend(PRETENDED.iter().map(|&call| (call, Pretend.into())));
        if self.keeps_umask {
            rules.insert(SYS_umask, Pretend.into());
        }
        // Mono sets the priority of each thread, and gives up if that is refused.
        rules.insert(SYS_sched_setscheduler, Pretend.into());
        rules.extend(
            [SYS_kill, SYS_tkill, SYS_tgkill].map(|call| (call, only([IsOwnPid(0)], EPERM))),
        );
        // Not F_SETOWN or F_SETLEASE, which send signals, nor F_SETPIPE_SZ, which takes memory.
        let locks = [F_GETLK, F_SETLK, F_SETLKW];
        let fcntls = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
        let fcntls = fcntls.into_iter().chain(locks).map(|command| Is(1, command as u32));
        let ioctls = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| Is(1, request as u32));
        // A datagram pair could still send to any other socket by its address.
        let pairs = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| Bits(1, 0xF, kind as u32));
        rules.extend([
            (SYS_openat, open(2)),
            (SYS_clone, self.clone_rule()),
            (SYS_fcntl, only(fcntls, EINVAL)),
            (SYS_ioctl, only(ioctls, ENOTTY)),
            (SYS_prctl, only([PR_SET_NAME, PR_GET_NAME].map(|what| Is(0, what as u32)), EINVAL)),
            (SYS_prlimit64, only([Is(0, 0), IsOwnPid(0)], EPERM)),
            (SYS_socket, Fail(EACCES).into()),
            (SYS_socketpair, only(pairs, EACCES)),
            // It could claim space past the file size limit.
            (SYS_fallocate, Fail(EOPNOTSUPP).into()),
        ]);
        #[cfg(target_arch = "x86_64")]
        {
            let fork = Rule::from(if self.may_fork { Allow } else { self.no_fork() });
            rules.extend([(SYS_open, open(1)), (SYS_fork, fork.clone()), (SYS_vfork, fork)]);
        }
        if self.may_fork {
            // Starting a program with `posix_spawn` may reset these to what they already are.
            rules.extend([SYS_setresuid, SYS_setresgid].map(|call| (call, Pretend.into())));
        }
        if self.is_followed {
            allow_a_family(&mut rules, self.shows_reads);
        }
        rules
    }

    fn no_fork(self) -> Action {
        if self.dies_at_fork { Kill } else { Fail(EPERM) }
    }

    fn clone_rule(self) -> Rule {
        let escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER;
        let escapes = escapes | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
        // A thread with a file table of its own could hold files that are never weighed.
        let needed = if self.may_fork { 0 } else { CLONE_THREAD | CLONE_FILES };
        let rule = only([Bits(0, (escapes | needed) as u32, needed as u32)], EPERM);
        Rule { otherwise: self.no_fork(), ..rule }
    }

    fn mmap(self) -> Rule {
        let writable = Bits(2, PROT_WRITE as u32, PROT_WRITE as u32);
        let mut cases = self.trap(1, &[writable, Bits(3, MAP_NORESERVE as u32, 0)]);
        if self.isolated {
            // Shared memory can be dropped from the resident size and still take up room.
            let shared = (MAP_SHARED | MAP_ANONYMOUS) as u32;
            let action = if self.is_followed { Ask(Question::SharedMemory) } else { Fail(EPERM) };
            cases.push((vec![Bits(3, shared, shared)], action));
        }
        Rule { cases, otherwise: Allow }
    }

    fn mremap(self) -> Rule {
        Rule { cases: self.trap(2, &[]), otherwise: Allow }
    }

    fn trap(self, size: u32, also: &[Test]) -> Vec<(Vec<Test>, Action)> {
        let Some(bytes) = self.trap else { return Vec::new() };
        let (high, low) = ((bytes >> 32) as u32, bytes as u32);
        let ways =
            [vec![HighAtLeast(size, high + 1)], vec![HighIs(size, high), AtLeast(size, low)]];
        let action = if self.is_followed { Ask(Question::HugeRequest) } else { Kill };
        ways.map(|tests| ([&tests, also].concat(), action)).to_vec()
    }
}

/// At every level, a program may at most ask whether stdout is a terminal, so that it flushes each
/// line. One that knew of stdin would start to edit and echo lines, and none may change the modes.
fn terminal_cases(terminal: Terminal) -> Vec<(Vec<Test>, Action)> {
    let questions = [TCGETS, TCGETS2, TIOCGWINSZ].map(|request| Is(1, request as u32));
    let changes = [TCSETS, TCSETSW, TCSETSF, TCSETS2, TCSETSW2, TCSETSF2, TCFLSH];
    let answered = questions.iter().filter(|_| !terminal.is_hidden);
    let refused = changes.map(|request| Is(1, request as u32)).into_iter().chain(questions);
    let answered = answered.map(|&question| (vec![Is(0, 1), question], Allow));
    answered.chain(refused.map(|request| (vec![request], Fail(ENOTTY)))).collect()
}

/// What processes need to work together, and what keeps each within the keeper's sight.
fn allow_a_family(rules: &mut BTreeMap<i64, Rule>, shows_reads: bool) {
    let ask = |question| Rule::from(Ask(question));
    let set = |argument, flag: i32| Bits(argument, flag as u32, flag as u32);
    let mut put_first = |call, tests: &[Test], action| {
        let cases = tests.iter().map(|&test| (vec![test], action));
        rules.entry(call).or_insert(Allow.into()).cases.splice(..0, cases);
    };
    // The keeper takes a thread to share its process's files, and a `vfork` its parent's memory.
    let without = |flag: i32, needed: i32| Bits(0, (flag | needed) as u32, flag as u32);
    let unseen = [without(CLONE_THREAD, CLONE_FILES), without(CLONE_VFORK, CLONE_VM)];
    put_first(SYS_clone, &unseen, Fail(EPERM));
    put_first(SYS_clone, &[set(0, CLONE_UNTRACED)], Fail(EPERM));
    // The keeper leads the one group of the session that is not the program's.
    put_first(SYS_setpgid, &[Is(1, std::process::id())], Fail(EPERM));
    let about_itself = [PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER].map(|what| Is(0, what as u32));
    put_first(SYS_prctl, &about_itself, Allow);
    // After a signal without a handler, the kernel takes up all but these where they were.
    let (long, waits) = (AtLeast(2, PIPE_BUF as u32 + 1), AtLeast(3, 1));
    put_first(SYS_write, &[long], Ask(Question::Fragile));
    put_first(SYS_sendto, &[long], Ask(Question::Fragile));
    put_first(SYS_recvfrom, &[set(3, MSG_WAITALL)], Ask(Question::Fragile));
    #[cfg(target_arch = "x86_64")]
    put_first(SYS_epoll_wait, &[waits], Ask(Question::Fragile));
    // With a mask of its own, the call would undo the keeper's.
    let maskless = (vec![waits, Is(4, 0), HighIs(4, 0)], Ask(Question::Fragile));
    rules.insert(SYS_epoll_pwait, Rule { cases: vec![maskless], otherwise: Allow });
    rules.insert(SYS_rt_sigtimedwait, ask(Question::Fragile));

    // C libraries open what is in `/dev/shm` with one of these flags, and little else.
    let mut ask_at_open = |call, flags, question| {
        let reads = shows_reads.then_some(Bits(flags, (3 | O_DIRECTORY) as u32, O_RDONLY as u32));
        let tests = [O_EXCL, O_NOFOLLOW].map(|flag| set(flags, flag)).into_iter().chain(reads);
        let cases = tests.map(|test| (vec![test], Ask(question)));
        rules.entry(call).and_modify(|rule| rule.cases.extend(cases));
    };
    ask_at_open(SYS_openat, 2, Question::OpenAt);
    #[cfg(target_arch = "x86_64")]
    ask_at_open(SYS_open, 1, Question::Open);

    // 0 is the caller, or its group.
    let aimed = Rule { otherwise: Ask(Question::Target), ..only([Is(0, 0), IsOwnPid(0)], EPERM) };
    let signals = [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
    rules.extend(signals.into_iter().chain([SYS_prlimit64]).map(|call| (call, aimed.clone())));
    rules.extend([SYS_setsid, SYS_getsid, SYS_signalfd4].map(|call| (call, Allow.into())));
    let named_pipe = |mode| only([Bits(mode, S_IFMT, S_IFIFO)], EPERM);
    rules.extend([
        (SYS_mknodat, named_pipe(2)),
        (SYS_unlinkat, ask(Question::UnlinkAt)),
        (SYS_linkat, ask(Question::LinkAt)),
    ]);
    #[cfg(target_arch = "x86_64")]
    rules.extend([
        (SYS_mknod, named_pipe(1)),
        (SYS_unlink, ask(Question::Unlink)),
        (SYS_link, ask(Question::Link)),
    ]);
}

/// Allows the call if any of the tests holds.
fn only(tests: impl IntoIterator<Item = Test>, errno: i32) -> Rule {
    let cases = tests.into_iter().map(|test| (vec![test], Allow)).collect();
    Rule { cases, otherwise: Fail(errno) }
}

/// Early Landlock lets `O_TRUNC` empty a file that is opened for reading, or for neither
/// reading nor writing.
fn open(flags: u32) -> Rule {
    let truncating_read = Bits(flags, (3 | O_TRUNC) as u32, O_TRUNC as u32);
    let cases = [truncating_read, Bits(flags, 3, 3)].map(|test| (vec![test], Fail(EACCES)));
    Rule { cases: cases.to_vec(), otherwise: Allow }
}
