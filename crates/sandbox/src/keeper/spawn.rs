//! The steps by which a child of the keeper becomes a confined program.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::Instant;

use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setpgid, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::detach::IGNORED;
use super::exec::{self, CList};
use super::family::Gate;
use super::landlock::Rules;
use super::seccomp::Filter;
use super::user::User;
use crate::error::{Step, checked};
use crate::pulse::{Pulse, Side};
use crate::{Job, SetupError};

const OPEN_FILES: u64 = 256;
/// Yama's scope 3 forbids it, and scope 2 does for an ordinary user.
const FOLLOW: &str = "follow child processes, for which the system must allow ptrace";

/// Everything that the child applies to itself. It is prepared before the fork, because what
/// the child does counts towards the program's time and memory.
pub(super) struct Confinement<'a> {
    pub(super) isolated: bool,
    pub(super) root: Option<&'a Path>,
    pub(super) landlock: Option<Rules>,
    pub(super) user: Option<&'a User>,
    pub(super) filter: Filter,
    pub(super) is_followed: bool,
}

/// The open files and folders that came with a job.
pub(super) struct Ends {
    pub(super) stdin: File,
    pub(super) talk: Option<Talk>,
    /// The groups of the folders that are lent to it.
    pub(super) groups: Vec<u32>,
}

/// What a side of a conversation has besides.
pub(super) struct Talk {
    pub(super) side: Side,
    pub(super) stdout: File,
    pub(super) pulse: Pulse,
}

/// A child that leads a process group of its own.
pub(super) struct Program {
    pub(super) pid: Pid,
    pub(super) started: Instant,
    pub(super) stdout: OwnedFd,
    pub(super) stderr: OwnedFd,
    pub(super) complaint: Complaint,
}

/// A pipe that closes at `exec`, on which the child says why it did not get that far.
pub(super) struct Complaint(File);

impl Complaint {
    /// Call it once the child has ended.
    pub(super) fn check(mut self) -> Result<(), SetupError> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).step("hear from the child")?;
        postcard::from_bytes(&bytes).map_or(Ok(()), Err)
    }
}

pub(super) fn start(
    job: &Job,
    ends: &Ends,
    cwd: &Path,
    confinement: Confinement<'_>,
) -> Result<Program, SetupError> {
    job.command.first().ok_or(io::ErrorKind::InvalidInput).step("run an empty command")?;
    let arguments = CList::new(job.command.iter().cloned()).step("pass the arguments")?;
    let folders = ["HOME", "TMPDIR"].map(|name| format!("{name}={}", cwd.display()));
    let variables = job.env.iter().map(|(name, value)| format!("{name}={value}")).chain(folders);
    let environment = CList::new(variables).step("pass the environment")?;
    let pipe = || pipe_with(PipeFlags::CLOEXEC).step("make a pipe");
    let ((stdout, their_stdout), (stderr, their_stderr)) = (pipe()?, pipe()?);
    let (complaint, their_complaint) = pipe()?;
    let gate = confinement.is_followed.then(Gate::new).transpose().step(FOLLOW)?;

    let started = Instant::now();
    // SAFETY: the keeper has one thread, so the child may allocate and call what it likes.
    let forked = checked(unsafe { libc::fork() }).step("start a process")?;
    let Some(pid) = Pid::from_raw(forked) else {
        let Confinement { isolated, root, landlock, user, filter, .. } = confinement;
        // If the machine runs out of memory, the kernel is to kill this before anything else.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        let peak_switch = exec::peak_switch();
        let stdout = ends.talk.as_ref().map_or(their_stdout.as_fd(), |talk| talk.stdout.as_fd());
        let stdout = if job.streams.terminal.is_some() { ends.stdin.as_fd() } else { stdout };
        let ready = connect(&ends.stdin, stdout, &their_stderr)
            .step("connect the standard streams")
            .and_then(|()| gate.map_or(Ok(()), Gate::pass).step(FOLLOW))
            .and_then(|()| {
                user.map_or(Ok(()), |user| user.assume(&ends.groups)).step("become another user")
            })
            .and_then(|()| confine(isolated, root, landlock, cwd, job));
        let error = ready.err().unwrap_or_else(|| {
            // Without isolation the filter only helps to name a failed allocation.
            let mut filter = filter.for_process(std::process::id());
            exec::become_program(
                &arguments,
                &environment,
                &mut filter,
                isolated,
                peak_switch.as_ref(),
            )
        });
        let _ =
            File::from(their_complaint).write_all(&postcard::to_stdvec(&error).unwrap_or_default());
        // SAFETY: ends the child without running the keeper's exit handlers.
        unsafe { libc::_exit(127) }
    };
    // The child does this too; whichever comes first, the group exists before it is needed.
    let _ = setpgid(Some(pid), Some(pid));
    gate.map_or(Ok(()), |gate| gate.open(forked)).step(FOLLOW)?;
    Ok(Program { pid, started, stdout, stderr, complaint: Complaint(complaint.into()) })
}

fn connect(stdin: &File, stdout: BorrowedFd<'_>, stderr: &OwnedFd) -> rustix::io::Result<()> {
    rustix::stdio::dup2_stdin(stdin)?;
    rustix::stdio::dup2_stdout(stdout)?;
    rustix::stdio::dup2_stderr(stderr)
}

fn confine(
    isolated: bool,
    root: Option<&Path>,
    landlock: Option<Rules>,
    cwd: &Path,
    job: &Job,
) -> Result<(), SetupError> {
    setpgid(None, None).step("lead a process group")?;
    // A change of user would undo this, and so comes first.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))
        .step("follow the keeper")?;
    for signal in IGNORED {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    if let Some(root) = root {
        rustix::process::chroot(root).step("enter the jail")?;
    }
    rustix::process::chdir(cwd).step("enter the scratch folder")?;
    set_limits(job).step("set limits")?;
    rustix::thread::set_no_new_privs(true).step("give up new privileges")?;
    if !isolated {
        return Ok(());
    }
    if let Some(rules) = landlock {
        rules.enforce()?;
    }
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    rustix::thread::set_capabilities(None, sets).step("drop capabilities")
}

/// Address space is not limited: memory that is reserved and never touched must not count.
fn set_limits(job: &Job) -> rustix::io::Result<()> {
    let limits = &job.limits;
    let set = |resource, value: u64| {
        let value = Some(value.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current: value, maximum: value })
    };
    // Only a backstop, in case the keeper is held up: it counts whole seconds, and roughly.
    set(Resource::Cpu, job.whole_cpu().as_secs() + 3)?;
    set(Resource::Fsize, limits.disk.as_u64())?;
    set(Resource::Nofile, OPEN_FILES)?;
    set(Resource::Sigpending, 1024)?;
    // With 0 the kernel would still start a crash reporter; 1 means no dump of any kind.
    set(Resource::Core, 1)?;
    set(Resource::As, u64::MAX)?;
    set(Resource::Data, u64::MAX)?;
    // The hard limit stays, because solutions raise the soft one to it and fail if they cannot.
    let maximum = getrlimit(Resource::Stack).maximum;
    let stack = limits.stack_size().as_u64();
    let current = Some(stack.min(maximum.unwrap_or(u64::MAX)));
    setrlimit(Resource::Stack, Rlimit { current, maximum })
}
