//! Finding the rows of a roster by a text.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

/// Rows of the roster, by their places in it. More than one is a tie.
pub(crate) type Rows = BTreeSet<usize>;

#[derive(Debug, Default)]
pub(super) struct Index(BTreeMap<String, Rows>);

impl Index {
    pub(super) fn add(&mut self, text: impl Into<String>, row: usize) {
        self.0.entry(text.into()).or_default().insert(row);
    }

    /// Those that find this row.
    pub(super) fn texts(&self, row: usize) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |it| it.1.contains(&row)).map(|it| &**it.0)
    }

    /// An empty text finds nobody.
    pub(super) fn rows(&self, text: &str) -> Rows {
        self.0.get(text).filter(|_| !text.is_empty()).cloned().unwrap_or_default()
    }
}

/// The text with the accents that macOS stores apart put back.
pub(super) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Letters and digits in lower case, as Canvas writes a name, with the accents that macOS stores
/// apart put back. A number loses its leading zeros, as it does in Excel.
pub(crate) fn key(text: &str) -> String {
    let key: String =
        text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    text.parse::<u128>().map_or(key, |number| number.to_string())
}
