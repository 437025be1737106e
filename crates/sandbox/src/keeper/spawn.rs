//! From `fork` to `exec`: the steps by which a child of the keeper becomes a confined program.

use std::ffi::{CString, c_char};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setpgid, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::detach::IGNORED;
use super::landlock::Rules;
use super::seccomp::Filter;
use crate::error::{Step, checked};
use crate::{Job, Limits, SetupError};

const OPEN_FILES: u64 = 256;
/// The stack may pass the memory limit by this much: only the part that is touched counts.
const UNTOUCHED_STACK: u64 = 256 << 20;

/// Everything that the child applies to itself. It is prepared before the fork, because what
/// the child does counts towards the program's time and memory.
pub(super) struct Confinement<'a> {
    pub(super) isolated: bool,
    pub(super) root: Option<&'a Path>,
    pub(super) landlock: Option<Rules>,
    pub(super) filter: Filter,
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
    stdin: &File,
    work: &Path,
    confinement: Confinement<'_>,
) -> Result<Program, SetupError> {
    let program = job.command.first().ok_or(io::ErrorKind::InvalidInput).step("run nothing")?;
    let arguments = CList::new(job.command.iter().cloned()).step("pass the arguments")?;
    let folders = ["HOME", "TMPDIR"].map(|name| format!("{name}={}", work.display()));
    let variables = job.env.iter().map(|(name, value)| format!("{name}={value}")).chain(folders);
    let environment = CList::new(variables).step("pass the environment")?;
    let pipe = || pipe_with(PipeFlags::CLOEXEC).step("make a pipe");
    let ((stdout, their_stdout), (stderr, their_stderr)) = (pipe()?, pipe()?);
    let (complaint, their_complaint) = pipe()?;

    let started = Instant::now();
    // SAFETY: the keeper has one thread, so the child may allocate and call what it likes.
    let forked = checked(unsafe { libc::fork() }).step("start a process")?;
    let Some(pid) = Pid::from_raw(forked) else {
        let error = connect(stdin, &their_stdout, &their_stderr)
            .step("connect the standard streams")
            .and_then(|()| confine(confinement, work, &job.limits))
            .err()
            .unwrap_or_else(|| {
                let error = exec(&arguments, &environment);
                SetupError::new(&format!("execute {program}"), error)
            });
        let _ =
            File::from(their_complaint).write_all(&postcard::to_stdvec(&error).unwrap_or_default());
        // SAFETY: ends the child without running the keeper's exit handlers.
        unsafe { libc::_exit(127) }
    };
    // The child does this too; whichever comes first, the group exists before it is needed.
    let _ = setpgid(Some(pid), Some(pid));
    Ok(Program { pid, started, stdout, stderr, complaint: Complaint(complaint.into()) })
}

fn connect(stdin: &File, stdout: &OwnedFd, stderr: &OwnedFd) -> rustix::io::Result<()> {
    rustix::stdio::dup2_stdin(stdin)?;
    rustix::stdio::dup2_stdout(stdout)?;
    rustix::stdio::dup2_stderr(stderr)
}

fn confine(confinement: Confinement<'_>, work: &Path, limits: &Limits) -> Result<(), SetupError> {
    setpgid(None, None).step("lead a process group")?;
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))
        .step("follow the keeper")?;
    for signal in IGNORED {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
    if let Some(root) = confinement.root {
        rustix::process::chroot(root).step("enter the jail")?;
    }
    rustix::process::chdir(work).step("enter the scratch folder")?;
    set_limits(limits).step("set limits")?;
    rustix::thread::set_no_new_privs(true).step("give up new privileges")?;
    if !confinement.isolated {
        // This filter only helps to name a failed allocation, so go on without it if need be.
        let _ = confinement.filter.install();
        return Ok(());
    }
    if let Some(rules) = confinement.landlock {
        rules.enforce()?;
    }
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    rustix::thread::set_capabilities(None, sets).step("drop capabilities")?;
    confinement.filter.install().step("install the seccomp filter")
}

/// Address space is not limited: memory that is reserved and never touched must not count.
fn set_limits(limits: &Limits) -> rustix::io::Result<()> {
    let lower = |resource, value: u64| {
        let value = Some(value.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current: value, maximum: value })
    };
    // Only a backstop, in case the keeper is held up: it counts whole seconds, and roughly.
    lower(Resource::Cpu, limits.cpu.as_secs() + 3)?;
    lower(Resource::Fsize, limits.disk.as_u64())?;
    lower(Resource::Nofile, OPEN_FILES)?;
    lower(Resource::Sigpending, 1024)?;
    // With 0 the kernel would still start a crash reporter; 1 means no dump of any kind.
    lower(Resource::Core, 1)?;
    // The hard limit stays, because solutions raise the soft one to it and fail if they cannot.
    let maximum = getrlimit(Resource::Stack).maximum;
    let stack = limits.memory.as_u64() + UNTOUCHED_STACK;
    let current = Some(stack.min(maximum.unwrap_or(u64::MAX)));
    setrlimit(Resource::Stack, Rlimit { current, maximum })
}

/// Returns only if it fails.
fn exec(arguments: &CList, environment: &CList) -> io::Error {
    let mut tries = 0;
    loop {
        let (argv, envp) = (&arguments.pointers, &environment.pointers);
        // SAFETY: both lists end with a null pointer, and own the strings that they point to.
        unsafe { libc::execve(argv[0], argv.as_ptr(), envp.as_ptr()) };
        let error = io::Error::last_os_error();
        // A file just written stays "busy" while some other thread's fork holds it open.
        if error.raw_os_error() != Some(libc::ETXTBSY) || tries == 200 {
            return error;
        }
        tries += 1;
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A null-terminated list of C strings.
struct CList {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CList {
    fn new(items: impl Iterator<Item = String>) -> io::Result<Self> {
        let strings = items.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = strings.iter().map(|item| item.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { _strings: strings, pointers })
    }
}
