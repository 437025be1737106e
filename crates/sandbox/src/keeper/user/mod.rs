//! The `user` level: a keeper that is root runs its programs as a user of their own.
//!
//! No two keepers have the same user, and what a program makes is for that user alone, so programs
//! that run at once cannot reach each other's files. Secrets are behind [walls](wall), and the
//! caller's own folders are closed unless they are [lent](crate::loan).
//!
//! A program can write to its own entry in `/proc`, and so reset the peak memory that is reported,
//! or its rank as the kernel's victim. The memory limit still holds.

pub(super) mod strays;
mod wall;

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, chown, fchown, lchown};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustix::fs::{FileType, Mode, fchmod, fstat};
use rustix::thread::CapabilitySet;

use self::strays::CommonFolders;
use self::wall::Wall;
use crate::error::{Step, checked};
use crate::identity::Identity;
use crate::{SetupError, View};

/// What root has in a default container, and needs here.
const POWERS: CapabilitySet = CapabilitySet::SETUID
    .union(CapabilitySet::SETGID)
    .union(CapabilitySet::KILL)
    .union(CapabilitySet::CHOWN)
    .union(CapabilitySet::FOWNER)
    .union(CapabilitySet::DAC_OVERRIDE);

pub(super) struct User {
    identity: Identity,
    /// The folder that holds every sandbox's, and what is lent.
    parent: PathBuf,
    common: CommonFolders,
    swept: SystemTime,
    _walls: Vec<Wall>,
}

impl User {
    /// `dir` is the keeper's folder. It fails unless each of `secrets` is then seen to be closed.
    pub(super) fn new(dir: &Path, secrets: &BTreeSet<PathBuf>) -> Result<Self, SetupError> {
        let powers = rustix::thread::capabilities(None).step("read the capabilities")?;
        if !rustix::process::geteuid().is_root() || !powers.effective.contains(POWERS) {
            return Err(rustix::io::Errno::PERM).step("become another user");
        }
        rustix::thread::set_thread_groups(&[]).step("leave root's groups")?;
        let identity = Identity::claim().step("find a user for the programs")?;
        let parent = dir.parent().unwrap_or(dir).to_owned();
        chown(dir, None, Some(identity.number))
            .and_then(|()| fs::set_permissions(dir, Permissions::from_mode(0o710)))
            .and_then(|()| fs::set_permissions(&parent, Permissions::from_mode(0o711)))
            .step("open the scratch folder")?;
        let (common, swept) = (CommonFolders::find(dir), SystemTime::now());
        let mut user = Self { identity, parent, common, swept, _walls: Vec::new() };
        if user.acting(|| fs::metadata(dir.join(".")))?.is_err() {
            let why = io::Error::other("a folder above it is private; set TMPDIR to /tmp");
            return Err(why).step("let another user into the scratch folder");
        }
        for path in secrets {
            // One that cannot be changed may be out of reach as it is.
            let failure = Wall::raise(path).map(|wall| user._walls.push(wall)).err();
            if user.acting(|| File::open(path).is_ok() || fs::metadata(path.join(".")).is_ok())? {
                let why = failure.map_or("its mode has no effect".to_owned(), |it| it.to_string());
                let why =
                    io::Error::other(format!("{why}; close it with `chmod o-rwx`, or move it"));
                return Err(why).step(&format!("keep programs out of {}", path.display()));
            }
        }
        Ok(user)
    }

    /// Does `work` with this user's rights alone. In a container, root cannot otherwise look into
    /// the user's processes.
    pub(super) fn acting<T>(&self, work: impl FnOnce() -> T) -> Result<T, SetupError> {
        let (id, group) = (self.identity.number, rustix::process::getegid().as_raw());
        // SAFETY: these take and return plain numbers.
        let done = unsafe { checked(libc::setegid(id)).and_then(|_| checked(libc::seteuid(id))) };
        let done = done.map(|_| work());
        // SAFETY: as above.
        unsafe { checked(libc::seteuid(0)).and_then(|_| checked(libc::setegid(group))) }
            .and(done)
            .step("act as another user")
    }

    /// Hands it the filled scratch folder. A tool that it cannot reach is no fault of a program's.
    pub(super) fn admit(&self, view: &View, scratch: &Path) -> Result<(), SetupError> {
        let mut roots = view.roots.iter().filter(|root| !root.starts_with(&self.parent));
        if let Some(root) = self.acting(|| roots.find(|root| fs::metadata(root).is_err()))? {
            let why =
                io::Error::other("a folder above it is private; install it under /usr or /opt");
            return Err(why).step(&format!("let another user read {}", root.display()));
        }
        self.give(scratch).step("hand over the scratch folder")
    }

    fn give(&self, path: &Path) -> io::Result<()> {
        lchown(path, Some(self.identity.number), Some(self.identity.number))?;
        if path.symlink_metadata()?.is_dir() {
            fs::read_dir(path)?.try_for_each(|entry| self.give(&entry?.path()))?;
        }
        Ok(())
    }

    /// Makes the calling process this user for good, in these groups too.
    pub(super) fn assume(&self, groups: &[u32]) -> io::Result<()> {
        // They are root's, and programs open them again as `/dev/stdin` and the like. No other
        // user can, since they have no name but in this process's part of `/proc`.
        for stream in [rustix::stdio::stdin(), rustix::stdio::stdout(), rustix::stdio::stderr()] {
            let found = fstat(stream)?.st_mode;
            let mode = found & 0o777;
            if FileType::from_raw_mode(found) == FileType::CharacterDevice {
                // A terminal does have a name, so it is given to this user alone.
                fchown(stream, Some(self.identity.number), None)?;
                fchmod(stream, Mode::RUSR | Mode::WUSR)?;
            } else if mode | mode >> 6 != mode {
                fchmod(stream, Mode::from_raw_mode(mode | mode >> 6))?;
            }
        }
        // The filter holds it to this.
        rustix::process::umask(Mode::from_raw_mode(0o077));
        let id = self.identity.number;
        // SAFETY: the list is as long as is said, and the rest are plain numbers.
        unsafe {
            checked(libc::setgroups(groups.len(), groups.as_ptr()))?;
            checked(libc::setresgid(id, id, id))?;
            checked(libc::setresuid(id, id, id)).map(drop)
        }
    }

    /// What this run has written outside its scratch folder.
    pub(super) fn strays(&self) -> Vec<PathBuf> {
        self.common.strays(self.identity.number, self.swept)
    }

    /// Removes that, so that the next program finds none of it.
    pub(super) fn sweep(&mut self) -> Result<(), SetupError> {
        let strays = self.strays();
        self.acting(|| strays.iter().try_for_each(|stray| strays::remove(stray)))?
            .step("remove what a program left")?;
        self.swept = SystemTime::now();
        Ok(())
    }
}
