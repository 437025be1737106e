//! A regular expression in a language's data.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// A course's own is compiled when it is read, so that a bad one is reported with its line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(Arc<(String, OnceLock<Regex>)>);

thread_local!(static ARE_SOUND: Cell<bool> = const { Cell::new(false) });

/// The patterns that `read` reads are known to be sound, so each is compiled only when it is used.
/// A command uses few of the built-in ones, and to compile them all is a tenth of a small regrade.
pub(super) fn known_to_be_sound<T>(read: impl FnOnce() -> T) -> T {
    let before = ARE_SOUND.replace(true);
    let found = read();
    ARE_SOUND.set(before);
    found
}

impl Pattern {
    fn regex(&self) -> &Regex {
        let (text, regex) = &*self.0;
        regex.get_or_init(|| Regex::new(text).expect("it is known to be sound"))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    /// The first match, and where it starts.
    pub fn first_in<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        self.regex().find(text).map(|found| (found.start(), found.as_str()))
    }

    /// The groups `file` and `line` of each match.
    pub fn places_in<'a>(&self, text: &'a str) -> Vec<(&'a str, u32)> {
        let place = |found: regex_lite::Captures<'a>| {
            Some((found.name("file")?.as_str(), found.name("line")?.as_str().parse().ok()?))
        };
        self.regex().captures_iter(text).filter_map(place).collect()
    }

    /// The first group of each match.
    pub fn names_in<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.regex().captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
    }

    /// The last match: of several exceptions, that is the one that ended the program.
    pub fn last_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.regex().find_iter(text).last().map(|found| found.as_str())
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        let regex = if ARE_SOUND.get() { OnceLock::new() } else { Regex::new(&pattern)?.into() };
        Ok(Self(Arc::new((pattern, regex))))
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.0.clone()
    }
}
