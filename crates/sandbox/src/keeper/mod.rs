//! The keeper: the small single-threaded process that forks, confines and watches programs.

mod detach;
mod exchange;
mod exec;
mod family;
mod huge_allocation;
mod jail;
mod joint_memory;
mod landlock;
mod meter;
mod namespaces;
mod proc_files;
mod scratch;
mod seccomp;
mod spawn;
mod stream_files;
mod streams;
mod tables;
mod timekeeper;
mod typist;
mod user;
mod watch;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Seek;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use rookery_results::Isolation;
use serde::{Deserialize, Serialize};

use self::family::{Family, Places};
use self::jail::Jail;
use self::seccomp::Policy;
use self::spawn::{Confinement, Ends, Talk};
use self::timekeeper::Timekeeper;
use self::typist::Typist;
use self::user::User;
use self::watch::Company;
use crate::error::Step;
use crate::pulse::{Pulse, Side};
use crate::{Job, Outcome, SetupError, Termination, wire};

/// What a keeper has as `argv[0]`.
pub(crate) const KEEPER_NAME: &str = "rookery-keeper";

/// The first message to a keeper.
#[derive(Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) isolation: Isolation,
    pub(crate) dir: PathBuf,
    /// What the `user` level closes.
    pub(crate) walls: BTreeSet<PathBuf>,
    pub(crate) landlock_version: Option<i32>,
}

/// If a [`Sandbox`](crate::Sandbox) started this process, serves it and exits; else returns.
///
/// Call it first in `main`, before any thread is started.
pub fn serve_if_keeper() {
    if std::env::args_os().next().is_some_and(|name| name == KEEPER_NAME) {
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> std::io::Result<()> {
    let socket = detach::from_parent()?;
    let _ = tables::move_to_a_file();
    let (setup, _): (Setup, _) = wire::receive(&socket)?;
    let mut keeper = match Keeper::new(setup, &socket) {
        Ok(keeper) => keeper,
        Err(error) => return wire::send(&socket, &Err::<(), _>(error), &[]),
    };
    wire::send(&socket, &Ok::<_, SetupError>(()), &[])?;
    while let Ok(((job, side, groups), files)) = wire::receive::<(Job, Option<Side>, _)>(&socket) {
        let mut files = files.into_iter().map(File::from);
        let Some(stdin) = files.next() else { break };
        let talk = side.zip(files.next()).zip(files.next());
        let talk = talk.map(|((side, stdout), pulse)| Talk { side, stdout, pulse: Pulse(pulse) });
        // The files are closed before the reply is sent.
        let reply = keeper.run(&job, &Ends { stdin, talk, groups });
        let spool = reply.as_ref().ok().and_then(|outcome| outcome.stdout.spool.as_ref());
        wire::send(&socket, &reply, spool.map(File::as_fd).as_slice())?;
    }
    Ok(())
}

struct Keeper<'a> {
    setup: Setup,
    socket: &'a UnixStream,
    /// The scratch folder as programs name it.
    cwd: PathBuf,
    jail: Option<Jail>,
    user: Option<User>,
    /// The size from which the kernel refuses a request for memory.
    too_much: u64,
}

impl<'a> Keeper<'a> {
    fn new(setup: Setup, socket: &'a UnixStream) -> Result<Self, SetupError> {
        let cwd = setup.dir.join("work");
        let jail = if setup.isolation == Isolation::Namespaces {
            namespaces::enter()?;
            Some(Jail::new(&setup.dir, &cwd)?)
        } else {
            std::fs::create_dir(&cwd).step("make the scratch folder")?;
            None
        };
        let user =
            (setup.isolation == Isolation::User).then(|| User::new(&setup.dir, &setup.walls));
        let user = user.transpose()?;
        // Programs inherit this. With huge pages, touching one byte could count as 2 MiB.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        // A build's orphans must come back here to be waited for.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))
            .step("adopt orphans")?;
        Ok(Self { setup, socket, cwd, jail, user, too_much: huge_allocation::machine_memory() })
    }

    /// A refused allocation usually shows only as a crash. So the first attempt is killed if it
    /// asks for more than the machine has; the second, knowing that, lets it cope or crash.
    fn run(&mut self, job: &Job, ends: &Ends) -> Result<Outcome, SetupError> {
        if self.follows(job) {
            // The keeper is told of such a request, and nothing is killed for it.
            return self
                .attempt(job, ends, Some(self.too_much))
                .map(|it| self.blame_globals(job, it));
        }
        let trapped = Termination::TRAPPED;
        // What was said in a conversation cannot be said again.
        let trap = (!job.may_fork && ends.talk.is_none()).then_some(self.too_much);
        let mut outcome = self.attempt(job, ends, trap)?;
        if outcome.termination == trapped && ends.talk.is_none() {
            { &ends.stdin }.rewind().step("rewind the input")?;
            outcome = self.attempt(job, ends, None)?;
            outcome.asked_too_much = outcome.termination != trapped;
        }
        Ok(self.blame_globals(job, outcome))
    }

    fn blame_globals(&self, job: &Job, mut outcome: Outcome) -> Outcome {
        if outcome.termination == Termination::Signaled(libc::SIGSEGV) {
            let globals = huge_allocation::largest_segment(exchange::program(job));
            outcome.asked_too_much |= globals.is_some_and(|size| size >= self.too_much);
        }
        outcome
    }

    fn follows(&self, job: &Job) -> bool {
        job.may_fork && job.follows_children && self.setup.isolation != Isolation::None
    }

    fn attempt(
        &mut self,
        job: &Job,
        ends: &Ends,
        trap: Option<u64>,
    ) -> Result<Outcome, SetupError> {
        if let Some(jail) = &mut self.jail {
            jail.arrange(&job.view, job.limits.disk)?;
        }
        let outcome = self.launch(job, ends, trap);
        match &mut self.jail {
            Some(jail) => jail.discard_used_scratch(),
            None => scratch::empty(&self.cwd),
        }
        .step("empty the scratch folder")?;
        self.user.as_mut().map_or(Ok(()), User::sweep)?;
        outcome
    }

    fn launch(&self, job: &Job, ends: &Ends, trap: Option<u64>) -> Result<Outcome, SetupError> {
        let scratch = &self.outside(&self.cwd);
        for (seed, place) in &job.seeds {
            scratch::copy_files(seed, &scratch.join(place)).step("fill the scratch folder")?;
        }
        exchange::give(job, scratch).step("fill the scratch folder")?;
        let terminal = job.streams.terminal;
        let typist = terminal.map(|terminal| Typist::new(terminal, &ends.stdin));
        let typist = typist.transpose().step("open a terminal")?;
        let typed =
            typist.as_ref().map(Typist::programs_end).transpose().step("open a terminal")?;
        let refill = || {
            let mut later = job.streams.laps.iter().flat_map(|laps| &laps.later);
            later.try_for_each(|folder| scratch::copy_files(folder, scratch))?;
            self.user
                .iter()
                .try_for_each(|user| user.admit(&job.view, scratch))
                .map_err(std::io::Error::other)
        };
        let timed = job.streams.laps.as_ref().map(|it| Timekeeper::new(it, &refill)).transpose();
        let (timekeeper, paced) = timed.step("make a pipe")?.unzip();
        let typed =
            typed.or(paced).map(|stdin| Ends { stdin, talk: None, groups: ends.groups.clone() });
        let ends = typed.as_ref().unwrap_or(ends);
        let stdin = &ends.stdin;
        stream_files::place_input(job, stdin, scratch).step("write the input file")?;
        let user = self.user.as_ref();
        user.map_or(Ok(()), |user| user.admit(&job.view, scratch))?;
        let isolated = self.setup.isolation != Isolation::None;
        let rules = (self.setup.isolation == Isolation::Landlock)
            .then(|| landlock::Rules::new(self.setup.landlock_version, &job.view, scratch, stdin));
        let (may_fork, dies_at_fork, is_followed) =
            (job.may_fork, job.dies_at_fork, self.follows(job));
        let mut rules = rules.transpose()?;
        let (keeps_umask, shows_reads) = (user.is_some(), is_followed && rules.is_some());
        let copies = shows_reads.then(|| tempfile::tempdir_in(&self.setup.dir));
        let copies = copies.transpose().step("make a folder for copies")?;
        let copies = copies.as_ref().map(tempfile::TempDir::path);
        rules.as_mut().zip(copies).map_or(Ok(()), |(rules, dir)| rules.allow_reading(dir))?;
        let confinement = Confinement {
            isolated,
            root: self.jail.as_ref().map(Jail::root),
            landlock: rules,
            user,
            filter: Policy {
                isolated,
                may_fork,
                is_followed,
                shows_reads,
                dies_at_fork,
                keeps_umask,
                trap,
                terminal,
            }
            .compile(),
            is_followed,
        };
        let input = stdin.metadata().step("look at the input")?;
        let proc = &self.outside(Path::new("/proc"));
        let family =
            is_followed.then(|| Family::new(Places { proc, scratch, cwd: &self.cwd, copies }));
        let family = family.transpose().step("listen for child processes")?;
        let program = spawn::start(job, ends, &self.cwd, confinement)?;
        let family = family.map(|family| family.led_by(program.pid.as_raw_pid()));
        let meter = meter::Meter {
            proc: proc.clone(),
            leader: program.pid,
            user,
            input: (input.dev(), input.ino()),
            whole_group: job.may_fork || !isolated,
            family: family.as_ref(),
            divides_pages: job.follows_children,
            // In a jail the scratch folder is a file system with a size of its own.
            scratch: self.jail.is_none().then_some(scratch),
        };
        let mut outcome = watch::to_the_end(
            program,
            &meter,
            &job.limits,
            Company { talk: ends.talk.as_ref(), typist, timekeeper },
            self.socket,
            &self.setup.dir,
        )?;
        stream_files::take_output(job, scratch, &self.setup.dir, &mut outcome)
            .step("read the output file")?;
        exchange::take(job, scratch, &mut outcome).step("read the program's files")?;
        stream_files::take_errors(job, scratch, &mut outcome).step("read the file of errors")?;
        if self.jail.is_none() {
            let step = "write to the folder for temporary files";
            let room = scratch::room(scratch).step(step)?;
            outcome.was_short_of_room = room < job.limits.disk.as_u64();
            if outcome.was_short_of_room && outcome.termination != Termination::Exited(0) {
                let said = [&outcome.stdout.bytes[..], &outcome.stderr].concat();
                if scratch::ran_out_of_room(room, &said) {
                    return Err(rustix::io::Errno::NOSPC).step(step);
                }
            }
        }
        if let (Some(keep), Termination::Exited(_)) = (&job.keep, outcome.termination) {
            if scratch::can_be_kept(scratch, job.limits.disk.as_u64()) {
                scratch::copy_files(scratch, keep).step("keep the program's files")?;
            } else {
                outcome.termination = Termination::Stopped(crate::Resource::Disk);
            }
        }
        Ok(outcome)
    }

    /// The keeper's own path to what a program calls `path`.
    fn outside(&self, path: &Path) -> PathBuf {
        self.jail.as_ref().map_or_else(|| path.to_owned(), |jail| jail::under(jail.root(), path))
    }
}
