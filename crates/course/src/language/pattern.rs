//! A regular expression in a language's data.

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// Compiled when it is read, so that a bad one is reported with its line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(Regex);

impl Pattern {
    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    /// The first match, and where it starts.
    pub fn first_in<'a>(&self, text: &'a str) -> Option<(usize, &'a str)> {
        self.0.find(text).map(|found| (found.start(), found.as_str()))
    }

    /// The groups `file` and `line` of each match.
    pub fn places_in<'a>(&self, text: &'a str) -> Vec<(&'a str, u32)> {
        let place = |found: regex_lite::Captures<'a>| {
            Some((found.name("file")?.as_str(), found.name("line")?.as_str().parse().ok()?))
        };
        self.0.captures_iter(text).filter_map(place).collect()
    }

    /// The first group of each match.
    pub fn names_in<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.0.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
    }

    /// The last match: of several exceptions, that is the one that ended the program.
    pub fn last_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        self.0.find_iter(text).last().map(|found| found.as_str())
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.as_str().to_owned()
    }
}
