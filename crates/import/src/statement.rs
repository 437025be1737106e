//! Writing `statement.md`.

use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::plain_name;

/// The headings of the parts that HUSTOJ and QDUOJ keep apart. Each is HTML, which Markdown allows.
pub(super) const HTML_PARTS: [&str; 5] = ["", "Input", "Output", "Hint", "Source"];

/// A statement from those of its parts that have text, each under its heading if it has one.
pub(super) fn join<const N: usize>(headings: [&str; N], texts: [String; N]) -> String {
    let part = |(heading, text): (&str, String)| match (heading, text.trim()) {
        (_, "") => String::new(),
        ("", text) => format!("{text}\n\n"),
        (_, text) => format!("## {heading}\n\n{text}\n\n"),
    };
    headings.into_iter().zip(texts).map(part).collect()
}

impl Draft<'_> {
    /// Stores a statement under the problem's title. English, or else the first language to be
    /// added, is `statement.md`; so add English first.
    pub(super) fn add_statement(&mut self, language: &str, body: &str) -> Result {
        if body.trim().is_empty() {
            return Ok(());
        }
        let name = if self.has("statement.md") {
            format!("statement.{}.md", plain_name(language))
        } else {
            "statement.md".to_owned()
        };
        let title = self.keys.title.as_ref().unwrap_or(&self.name);
        self.write(&name, &format!("# {}\n\n{}\n", title.trim(), body.trim()))
    }
}
