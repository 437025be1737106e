//! A converted problem, and the changes that judging it may call for.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rookery_course::schema::{ProblemKeys, TIME_LIMIT_MS};
use rookery_course::{Expectation, Problem};
use rookery_files::{Decoder, Error};

use crate::file_names::{free_path, is_c};

/// The folder of a problem for solutions that are kept but never judged.
pub(super) const SET_ASIDE: &str = "set-aside";

/// A problem folder that is ready for [`Course::install`](rookery_course::Course::install), once its time
/// limit and unsettled solutions have been seen to.
#[derive(Clone, Debug)]
pub struct Imported {
    pub dir: PathBuf,
    /// An ID for it, which the course may already use.
    pub id: String,
    /// Everything in the package that is not honoured.
    pub notes: Vec<String>,
    /// Set if the package stores no time limit: the limit is this many times the time of the
    /// slowest accepted solution. Until then the problem has a generous one.
    pub time_multiplier: Option<f64>,
    /// The solutions whose folder only judging can tell.
    pub unsettled: Vec<Unsettled>,
    pub(super) keys: ProblemKeys,
    /// The solutions that this machine cannot run.
    pub(super) unrunnable: Vec<PathBuf>,
}

/// A solution for which the package allows several verdicts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsettled {
    /// The file, which for now is in the folder of the first of them.
    pub path: PathBuf,
    /// The verdicts that the package allows.
    pub allowed: Vec<Expectation>,
    /// The least and the highest score that the package allows, in hundredths.
    pub(super) score: Option<(u32, u32)>,
}

impl Unsettled {
    /// Whether the package allows it this score, from 0 to 100.
    pub fn allows(&self, score: f64) -> bool {
        let score = (score * 100.0).round() as u32;
        self.score.is_none_or(|(least, most)| (least.saturating_sub(1)..=most + 1).contains(&score))
    }
}

impl Imported {
    /// Sets the time limit, rounded up to a value that `problem.toml` can hold.
    pub fn set_time_limit(&mut self, limit: Duration) -> Result<(), Error> {
        let millis = u64::try_from(limit.as_micros().div_ceil(1000)).unwrap_or(u64::MAX);
        self.keys.time_limit_ms = Some(millis.clamp(*TIME_LIMIT_MS.start(), *TIME_LIMIT_MS.end()));
        self.time_multiplier = None;
        self.keys.write(&self.dir)
    }

    /// Moves a solution into the folder of the verdict that it gets.
    pub fn refile(&mut self, solution: &Path, expected: Expectation) -> Result<(), Error> {
        self.shift(solution, &self.dir.join("solutions").join(expected.folder())).map(drop)
    }

    /// Keeps a solution that this machine cannot run from being the reference.
    pub fn cannot_run(&mut self, solution: &Path) -> Result<(), Error> {
        self.unrunnable.push(solution.to_owned());
        self.choose_reference()
    }

    /// Stops using the validator with this index, with a note. `reason` completes "because …".
    pub fn drop_validator(&mut self, index: usize, reason: &str) -> Result<(), Error> {
        self.keys.remove_validator(index);
        self.notes.push(format!("an input validator is not used, because {reason}"));
        self.keys.write(&self.dir)
    }

    /// Moves a solution out of `solutions/`, with a note. `reason` completes "because …".
    pub fn set_aside(&mut self, solution: &Path, reason: &str) -> Result<(), Error> {
        let verdict = solution.parent().and_then(Path::file_name).unwrap_or_default();
        let moved = self.shift(solution, &self.dir.join(SET_ASIDE).join(verdict))?;
        let name = moved.strip_prefix(&self.dir).unwrap_or(&moved).display();
        self.notes.push(format!("{name} is not judged, because {reason}"));
        Ok(())
    }

    fn shift(&mut self, solution: &Path, folder: &Path) -> Result<PathBuf, Error> {
        let mut moved = solution.to_owned();
        if let Some(old) = solution.parent().filter(|old| *old != folder) {
            moved = free_path(folder, &solution.file_name().unwrap_or_default().to_string_lossy());
            fs::create_dir_all(folder).map_err(Error::io(folder, "make this folder"))?;
            fs::rename(solution, &moved).map_err(Error::io(solution, "move it"))?;
            // This succeeds only if the folder is now empty.
            let _ = fs::remove_dir(old);
        }
        self.unsettled.retain(|unsettled| unsettled.path != solution);
        self.choose_reference()?;
        Ok(moved)
    }

    /// Names an accepted solution that can run as the reference: the present one, or else a native one.
    pub(super) fn choose_reference(&mut self) -> Result<(), Error> {
        let present = self.keys.reference.take().and_then(|it| Some(self.dir.join(it.as_str()?)));
        self.keys.write(&self.dir)?;
        let (solutions, _) = Problem::load(&self.dir, &Decoder::default())?.solutions()?;
        let is_native = |path: &Path| is_c(&path.to_string_lossy());
        let accepted = solutions.iter().filter(|it| it.expected == Expectation::Accepted);
        let best = accepted
            .map(|solution| &solution.path)
            .filter(|path| !self.unrunnable.contains(path))
            .min_by_key(|&path| (Some(path) != present.as_ref(), !is_native(path)));
        let name = best.and_then(|path| path.strip_prefix(&self.dir).ok()?.to_str());
        self.keys.reference = name.map(Into::into);
        self.keys.write(&self.dir)
    }
}
