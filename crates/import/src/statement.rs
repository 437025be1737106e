//! Writing `statement.md`.

use regex_lite::{Captures, Regex};

use crate::draft::Draft;
use crate::fault::Result;
use crate::file_names::plain_name;
use crate::tree::Tree;

/// The headings of the parts that HUSTOJ and QDUOJ keep apart.
const HTML_PARTS: [&str; 5] = ["", "Input", "Output", "Hint", "Source"];

/// A statement from the parts that HUSTOJ and QDUOJ keep apart.
pub(super) fn join_html(texts: [String; 5]) -> String {
    join(HTML_PARTS, texts.map(html_block))
}

/// Markdown leaves HTML alone only from a block's tag to the next blank line. After that it would
/// take indented tags for code, and stars for emphasis.
fn html_block(part: String) -> String {
    let lower = part.trim().to_lowercase();
    let is_markdown = lower.contains("[md]") || lower.contains("class=\"md\"");
    let is_html = lower.contains("</") || lower.contains("<br");
    if is_markdown
        || (!is_html && ["```", "**", "## ", "![", "|-"].iter().any(|it| part.contains(it)))
    {
        return part;
    } else if !is_html {
        // In plain text, a line may start with the sign that it explains.
        let signs = Regex::new(r"(\n?)(?m:^)[ \t]*([#+*>-][ \t])").expect("it is valid");
        let kept = |found: &Captures| format!("{}\\{}", found[1].replace('\n', "  \n"), &found[2]);
        return signs.replace_all(&part, kept).into_owned();
    }
    let mut html = String::new();
    for line in part.trim().lines() {
        if !html.is_empty() {
            html += if line.trim().is_empty() { "&#10;" } else { "\n" };
        }
        html += line;
    }
    let is_a_block = ["<p>", "<p ", "<div"].iter().any(|tag| lower.starts_with(tag));
    if is_a_block { html } else { format!("<div>{html}</div>") }
}

/// DMOJ writes a formula between tildes.
pub(super) fn tildes_as_dollars(markdown: &str) -> String {
    let pattern =
        Regex::new(r"(?s:```.*?```|~~~.*?~~~)|`[^`\n]*`|~~|\\~|\]\([^)\s]*\)|~([^~\n]+)~");
    let dollars = |found: &Captures| match found.get(1) {
        Some(tex) => format!("${}$", tex.as_str().trim()),
        None => found[0].to_owned(),
    };
    pattern.expect("it is valid").replace_all(markdown, dollars).into_owned()
}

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
    /// Keeps Polygon's examples, `example.01` with `example.01.a`, where a program of the problem's
    /// judges the output: the tests' own files may then be no input and output at all.
    pub(super) fn add_examples(&self, sections: &Tree) -> Result {
        if self.keys.checker.is_none() && self.keys.interactor.is_none() {
            return Ok(());
        }
        let mut files: Vec<_> = sections.files().collect();
        files.sort_by_key(|file| !file.starts_with("english/"));
        let samples = self.tests.added.iter().filter(|name| name.starts_with("sample/"));
        for (at, sample) in samples.enumerate() {
            for (from, to) in [("", "in"), (".a", "ans")] {
                let name = format!("/example.{:02}{from}", at + 1);
                if let Some(file) = files.iter().find(|file| file.ends_with(&name)) {
                    self.copy(sections, file, &format!("tests/{sample}.{to}.statement"))?;
                }
            }
        }
        Ok(())
    }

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

#[cfg(test)]
mod tests {
    #[test]
    fn plain_text_keeps_the_signs_that_start_its_lines() {
        assert_eq!(super::html_block("n\n# a wall\n-1".into()), "n  \n\\# a wall\n-1");
    }
}
