//! One way through a folder, a zip, a 7z or a tar that anyone may have made.
//!
//! A [`Tree`] gives its entries in the order of their paths, and the content of those that are asked
//! for. No name in an archive ever reaches the file system, and no entry gives more bytes than it
//! states. A folder is listed as it is walked, and a zip is unpacked on demand, so what is taken from
//! those is the caller's to count. A 7z or a tar can be read only in order: it is unpacked when it is
//! opened, within the caller's [`Limits`].

mod entry;
mod folder;
mod metered;
mod solid;
mod zip;
mod zip_names;

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::vec;

use rookery_results::words;
use tempfile::SpooledTempFile;

pub use self::entry::{Entry, Kind, Limits, Stop};
use self::entry::{Place, pour};
use self::folder::Folder;
pub use self::folder::Links;
use self::zip::Zip;
use crate::archive::Format;
use crate::{Clue, Decoder};

/// An open folder or archive.
pub struct Tree<'a> {
    source: Source<'a>,
    /// The entries of an archive that are still to come.
    packed: vec::IntoIter<Entry>,
}

enum Source<'a> {
    Folder(Folder<'a>),
    Zip(Zip),
    /// What was wanted of a 7z or a tar.
    Unpacked(SpooledTempFile),
}

impl<'a> Tree<'a> {
    /// A folder within it whose path `enters` refuses is one entry, as an empty one is.
    pub fn folder(
        root: &Path,
        links: Links,
        decoder: &'a Decoder,
        enters: fn(&[String]) -> bool,
    ) -> io::Result<Self> {
        let source = Source::Folder(Folder::open(root, links, decoder, enters)?);
        Ok(Self { source, packed: Default::default() })
    }

    /// The archive that messages call `name`. Of a 7z or a tar, the files whose last name `wants`
    /// accepts go to `spool`, and the others seem empty.
    pub fn archive(
        file: impl Read + Seek + 'static,
        name: &str,
        limits: Limits,
        decoder: &Decoder,
        mut spool: SpooledTempFile,
        wants: &dyn Fn(&str) -> bool,
    ) -> Result<Self, Stop> {
        let (mut file, names) = (BufReader::new(file), format!("the names in {name}"));
        let (source, mut entries) = match Format::of(&mut file)?.ok_or(Stop::NoArchive)? {
            Format::Other(kind) => return Err(Stop::Unreadable(words::foreign_archive(kind))),
            Format::Zip => {
                let (zip, entries) = Zip::open(file, limits.index, decoder, &names)?;
                (Source::Zip(zip), entries)
            }
            format => {
                let decode = |name: &[u8]| decoder.text(name, Clue::None, &names).into_owned();
                let entries = solid::unpack(format, file, limits, &decode, wants, &mut spool)?;
                (Source::Unpacked(spool), entries)
            }
        };
        entries.retain(|entry| !entry.parts.is_empty());
        entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        Ok(Self { source, packed: entries.into_iter() })
    }

    /// Whether an entry is hidden by a later one of the same name.
    pub fn has_repeated_names(&self) -> bool {
        matches!(&self.source, Source::Zip(zip) if zip.has_repeated_names)
    }

    /// Gives the content of one of its files. That of a link in an archive is the link's target.
    pub fn copy(&mut self, entry: &Entry, into: &mut impl Write) -> Result<(), Stop> {
        match (&entry.place, &mut self.source) {
            (Place::Disk(path), _) => {
                pour(File::open(path)?.take(entry.size), entry.size, into, Stop::from)
            }
            (&Place::Packed(index), Source::Zip(zip)) => zip.copy(index, entry.size, into),
            (&Place::Packed(start), Source::Unpacked(spool)) => {
                spool.seek(SeekFrom::Start(start)).map_err(Stop::Scratch)?;
                pour(spool.take(entry.size), entry.size, into, Stop::Scratch)
            }
            (Place::Packed(_), Source::Folder(_)) => panic!("the entry is of another tree"),
        }
    }
}

impl Iterator for Tree<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        match &mut self.source {
            Source::Folder(folder) => folder.next(),
            _ => self.packed.next(),
        }
    }
}
