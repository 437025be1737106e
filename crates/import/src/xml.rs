//! Reading XML.

use std::fs::File;
use std::io::Read;

use rookery_files::{CTRL_Z, Clue, Decoder, extension};
use roxmltree::{Document, Node, ParsingOptions};

use crate::fault::{Fault, Result};
use crate::tree::Tree;

/// An XML file of a package.
pub(super) struct Xml<'a> {
    pub(super) tree: &'a Tree,
    file: &'a str,
    document: Document<'a>,
    /// The lines of the file that come before the XML.
    skipped: usize,
}

impl<'a> Xml<'a> {
    pub(super) fn parse(tree: &'a Tree, file: &'a str, text: &'a str) -> Result<Self> {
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
        Ok(Self { tree, file, document, skipped })
    }

    pub(super) fn root(&self) -> Node<'_, '_> {
        self.document.root_element()
    }

    /// The elements at this path from the top.
    pub(super) fn all(&self, path: &str) -> Vec<Node<'_, '_>> {
        all(self.root(), path)
    }

    /// Places a fault at the line of an element.
    pub(super) fn error(&self, node: Node, fault: impl Into<Fault>) -> Fault {
        let line = self.document.text_pos_at(node.range().start).row as usize;
        self.tree.error_at(self.file, self.skipped + line, fault)
    }
}

pub(super) fn is_fps(tree: &Tree, name: &str) -> bool {
    ["xml", "fps"].contains(&extension(name).as_str()) && starts_with(tree, name, "<fps")
}

/// Whether `tag` comes near the start of a file.
pub(super) fn starts_with(tree: &Tree, name: &str, tag: &str) -> bool {
    let mut head = Vec::new();
    let read =
        |path| File::open(path).and_then(|file| file.take(16 << 10).read_to_end(&mut head)).is_ok();
    tree.peek(name).is_some_and(read)
        && Decoder::default().decode(&head, Clue::None).text.contains(tag)
}

/// The elements at a path such as `tests/test` under `parent`.
pub(super) fn all<'a>(parent: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![parent], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|node| node.has_tag_name(tag)).collect()
    })
}

/// Whether an element has this attribute, with this value.
pub(super) fn says(node: Node, attribute: &str, value: &str) -> bool {
    node.attribute(attribute) == Some(value)
}

pub(super) fn filled<'a>(parent: Node<'a, 'a>, tag: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    all(parent, tag).into_iter().filter(|node| !content(*node).trim().is_empty())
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
