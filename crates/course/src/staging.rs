//! The hidden folders in which problems are built, so that each is added whole or not at all.

use std::fs::{self, File};
use std::path::Path;

use rookery_files::{Error, STAGING, locked};
use tempfile::TempDir;

/// Removes a staging folder if the process that made it is gone, as after SIGKILL.
pub(crate) fn clear_if_abandoned(staging: &Path) {
    let _turn = staging.parent().map(locked);
    if File::open(staging).is_ok_and(|folder| folder.try_lock().is_ok()) {
        let _ = fs::remove_dir_all(staging);
    }
}

/// A hidden folder in `dir`, on the same file system, so that installing is one rename.
pub(crate) fn new_in(dir: &Path) -> Result<TempDir, Error> {
    let _turn = locked(dir);
    let staging = tempfile::Builder::new().prefix(STAGING).tempdir_in(dir);
    let staging = staging.map_err(Error::io(dir, "write here"))?;
    // The lock lasts as long as the process, however that ends.
    std::mem::forget(locked(staging.path()));
    Ok(staging)
}
