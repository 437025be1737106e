//! A statement's text without its comments, and where its code and its blocks lie.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::OPTIONS;

/// Unicode keeps these for a program's own use. A token of `shield` lies between them.
pub(super) const MARKS: [char; 2] = ['\u{fdd0}', '\u{fdd1}'];

pub(in crate::html) struct Source {
    /// A teacher may have noted the solution in a comment, so this has none.
    pub(in crate::html) text: String,
    /// Where in `text` each line of the file starts.
    lines: Vec<usize>,
    code: Vec<Range<usize>>,
    tables: Vec<Range<usize>>,
    /// The starts of blank lines and of code.
    breaks: Vec<usize>,
    /// The starts of paragraphs, rows and the like.
    blocks: Vec<usize>,
}

impl Source {
    pub(in crate::html) fn new(markdown: &str) -> Self {
        let (text, lines) = without_comments(&markdown.replace(MARKS, ""));
        let (code, mut tables, mut blocks) = (code_in(&text), Vec::new(), Vec::new());
        for (event, range) in Parser::new_ext(&text, OPTIONS).into_offset_iter() {
            match event {
                Event::Start(Tag::Table(_)) => tables.push(range),
                Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Item | Tag::TableRow) => {
                    blocks.push(range.start);
                }
                _ => {}
            }
        }
        let (mut breaks, mut at) = (Vec::from_iter(code.iter().map(|it| it.start)), 0);
        for line in text.split_inclusive('\n') {
            breaks.extend(line.trim().is_empty().then_some(at));
            at += line.len();
        }
        breaks.sort_unstable();
        blocks.sort_unstable();
        Self { text, lines, code, tables, breaks, blocks }
    }

    /// The line of the file, from 1, that a place in `text` was on.
    pub(in crate::html) fn line(&self, at: usize) -> usize {
        self.lines.partition_point(|&start| start <= at)
    }

    /// The end of the span or block of code that this place is in.
    pub(super) fn end_of_code(&self, at: usize) -> Option<usize> {
        around(&self.code, at).map(|range| range.end)
    }

    pub(super) fn is_in_a_table(&self, at: usize) -> bool {
        around(&self.tables, at).is_some()
    }

    /// How far a formula that starts here may reach. A line of a displayed one may look like a list.
    pub(super) fn reach(&self, at: usize, is_displayed: bool) -> usize {
        let next = |all: &[usize]| {
            all.get(all.partition_point(|&it| it <= at)).copied().unwrap_or(self.text.len())
        };
        match is_displayed && !self.is_in_a_table(at) {
            true => next(&self.breaks),
            false => next(&self.breaks).min(next(&self.blocks)),
        }
    }
}

fn around(ranges: &[Range<usize>], at: usize) -> Option<&Range<usize>> {
    ranges.get(ranges.partition_point(|it| it.end <= at)).filter(|it| it.contains(&at))
}

/// Tables are not looked for, since they would cut a span of code at its bars.
fn code_in(markdown: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let events = Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter();
    events.filter(|it| is_code(&it.0)).map(|it| it.1).collect()
}

/// One that starts in code is part of that, and one in a sentence needs an end. Also gives where each line now starts.
fn without_comments(markdown: &str) -> (String, Vec<usize>) {
    let code = code_in(markdown);
    let (mut kept, mut lines, mut from) = (String::new(), vec![0], 0);
    let starts = markdown.match_indices("<!--").map(|(at, _)| at);
    let last_end = markdown.rfind("-->");
    let is_a_comment = |&at: &usize| {
        let starts_a_line = markdown[..at].bytes().last().is_none_or(|it| it == b'\n');
        around(&code, at).is_none() && (starts_a_line || last_end > Some(at))
    };
    for at in starts.filter(is_a_comment).chain([markdown.len()]) {
        if at >= from {
            let text = &markdown[from..at];
            lines.extend(text.match_indices('\n').map(|(end, _)| kept.len() + end + 1));
            kept += text;
            from = markdown[at..].find("-->").map_or(markdown.len(), |end| at + end + 3);
            lines.extend(markdown[at..from].matches('\n').map(|_| kept.len()));
        }
    }
    (kept, lines)
}
