//! The machine that judges: its sandboxes, its scratch space and its cache. It knows no course.

pub(crate) mod cache;
mod data;
mod memory;
mod options;
mod sandboxes;
mod turns;
mod watched;

use std::ffi::OsString;
use std::fs::Permissions;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;

use bytesize::ByteSize;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rookery_results::Isolation;
use rookery_sandbox::{
    Conversation, InheritedLimit, Job, Listener, Outcome, Resource, Secrets, Termination, converse,
    is_within_everyones_reach,
};
use tempfile::TempDir;

use self::cache::Cache;
pub(crate) use self::data::Data;
pub use self::options::{Builtins, Options};
use self::sandboxes::Sandboxes;
pub(crate) use self::sandboxes::{ISOLATING, job_limits, prove};
pub(crate) use self::turns::{Turn, lock};
pub(crate) use self::watched::{Stamp, Watched};
use crate::error::{Abort, Error};

/// Enough to build a program that includes all of C++'s library.
const USUAL_NEED: ByteSize = ByteSize::mib(320);

pub(crate) struct Machine {
    pub(crate) options: Options,
    sandboxes: Sandboxes,
    /// As many as programs may run at once.
    pub(crate) threads: ThreadPool,
    pub(crate) inherited_limits: Vec<InheritedLimit>,
}

impl Machine {
    /// Proves the isolation, and adds the cache, the home and the scratch space to the secrets.
    /// `secrets` are the caller's, beside those of `options`.
    pub(crate) fn new(mut options: Options, mut secrets: Secrets) -> Result<Self, Error> {
        options.secrets.append(&mut secrets.places);
        let cache = options.cache.as_ref().map(|cache| cache.dir().to_owned());
        // Only what exists can be cut out of a view.
        let _ = cache.as_ref().map(std::fs::create_dir_all);
        options.secrets.extend(cache);
        options.secrets.extend(std::env::home_dir());
        options.secrets.push(options.scratch.clone());
        secrets.places.clone_from(&options.secrets);
        secrets.shared.extend(options.builtins.command.first().map(Into::into));
        let sandboxes =
            Sandboxes::new(options.isolation, &options.scratch, secrets, &options.cancel)?;
        let threads = ThreadPoolBuilder::new().num_threads(options.jobs.get()).build();
        let threads =
            threads.map_err(|error| Error::Judge(format!("cannot start a thread: {error}")))?;
        Ok(Self {
            options,
            sandboxes,
            threads,
            inherited_limits: rookery_sandbox::inherited_limits(),
        })
    }

    pub(crate) fn isolation(&self) -> Isolation {
        self.sandboxes.isolation
    }

    /// `PATH`, less the folders from which this isolation could run nothing.
    pub(crate) fn search_path(&self) -> Option<OsString> {
        let path = std::env::var_os("PATH")?;
        if self.isolation() != Isolation::User {
            return Some(path);
        }
        let folders = std::env::split_paths(&path).filter(|it| is_within_everyones_reach(it));
        std::env::join_paths(folders).ok()
    }

    pub(crate) fn jobs(&self) -> usize {
        self.options.jobs.get()
    }

    /// `work` on each item, side by side, with the results in the items' order.
    ///
    /// A thread that waits here takes other work meanwhile, so never call it while holding a lock.
    pub(crate) fn map<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl Fn(&'a T) -> R + Sync,
    ) -> Vec<R> {
        let work = &work;
        self.threads.install(|| items.par_iter().with_max_len(1).map(work).collect())
    }

    pub(crate) fn cache(&self) -> Option<&Cache> {
        self.options.cache.as_ref()
    }

    /// After a cancellation every run fails, so what has been gathered means nothing.
    pub(crate) fn still_wanted(&self) -> Result<(), Abort> {
        self.sandboxes.still_wanted()
    }

    /// It is closed to other users, as a program may be one.
    pub(crate) fn temp_dir(&self) -> Result<TempDir, Abort> {
        let private = Permissions::from_mode(0o700);
        Ok(tempfile::Builder::new()
            .prefix("")
            .permissions(private)
            .tempdir_in(&self.options.scratch)?)
    }

    /// Compilers and a problem's own programs seldom need their generous limits. So where those
    /// would leave cores idle, a job is first tried with less.
    pub(crate) fn run(&self, job: &Job, input: Option<Data<'_>>) -> Result<Outcome, Abort> {
        if job.limits.memory > USUAL_NEED && !self.sandboxes.has_room_for(self.jobs(), job) {
            let modest = Job { limits: job.limits.stopping_at(USUAL_NEED), ..job.clone() };
            let outcome = self.run_in_turn(Turn::Shared, &modest, input)?;
            if outcome.termination != Termination::Stopped(Resource::Memory) {
                return Ok(outcome);
            }
        }
        self.run_in_turn(Turn::Shared, job, input)
    }

    pub(crate) fn run_in_turn(
        &self,
        turn: Turn,
        job: &Job,
        input: Option<Data<'_>>,
    ) -> Result<Outcome, Abort> {
        let mut input = input.map(Data::reader).transpose()?;
        let input = input.as_mut().map(|input| input as &mut dyn Read);
        self.sandboxes.lend(turn, [job], |[sandbox]| sandbox.run(job, input))
    }

    /// See [`rookery_sandbox::converse`].
    pub(crate) fn converse(
        &self,
        turn: Turn,
        [program, partner]: [&Job; 2],
        content: &[i32],
        delay: Option<std::time::Duration>,
        listener: Option<Listener<'_>>,
    ) -> Result<Conversation, Abort> {
        self.sandboxes.lend(turn, [program, partner], |[one, other]| {
            converse([(one, program), (other, partner)], content, delay, listener)
        })
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        if let (Some(cache), Ok(())) = (self.cache(), self.still_wanted()) {
            cache.trim();
        }
    }
}
