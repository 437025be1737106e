//! The samples and the code that a statement shows.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use rookery_files::Error;

use super::Problem;

const SAMPLE: [&str; 7] = ["sample", "samples", "example", "examples", "样例", "示例", "范例"];
const INPUT: [&str; 2] = ["input", "输入"];
const OUTPUT: [&str; 4] = ["output", "answer", "输出", "答案"];

/// One sample of a statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub input: Block,
    /// Its output, if that is shown.
    pub output: Option<Block>,
}

/// A block of code in a statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub text: String,
}

impl Problem {
    /// The name of each statement, and its samples.
    pub fn examples(&self) -> Result<Vec<(String, Vec<Example>)>, Error> {
        Ok(self.statements()?.into_iter().map(|(name, text)| (name, examples(&text))).collect())
    }

    /// The text of every block of code in the statements, in whatever language, samples too.
    pub fn code_in_statements(&self) -> Result<Vec<String>, Error> {
        let (mut all, mut block) = (Vec::new(), None);
        for event in self.statements()?.iter().flat_map(|(_, text)| Parser::new(text)) {
            match (event, &mut block) {
                (Event::Start(Tag::CodeBlock(_)), _) => block = Some(String::new()),
                (Event::Text(text), Some(block)) => *block += &text,
                (Event::End(TagEnd::CodeBlock), _) => all.extend(block.take()),
                _ => {}
            }
        }
        Ok(all)
    }
}

/// Under a heading or a label that speaks of a sample, the blocks that are labelled as input and
/// output. An output belongs to the last input, or to the one whose label has its number.
fn examples(markdown: &str) -> Vec<Example> {
    let (mut found, mut label, mut block) = (Vec::<(String, Example)>::new(), String::new(), None);
    let mut section = None;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                label.clear();
                section.take_if(|own| level <= *own);
            }
            Event::End(TagEnd::Heading(level)) if has(&label, &SAMPLE) => {
                section = section.or(Some(level))
            }
            Event::Start(Tag::Paragraph) => label.clear(),
            Event::Start(Tag::CodeBlock(_)) => {
                block = Some(Block {
                    line: 1 + markdown[..range.start].matches('\n').count(),
                    text: String::new(),
                });
            }
            Event::Text(text) => match &mut block {
                Some(block) => block.text += &text,
                None => label += &text.to_lowercase(),
            },
            Event::End(TagEnd::CodeBlock) => {
                let (label, mut block) = (std::mem::take(&mut label), block.take());
                // A sentence may speak of the input and stand above anything.
                let is_a_label = label.chars().count() <= 30;
                if !is_a_label || (section.is_none() && !has(&label, &SAMPLE)) {
                    continue;
                }
                let number: String = label.matches(char::is_numeric).collect();
                match (has(&label, &INPUT), has(&label, &OUTPUT)) {
                    (true, false) => {
                        found.extend(block.map(|input| (number, Example { input, output: None })))
                    }
                    (false, true) => {
                        let own =
                            found.iter_mut().rfind(|(own, _)| number.is_empty() || *own == number);
                        own.into_iter()
                            .for_each(|(_, it)| it.output = it.output.take().or(block.take()));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    found.into_iter().map(|(_, example)| example).collect()
}

/// Chinese has no spaces between its words.
fn has(text: &str, words: &[&str]) -> bool {
    let mut own = text.split(|c: char| !c.is_ascii_alphabetic());
    own.any(|it| words.contains(&it)) || words.iter().any(|it| !it.is_ascii() && text.contains(it))
}

#[cfg(test)]
mod tests {
    #[test]
    fn samples_are_found_under_the_usual_headings_and_nothing_else_is() {
        for (statement, shown) in [
            (
                "## Sample 1\nInput:\n<a>Output:\n<b>A picture:\n<c>## Sample 2\nInput\n<d>",
                "a b, d",
            ),
            ("## Input\n<n>## Sample input\n<a>## Sample output\n<b>## Hint\n<c>", "a b"),
            ("## 样例\n### 输入\n<a>### 输出\n<b>## 输入格式\n<c>", "a b"),
            ("**Example input**\n\n    a\n\n**Example output**\n\n    b\n", "a b"),
            ("## Sample input 1\n<a>## Sample input 2\n<c>## Sample answer 1\n<b>", "a b, c"),
            ("# Example\n<a>In this example:\n<b>", ""),
            ("# Counterexample\n## Input\n<a>For example:\n<b>", ""),
            ("# Example\nThe rooks of that input could also stand like this:\n<a>", ""),
        ] {
            let found = super::examples(&statement.replace('<', "```\n").replace('>', "\n```\n"));
            let texts = found.iter().map(|it| {
                let output = it.output.as_ref().map_or("", |it| &it.text);
                format!("{} {output}", it.input.text.trim()).trim().to_owned()
            });
            assert_eq!(texts.collect::<Vec<_>>().join(", "), shown, "{statement}");
        }
    }
}
