//! Reading a zip without unpacking it.

use std::cell::Cell;
use std::io::{Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use encoding_rs::UTF_8;
use rookery_results::words;
use zip::result::ZipError;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use super::entry::{Entry, Kind, Stop, pour};
use super::metered::Metered;
use super::zip_names;
use crate::Decoder;
use crate::archive::END_MARK;

/// The last record of a zip has this many bytes, and a comment of up to 64 KiB.
const END_RECORD: usize = 22;
const MARKED_AS_UTF8: u16 = 1 << 11;

trait File: Read + Seek {}
impl<R: Read + Seek> File for R {}

pub(super) struct Zip {
    zip: ZipArchive<Metered<Box<dyn File>>>,
    pub(super) has_repeated_names: bool,
}

impl Zip {
    /// Its list of files may take `index_limit` bytes. A doubt about them is remembered as `names`.
    pub(super) fn open(
        mut reader: impl Read + Seek + 'static,
        index_limit: u64,
        decoder: &Decoder,
        names: &str,
    ) -> Result<(Self, Vec<Entry>), Stop> {
        let stated = stated_count(&mut reader)?;
        // The zip crate holds the whole list in memory, several times as large as it is stored.
        let (reader, allowance) =
            (Box::new(reader) as Box<dyn File>, Rc::new(Cell::new(index_limit)));
        let opened = ZipArchive::new(Metered { reader, allowance: Rc::clone(&allowance) });
        if allowance.replace(u64::MAX) == 0 {
            return Err(Stop::Unreadable(words::long_index(index_limit >> 20)));
        }
        // In a download that was cut short, the last end record is that of some zip inside it.
        let mut zip = opened.ok().filter(|zip| zip.offset() == 0).ok_or_else(damaged)?;

        let mut stored = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(|_| damaged())?;
            let kind = if file.is_symlink() { Kind::Link } else { Kind::File };
            let is_marked = file.flags().as_u16() & MARKED_AS_UTF8 != 0;
            stored.push((file.name_raw().to_vec(), is_marked, kind, file.size()));
        }

        let unmarked = stored.iter().filter(|(_, is_marked, ..)| !is_marked);
        let unmarked = unmarked.map(|(name, ..)| &name[..]).collect::<Vec<_>>().join(&b'\n');
        let (encoding, doubt) = zip_names::encoding(&unmarked, decoder);
        decoder.remember(doubt, names);
        let mut entries = Vec::new();
        for (index, (name, is_marked, kind, size)) in stored.into_iter().enumerate() {
            let name = match if is_marked { Some(UTF_8) } else { encoding } {
                Some(encoding) => encoding.decode_without_bom_handling(&name).0,
                None => zip.name_for_index(index).and_then(Result::ok).ok_or_else(damaged)?,
            };
            entries.push(Entry::packed(&name, kind, size, index as u64));
        }
        let has_repeated_names = stated.is_some_and(|stated| stated > zip.len());
        Ok((Self { zip, has_repeated_names }, entries))
    }

    pub(super) fn copy(&mut self, at: u64, size: u64, into: &mut impl Write) -> Result<(), Stop> {
        let why = match self.zip.by_index(at as usize) {
            // The zip crate finds out about a method only when it reads, and then as about damage.
            Ok(file) if SUPPORTED_COMPRESSION_METHODS.contains(&file.compression()) => {
                return pour(file, size, into, |_| damaged());
            }
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                words::locked_archive()
            }
            Ok(_)
            | Err(ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_)) => {
                words::unusual_method()
            }
            Err(_) => words::damaged_zip(),
        };
        Err(Stop::Unreadable(why))
    }
}

/// How many entries the end record counts, unless it defers to Zip64.
fn stated_count(reader: &mut (impl Read + Seek)) -> Result<Option<usize>, Stop> {
    let length = reader.seek(SeekFrom::End(0))?;
    reader.seek(SeekFrom::Start(length.saturating_sub(END_RECORD as u64 + 0xffff)))?;
    let mut tail = Vec::new();
    reader.read_to_end(&mut tail)?;
    let record = tail.windows(END_RECORD).rfind(|record| record.starts_with(END_MARK));
    let count = record.map(|it| u16::from_le_bytes([it[10], it[11]])).ok_or_else(damaged)?;
    Ok((count != u16::MAX).then_some(count.into()))
}

fn damaged() -> Stop {
    Stop::Unreadable(words::damaged_zip())
}
