//! The single files that a job is given, and those that are wanted of it.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::scratch;
use crate::{Job, Outcome, Resource, Termination};

/// Each copy is executable, since `chmod` does nothing in the box.
pub(super) fn give(job: &Job, scratch: &Path) -> io::Result<()> {
    for (name, from) in &job.exchange.given {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(scratch.join(folder))?;
        if !file.is_empty() {
            let mut options = File::options();
            options.write(true).create(true).truncate(true).mode(0o755);
            io::copy(&mut File::open(from)?, &mut options.open(scratch.join(name))?)?;
        }
    }
    Ok(())
}

/// Where the job's program is outside, though it may be one of the given files.
pub(super) fn program(job: &Job) -> &Path {
    let (path, mut given) = (&job.command[0], job.exchange.given.iter());
    let found = given.find(|(name, _)| path.strip_prefix("./") == Some(name));
    found.map_or(Path::new(path), |(_, from)| from)
}

/// Nothing of the program is running any more, so each file stays what it is seen to be.
pub(super) fn take(job: &Job, scratch: &Path, outcome: &mut Outcome) -> io::Result<()> {
    // A file with holes takes no room until it is copied.
    let mut room = job.limits.disk.as_u64();
    for (name, to) in &job.exchange.wanted {
        // An earlier try of the same job may have left it.
        fs::remove_file(to)
            .or_else(|it| (it.kind() == ErrorKind::NotFound).then_some(()).ok_or(it))?;
        let Some(path) = ordinary_file(scratch, name)? else { continue };
        // `open` with no mode makes a file that its own owner may not be able to read.
        fs::set_permissions(&path, Permissions::from_mode(0o600))?;
        let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
        let file = File::options().read(true).custom_flags(flags).open(path)?;
        let size = file.metadata()?.len();
        if size <= room {
            room -= io::copy(&mut file.take(size), &mut File::create(to)?)?;
        } else if matches!(outcome.termination, Termination::Exited(_)) {
            outcome.termination = Termination::Stopped(Resource::Disk);
        }
    }
    Ok(())
}

/// `None` unless it is one, with only folders on the way to it.
fn ordinary_file(scratch: &Path, name: &str) -> io::Result<Option<PathBuf>> {
    let mut path = scratch.to_owned();
    let mut parts = name.split('/').peekable();
    while let Some(part) = parts.next() {
        path.push(part);
        match (path.symlink_metadata(), parts.peek()) {
            (Ok(found), Some(_)) if found.is_dir() => scratch::unlock(&path)?,
            (Ok(found), None) if found.is_file() => return Ok(Some(path)),
            _ => break,
        }
    }
    Ok(None)
}
