//! What IDEs and build tools leave beside a program. `litter.toml` has the data.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rookery_files::{base, extension, stem};
use serde::Deserialize;

/// That of every language together.
pub static LITTER: LazyLock<Litter> = LazyLock::new(|| {
    Litter(toml::from_str(include_str!("litter.toml")).expect("the built-in languages are valid"))
});

/// By language, and then by kind.
#[derive(Deserialize)]
pub struct Litter(BTreeMap<String, BTreeMap<Kind, Vec<String>>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Unread,
    Folders,
    Files,
    Scaffolding,
    Precompiled,
    Samples,
    Frameworks,
    Asides,
}

impl Litter {
    /// Whether a tool has filled the folder of this name with sources that are not the student's.
    pub fn is_unread(&self, folder: &str) -> bool {
        self.has(Kind::Unread, folder)
    }

    /// Whether a tool made the file at this path, or it is a test of the program.
    pub fn is_at(&self, path: &str) -> bool {
        let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
        folders.split('/').any(|folder| self.has(Kind::Folders, &folder.to_lowercase()))
            || self.has(Kind::Files, name)
            || self.marks_a_test(stem(name))
    }

    /// Whether a name without its extension is that of a student's own test, such as `test_sum`.
    pub fn marks_a_test(&self, stem: &str) -> bool {
        stem.starts_with("test_") || ["_test", ".test", ".spec"].iter().any(|it| stem.ends_with(it))
    }

    /// Likewise, for a name such as `test` or `CalcTester`, which many a real program has too.
    pub fn hints_at_a_test(&self, stem: &str) -> bool {
        let lower = stem.to_lowercase();
        ["test", "mytest", "try", "demo"].iter().any(|it| lower.starts_with(it))
            || ["Test", "_test", "Demo"].iter().any(|it| stem.contains(it))
    }

    /// Whether a file of this name, without its extension, is never a whole program.
    pub fn is_scaffolding(&self, name: &str) -> bool {
        self.has(Kind::Scaffolding, name) || self.all(Kind::Files).any(|file| stem(file) == name)
    }

    /// Whether the file at this path, which is no source, is of a kind that holds no program.
    pub fn is_aside(&self, path: &str) -> bool {
        let name = base(path).to_lowercase();
        self.is_at(path)
            || self.has(Kind::Asides, &extension(&name))
            || self.has(Kind::Asides, stem(&name))
    }

    pub fn is_precompiled(&self, header: &str) -> bool {
        self.has(Kind::Precompiled, header)
    }

    /// Whether an IDE started a project with this text.
    pub fn is_a_sample(&self, text: &str) -> bool {
        self.all(Kind::Samples).any(|words| text.contains(words))
    }

    /// Whether this text is a test that cannot be built without its framework.
    pub fn needs_a_framework(&self, text: &str) -> bool {
        self.all(Kind::Frameworks).any(|words| text.contains(words))
    }

    /// The names of all such folders, of which some end in `*`.
    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.all(Kind::Unread).chain(self.all(Kind::Folders))
    }

    fn has(&self, kind: Kind, name: &str) -> bool {
        self.all(kind).any(|it| it.strip_suffix('*').map_or(it == name, |it| name.starts_with(it)))
    }

    fn all(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.0.values().filter_map(move |language| language.get(&kind)).flatten().map(|it| &**it)
    }
}
