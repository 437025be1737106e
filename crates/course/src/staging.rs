//! Adding a problem to a course whole, or not at all.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rookery_files::{Error, locked};
use rookery_results::ProblemId;
use tempfile::TempDir;

use crate::Course;

pub(crate) const PREFIX: &str = ".staging-";

/// Removes a staging folder if the process that made it is gone, as after SIGKILL.
pub(crate) fn clear_if_abandoned(staging: &Path) {
    let _turn = staging.parent().map(locked);
    if File::open(staging).is_ok_and(|folder| folder.try_lock().is_ok()) {
        let _ = fs::remove_dir_all(staging);
    }
}

impl Course {
    /// A hidden folder in which to build problems. Dropping it removes what was not installed.
    pub fn staging(&self) -> Result<TempDir, Error> {
        // On the same file system as the problems, so that installing is one rename.
        let dir = self.root().join("problems");
        let _turn = locked(&dir);
        let staging = tempfile::Builder::new().prefix(PREFIX).tempdir_in(&dir);
        let staging = staging.map_err(Error::io(&dir, "write here"))?;
        // The lock lasts as long as the process, however that ends.
        std::mem::forget(locked(staging.path()));
        Ok(staging)
    }

    /// Moves a folder from under [`Course::staging`] into place as the problem `id`, and gives
    /// its new path. It never overwrites. Open the course again to see the problem.
    pub fn install(&self, staged: &Path, id: &ProblemId) -> Result<PathBuf, Error> {
        let dir = self.problem_dir(&self.free_id(id.as_str())?);
        // Should another grader get there after this check, the rename itself refuses: it can
        // replace nothing but an empty folder.
        if dir.symlink_metadata().is_ok() {
            return Err(Error::new(&dir, "this exists already; choose another ID"));
        }
        fs::rename(staged, &dir).map_err(Error::io(&dir, "put the problem here"))?;
        Ok(dir)
    }
}
