//! A file or folder that is closed to other users for as long as some keeper needs that.
//!
//! Every keeper holds a shared lock on it, and the last to leave opens it again. The rights that
//! were taken away are noted on the file itself, so it does not matter whose keeper that is, and
//! if all of them are killed, the next run gives them back.

use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};

/// The extended attribute that holds the others' digit of the mode.
const NOTE: &str = "user.rookery.others";

pub(super) struct Wall(File);

impl Wall {
    pub(super) fn raise(path: &Path) -> io::Result<Self> {
        let wall = Self(File::open(path)?);
        wall.0.lock_shared()?;
        let mode = wall.0.metadata()?.mode();
        if mode & 0o7 != 0 {
            fsetxattr(&wall.0, NOTE, &[b'0' + (mode & 0o7) as u8], XattrFlags::empty())?;
            wall.0.set_permissions(Permissions::from_mode(mode & !0o7))?;
        }
        Ok(wall)
    }

    fn lower_if_last(&self) -> io::Result<()> {
        self.0.unlock()?;
        self.0.try_lock()?;
        let mut digit = [0u8];
        fgetxattr(&self.0, NOTE, &mut digit[..])?;
        let mode = self.0.metadata()?.mode() | u32::from(digit[0] & 0o7);
        self.0.set_permissions(Permissions::from_mode(mode))?;
        Ok(fremovexattr(&self.0, NOTE)?)
    }
}

impl Drop for Wall {
    fn drop(&mut self) {
        let _ = self.lower_if_last();
    }
}
