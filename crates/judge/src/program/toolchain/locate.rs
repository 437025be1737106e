//! Finding a toolchain's real programs, behind links and version managers.
//!
//! A shim such as pyenv's costs more on each run than most tests do, and needs the user's home.
//! So it is asked once, outside the sandbox, where the real programs are.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rookery_course::Language;
use rookery_sandbox::Cancel;
use serde::{Deserialize, Serialize};

use crate::machine::Stamp;
use crate::machine::cache::Key;

/// What version managers go by: variables, and files in the home.
const SELECTING_VARIABLES: [&str; 6] = ["PYENV", "RUSTUP", "ASDF", "MISE", "NODENV", "GOROOT"];
const SELECTING_FILES: [&str; 6] = [
    ".pyenv/version",
    ".rustup/settings.toml",
    ".tool-versions",
    ".config/mise/config.toml",
    ".nodenv/version",
    ".volta/tools/user/platform.json",
];

/// Where programs are looked for.
pub(super) struct Search<'a> {
    /// In the form of `PATH`.
    pub(super) path: Option<OsString>,
    /// For a name with a slash.
    pub(super) base: &'a Path,
}

/// Where a language's programs are.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tools {
    /// By the name that the language's commands use.
    pub(super) paths: BTreeMap<String, PathBuf>,
    /// The main tool's installation, such as `/usr`.
    pub(super) home: PathBuf,
}

impl Tools {
    /// An error says what is missing.
    pub(super) fn find(
        language: &Language,
        search: &Search<'_>,
        cancel: &Cancel,
    ) -> Result<Self, String> {
        let located = run_locate(language, search, cancel);
        let mut paths = BTreeMap::new();
        for name in needed(language) {
            let own = located.as_ref().ok().map(|home| home.join("bin").join(name));
            let is_broken_shim = language.locate.first() == Some(name) && located.is_err();
            let path = own.and_then(|path| program(path, search)).or_else(|| program(name, search));
            match (path, &located) {
                (None, _) => return Err(format!("`{name}` was not found")),
                (_, Err(why)) if is_broken_shim => return Err(why.clone()),
                (Some(path), _) => paths.insert(name.clone(), path),
            };
        }
        for name in language.speedups.iter().filter_map(|speedup| speedup.prepare.first()) {
            if let (false, Some(path)) = (paths.contains_key(name), program(name, search)) {
                paths.insert(name.clone(), path);
            }
        }
        let main = main_tool(language).and_then(|name| installation(&paths[name]));
        Ok(Self { home: main.or(located.ok()).unwrap_or_else(|| "/usr".into()), paths })
    }

    pub(super) fn stamps(&self) -> Vec<Option<Stamp>> {
        self.paths.values().map(|path| Stamp::of(path)).collect()
    }

    /// Each tool's size; and a small one's hash, since a wrapper script has no version of its own.
    pub(super) fn contents(&self) -> Vec<(u64, Option<Key>)> {
        let describe = |path: &PathBuf| {
            let size = fs::metadata(path).map_or(0, |found| found.len());
            (size, (size < 64 << 10).then(|| Key::of_file(path).ok()).flatten())
        };
        self.paths.values().map(describe).collect()
    }
}

/// A key that changes with anything known to affect what [`Tools::find`] finds.
pub(super) fn circumstances(language: &Language, search: &Search<'_>) -> Key {
    let names = needed(language).chain(language.locate.first());
    let found = names.filter_map(|name| program(name, search));
    let found: Vec<_> = found.map(|path| (Stamp::of(&path), path.into_os_string())).collect();
    let selects = |name: &str| SELECTING_VARIABLES.iter().any(|start| name.starts_with(start));
    let mut variables: Vec<_> =
        std::env::vars_os().filter(|(name, _)| selects(&name.to_string_lossy())).collect();
    variables.sort();
    let home = std::env::home_dir().unwrap_or_default();
    let files = SELECTING_FILES.map(|name| Key::of_file(&home.join(name)).ok());
    Key::of(&(language, found, variables, files))
}

/// The tool whose version is the toolchain's: the interpreter if there is one, else the compiler.
pub(super) fn main_tool(language: &Language) -> Option<&String> {
    needed(language).last()
}

/// The folder above the `bin` that really holds `tool`.
pub(super) fn installation(tool: &Path) -> Option<PathBuf> {
    let real = tool.canonicalize().ok()?;
    Some(real.parent().filter(|folder| folder.ends_with("bin"))?.parent()?.to_owned())
}

pub(super) fn needed(language: &Language) -> impl Iterator<Item = &String> {
    let of_a_suite = language
        .framework
        .iter()
        .flat_map(|it| [&it.probe, &it.prepare, &it.precompile, &it.check]);
    let programs =
        [&language.build, &language.run].into_iter().chain(of_a_suite).flat_map(|it| it.first());
    programs.filter(|name| !name.contains('{'))
}

/// A relative folder of `PATH` is passed over, or the toolchain would depend on where we were started.
fn program(name: impl AsRef<OsStr>, search: &Search<'_>) -> Option<PathBuf> {
    which::which_in_all(name, search.path.as_ref(), search.base).ok()?.find(|it| it.is_absolute())
}

/// It runs in `/`, so that the answer does not depend on where the grader was started.
fn run_locate(
    language: &Language,
    search: &Search<'_>,
    cancel: &Cancel,
) -> Result<PathBuf, String> {
    let failed = || format!("`{}` fails", language.locate.join(" "));
    let (name, arguments) = language.locate.split_first().ok_or_else(failed)?;
    let mut child = Command::new(program(name, search).ok_or_else(failed)?)
        .args(arguments)
        .current_dir("/")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|_| failed())?;
    let deadline = Instant::now() + Duration::from_secs(60);
    while matches!(child.try_wait(), Ok(None))
        && Instant::now() < deadline
        && !cancel.is_cancelled()
    {
        std::thread::sleep(Duration::from_millis(2));
    }
    let _ = child.kill();
    let mut said = String::new();
    if child.wait().is_ok_and(|status| status.success()) {
        let _ = child.stdout.take().map(|mut stdout| stdout.read_to_string(&mut said));
    }
    Some(PathBuf::from(said.trim())).filter(|home| home.is_absolute()).ok_or_else(failed)
}
