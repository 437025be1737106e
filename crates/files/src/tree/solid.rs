//! Unpacking 7z and tar archives, whose files can be had only in their order.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Read, Seek, Write};
use std::rc::Rc;

use flate2::read::MultiGzDecoder;
use rookery_results::words;
use sevenz_rust2::{ArchiveReader, Password};

use super::entry::{Entry, Kind, Limits, Stop, pour};
use super::metered::Metered;
use crate::archive::Format;

/// The most KiB for a 7z's dictionary. 7-Zip's strongest preset takes 256 MiB.
const DICTIONARY: usize = 300 << 10;
/// The most bytes of what a tar says of one file, all of which the tar crate holds in memory.
const TAR_HEADERS: u64 = 64 << 20;
/// What an entry takes in a zip's list of files, beside its name. It counts the same here.
const INDEX_ENTRY: u64 = 46;

/// Takes an entry's name, kind, stated size and content, which it need not read.
type Each<'a> = &'a mut dyn FnMut(&[u8], Kind, u64, &mut dyn Read) -> Result<(), Stop>;

/// Every entry counts towards `limits`, since none can be passed over without being unpacked.
pub(super) fn unpack(
    format: Format,
    reader: impl Read + Seek,
    limits: Limits,
    decode: &dyn Fn(&[u8]) -> String,
    wants: &dyn Fn(&str) -> bool,
    spool: &mut impl Write,
) -> Result<Vec<Entry>, Stop> {
    let (mut entries, mut names) = (Vec::new(), HashSet::new());
    let (mut bytes, mut index, mut kept) = (0u64, 0, 0);
    let each: Each = &mut |name, kind, size, content| {
        bytes = bytes.saturating_add(size);
        limits.allow_bytes(bytes)?;
        // There is room for a folder beside each file.
        limits.allow_files(entries.len() / 2 + 1)?;
        let name = (name.len() <= u16::MAX.into()).then(|| decode(name)).ok_or_else(damaged)?;
        if !names.insert(name.trim_end_matches('/').to_owned()) {
            return Err(damaged());
        }
        index += INDEX_ENTRY + name.len() as u64;
        if index > limits.index {
            return Err(Stop::Unreadable(words::long_index(limits.index >> 20)));
        }
        let size = if name.rsplit(['/', '\\']).next().is_some_and(wants) { size } else { 0 };
        pour(content.take(size), size, spool, |_| damaged())?;
        entries.push(Entry::packed(&name, kind, size, kept));
        kept += size;
        Ok(())
    };
    // A tar has a header and padding for each file.
    let most = limits.bytes + 2048 * limits.files as u64;
    match format {
        Format::SevenZip => seven_zip(reader, each),
        Format::TarGz => tar(MultiGzDecoder::new(reader).take(most), each),
        _ => tar(reader.take(most), each),
    }?;
    Ok(entries)
}

fn tar(reader: impl Read, each: Each) -> Result<(), Stop> {
    let allowance = Rc::new(Cell::new(TAR_HEADERS));
    let mut archive = tar::Archive::new(Metered { reader, allowance: Rc::clone(&allowance) });
    for entry in archive.entries().map_err(|_| damaged())? {
        let mut entry = entry.map_err(|_| damaged())?;
        let (name, size) = (entry.path_bytes().into_owned(), entry.size());
        allowance.set(size.saturating_add(TAR_HEADERS));
        match entry.header().entry_type() {
            kind if kind.is_pax_global_extensions() => {}
            kind if kind.is_dir() => each(&name, Kind::Folder, size, &mut entry)?,
            kind if kind.is_file() => each(&name, Kind::File, size, &mut entry)?,
            kind if kind.is_symlink() || kind.is_hard_link() => {
                // A hard link names its target from the top, and not from its own folder.
                let parts = name.split(|&it| it == b'/').filter(|it| !matches!(it, [] | [b'.']));
                let target = entry.link_name_bytes().unwrap_or_default();
                let is_from_top = kind.is_hard_link() && !target.starts_with(b"/");
                let up = if is_from_top { parts.skip(1).count() } else { 0 };
                let target = [&b"../".repeat(up), &target[..]].concat();
                each(&name, Kind::Link, target.len() as u64, &mut &target[..])?;
            }
            _ => each(&name, Kind::Link, size, &mut entry)?,
        }
        io::copy(&mut entry, &mut io::sink()).map_err(|_| damaged())?;
        allowance.set(TAR_HEADERS);
    }
    Ok(())
}

fn seven_zip(reader: impl Read + Seek, each: Each) -> Result<(), Stop> {
    use sevenz_rust2::Error::{MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod};
    let explain = |error| {
        Stop::Unreadable(match error {
            PasswordRequired => words::locked_archive(),
            UnsupportedCompressionMethod(it) if it.contains("AES") => words::locked_archive(),
            UnsupportedCompressionMethod(_) | MaxMemLimited { .. } => words::unusual_method(),
            _ => words::damaged_archive(),
        })
    };
    let opened = ArchiveReader::new_with_memory_limit(reader, Password::empty(), DICTIONARY);
    let (mut archive, mut outcome) = (opened.map_err(explain)?, Ok(()));
    archive.set_thread_count(1);
    let read = archive.for_each_entries(|entry, content| {
        // The upper half of the attributes is a Unix mode.
        let kind = match entry.windows_attributes >> 16 & 0o170000 {
            _ if entry.is_directory => Kind::Folder,
            0o120000 => Kind::Link,
            _ => Kind::File,
        };
        if outcome.is_ok() {
            outcome = each(entry.name.as_bytes(), kind, entry.size, content);
        }
        if outcome.is_ok() {
            io::copy(content, &mut io::sink())?;
        }
        Ok(outcome.is_ok())
    });
    outcome.and(read.map_err(explain))
}

fn damaged() -> Stop {
    Stop::Unreadable(words::damaged_archive())
}
