//! Whole folders in the cache: built programs and precompiled headers.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::{Cache, Key, Shelf, upkeep};

impl Cache {
    /// Fills the empty folder `into` with the entry, if that is there and undamaged.
    pub(crate) fn fetch(&self, shelf: Shelf, key: Key, into: &Path) -> bool {
        let entry = self.shelf(shelf).join(key.to_string());
        if !entry.join("files").is_dir() {
            return false;
        }
        // What is checked is our own copy, which nobody else can take away.
        let sound = link_tree(&entry.join("files"), into)
            .and_then(|()| seal(key, into))
            .is_ok_and(|seal| entry.join(seal.to_string()).exists());
        if sound {
            let _ = File::open(&entry).and_then(|entry| entry.set_modified(SystemTime::now()));
        } else {
            let _ = upkeep::remove(&entry);
            let _ =
                fs::remove_dir_all(into).and_then(|()| DirBuilder::new().mode(0o700).create(into));
        }
        sound
    }

    pub(crate) fn store(&self, shelf: Shelf, key: Key, from: &Path) {
        let shelf = self.shelf(shelf);
        let stored = fs::create_dir_all(&shelf).and_then(|()| {
            let staged = tempfile::tempdir_in(&shelf)?;
            link_tree(from, &staged.path().join("files"))?;
            File::create(staged.path().join(seal(key, from)?.to_string()))?;
            let entry = shelf.join(key.to_string());
            if !entry.join("files").is_dir() {
                let _ = upkeep::remove(&entry);
            }
            fs::rename(staged.path(), entry)
        });
        self.grew.fetch_or(stored.is_ok(), Ordering::Relaxed);
    }
}

fn link_tree(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() && fs::hard_link(entry.path(), &target).is_err() {
            fs::copy(entry.path(), &target)?;
        }
    }
    Ok(())
}

/// A hash of the key and of each file's name, content and right to be executed.
fn seal(key: Key, dir: &Path) -> io::Result<Key> {
    let mut files = Vec::new();
    for entry in WalkDir::new(dir).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(dir).map_err(io::Error::other)?;
            let executable = entry.metadata()?.permissions().mode() & 0o100 != 0;
            files.push((name.as_os_str().to_owned(), executable, Key::of_file(entry.path())?));
        }
    }
    Ok(Key::of(&(key, files)))
}
