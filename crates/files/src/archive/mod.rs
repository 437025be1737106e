//! Reading a zip that anyone may have made, without unpacking it.

mod kinds;

mod solid;

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use encoding_rs::UTF_8;
use rookery_results::{Message, words};
use zip::ZipArchive;
use zip::result::ZipError;

use self::kinds::{END_MARK, Format};
pub use self::solid::{Solid, SolidFile};
use crate::{Clue, Decoded, Decoder};

/// The last record of a zip has this many bytes, and a comment of up to 64 KiB.
const END_RECORD: usize = 22;
const MARKED_AS_UTF8: u16 = 1 << 11;

/// Why an archive, or one file in it, cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ArchiveError(pub Message);

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        Self(crate::unreadable(error))
    }
}

/// One entry of an archive.
#[derive(Debug)]
pub struct Member {
    index: usize,
    /// Its path, decoded and split. It may hold `..`.
    pub parts: Vec<String>,
    pub kind: Kind,
    /// Its size as the archive states it, which may be a lie.
    pub size: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
}

/// An open zip.
pub struct Archive<R> {
    zip: ZipArchive<Metered<R>>,
    /// How many entries are hidden by a later one of the same name.
    pub shadowed: usize,
}

impl<R: Read + Seek> Archive<R> {
    /// Opens the zip `name`, whose list of files takes at most `index_limit` bytes; lists it by path.
    pub fn open(
        mut reader: R,
        index_limit: u64,
        decoder: &Decoder,
        name: &str,
    ) -> Result<(Self, Vec<Member>), ArchiveError> {
        match Format::of(&mut reader)? {
            Some(Format::Zip) => {}
            Some(other) => return Err(ArchiveError(words::foreign_archive(other.name()))),
            None => return Err(ArchiveError(words::not_a_zip())),
        }
        let stated = stated_count(&mut reader)?;
        // The zip crate holds the whole list in memory, several times as large as it is stored.
        let allowance = Rc::new(Cell::new(index_limit));
        let opened = ZipArchive::new(Metered { reader, allowance: Rc::clone(&allowance) });
        if allowance.replace(u64::MAX) == 0 {
            return Err(ArchiveError(words::long_index(index_limit >> 20)));
        }
        // In a download that was cut short, the last end record is that of some zip inside it.
        let mut zip = opened
            .ok()
            .filter(|zip| zip.offset() == 0)
            .ok_or_else(|| ArchiveError(words::damaged_zip()))?;

        let (mut members, mut stored) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(|_| ArchiveError(words::damaged_zip()))?;
            let kind = if file.is_symlink() { Kind::Link } else { Kind::File };
            members.push(Member { index, parts: Vec::new(), kind, size: file.size() });
            stored.push((file.name_raw().to_vec(), file.flags().as_u16() & MARKED_AS_UTF8 != 0));
        }
        // A short name can be valid in several encodings, so those that do not say decide together.
        let unmarked = stored.iter().filter(|(_, is_marked)| !is_marked).map(|(name, _)| &name[..]);
        let unmarked = unmarked.collect::<Vec<_>>().join(&b'\n');
        let Decoded { encoding, doubt, .. } = decoder.decode(&unmarked, Clue::None);
        decoder.remember(doubt, format_args!("the names in {name}"));
        for (member, (name, is_marked)) in members.iter_mut().zip(&stored) {
            let (name, _) =
                if *is_marked { UTF_8 } else { encoding }.decode_without_bom_handling(name);
            if name.ends_with(['/', '\\']) {
                member.kind = Kind::Folder;
            }
            let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
            member.parts = parts.map(str::to_owned).collect();
        }
        members.retain(|member| !member.parts.is_empty());
        members.sort_by(|a, b| a.parts.cmp(&b.parts));
        let shadowed = stated.map_or(0, |stated| stated.saturating_sub(zip.len()));
        Ok((Self { zip, shadowed }, members))
    }

    /// Unpacks `member`, but never more than its stated size. The inner error is the writer's.
    pub fn copy(
        &mut self,
        member: &Member,
        into: &mut impl Write,
    ) -> Result<io::Result<()>, ArchiveError> {
        let mut file = self.zip.by_index(member.index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
                ArchiveError(words::locked_archive())
            }
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                ArchiveError(words::unusual_method())
            }
            _ => ArchiveError(words::damaged_zip()),
        })?;
        let (mut buffer, mut left) = ([0; 16 << 10], member.size);
        loop {
            let count = file.read(&mut buffer).map_err(|_| ArchiveError(words::damaged_zip()))?;
            if count == 0 {
                return if left == 0 {
                    Ok(Ok(()))
                } else {
                    Err(ArchiveError(words::damaged_zip()))
                };
            }
            left =
                left.checked_sub(count as u64).ok_or_else(|| ArchiveError(words::damaged_zip()))?;
            if let Err(error) = into.write_all(&buffer[..count]) {
                return Ok(Err(error));
            }
        }
    }
}

/// Whether an extension, in lower case, is that of an archive which a download may hold.
pub fn is_archive_extension(extension: &str) -> bool {
    ["zip", "7z", "tar", "tgz", "gz"].contains(&extension)
}

/// The kind of archive that an extension, in lower case, stands for, if that cannot be opened.
pub fn foreign_extension(extension: &str) -> Option<&'static str> {
    match extension {
        "rar" => Some("RAR"),
        "bz2" | "tbz" | "tbz2" => Some("tar.bz2"),
        "xz" | "txz" => Some("tar.xz"),
        "zst" | "tzst" => Some("tar.zst"),
        "lz4" => Some("tar.lz4"),
        "lzma" => Some("tar.lzma"),
        _ => None,
    }
}

/// How many entries the end record counts, unless it defers to Zip64.
fn stated_count(reader: &mut (impl Read + Seek)) -> Result<Option<usize>, ArchiveError> {
    let length = reader.seek(SeekFrom::End(0))?;
    reader.seek(SeekFrom::Start(length.saturating_sub(END_RECORD as u64 + 0xffff)))?;
    let mut tail = Vec::new();
    reader.read_to_end(&mut tail)?;
    let record = tail.windows(END_RECORD).rfind(|record| record.starts_with(END_MARK));
    let count = record.map(|record| u16::from_le_bytes([record[10], record[11]]));
    let count = count.ok_or_else(|| ArchiveError(words::damaged_zip()))?;
    Ok((count != u16::MAX).then_some(count.into()))
}

/// A reader that fails once its allowance of bytes is spent.
struct Metered<R> {
    reader: R,
    allowance: Rc<Cell<u64>>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance.get() == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let count = self.reader.read(buffer)?;
        self.allowance.update(|left| left.saturating_sub(count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}
