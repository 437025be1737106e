//! The keys `build` and `run`: a problem's own way to build a program, and to start it.

use rookery_files::{Error, base, build_file, extension};
use serde::Serialize;

use super::schema::ProblemKeys;
use crate::TomlFile;

/// The tools that builds are known to use, each with Debian's package of it.
const PACKAGES: [(&str, &str); 22] = [
    ("ar", "binutils"),
    ("autoconf", "autoconf"),
    ("automake", "automake"),
    ("bison", "bison"),
    ("c++", "g++"),
    ("cc", "gcc"),
    ("clang", "clang"),
    ("clang++", "clang"),
    ("cmake", "cmake"),
    ("flex", "flex"),
    ("g++", "g++"),
    ("gcc", "gcc"),
    ("javac", "default-jdk-headless"),
    ("lex", "flex"),
    ("m4", "m4"),
    ("make", "make"),
    ("meson", "meson"),
    ("nasm", "nasm"),
    ("ninja", "ninja-build"),
    ("pkg-config", "pkg-config"),
    ("python3", "python3"),
    ("yacc", "bison"),
];

/// What takes the place of a language's `build` and `run`.
#[derive(Clone, Debug, Serialize)]
pub struct Recipe {
    /// A shell line.
    pub build: String,
    /// The program and its first arguments. There is at least one word.
    pub run: Vec<String>,
}

impl Recipe {
    /// `None` unless there are both, and `run` is one command.
    pub(super) fn new(build: Option<&String>, run: Option<&String>) -> Option<Self> {
        let (build, run) = (build?.replace("\r\n", "\n"), shlex::split(run?)?);
        let is_shell = |word: &String| word.starts_with(['|', '&', ';', '<', '>', '$', '`']);
        let is_one = !run.first()?.contains(['=', ';']) && !run.iter().any(is_shell);
        is_one.then_some(Self { build, run })
    }

    pub(super) fn check(file: &TomlFile, keys: &ProblemKeys) -> Result<(), Error> {
        let (key, message) = match (&keys.build, &keys.run) {
            (None, None) => return Ok(()),
            (None, Some(_)) => {
                ("run", "this starts what `build` makes; add that key, or drop this")
            }
            (Some(line), _) if line.trim().is_empty() => {
                ("build", "give a shell line, such as \"make\", or drop the key")
            }
            (Some(_), None) => ("build", "say what a test starts too, as in `run = \"./main\"`"),
            (build, run) if Self::new(build.as_ref(), run.as_ref()).is_none() => (
                "run",
                "give one program and any arguments, such as \"./main -q\", with no other shell syntax",
            ),
            _ if keys.files.is_none() => (
                "build",
                "say what students hand in too, as in `files = [\"Makefile\", \"*.c\", \"*.h\"]`",
            ),
            _ => return Ok(()),
        };
        Err(file.error_at(key, message))
    }

    /// The path in the program's folder of what `run` starts, unless that is an installed tool.
    pub fn product(&self) -> Option<&str> {
        let first = &self.run[0];
        (first.contains('/') && !first.starts_with('/')).then(|| first.trim_start_matches("./"))
    }

    /// Whether the file at this path tells how to build: a makefile, or a script that `build` names.
    pub fn is_script(&self, path: &str) -> bool {
        let is_named =
            || Self::words(&self.build).any(|word| word.eq_ignore_ascii_case(base(path)));
        match &*extension(base(path)) {
            _ if build_file(path).is_some() => true,
            "mk" | "cmake" | "ninja" => true,
            "" | "sh" | "bash" | "py" => self.product() != Some(path) && is_named(),
            _ => false,
        }
    }

    /// The installed programs, and the shell's own words, with which its commands start.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        let commands = self.build.split(['&', '|', ';', '(', ')', '\n']);
        let firsts = commands.filter_map(|it| it.split_whitespace().find(|it| !it.contains('=')));
        firsts.chain([&*self.run[0]]).filter(|name| !name.contains('/'))
    }

    /// Debian's packages of those tools, as far as they are known. CMake works through make.
    pub fn packages<'any>(&self) -> Vec<&'any str> {
        let below = self.tools().filter(|&it| it == "cmake").flat_map(|_| ["make", "g++"]);
        self.tools().chain(below).filter_map(Self::package_of).collect()
    }

    pub fn package_of(tool: &str) -> Option<&'static str> {
        PACKAGES.iter().find(|(name, _)| *name == tool).map(|(_, package)| *package)
    }

    /// The names of files and tools that a script may hold, without their folders.
    pub fn words(script: &str) -> impl Iterator<Item = &str> {
        script.split(|c: char| !c.is_alphanumeric() && !"._+-".contains(c))
    }
}
