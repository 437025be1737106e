//! Writing `statement.md`.

use rookery_files::Error;

use super::draft::Draft;
use super::file_names::plain_name;

/// The parts of a statement that HUSTOJ and QDUOJ keep apart. Each is HTML, which Markdown allows.
pub(super) struct Sections {
    pub(super) description: String,
    pub(super) input: String,
    pub(super) output: String,
    pub(super) hint: String,
    pub(super) source: String,
}

impl Sections {
    pub(super) fn join(&self) -> String {
        let parts = [
            ("", &self.description),
            ("## Input\n\n", &self.input),
            ("## Output\n\n", &self.output),
            ("## Hint\n\n", &self.hint),
            ("## Source\n\n", &self.source),
        ];
        let filled = parts.iter().filter(|(_, text)| !text.trim().is_empty());
        filled.map(|(heading, text)| format!("{heading}{}\n\n", text.trim())).collect()
    }
}

impl Draft<'_> {
    /// Stores a statement under the problem's title. English, or else the first language to be
    /// added, is `statement.md`; so add English first.
    pub(super) fn add_statement(&mut self, language: &str, body: &str) -> Result<(), Error> {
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
