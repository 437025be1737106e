//! The part of the file tree that a program may read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Programs, libraries and the few settings that they need. Not all of `/usr`, where people keep
/// projects (`/usr/src`), and hardly any of `/etc`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
];

/// Files and folders that a program may read and execute, at the paths that they have outside.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// Real paths, none inside another.
    pub(crate) roots: BTreeSet<PathBuf>,
    /// Names outside the roots that lead into them, such as `/bin`.
    pub(crate) links: BTreeMap<PathBuf, PathBuf>,
}

impl View {
    /// The system's programs and libraries and whichever of `extra` exist, less `hidden`.
    ///
    /// The more specific path wins: a hidden course is cut out of a readable `/usr/share`, and a
    /// readable toolchain stays readable in a hidden home.
    pub fn system(extra: &[PathBuf], hidden: &[PathBuf]) -> Self {
        let hidden: Vec<PathBuf> = hidden.iter().flat_map(fs::canonicalize).collect();
        let mut view = Self::default();
        for path in SYSTEM.iter().map(Path::new).chain(extra.iter().map(PathBuf::as_path)) {
            let Ok(real) = fs::canonicalize(path) else { continue };
            if real != path {
                view.links.insert(path.to_owned(), real.clone());
            }
            view.add_around(real, &hidden);
        }
        let links = view.links.clone();
        view.links.retain(|name, _| {
            let inside = |outer: &PathBuf| name != outer && name.starts_with(outer);
            !view.roots.iter().chain(links.keys()).any(inside)
        });
        view
    }

    /// This view and `path`, which must be absolute and free of links.
    #[must_use]
    pub fn with(mut self, path: &Path) -> Self {
        self.add(path.to_owned());
        self
    }

    fn add(&mut self, path: PathBuf) {
        if !self.roots.iter().any(|root| path.starts_with(root)) {
            self.roots.retain(|root| !root.starts_with(&path));
            self.roots.insert(path);
        }
    }

    /// Landlock can only allow, so a folder with something hidden in it is allowed piece by piece.
    fn add_around(&mut self, path: PathBuf, hidden: &[PathBuf]) {
        if hidden.contains(&path) {
            return;
        }
        if !hidden.iter().any(|secret| secret.starts_with(&path)) {
            return self.add(path);
        }
        for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
            match fs::read_link(entry.path()) {
                Ok(target) => drop(self.links.insert(entry.path(), target)),
                Err(_) => self.add_around(entry.path(), hidden),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_more_specific_path_wins() {
        let temp = tempfile::tempdir().unwrap();
        let top = temp.path().canonicalize().unwrap();
        for dir in ["tools/lib", "tools/work/course", "tools/work/other", "home/toolchain"] {
            fs::create_dir_all(top.join(dir)).unwrap();
        }
        let view = View::system(
            &[top.join("tools"), top.join("home/toolchain"), top.join("absent")],
            &[top.join("tools/work/course"), top.join("home")],
        );
        let ours: Vec<_> = view.roots.iter().flat_map(|root| root.strip_prefix(&top)).collect();
        assert_eq!(ours, ["home/toolchain", "tools/lib", "tools/work/other"].map(Path::new));
    }
}
