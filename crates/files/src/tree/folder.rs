//! Walking a folder on disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::entry::{Entry, Kind, Place};
use crate::{Clue, Decoder};

/// Which symbolic links on disk stand for what they lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    Never,
    /// Those that lead to something within the folder. Every entry then has its real path.
    Inside,
}

pub(super) struct Folder<'a> {
    walk: walkdir::IntoIter,
    /// The real path that links must stay under, if they are followed.
    bound: Option<PathBuf>,
    /// The path of the latest entry.
    parts: Vec<String>,
    shown: String,
    decoder: &'a Decoder,
    enters: fn(&[String]) -> bool,
}

impl<'a> Folder<'a> {
    pub(super) fn open(
        root: &Path,
        links: Links,
        decoder: &'a Decoder,
        enters: fn(&[String]) -> bool,
    ) -> io::Result<Self> {
        fs::read_dir(root)?;
        let bound = (links == Links::Inside).then(|| fs::canonicalize(root)).transpose()?;
        let walk = WalkDir::new(root).min_depth(1).follow_links(bound.is_some());
        let (walk, shown) = (walk.sort_by_file_name().into_iter(), crate::shown(root));
        Ok(Self { walk, bound, parts: Vec::new(), shown, decoder, enters })
    }

    pub(super) fn next(&mut self) -> Option<Entry> {
        loop {
            let found = self.walk.next()?;
            let (depth, mut path) = match &found {
                Ok(found) => (found.depth(), found.path().to_owned()),
                Err(error) => (error.depth(), error.path().map(Path::to_owned).unwrap_or_default()),
            };
            // `unzip` leaves GBK names as they are.
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            let name =
                self.decoder.text(name, Clue::None, format_args!("the names in {}", self.shown));
            self.parts.truncate(depth.saturating_sub(1));
            self.parts.push(name.into_owned());

            let is_folder = found.as_ref().is_ok_and(|found| found.file_type().is_dir());
            let size =
                found.as_ref().ok().and_then(|it| it.metadata().ok()).map_or(0, |it| it.len());
            let kind = match found {
                Ok(found) => self.kind(&found, &mut path),
                // It leads to nothing, or in a circle.
                Err(_) if path.is_symlink() => Ok(Some(Kind::Link)),
                Err(error) => Err(error.into_io_error().unwrap_or(io::ErrorKind::Other.into())),
            };
            if let Some(kind) = kind.unwrap_or_else(|error| Some(Kind::Unreadable(error))) {
                if is_folder {
                    self.walk.skip_current_dir();
                }
                let (parts, place) = (self.parts.clone(), Place::Disk(path));
                return Some(Entry { parts, kind, size, place });
            }
        }
    }

    /// `None` for a folder that the entries within it stand for.
    fn kind(&self, found: &DirEntry, path: &mut PathBuf) -> io::Result<Option<Kind>> {
        if let Some(bound) = &self.bound {
            *path = fs::canonicalize(&path)?;
            if !path.starts_with(bound) {
                return Ok(Some(Kind::Link));
            }
        }
        Ok(match found.file_type() {
            kind if kind.is_symlink() => Some(Kind::Link),
            kind if kind.is_file() => Some(Kind::File),
            kind if !kind.is_dir() => Some(Kind::Special),
            _ if (self.enters)(&self.parts) && fs::read_dir(path)?.next().is_some() => None,
            _ => Some(Kind::Folder),
        })
    }
}
