//! Listing and writing files.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::Error;
use crate::names::is_litter;

/// The files at any depth under `dir`, in a repeatable order; none if there is no such folder.
pub fn files_under(dir: &Path) -> Result<Vec<PathBuf>, Error> {
    if !dir.exists() {
        return Ok(Vec::new());
    }
    let walk = WalkDir::new(dir).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// The file appears whole or not at all, and never replaces another.
pub fn write_new(path: &Path, mut bytes: impl Read) -> Result<(), Error> {
    let mut write = || {
        let dir = path.parent().unwrap_or(path);
        fs::create_dir_all(dir)?;
        // The umask still applies, so the file ends up like any other that the user makes.
        let mut file =
            tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(dir)?;
        io::copy(&mut bytes, &mut file)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(Error::io(path, "write it"))
}

/// A new folder in `parent`, which is removed when the result is dropped.
pub fn temporary_folder(parent: &Path) -> Result<TempDir, Error> {
    TempDir::new_in(parent).map_err(Error::io(parent, "write here"))
}

/// Waits for the folder's lock, which is held for as long as the result is.
pub fn locked(dir: &Path) -> io::Result<File> {
    File::open(dir).and_then(|folder| folder.lock().map(|()| folder))
}
