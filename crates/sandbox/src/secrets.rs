//! What must be closed to programs at the `user` level, where only modes keep them from a file.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::error::Step;
use crate::{SetupError, View};

/// The other levels need none of this, since they show a program nothing but its [`View`].
#[derive(Clone, Debug, Default)]
pub struct Secrets {
    /// Files and folders that no program may read.
    pub places: Vec<PathBuf>,
    /// Folders whose links lead to more of them.
    pub linked: Vec<PathBuf>,
    /// What lies inside those places, and is in some job's view all the same.
    pub shared: Vec<PathBuf>,
}

/// Whether the folders on the way to `path` let every user through.
pub fn is_within_everyones_reach(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real.ancestors().all(lets_others_through))
}

fn lets_others_through(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.mode() & 0o001 != 0)
}

impl Secrets {
    /// The real paths to close. `scratch` stays open, like what is shared.
    pub(crate) fn walls(&self, scratch: &Path) -> Result<BTreeSet<PathBuf>, SetupError> {
        let system = View::system(&[], &[]).roots;
        let mut shared: Vec<_> = self.shared.iter().flat_map(fs::canonicalize).collect();
        shared.push(scratch.to_owned());
        let mut places: BTreeSet<_> = self.places.iter().flat_map(fs::canonicalize).collect();
        let mut unseen: Vec<_> = self.linked.iter().flat_map(fs::canonicalize).collect();
        let mut seen = BTreeSet::new();
        while let Some(path) = unseen.pop() {
            if !seen.insert(path.clone()) {
                continue;
            }
            if !places.iter().any(|place| path.starts_with(place)) {
                // What a link borrows from the system is as readable as at the other levels.
                if system.iter().any(|root| path.starts_with(root)) {
                    continue;
                }
                refuse_what_all_need(&path, &system)?;
                places.insert(path.clone());
            }
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            let onward = entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_file()));
            unseen.extend(onward.flat_map(|it| it.path().canonicalize()));
        }
        let mut walls = BTreeSet::new();
        for place in places {
            refuse_what_all_need(&place, &system)?;
            let step = format!("list {}", place.display());
            add_around(place, &shared, &mut walls).step(&step)?;
        }
        Ok(walls)
    }
}

/// Closing `/` or `/tmp` would harm the machine's other users.
fn refuse_what_all_need(place: &Path, system: &BTreeSet<PathBuf>) -> Result<(), SetupError> {
    let is_common = fs::metadata(place).is_ok_and(|it| it.mode() & 0o1002 == 0o1002);
    if is_common || system.iter().any(|root| root.starts_with(place)) {
        let why = io::Error::other("every user needs that folder; use one of your own");
        return Err(why).step(&format!("keep programs out of {}", place.display()));
    }
    Ok(())
}

/// An open folder with something shared in it is closed piece by piece.
fn add_around(path: PathBuf, shared: &[PathBuf], walls: &mut BTreeSet<PathBuf>) -> io::Result<()> {
    if shared.contains(&path) {
        return Ok(());
    }
    if shared.iter().any(|it| it.starts_with(&path)) && lets_others_through(&path) {
        for entry in fs::read_dir(&path)? {
            add_around(entry?.path(), shared, walls)?;
        }
    } else if path.symlink_metadata().is_ok_and(|it| it.is_dir() || it.is_file()) {
        walls.insert(path);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn walls_go_around_what_is_shared_and_after_links_but_never_into_the_system() {
        let temp = tempfile::tempdir().unwrap();
        let top = temp.path().canonicalize().unwrap();
        for dir in ["course", "course/problems", "course/lib", "data", "more", "home"] {
            fs::create_dir(top.join(dir)).unwrap();
            fs::set_permissions(top.join(dir), fs::Permissions::from_mode(0o755)).unwrap();
        }
        for (target, name) in [
            ("../../data", "course/problems/tests"),
            ("/bin/sh", "course/problems/tool"),
            ("../more", "data/onward"),
            ("../data", "more/back"),
        ] {
            symlink(target, top.join(name)).unwrap();
        }
        let mut secrets = Secrets {
            places: vec![top.join("course"), top.join("home"), top.join("absent")],
            linked: vec![top.join("course/problems")],
            shared: vec![top.join("course/lib")],
        };
        let expected = ["course/problems", "data", "home", "more"].map(|name| top.join(name));
        assert_eq!(secrets.walls(&top.join("tmp")).unwrap(), BTreeSet::from(expected));

        secrets.places.push("/usr".into());
        let refusal = secrets.walls(&top.join("tmp")).unwrap_err().to_string();
        assert!(refusal.contains("out of /usr"), "{refusal}");
    }
}
