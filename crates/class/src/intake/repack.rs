//! Turning a 7z or tar archive into a zip, so that all three are walked alike.

use std::collections::HashSet;
use std::io::{self, Read, Seek, Write};

use rookery_files::archive::{ArchiveError, Kind, Solid, SolidFile};
use rookery_results::words;
use tempfile::SpooledTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::budget::{Budget, IN_MEMORY, Stop};

/// A file whose name `is_wanted` refuses is kept without its content. All count towards `budget`,
/// since none can be passed over without being unpacked.
pub(super) fn as_zip(
    solid: Solid,
    reader: impl Read + Seek,
    budget: Budget,
    decode: impl Fn(&[u8]) -> String,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<SpooledTempFile, Stop> {
    let mut zip = ZipWriter::new(SpooledTempFile::new(IN_MEMORY));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let (mut names, mut bytes) = (HashSet::new(), 0u64);
    // A tar has a header and padding for each file.
    let most = budget.bytes + 2048 * budget.files as u64;
    solid.read(reader, most, &mut |SolidFile { name, kind, size, content }| {
        let name = decode(name);
        bytes = bytes.saturating_add(size);
        if bytes > budget.bytes {
            return Err(Stop::Limit(words::too_many_bytes(budget.bytes >> 20)));
        }
        if names.len() >= 2 * budget.files {
            return Err(Stop::Limit(words::too_many_files(budget.files)));
        }
        if name.len() > u16::MAX.into() || !names.insert(name.trim_end_matches('/').to_owned()) {
            return Err(ArchiveError(words::damaged_archive()).into());
        }
        let keeps = kind == Kind::File && is_wanted(&name);
        let started = match kind {
            Kind::Folder => zip.add_directory(name, options),
            Kind::Link => zip.add_symlink(name, "", options),
            Kind::File => zip.start_file(name, options),
        };
        started.map_err(|error| Stop::Scratch(error.into()))?;
        if keeps { copy(content, size, &mut zip) } else { Ok(()) }
    })?;
    zip.finish().map_err(|error| Stop::Scratch(io::Error::from(error)))
}

fn copy(content: &mut dyn Read, mut left: u64, into: &mut impl Write) -> Result<(), Stop> {
    let mut buffer = [0; 16 << 10];
    while left > 0 {
        let piece = &mut buffer[..left.min(16 << 10) as usize];
        content.read_exact(piece).map_err(|_| ArchiveError(words::damaged_archive()))?;
        into.write_all(piece).map_err(Stop::Scratch)?;
        left -= piece.len() as u64;
    }
    Ok(())
}
