//! The `files` key: what a student hands in.

use std::fmt;

use glob::{MatchOptions, Pattern};
use serde::{Serialize, Serializer};

/// Students on Windows and macOS do not see the case of a name.
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// Names, each of which is required, and globs. They match the end of a path.
#[derive(Clone, Debug)]
pub struct FileList(Vec<Pattern>);

impl FileList {
    pub(super) fn new(entries: &[String]) -> Result<Self, String> {
        if entries.is_empty() {
            return Err(
                "this lists no file; name some, such as [\"main.c\", \"*.h\"], or drop the key"
                    .into(),
            );
        }
        let pattern = |entry: &String| {
            if entry.contains('\\')
                || entry.split('/').any(|part| part.is_empty() || part.starts_with('.'))
            {
                return Err(format!(
                    "write `{entry}` as a name, with / after any folder and no leading dot"
                ));
            }
            Pattern::new(entry)
                .map_err(|error| format!("`{entry}` is no name or glob ({}); mend it", error.msg))
        };
        entries.iter().map(pattern).collect::<Result<_, _>>().map(Self)
    }

    /// Everything that has one of these extensions.
    pub fn any_of(extensions: &[String]) -> Self {
        Self(extensions.iter().flat_map(|it| Pattern::new(&format!("*.{it}"))).collect())
    }

    /// The entries that are no globs.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries().filter(|entry| !entry.contains(['*', '?', '[']))
    }

    /// Every entry, as it is written.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Pattern::as_str)
    }

    /// The name that `path` is, as the problem spells it.
    pub fn name_for(&self, path: &str) -> Option<&str> {
        self.names().find(|name| ends(path).any(|end| end.to_lowercase() == name.to_lowercase()))
    }

    /// The end of `path` that an entry matches.
    pub fn matched_end<'p>(&self, path: &'p str) -> Option<&'p str> {
        ends(path).find(|end| self.0.iter().any(|pattern| pattern.matches_with(end, OPTIONS)))
    }
}

impl Serialize for FileList {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.entries())
    }
}

impl fmt::Display for FileList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.entries().collect::<Vec<_>>().join(", "))
    }
}

/// The file's own name, then that with ever more of its folders.
fn ends(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[at + 1..]).chain([path])
}
