//! The caller's end: starting a keeper and handing it jobs.

use std::cell::RefCell;
use std::fs::{File, Permissions};
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use bytesize::ByteSize;
use rookery_results::Isolation;
use rustix::event::{PollFd, PollFlags, poll};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::error::Step;
use crate::keeper::{KEEPER_NAME, Setup};
use crate::loan::Loan;
use crate::pulse::Side;
use crate::{Cancel, Job, JobLimits, Outcome, Secrets, SetupError, Termination, View, input, wire};

/// Holds Landlock to an older version, to try out what an older kernel would do.
const LANDLOCK_VERSION: &str = "ROOKERY_LANDLOCK_ABI";

/// Runs one job at a time. For several at once, start several.
#[derive(Debug)]
pub struct Sandbox {
    socket: UnixStream,
    keeper: Child,
    cancel: Cancel,
    dir: TempDir,
    isolation: Isolation,
    /// For the job under way. They end only when nothing of it is left.
    loans: RefCell<Vec<Loan>>,
}

impl Sandbox {
    /// Starts a keeper, with its scratch space in a new folder under `parent`.
    ///
    /// `parent` must be the caller's own, and what else it holds must be closed to other users:
    /// `Isolation::User` lets them pass through it, and opens a folder there to the jobs that view it.
    ///
    /// The binary's `main` must begin with [`serve_if_keeper`](crate::serve_if_keeper).
    pub fn start(
        isolation: Isolation,
        parent: &Path,
        secrets: &Secrets,
        cancel: &Cancel,
    ) -> Result<Self, SetupError> {
        let parent = parent.canonicalize().step("find the scratch folder")?;
        let walls = (isolation == Isolation::User).then(|| secrets.walls(&parent)).transpose()?;
        let dir = tempfile::Builder::new()
            .prefix("box-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)
            .step("make a scratch folder")?;
        let (socket, theirs) = UnixStream::pair().step("make a socket")?;
        let keeper = Command::new("/proc/self/exe")
            .arg0(KEEPER_NAME)
            .env_clear()
            .current_dir("/")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .spawn()
            .step("start the keeper")?;
        let setup = Setup {
            isolation,
            dir: dir.path().to_owned(),
            walls: walls.unwrap_or_default(),
            landlock_version: std::env::var(LANDLOCK_VERSION).ok().and_then(|v| v.parse().ok()),
        };
        let (cancel, loans) = (cancel.clone(), RefCell::default());
        let sandbox = Self { socket, keeper, cancel, dir, isolation, loans };
        wire::send(&sandbox.socket, &setup, &[]).step("reach the keeper")?;
        sandbox.reply::<()>()?;
        Ok(sandbox)
    }

    /// Proves that this sandbox works by running a trivial program through the whole set-up.
    ///
    /// Versions do not tell: some systems let a namespace be made, and then refuse its mounts.
    pub fn prove(&mut self) -> Result<(), SetupError> {
        let limits = JobLimits::new(Duration::from_secs(10), ByteSize::mib(64), ByteSize::kib(1));
        let command = ["/bin/sh", "-c", "exit 7"].map(String::from).to_vec();
        match self.run(&Job::new(command, View::system(&[], &[]), limits), None)?.termination {
            Termination::Exited(7) => Ok(()),
            other => Err(io::Error::other(format!("it ended as {other:?}"))).step("run /bin/sh"),
        }
    }

    /// Runs `job` with `input` on its stdin. When this returns, nothing of the run is left.
    pub fn run(&mut self, job: &Job, input: Option<&mut dyn Read>) -> Result<Outcome, SetupError> {
        let stdin = input::private_copy(input, self.dir.path()).step("copy the input")?;
        self.begin(job, None, &[stdin.as_fd()])?;
        self.outcome()
    }

    /// `files` is its stdin; for a side of a conversation, also its stdout and the pulse.
    pub(crate) fn begin(
        &self,
        job: &Job,
        side: Option<Side>,
        files: &[BorrowedFd<'_>],
    ) -> Result<(), SetupError> {
        let parent = self.dir.path().parent().filter(|_| self.isolation == Isolation::User);
        let own = job.view.roots.iter().filter(|root| parent.is_some() && root.parent() == parent);
        let loans: Vec<_> =
            own.map(|root| Loan::of(root)).collect::<Result<_, _>>().step("lend a folder")?;
        let groups: Vec<_> = loans.iter().map(|loan| loan.group).collect();
        self.loans.borrow_mut().extend(loans);
        wire::send(&self.socket, &(job, side, groups), files).step("reach the keeper")
    }

    /// Waits for the job that was begun.
    pub(crate) fn outcome(&self) -> Result<Outcome, SetupError> {
        let (mut outcome, mut spool) = self.reply::<Outcome>()?;
        self.loans.take();
        outcome.stdout.spool = spool.pop().map(File::from);
        Ok(outcome)
    }

    /// It can be read once the job has ended.
    pub(crate) fn socket(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    /// It can be read once the work is cancelled.
    pub(crate) fn cancel(&self) -> BorrowedFd<'_> {
        self.cancel.fd()
    }

    fn reply<T: DeserializeOwned>(&self) -> Result<(T, Vec<OwnedFd>), SetupError> {
        let mut waits = [self.socket.as_fd(), self.cancel.fd()]
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut waits, None)).step("wait for the keeper")?;
        if self.cancel.is_cancelled() {
            let _ = self.socket.shutdown(Shutdown::Both);
            return Err(rustix::io::Errno::CANCELED).step("finish the run");
        }
        let (reply, file): (Result<T, SetupError>, _) =
            wire::receive(&self.socket).step("hear from the keeper")?;
        Ok((reply?, file))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.keeper.wait();
    }
}
