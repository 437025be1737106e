//! Filling, weighing and emptying a scratch folder, whatever a program has done to it.

use std::fs::{self, DirEntry, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use crate::JobLimits;

/// Copies the ordinary files at any depth, hidden ones aside. Each copy is executable, because
/// the `chmod` with which a linker marks its output does nothing in the box.
pub(super) fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        } else if kind.is_dir() {
            copy_files(&entry.path(), &target)?;
        } else if kind.is_file() {
            let mut options = File::options();
            options.write(true).create(true).truncate(true).mode(0o755);
            io::copy(&mut File::open(entry.path())?, &mut options.open(target)?)?;
        }
    }
    Ok(())
}

/// Whether [`copy_files`] can read all that it would copy, and that comes to no more than `room`.
/// A file with holes takes its whole length once it is copied.
pub(super) fn can_be_kept(dir: &Path, mut room: u64) -> bool {
    const LONGEST_PATH: usize = 2048;
    let mut folders = vec![dir.to_owned()];
    while let Some(folder) = folders.pop() {
        let Ok(entries) = fs::read_dir(folder) else { return false };
        for entry in entries.flatten().filter(|it| it.file_name().as_encoded_bytes()[0] != b'.') {
            let (path, Ok(found)) = (entry.path(), entry.metadata()) else { return false };
            if path.as_os_str().len() > LONGEST_PATH {
                return false;
            } else if found.is_dir() {
                folders.push(path);
            } else if found.is_file() {
                match room.checked_sub(found.len()).filter(|_| File::open(path).is_ok()) {
                    Some(left) => room = left,
                    None => return false,
                }
            }
        }
    }
    true
}

/// The bytes that can still be written to the disk of `dir`.
pub(super) fn room(dir: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(dir)?;
    Ok(if disk.f_blocks == 0 { u64::MAX } else { disk.f_bavail.saturating_mul(disk.f_frsize) })
}

/// Whether a program that failed, with less room than it may use, is not to blame. A compiler
/// removes its files when it fails, so the disk need not be full any more.
pub(super) fn ran_out_of_room(room: u64, said: &[u8]) -> bool {
    let said = String::from_utf8_lossy(said).to_lowercase();
    room < 8 << 20
        || ["no space left", "disk full", "quota exceeded"].iter().any(|it| said.contains(it))
}

/// The bytes in use under `dir`, or `None` if it holds too many files or hides some.
pub(super) fn weigh(dir: &Path) -> Option<u64> {
    let (mut bytes, mut count) = (0, 0);
    let mut folders = vec![dir.to_owned()];
    while let Some(folder) = folders.pop() {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if has_gone(&error) => continue,
            Err(_) => return None,
        };
        for entry in entries.flatten() {
            count += 1;
            match entry.metadata() {
                _ if count > JobLimits::FILES => return None,
                Ok(found) if found.is_dir() => {
                    // A folder that is merely locked must not end a run whenever a check happens
                    // to see it. An isolated program can neither lock it again nor put a link here.
                    if found.mode() & 0o500 != 0o500 {
                        let _ = unlock(&entry.path());
                    }
                    folders.push(entry.path());
                }
                Ok(found) => bytes += found.blocks() * 512,
                Err(error) if has_gone(&error) => {}
                Err(_) => return None,
            }
        }
    }
    Some(bytes)
}

/// The program is still running, and may remove what was just listed.
fn has_gone(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Removes everything in `dir`.
///
/// Folders are moved up to the top before they are entered, since a program can nest them
/// deeper than a path may be long, and can make them unreadable.
pub(super) fn empty(dir: &Path) -> io::Result<()> {
    let mut moved = 0u64;
    loop {
        let entries = fs::read_dir(dir)?.collect::<io::Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            if !remove_or_open(&entry)? {
                continue;
            }
            for inner in fs::read_dir(entry.path())? {
                let inner = inner?;
                if remove_or_open(&inner)? {
                    while dir.join(moved.to_string()).symlink_metadata().is_ok() {
                        moved += 1;
                    }
                    fs::rename(inner.path(), dir.join(moved.to_string()))?;
                    moved += 1;
                }
            }
            fs::remove_dir(entry.path())?;
        }
    }
}

/// Removes a file and returns false, or makes a folder accessible and returns true.
fn remove_or_open(entry: &DirEntry) -> io::Result<bool> {
    if entry.file_type()?.is_dir() {
        unlock(&entry.path()).map(|()| true)
    } else {
        fs::remove_file(entry.path()).map(|()| false)
    }
}

pub(super) fn unlock(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}
