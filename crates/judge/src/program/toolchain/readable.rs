//! What a language's programs may read, and which of that is the course's.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rookery_course::Language;
use walkdir::WalkDir;

use super::locate::{self, Tools};
use crate::machine::Watched;
use crate::machine::cache::Key;

/// The parts of an installation that programs need. Never the whole of it: it may be `~/.local`.
const PARTS: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", TARGET_FOLDER];
/// Where a GCC of its own, such as conda's, keeps its C library.
const TARGET_FOLDER: &str =
    if cfg!(target_arch = "x86_64") { "x86_64-*linux-*" } else { "aarch64-*linux-*" };

/// `base` is the course's folder.
pub(super) fn readable(
    language: &Language,
    tools: &Tools,
    base: &Path,
    secrets: &[PathBuf],
) -> Vec<PathBuf> {
    let homes = tools.paths.values().filter_map(|tool| locate::installation(tool));
    // A script in `~/bin` or in the course's `bin/` does not make an installation of those.
    let is_secret = |home: &PathBuf| {
        secrets.iter().flat_map(std::fs::canonicalize).any(|secret| secret == *home)
    };
    let homes = homes
        .chain([tools.home.clone()])
        .filter(|home| home.parent().is_some() && !is_secret(home));
    let own = [named_by_read(language, &tools.home, base), installed(language, &tools.home, base)]
        .concat();
    homes.flat_map(|home| parts_of(&home)).chain(own).chain(tools.paths.values().cloned()).collect()
}

fn escaped(path: &Path) -> String {
    glob::Pattern::escape(&path.to_string_lossy())
}

fn matching(pattern: String) -> impl Iterator<Item = PathBuf> {
    glob::glob(&pattern).into_iter().flatten().flatten()
}

fn parts_of(home: &Path) -> Vec<PathBuf> {
    PARTS.iter().flat_map(|part| matching(format!("{}/{part}", escaped(home)))).collect()
}

/// With the data of the tool, such as CMake's modules.
pub(super) fn parts_for_tool(home: &Path, name: &str) -> Vec<PathBuf> {
    let data = matching(format!("{}/share/{}*", escaped(home), glob::Pattern::escape(name)));
    parts_of(home).into_iter().chain(data).collect()
}

pub(super) fn named_by_read(language: &Language, home: &Path, base: &Path) -> Vec<PathBuf> {
    named(&language.read, home, base)
}

/// The places at which its framework may be installed.
pub(super) fn installed(language: &Language, home: &Path, base: &Path) -> Vec<PathBuf> {
    language
        .framework
        .iter()
        .flat_map(|framework| named(&framework.installed, home, base))
        .collect()
}

/// Changes when something is installed there, and is the same on machines that have the same.
pub(super) fn inventory(places: &[PathBuf]) -> Key {
    let describe = |place: &PathBuf| {
        let entries =
            std::fs::read_dir(place).into_iter().flatten().flatten().map(|it| it.file_name());
        let names: BTreeSet<_> = entries.filter(|name| name != "__pycache__").collect();
        (names, place.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()))
    };
    Key::of(&Vec::from_iter(places.iter().map(describe)))
}

fn named(globs: &[String], home: &Path, base: &Path) -> Vec<PathBuf> {
    let patterns = globs.iter().map(|path| {
        let path = path.replace("{home}", &escaped(home)).replace("{course}", &escaped(base));
        if path.starts_with('/') { path } else { format!("{}/{path}", escaped(base)) }
    });
    // Collecting the components drops each `.`, under which nothing can be mounted.
    patterns.flat_map(matching).map(|path| path.components().collect()).collect()
}

/// The files of the course that a language's programs can read: those under `read`, and a tool
/// that the course carries. No toolchain is needed to find them.
pub(crate) struct CourseFiles {
    /// Of their contents and their paths within the course, so it is the same on every machine.
    pub(crate) key: Key,
    pub(crate) watched: Watched,
}

impl CourseFiles {
    /// The files and folders that hold them all.
    pub(crate) fn tops(language: &Language, course: &Path) -> Vec<PathBuf> {
        let tools = locate::needed(language).filter(|name| name.contains('/'));
        let tools: Vec<_> = tools.map(|name| course.join(name)).collect();
        let homes = tools.iter().filter_map(|tool| locate::installation(tool));
        let parts: Vec<_> =
            homes.filter(|home| home != course).flat_map(|it| parts_of(&it)).collect();
        // A toolchain's own folder is not the course's, nor are the machine's settings.
        let is_elsewhere = |it: &str| {
            it.contains("{home}") || (it.starts_with("/etc/") && !course.starts_with("/etc"))
        };
        let read = language.read.iter().filter(|it| !is_elsewhere(it));
        let named = named(&Vec::from_iter(read.cloned()), course, course);
        let inside = [tools, parts, named].concat().into_iter().filter_map(|path| {
            let own = if path.starts_with(course) { path } else { path.canonicalize().ok()? };
            // The course as a whole is always hidden.
            (own.starts_with(course) && own != course && course.parent().is_some()).then_some(own)
        });
        inside.collect()
    }

    /// Those, and any place in the course at which its framework is installed.
    pub(crate) fn shared(language: &Language, course: &Path) -> Vec<PathBuf> {
        let globs = language.framework.iter().flat_map(|framework| &framework.installed);
        let own = Vec::from_iter(globs.filter(|it| !it.starts_with(['/', '{'])).cloned());
        [Self::tops(language, course), named(&own, course, course)].concat()
    }

    /// One of them that other users cannot read, if there is any.
    pub(super) fn private_one(language: &Language, course: &Path) -> Option<PathBuf> {
        let walks = Self::shared(language, course).into_iter().flat_map(WalkDir::new);
        let mut paths = walks.flatten().map(walkdir::DirEntry::into_path);
        // Others must be able to read and execute whatever the owner can.
        paths.find(|path| path.metadata().is_ok_and(|it| (it.mode() >> 6) & !it.mode() & 0o5 != 0))
    }

    pub(crate) fn of(language: &Language, course: &Path) -> Self {
        let walks = Self::tops(language, course)
            .into_iter()
            .flat_map(|path| WalkDir::new(path).follow_links(true));
        let paths: BTreeSet<_> = walks.flatten().map(walkdir::DirEntry::into_path).collect();
        let watched = Watched::new(&paths);
        let contents = paths.iter().map(|path| {
            let name = path.strip_prefix(course).unwrap_or(path).as_os_str();
            (name, path.is_file().then(|| Key::of_file(path).ok()))
        });
        Self { key: Key::of(&contents.collect::<Vec<_>>()), watched }
    }
}
