//! Reading 7z and tar archives, whose files can be had only in their order.

use std::io::{self, Read, Seek};

use rookery_results::words;
use sevenz_rust2::{ArchiveReader, Password};

use super::kinds::Format;
use super::{ArchiveError, Kind};

/// The most KiB for a 7z's dictionary. 7-Zip's strongest preset takes 256 MiB.
const DICTIONARY: usize = 300 << 10;

/// A 7z, tar or tar.gz archive.
#[derive(Clone, Copy)]
pub struct Solid(Format);

/// One entry. It need not be read.
pub struct SolidFile<'a> {
    pub name: &'a [u8],
    pub kind: Kind,
    /// As the archive states it. Passing over the entry unpacks this much, too.
    pub size: u64,
    pub content: &'a mut dyn Read,
}

impl Solid {
    /// `None` for any other file. The reader is left at its start.
    pub fn of(reader: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        let is_solid = |it: &Format| [Format::SevenZip, Format::Tar, Format::TarGz].contains(it);
        Ok(Format::of(reader)?.filter(is_solid).map(Self))
    }

    /// Gives each entry to `each`, until that fails. No more than `most` bytes of tar are unpacked.
    pub fn read<E: From<ArchiveError>>(
        self,
        reader: impl Read + Seek,
        most: u64,
        each: &mut dyn FnMut(SolidFile<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        match self.0 {
            Format::SevenZip => seven_zip(reader, each),
            Format::TarGz => tar(flate2::read::MultiGzDecoder::new(reader).take(most), each),
            _ => tar(reader.take(most), each),
        }
    }
}

fn tar<E: From<ArchiveError>>(
    reader: impl Read,
    each: &mut dyn FnMut(SolidFile<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut archive = tar::Archive::new(reader);
    for entry in archive.entries().map_err(|_| ArchiveError(words::damaged_archive()))? {
        let mut entry = entry.map_err(|_| ArchiveError(words::damaged_archive()))?;
        let kind = match entry.header().entry_type() {
            kind if kind.is_pax_global_extensions() => continue,
            kind if kind.is_dir() => Kind::Folder,
            kind if kind.is_file() => Kind::File,
            _ => Kind::Link,
        };
        let (name, size) = (entry.path_bytes().into_owned(), entry.size());
        each(SolidFile { name: &name, kind, size, content: &mut entry })?;
    }
    Ok(())
}

fn seven_zip<E: From<ArchiveError>>(
    reader: impl Read + Seek,
    each: &mut dyn FnMut(SolidFile<'_>) -> Result<(), E>,
) -> Result<(), E> {
    use sevenz_rust2::Error::{MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod};
    let explain = |error| match error {
        PasswordRequired => ArchiveError(words::locked_archive()),
        UnsupportedCompressionMethod(method) if method.contains("AES") => {
            ArchiveError(words::locked_archive())
        }
        UnsupportedCompressionMethod(_) | MaxMemLimited { .. } => {
            ArchiveError(words::unusual_method())
        }
        _ => ArchiveError(words::damaged_archive()),
    };
    let opened = ArchiveReader::new_with_memory_limit(reader, Password::empty(), DICTIONARY);
    let (mut archive, mut outcome) = (opened.map_err(explain)?, Ok(()));
    archive.set_thread_count(1);
    let read = archive.for_each_entries(|entry, content| {
        // The upper half of the attributes is a Unix mode.
        let is_link = entry.windows_attributes >> 16 & 0o170000 == 0o120000;
        let kind = if entry.is_directory {
            Kind::Folder
        } else if is_link {
            Kind::Link
        } else {
            Kind::File
        };
        if outcome.is_ok() {
            outcome =
                each(SolidFile { name: entry.name.as_bytes(), kind, size: entry.size, content });
        }
        if outcome.is_ok() {
            io::copy(content, &mut io::sink())?;
        }
        Ok(outcome.is_ok())
    });
    outcome?;
    Ok(read.map_err(explain)?)
}
