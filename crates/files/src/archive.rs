//! The kinds of archive. An extension says which files to try; the first bytes decide, since names lie.

use std::io::{self, Read, Seek};

/// The last record of a zip starts with this.
pub(crate) const END_MARK: &[u8] = b"PK\x05\x06";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Zip,
    SevenZip,
    Tar,
    TarGz,
    /// One that cannot be opened, by its name.
    Other(&'static str),
}

impl Format {
    /// `None` if it is no archive. The reader is left at its start.
    pub(crate) fn of(reader: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        const MARKS: [(usize, &[u8], Format); 10] = [
            (0, b"PK\x03\x04", Format::Zip),
            (0, END_MARK, Format::Zip),
            (0, b"PK\x07\x08", Format::Zip),
            (0, b"Rar!\x1a\x07", Format::Other("RAR")),
            (0, b"7z\xbc\xaf\x27\x1c", Format::SevenZip),
            (0, b"\x1f\x8b", Format::TarGz),
            (0, b"BZh", Format::Other("tar.bz2")),
            (0, b"\xfd7zXZ", Format::Other("tar.xz")),
            (0, b"\x28\xb5\x2f\xfd", Format::Other("tar.zst")),
            (257, b"ustar", Format::Tar),
        ];
        let mut head = Vec::new();
        reader.rewind()?;
        reader.take(512).read_to_end(&mut head)?;
        reader.rewind()?;
        let found = MARKS.iter().find(|(at, mark, _)| head.get(*at..at + mark.len()) == Some(mark));
        Ok(found.map(|(.., format)| *format))
    }
}

/// Whether an extension, in lower case, is that of an archive which a download may hold.
pub fn is_archive_extension(extension: &str) -> bool {
    ["zip", "7z", "tar", "tgz", "gz"].contains(&extension)
}

/// Whether an extension, in lower case, is that of any archive, even one that cannot be opened.
pub fn is_packed_extension(extension: &str) -> bool {
    is_archive_extension(extension) || foreign_extension(extension).is_some()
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
