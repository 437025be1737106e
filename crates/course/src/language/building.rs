//! What a language does besides its plain build: retries, and speed-ups.

use std::collections::BTreeMap;

use rookery_results::Message;
use serde::{Deserialize, Serialize};

use super::Pattern;

/// Another build with more flags, which counts only if it succeeds or `combines`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retry {
    pub after: Stage,
    /// What the compiler must have said.
    pub when: Option<Pattern>,
    /// What one of the sources must hold.
    pattern: Option<Pattern>,
    /// Whether it mends one habit of several, so that later retries go on from it. After a failure
    /// they do so even if it fails too.
    #[serde(default)]
    pub combines: bool,
    /// The name of a header to be made, which frees the POSIX names that the compiler stumbled on.
    /// If there are none, the retry is not made.
    pub posix_header: Option<String>,
    pub flags: Vec<String>,
    /// Put beside the source, for this retry and those after it.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    pub note: Message,
}

/// The result of a build that a retry responds to. The first of each kind that succeeds is the
/// last, unless it `combines`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Failure,
    Success,
}

/// Work done once that makes many builds or runs faster, without changing what they mean.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Speedup {
    /// If set, it serves only sources that begin with this line, comments and blanks aside.
    pub first_line: Option<String>,
    /// How many builds repay the preparation.
    pub worth_from: usize,
    pub files: BTreeMap<String, String>,
    pub prepare: Vec<String>,
    pub flags: Vec<String>,
    /// What follows the first word of `run`.
    pub run_flags: Vec<String>,
    /// Where the prepared files are copied into each build's folder, if they must be writable.
    pub seed: Option<String>,
    /// A failed build that says this is repeated without speed-ups.
    pub suspect: Option<Pattern>,
}

impl Retry {
    /// Whether it is worth making, given what the compiler said of these sources.
    pub fn fits<'a>(&self, said: &str, mut sources: impl Iterator<Item = &'a str>) -> bool {
        self.when.as_ref().is_none_or(|when| when.is_in(said))
            && self.pattern.as_ref().is_none_or(|pattern| sources.any(|text| pattern.is_in(text)))
    }
}

impl Speedup {
    /// A header may be forced on a source only if the source includes it before anything else:
    /// otherwise it could supply a missing name, or take one that the source uses.
    pub fn serves(&self, text: &str) -> bool {
        let Some(wanted) = &self.first_line else { return true };
        let squeeze = |line: &str| line.replace([' ', '\t'], "");
        let mut rest = text.trim_ascii_start();
        loop {
            let comment = match (rest.strip_prefix("//"), rest.strip_prefix("/*")) {
                (Some(inside), _) => inside.split_once('\n'),
                (_, Some(inside)) => inside.split_once("*/"),
                _ => break,
            };
            match comment {
                // A backslash can join the next line to the comment.
                Some((inside, after)) if !inside.contains('\\') => rest = after.trim_ascii_start(),
                _ => return false,
            }
        }
        // The blank inside `< iostream >` would be part of the name, so `<…>` must stand as it is.
        let line = rest.lines().next().unwrap_or_default().split("//").next().unwrap_or_default();
        squeeze(line) == squeeze(wanted) && wanted.split(' ').all(|word| line.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::Speedup;

    #[test]
    fn a_header_is_forced_only_on_a_source_that_starts_with_it() {
        let speedup =
            Speedup { first_line: Some("#include <iostream>".into()), ..Speedup::default() };
        for (text, served) in [
            ("#include <iostream>\nint main() {}", true),
            ("// a\n/* b\n */\n#include<iostream> // c\n", true),
            ("#define int long long\n#include <iostream>\n", false),
            ("#include <cstdio>\n#include <iostream>\n", false),
            ("// joined \\\n#include <iostream>\n", false),
            ("/* #include <iostream>\n", false),
            ("#include < iostream >\n", false),
        ] {
            assert_eq!(speedup.serves(text), served, "{text}");
        }
    }
}
