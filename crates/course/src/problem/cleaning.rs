//! Test files as editors save them, and as programs are to get them.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use rookery_files::{CTRL_Z, Clue, Error, is_legacy, shown, unix_lines};

use super::Problem;

/// What a test file is judged as, where that is not the file itself.
#[derive(Debug, PartialEq, Eq)]
pub struct Cleaned {
    /// In UTF-8, with LF line ends and no byte-order mark or Ctrl-Z.
    pub bytes: Vec<u8>,
    /// If it is in a legacy encoding: its own bytes, with LF line ends and no Ctrl-Z.
    pub legacy: Option<Vec<u8>>,
}

impl Problem {
    /// A file of the problem's as programs get it. Data files are cleaned as tests are.
    pub fn read_as_given(&self, path: &Path, is_code: bool) -> Result<Vec<u8>, Error> {
        let read = || -> io::Result<_> {
            if is_code {
                return Ok(self.decoder.read_own_text(path)?.into_bytes());
            }
            let stored = fs::read(path)?;
            Ok(self.clean(path, io::Cursor::new(&stored))?.map_or(stored, |cleaned| cleaned.bytes))
        };
        read().map_err(Error::io(path, "read it"))
    }

    /// `None` if the test file `name` is judged as it is: it is clean or binary, or the problem
    /// has `raw_tests`. Blanks and a missing last newline stay, since they may be meant.
    pub fn clean(&self, name: &Path, mut file: impl Read + Seek) -> io::Result<Option<Cleaned>> {
        if self.rules.raw_tests || is_plain(&mut file)? {
            return Ok(None);
        }
        let mut stored = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut stored)?;
        let decoded = self.decoder.decode(&stored, Clue::None);
        // Small numbers in binary look like a legacy encoding's control characters.
        let is_odd = |c: char| c == '\0' || (c < '\t' && decoded.encoding != encoding_rs::UTF_8);
        if decoded.text.contains(is_odd) {
            return Ok(None);
        }
        self.decoder.remember(decoded.doubt, shown(name));
        let bytes = unix_lines(decoded.text.into_owned().into_bytes());
        let legacy = is_legacy(decoded.encoding).then(|| unix_lines(stored.clone()));
        Ok((bytes != stored).then_some(Cleaned { bytes, legacy }))
    }
}

/// Nearly every test is plain ASCII, which this finds out without holding it in memory.
fn is_plain(file: impl Read) -> io::Result<bool> {
    let mut reader = BufReader::with_capacity(32 << 10, file);
    loop {
        let chunk = reader.fill_buf()?;
        let is_odd =
            !chunk.is_ascii() || [b'\r', 0, CTRL_Z as u8].iter().any(|it| chunk.contains(it));
        let length = chunk.len();
        if is_odd || length == 0 {
            return Ok(!is_odd);
        }
        reader.consume(length);
    }
}
