//! How output is held against the answer when there is no checker.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// Line by line, ignoring blanks at line ends and blank lines at the end.
    Poj,
    /// Word by word.
    Tokens(TokenRules),
    /// Byte for byte.
    Exact,
}

/// When two words are the same under [`Comparison::Tokens`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRules {
    /// Numbers this close match.
    pub absolute_tolerance: Option<f64>,
    /// Numbers this close, as a share of the answer, match.
    pub relative_tolerance: Option<f64>,
    /// Whether `Yes` matches `YES`.
    pub ignore_case: bool,
    /// Whether the blanks between words must be the same too.
    pub exact_spacing: bool,
    /// Whether the words must stand on the same lines.
    pub lines: Lines,
}

/// How far line breaks count under [`Comparison::Tokens`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lines {
    /// A line break is a blank like any other.
    #[default]
    Any,
    /// Each line must have the same words. Blank lines do not count.
    Filled,
    /// Likewise, and blank lines count unless they are the last.
    All,
}

/// The key `compare`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Poj,
    Tokens,
    Exact,
}
