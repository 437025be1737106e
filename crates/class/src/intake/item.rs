//! A download seen one level at a time.

use rookery_files::archive::is_archive_extension;
use rookery_files::{extension, stem};

use super::listing::{Content, Listed};
use crate::sites::gradescope::Submitters;

/// The files that share their path down to one name: a file, a folder or a zip.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub(super) listing: &'a [Listed],
    pub(super) depth: usize,
}

impl<'a> Item<'a> {
    pub(super) fn name(self) -> &'a str {
        &self.listing[0].parts[self.depth]
    }

    /// The names of the folders around it.
    pub(super) fn wrappers(self) -> &'a [String] {
        &self.listing[0].parts[..self.depth]
    }

    /// Its content, unless it is a folder or a zip that could be opened.
    pub(super) fn file(self) -> Option<&'a Content> {
        let first = &self.listing[0];
        (first.parts.len() == self.depth + 1).then_some(&first.content)
    }

    /// Whether it is, or may hold, a program.
    pub(super) fn may_hold_a_program(self) -> bool {
        !matches!(self.file(), Some(Content::Other(_) | Content::Shadowed | Content::Submitters(_)))
    }

    pub(super) fn is_folder(self) -> bool {
        self.file().is_none() && !is_archive_extension(&extension(self.name()))
    }

    pub(super) fn is_repository(self) -> bool {
        self.listing.iter().any(|listed| listed.parts[self.depth + 1..] == [".git"])
    }

    /// Its name, without the extension of a file or a zip.
    pub(super) fn bare_name(self) -> &'a str {
        if self.is_folder() { self.name() } else { stem(self.name()) }
    }

    pub(super) fn submitters(self) -> Option<&'a Submitters> {
        if let Content::Submitters(Ok(submitters)) = self.file()? { Some(submitters) } else { None }
    }

    pub(super) fn children(self) -> Vec<Self> {
        items(self.listing, self.depth + 1)
    }
}

pub(super) fn items(listing: &[Listed], depth: usize) -> Vec<Item<'_>> {
    let is_inside = |listed: &Listed| listed.parts.len() > depth + 1;
    listing
        .chunk_by(|a, b| is_inside(a) && is_inside(b) && a.parts[depth] == b.parts[depth])
        .map(|listing| Item { listing, depth })
        .filter(|item| !matches!(item.file(), Some(Content::Trace)))
        .filter(|item| item.file().is_none() || !item.name().eq_ignore_ascii_case("README.md"))
        .collect()
}
