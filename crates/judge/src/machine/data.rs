//! Bytes that may be too many to hold: an input, an answer or an output.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use bytesize::ByteSize;
use rookery_results::printable;
use rookery_sandbox::Captured;

const EXCERPT_LINES: usize = 12;
const EXCERPT_WIDTH: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Data<'a> {
    File(&'a Path),
    Bytes(&'a [u8]),
    Output(&'a Captured),
}

impl<'a> Data<'a> {
    /// Reads it from the start.
    pub(crate) fn reader(self) -> io::Result<Box<dyn BufRead + 'a>> {
        match self {
            Self::File(path) => match File::open(path) {
                Ok(file) => Ok(Box::new(BufReader::with_capacity(32 << 10, file))),
                Err(error) => {
                    Err(io::Error::new(error.kind(), format!("{}: {error}", path.display())))
                }
            },
            Self::Bytes(bytes) => Ok(Box::new(bytes)),
            Self::Output(captured) => captured.reader(),
        }
    }

    /// In bytes; 0 if that cannot be told.
    pub(crate) fn size(self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |found| found.len()),
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::Output(captured) => {
                captured.reader().and_then(|mut it| io::copy(&mut it, &mut io::sink())).unwrap_or(0)
            }
        }
    }

    /// A hash of its first `most` bytes that does not depend on their layout.
    pub(crate) fn words(self, most: u64) -> io::Result<blake3::Hash> {
        rookery_files::hash_of_words(self.reader()?.take(most))
    }

    /// Its first `most` bytes.
    pub(crate) fn head(self, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader()?.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    /// Its start, as reports show it.
    pub(crate) fn excerpt(self) -> String {
        let head = self.head(4 * EXCERPT_LINES * EXCERPT_WIDTH).unwrap_or_default();
        let lines = head.split_inclusive(|&byte| byte == b'\n').take(EXCERPT_LINES);
        let shown: u64 = lines.clone().map(|line| line.len() as u64).sum();
        let lines =
            lines.map(|line| printable(line.strip_suffix(b"\n").unwrap_or(line), EXCERPT_WIDTH));
        let size = self.size();
        let rest = (shown < size).then(|| format!("… ({})", ByteSize(size)));
        lines.chain(rest).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn save(self, path: &Path) -> io::Result<()> {
        io::copy(&mut self.reader()?, &mut File::create(path)?).map(drop)
    }
}
