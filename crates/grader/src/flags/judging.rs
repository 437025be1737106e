//! The flags of every command that runs programs, and the judge that they set up.

use std::fs::Permissions;
use std::num::NonZeroUsize;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;
use std::{panic, thread};

use anyhow::Context;
use clap::{Args, ValueEnum};
use rookery_course::Course;
use rookery_judge::{Judge, Options};
use rookery_results::Isolation;

use crate::cache_settings::cache;
use crate::shutdown::Shutdown;
use crate::{bundled, console};

/// The usual size of the main thread's.
const MAIN_STACK: usize = 8 << 20;

#[derive(Args)]
#[command(next_help_heading = "Judging")]
pub(crate) struct Judging {
    /// How many programs run at once, if the memory holds them [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = jobs)]
    jobs: Option<NonZeroUsize>,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
    /// How programs are kept from the rest of the machine
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    isolation: Level,
    /// For the autograder: drop a program's further tests once its timeouts add up to this
    #[arg(long, value_name = "SECONDS", hide = true)]
    give_up_after: Option<u64>,
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|jobs: &NonZeroUsize| jobs.get() <= 256)
        .ok_or("give a number from 1 to 256")
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Auto,
    Namespaces,
    Landlock,
    User,
    None,
}

impl Level {
    /// `None` stands for the strongest that works.
    fn level(self) -> Option<Isolation> {
        match self {
            Self::Auto => None,
            Self::Namespaces => Some(Isolation::Namespaces),
            Self::Landlock => Some(Isolation::Landlock),
            Self::User => Some(Isolation::User),
            Self::None => Some(Isolation::None),
        }
    }
}

impl Judging {
    /// `secrets` are the places outside the course that this command reads or writes.
    pub(crate) fn judge<'c>(
        &self,
        course: &'c Course,
        shutdown: &Shutdown,
        secrets: Vec<PathBuf>,
    ) -> anyhow::Result<Judge<'c>> {
        self.start(course, shutdown, secrets).inspect(warn)
    }

    /// Does `work` while the isolation is proven. Its messages and its error come first.
    pub(crate) fn judge_beside<'c, T: Send>(
        &self,
        course: &'c Course,
        shutdown: &Shutdown,
        secrets: Vec<PathBuf>,
        work: impl FnOnce() -> Result<T, rookery_judge::Error> + Send,
    ) -> anyhow::Result<(T, Judge<'c>)> {
        let (done, judge) = thread::scope(|scope| {
            let work = thread::Builder::new().stack_size(MAIN_STACK).spawn_scoped(scope, work);
            let work = work.context("cannot start a thread")?;
            let judge = self.start(course, shutdown, secrets);
            anyhow::Ok((work.join().unwrap_or_else(|it| panic::resume_unwind(it))?, judge?))
        })?;
        warn(&judge);
        Ok((done, judge))
    }

    fn start<'c>(
        &self,
        course: &'c Course,
        shutdown: &Shutdown,
        secrets: Vec<PathBuf>,
    ) -> anyhow::Result<Judge<'c>> {
        Ok(Judge::new(course, Options { secrets, ..self.options(shutdown)? })?)
    }

    pub(crate) fn options(&self, shutdown: &Shutdown) -> anyhow::Result<Options> {
        let scratch = tempfile::Builder::new()
            .prefix("rookery-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir()
            .context("cannot make a scratch folder; set TMPDIR to a folder that you can write to")?
            .keep();
        shutdown.remove_at_end(&scratch);
        let mut options = Options::new(&scratch, shutdown.cancel.clone());
        options.isolation = self.isolation.level();
        options.jobs = self.jobs.unwrap_or(options.jobs);
        options.give_up_after = self.give_up_after.map(Duration::from_secs);
        options.cache = if self.no_cache { None } else { cache()? };
        options.builtins = bundled::builtins()?;
        Ok(options)
    }
}

fn warn(judge: &Judge) {
    judge.warnings().for_each(console::warn);
}
