//! Opening one of the caller's own folders to a program, at the `user` level.
//!
//! Several programs may need one folder at once, and each is another user. So for that time the
//! folder belongs to a group of its own, of which only they are members.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::identity::Identity;

/// Each folder that is lent, with its group and the number of its loans.
static LENT: Mutex<BTreeMap<PathBuf, (Identity, usize)>> = Mutex::new(BTreeMap::new());

/// When a folder's last loan is dropped, it is closed again.
#[derive(Debug)]
pub(crate) struct Loan {
    path: PathBuf,
    pub(crate) group: u32,
}

impl Loan {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut lent = LENT.lock().unwrap_or_else(PoisonError::into_inner);
        if !lent.contains_key(path) {
            let group = Identity::claim()?;
            make_contents_readable(path)?;
            chown(path, None, Some(group.number))?;
            fs::set_permissions(path, Permissions::from_mode(0o750))?;
            lent.insert(path.to_owned(), (group, 0));
        }
        let (group, loans) = lent.get_mut(path).expect("it is there now");
        *loans += 1;
        Ok(Self { path: path.to_owned(), group: group.number })
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let mut lent = LENT.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((_, loans)) = lent.get_mut(&self.path) else { return };
        *loans -= 1;
        // A folder that stays open keeps its group, which so passes to no other program.
        if *loans == 0 && fs::set_permissions(&self.path, Permissions::from_mode(0o700)).is_ok() {
            lent.remove(&self.path);
        }
    }
}

/// Whatever the caller's umask was, others may then read all of it and write none.
fn make_contents_readable(dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let found = entry.metadata()?;
        let mode = if found.mode() & 0o100 == 0 { 0o644 } else { 0o755 };
        if !found.is_symlink() && found.mode() & 0o777 != mode {
            fs::set_permissions(entry.path(), Permissions::from_mode(mode))?;
        }
        if found.is_dir() {
            make_contents_readable(&entry.path())?;
        }
    }
    Ok(())
}
