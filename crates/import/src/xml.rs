//! Reading XML.

use std::fs::File;
use std::io::Read;

use rookery_files::{CTRL_Z, Clue, Decoder, Error};
use roxmltree::{Document, Node, ParsingOptions};

use super::tree::Tree;

/// Whether `tag` comes near the start of a file.
pub(super) fn starts_with(tree: &Tree, name: &str, tag: &str) -> bool {
    let mut head = Vec::new();
    let read =
        |path| File::open(path).and_then(|file| file.take(16 << 10).read_to_end(&mut head)).is_ok();
    tree.peek(name).is_some_and(read)
        && Decoder::default().decode(&head, Clue::None).text.contains(tag)
}

/// The document in the `text` of `file`, and how many lines come before it.
pub(super) fn parse<'t>(
    tree: &Tree,
    file: &str,
    text: &'t str,
) -> Result<(Document<'t>, usize), Error> {
    // XML allows nothing before its declaration, but PHP often prints a blank line there.
    let xml = text.trim_start().trim_end_matches([CTRL_Z, '\n']);
    let skipped = text[..text.len() - text.trim_start().len()].matches('\n').count();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                xml.lines().count()
            }
            _ => error.pos().row as usize,
        };
        let message = format!("this is not valid XML ({error}); export it again");
        tree.error_at(file, skipped + line, message)
    })?;
    Ok((document, skipped))
}

pub(super) fn all<'a>(parent: Node<'a, 'a>, tag: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |node| node.has_tag_name(tag))
}

pub(super) fn filled<'a>(parent: Node<'a, 'a>, tag: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    all(parent, tag).filter(|node| !content(*node).trim().is_empty())
}

pub(super) fn value(parent: Node, tag: &str) -> String {
    parent.children().find(|node| node.has_tag_name(tag)).map(content).unwrap_or_default()
}

/// An element's text. Where it has CDATA, the indentation around that is not part of it.
pub(super) fn content(node: Node) -> String {
    let text: String = node.descendants().filter(Node::is_text).flat_map(|it| it.text()).collect();
    let raw = &node.document().input_text()[node.range()];
    let inner =
        raw.find('>').zip(raw.rfind("</")).and_then(|(open, close)| raw.get(open + 1..close));
    match inner {
        Some(inner) if inner.trim().starts_with("<![CDATA[") && inner.trim().ends_with("]]>") => {
            let before = inner.len() - inner.trim_start().len();
            let after = inner.len() - inner.trim_end().len();
            text.get(before..text.len().saturating_sub(after)).unwrap_or_default().to_owned()
        }
        _ => text,
    }
}
