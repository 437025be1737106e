//! What one command has around it: the course, a scratch folder, the cache, and Ctrl-C.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, bail};
use bytesize::ByteSize;
use rookery_course::Course;
use rookery_judge::{Cache, Cancel, Isolation, Judge, Options};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::cli::Judging;
use crate::{bundled, console};

/// How long the work gets to unwind after a signal. It may be stuck reading stdin.
const GRACE: Duration = Duration::from_millis(500);

pub(crate) struct Session {
    directory: Option<PathBuf>,
    cancel: Cancel,
    leftovers: Arc<Leftovers>,
}

/// What must be seen to however the command ends.
#[derive(Default)]
struct Leftovers {
    folders: Mutex<Vec<PathBuf>>,
    signal: OnceLock<i32>,
}

impl Leftovers {
    /// Removes the folders; then, if a signal came, dies of it, as shells expect.
    fn clear(&self) {
        // The lock is held to the end, so that neither thread exits while the other is removing.
        let folders = self.folders.lock();
        for folder in folders.iter().flat_map(|folders| folders.iter()) {
            let _ = fs::remove_dir_all(folder);
        }
        if let Some(&signal) = self.signal.get() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}

impl Session {
    pub(crate) fn start(directory: Option<PathBuf>) -> anyhow::Result<Self> {
        let session = Self { directory, cancel: Cancel::new()?, leftovers: Arc::default() };
        let hangup = (!ignores_hangup()).then_some(SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
        let (cancel, leftovers) = (session.cancel.clone(), Arc::clone(&session.leftovers));
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                leftovers.signal.get_or_init(|| signal);
                cancel.cancel();
                std::thread::sleep(GRACE);
                leftovers.clear();
            }
        });
        Ok(session)
    }

    pub(crate) fn finish(self) {
        self.leftovers.clear();
    }

    /// Has `folder` removed when the command ends, by a signal too.
    pub(crate) fn remove_at_end(&self, folder: &Path) {
        self.leftovers
            .folders
            .lock()
            .iter_mut()
            .for_each(|folders| folders.push(folder.to_owned()));
    }

    pub(crate) fn course(&self) -> anyhow::Result<Course> {
        Ok(self.directory.as_deref().map_or_else(|| Course::find(Path::new(".")), Course::open)?)
    }

    /// `None` only if none was named and there is none here.
    pub(crate) fn course_if_any(&self) -> anyhow::Result<Option<Course>> {
        let here = std::env::current_dir().unwrap_or_default();
        (self.directory.is_some() || here.ancestors().any(Course::is_at))
            .then(|| self.course())
            .transpose()
    }

    /// `secrets` are the places outside the course that this command reads or writes.
    pub(crate) fn judge<'c>(
        &self,
        course: &'c Course,
        flags: &Judging,
        secrets: Vec<PathBuf>,
    ) -> anyhow::Result<Judge<'c>> {
        let mut options = self.options(flags)?;
        options.secrets = secrets;
        let judge = Judge::new(course, options)?;
        if judge.isolation() == Isolation::None {
            console::warn(
                "isolation is off: programs can read the answers, and whatever else you can",
            );
        }
        for limit in judge.inherited_limits() {
            console::warn(format!(
                "`{limit}` is in force and may fail right programs; grade from a shell without it"
            ));
        }
        Ok(judge)
    }

    pub(crate) fn options(&self, flags: &Judging) -> anyhow::Result<Options> {
        let scratch = tempfile::Builder::new()
            .prefix("rookery-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir()
            .context("cannot make a scratch folder; set TMPDIR to a folder that you can write to")?
            .keep();
        self.remove_at_end(&scratch);
        let mut options = Options::new(&scratch, self.cancel.clone());
        options.isolation = flags.isolation.level();
        options.jobs = flags.jobs.unwrap_or(options.jobs);
        options.cache = if flags.no_cache { None } else { cache()? };
        options.builtins = bundled::builtins()?;
        Ok(options)
    }
}

/// `nohup` has told this process to ignore a closed terminal, and a handler would undo that.
fn ignores_hangup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}

/// `None` if the user has no home and has named no folder.
pub(crate) fn cache() -> anyhow::Result<Option<Cache>> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let xdg = variable("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let usual =
        xdg.or_else(|| Some(std::env::home_dir()?.join(".cache"))).map(|dir| dir.join("rookery"));
    let cap =
        match variable("ROOKERY_CACHE_MAX_MIB").map(|text| text.to_string_lossy().parse::<u32>()) {
            None => ByteSize::gib(1),
            Some(Ok(mib)) => ByteSize::mib(mib.into()),
            Some(Err(_)) => bail!("ROOKERY_CACHE_MAX_MIB must be a whole number, such as 1024"),
        };
    let dir = variable("ROOKERY_CACHE_DIR").map(PathBuf::from).or(usual);
    Ok(dir.map(std::path::absolute).transpose()?.map(|dir| Cache::new(dir, cap)))
}
