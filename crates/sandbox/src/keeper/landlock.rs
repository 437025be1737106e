//! File access at the `landlock` level.
//!
//! Only the first version of Landlock is relied on. What later ones add (truncation, TCP,
//! signals) is used where it exists, but the seccomp filter refuses all of that anyway.
//! Under the first version, a program cannot rename a file into another folder.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope,
};

use crate::error::Step;
use crate::{SetupError, View};

/// The newest version whose rights have been thought through here.
const NEWEST: i32 = 6;

/// Rules that are made in the keeper and enforced in its child.
pub(super) struct Rules {
    ruleset: RulesetCreated,
    abi: ABI,
}

impl Rules {
    pub(super) fn new(
        version: Option<i32>,
        view: &View,
        scratch: &Path,
        stdin: &File,
    ) -> Result<Self, SetupError> {
        let abi = ABI::from(version.unwrap_or(NEWEST).clamp(1, NEWEST));
        let ruleset = create(abi).map_err(io::Error::other).step("make Landlock rules")?;
        let mut rules = Self { ruleset, abi };
        for root in &view.roots {
            rules.allow(root, AccessFs::from_read(abi))?;
        }
        rules.allow(scratch, AccessFs::from_all(abi))?;
        rules.allow(Path::new("/dev/null"), AccessFs::from_file(abi))?;
        // A large input is a real file, which needs a rule to be reopened as /dev/stdin. A small
        // one is in memory, where Landlock takes no rule and needs none.
        let _ = rules.add(stdin, AccessFs::ReadFile.into());
        // A terminal is /dev/stdout as well.
        if stdin.metadata().is_ok_and(|it| it.file_type().is_char_device()) {
            rules.add(stdin, AccessFs::WriteFile.into()).step("allow the terminal")?;
        }
        Ok(rules)
    }

    pub(super) fn allow_reading(&mut self, path: &Path) -> Result<(), SetupError> {
        self.allow(path, AccessFs::from_read(self.abi))
    }

    /// Confines the calling process. Of `/proc` it keeps its own entry only: the rest would show
    /// the command line of every process.
    pub(super) fn enforce(mut self) -> Result<(), SetupError> {
        self.allow(Path::new("/proc/self"), AccessFs::from_read(self.abi))?;
        let status = self.ruleset.restrict_self().map_err(io::Error::other);
        if status.step("enforce Landlock rules")?.ruleset == RulesetStatus::NotEnforced {
            return Err(io::Error::other("the kernel does not offer it")).step("use Landlock");
        }
        Ok(())
    }

    fn allow(&mut self, path: &Path, access: BitFlags<AccessFs>) -> Result<(), SetupError> {
        let added = PathFd::new(path).map_err(io::Error::other).and_then(|fd| self.add(fd, access));
        added.map_err(|error| SetupError::new(&format!("allow {}", path.display()), error))
    }

    fn add(&mut self, file: impl AsFd, access: BitFlags<AccessFs>) -> io::Result<()> {
        let rule = PathBeneath::new(file, access);
        (&mut self.ruleset).add_rule(rule).map(drop).map_err(io::Error::other)
    }
}

fn create(abi: ABI) -> Result<RulesetCreated, RulesetError> {
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if !AccessNet::from_all(abi).is_empty() {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    ruleset.create()
}
