//! Replacing the files of a folder only when all the new ones are complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::{Error, locked};

/// How the name of a hidden folder of unfinished files begins.
pub const STAGING: &str = ".staging-";

/// Files that wait in a hidden folder inside `dir`. Dropping it removes them.
///
/// Those of one folder take turns, so what a new one finds there was left by a process that died.
pub struct Staging {
    dir: PathBuf,
    hidden: TempDir,
    names: Vec<String>,
    /// Last, so that it outlasts the hidden folder. Some network file systems have no locks.
    _turn: Option<File>,
}

impl Staging {
    pub fn new(dir: &Path) -> Result<Self, Error> {
        fs::create_dir_all(dir).map_err(writing(dir))?;
        let turn = locked(dir).ok();
        for entry in fs::read_dir(dir).into_iter().flatten().flatten().filter(|_| turn.is_some()) {
            if entry.file_name().to_string_lossy().starts_with(STAGING) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let hidden =
            tempfile::Builder::new().prefix(STAGING).tempdir_in(dir).map_err(writing(dir))?;
        Ok(Self { dir: dir.into(), hidden, names: Vec::new(), _turn: turn })
    }

    pub fn add(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        self.stream(name, |out| out.write_all(bytes.as_ref()))
    }

    pub fn stream(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let target = self.dir.join(name);
        let stage = || {
            // The rename would fail, and by then other files would be in place.
            if target.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let staged = self.hidden.path().join(name);
            staged.parent().map_or(Ok(()), fs::create_dir_all)?;
            let file = File::create_new(staged)?;
            // A teacher who made the gradebook private expects it to stay so.
            if let Ok(earlier) = target.metadata() {
                let _ = file.set_permissions(earlier.permissions());
            }
            let mut out = BufWriter::with_capacity(64 << 10, &file);
            write(&mut out).and_then(|()| out.flush())?;
            // Network file systems report a full disk only now.
            file.sync_all()
        };
        stage().map_err(writing(&target))?;
        self.names.push(name.into());
        Ok(())
    }

    pub fn publish(self) -> Result<(), Error> {
        // Folders take room too, so they are all made before any file moves.
        for name in &self.names {
            let folder = self.dir.join(Path::new(name).parent().unwrap_or(Path::new("")));
            fs::create_dir_all(&folder).map_err(writing(&folder))?;
        }
        self.names.iter().try_for_each(|name| {
            let target = self.dir.join(name);
            fs::rename(self.hidden.path().join(name), &target).map_err(writing(&target))
        })
    }
}

/// For `map_err`: the file cannot be written, with the cure.
pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
    use io::ErrorKind::*;
    move |cause| {
        let cure = match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                "free some space, or write to another disk"
            }
            AlreadyExists | NotADirectory | IsADirectory => {
                "move what has that name out of the way, or choose another folder"
            }
            _ => "choose a folder that you can write to",
        };
        Error::new(path, format!("cannot write it: {cause}; {cure}"))
    }
}
