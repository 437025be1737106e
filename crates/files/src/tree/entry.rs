//! What a tree holds, how much it may hold, and why it is given up.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rookery_results::{Message, words};

/// One thing in a folder or an archive, at any depth.
#[derive(Debug)]
pub struct Entry {
    /// Its path, decoded and split. In an archive it may hold `..`.
    pub parts: Vec<String>,
    pub kind: Kind,
    /// Its size as it is stated, which may be a lie.
    pub size: u64,
    pub(super) place: Place,
}

#[derive(Debug)]
pub enum Kind {
    File,
    Folder,
    /// One that is not followed.
    Link,
    /// A pipe or a device on disk.
    Special,
    Unreadable(io::Error),
}

#[derive(Debug)]
pub(super) enum Place {
    Disk(PathBuf),
    /// Its number in a zip, or where it starts in what was unpacked.
    Packed(u64),
}

impl Entry {
    pub(super) fn packed(name: &str, kind: Kind, size: u64, at: u64) -> Self {
        let kind = if name.ends_with(['/', '\\']) { Kind::Folder } else { kind };
        let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        Self { parts: parts.map(str::to_owned).collect(), kind, size, place: Place::Packed(at) }
    }

    /// Where it is, unless it is in an archive.
    pub fn on_disk(&self) -> Option<&Path> {
        if let Place::Disk(path) = &self.place { Some(path) } else { None }
    }

    pub fn leads_out(&self) -> bool {
        self.parts.iter().any(|part| part == "..")
    }
}

/// How much a tree may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub files: usize,
    /// Bytes that are unpacked.
    pub bytes: u64,
    /// Bytes of one archive's list of files.
    pub index: u64,
}

impl Limits {
    pub fn allow_files(&self, files: usize) -> Result<(), Stop> {
        if files > self.files {
            Err(Stop::Limit(words::too_many_files(self.files)))
        } else {
            Ok(())
        }
    }

    pub fn allow_bytes(&self, bytes: u64) -> Result<(), Stop> {
        let over = || Stop::Limit(words::too_many_bytes(self.bytes >> 20));
        if bytes > self.bytes { Err(over()) } else { Ok(()) }
    }
}

/// Why a tree, or one file in it, is given up.
#[derive(Debug)]
pub enum Stop {
    NoArchive,
    Unreadable(Message),
    /// It is over a limit of files or bytes.
    Limit(Message),
    /// The machine's fault, which must not pass for that of whoever made the archive.
    Scratch(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(crate::unreadable(error))
    }
}

impl Stop {
    pub fn message(self) -> Message {
        match self {
            Self::NoArchive => words::not_a_zip(),
            Self::Unreadable(why) | Self::Limit(why) => why,
            Self::Scratch(error) => Message::verbatim(format_args!(
                "cannot write a temporary file: {error}; free some space, or set TMPDIR"
            )),
        }
    }
}

/// Copies content that must have exactly `size` bytes. `fault` stands for any failure of `from`.
pub(super) fn pour(
    mut from: impl Read,
    size: u64,
    into: &mut impl Write,
    fault: fn(io::Error) -> Stop,
) -> Result<(), Stop> {
    let (mut buffer, mut left) = ([0; 16 << 10], size);
    loop {
        let count = from.read(&mut buffer).map_err(fault)?;
        if count == 0 {
            return if left == 0 {
                Ok(())
            } else {
                Err(fault(io::ErrorKind::UnexpectedEof.into()))
            };
        }
        let too_long = || fault(io::ErrorKind::FileTooLarge.into());
        left = left.checked_sub(count as u64).ok_or_else(too_long)?;
        into.write_all(&buffer[..count]).map_err(Stop::Scratch)?;
    }
}
