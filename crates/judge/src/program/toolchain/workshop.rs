//! The programs that a problem's own `build` can start, beside those of its language.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rookery_course::Recipe;
use rookery_sandbox::{Job, View};

use super::{Toolchain, locate, readable};
use crate::machine::Machine;
use crate::machine::cache::Key;

/// Changes when a library is installed.
const LIBRARIES: &str = "/etc/ld.so.cache";

pub(crate) struct Workshop {
    /// In the order of `PATH`.
    folders: Vec<PathBuf>,
    view: View,
    /// The first of each name in those.
    pub(crate) programs: BTreeMap<String, PathBuf>,
    /// A makefile may start any of them, so this changes with each.
    pub(crate) fingerprint: Key,
}

impl Workshop {
    /// A tool that the recipe names and the system lacks is looked for on the teacher's `PATH`.
    pub(crate) fn find(machine: &Machine, toolchain: &Toolchain, recipe: &Recipe) -> Self {
        let mut folders: Vec<_> = std::env::split_paths(&toolchain.path()).collect();
        let (secrets, path) = (&machine.options.secrets, machine.search_path());
        let mut extra = readable(&toolchain.language, &toolchain.tools, &toolchain.base, secrets);
        for name in recipe.tools() {
            let is_there = folders.iter().any(|folder| folder.join(name).is_file());
            let found = which::which_in_global(name, path.as_ref()).into_iter().flatten();
            if let Some(tool) = found.filter(|_| !is_there).find(|it| it.is_absolute()) {
                let home = locate::installation(&tool).filter(|home| !secrets.contains(home));
                extra.extend(home.iter().flat_map(|home| readable::parts_for_tool(home, name)));
                folders.extend(tool.parent().map(Path::to_owned));
                extra.push(tool);
            }
        }
        let mut programs = BTreeMap::new();
        for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
            programs
                .entry(entry.file_name().to_string_lossy().into_owned())
                .or_insert(entry.path());
        }
        // Packages give their files the same times on every machine.
        let stamp =
            |path| fs::metadata(path).ok().map(|it| (it.len(), it.mtime(), it.mtime_nsec()));
        let stamps: Vec<_> = programs.iter().map(|(name, path)| (name, stamp(path))).collect();
        let fingerprint = Key::of(&(stamps, Key::of_file(Path::new(LIBRARIES)).ok()));
        Self { folders, view: View::system(&extra, secrets), programs, fingerprint }
    }

    /// Lets the job start them, and before them those in the folder `first`.
    pub(crate) fn equip(&self, job: &mut Job, first: Option<&Path>) {
        let folders = first.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let path = std::env::join_paths(folders).unwrap_or_default();
        job.env.retain(|(name, _)| name != "PATH");
        job.env.push(("PATH".into(), path.to_string_lossy().into_owned()));
        job.view = first.iter().fold(self.view.clone(), |view, folder| view.with(folder));
    }
}
