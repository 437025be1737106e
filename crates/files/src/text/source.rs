//! A program's source file, read safely and made UTF-8.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use regex_lite::Regex;
use rookery_results::{Message, words};

use super::decode::{Clue, Decoder, Doubt, encoding_named, is_legacy};
use super::mend::unix_text;
use crate::error::shown;
use crate::names::extension;

/// The text of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// In UTF-8 with LF line ends and no byte-order mark.
    pub text: String,
    /// The BLAKE3 hash of the bytes as they were handed in, in hexadecimal.
    pub hash: String,
    /// Set if the text may not be what its author typed: a note for a submission that fails.
    pub encoding_note: Option<Message>,
}

impl Source {
    /// The most bytes that a source file may have.
    pub const LIMIT: u64 = 256 << 10;
}

/// Why a file is left out when the system refuses it.
pub fn unreadable(error: io::Error) -> Message {
    words::unreadable(error.to_string())
}

/// An error is why the file cannot be taken as source code.
impl Decoder {
    /// Reads an ordinary file, without following a link, which could lead to the answers.
    pub fn read_source(&self, path: &Path) -> Result<Source, Message> {
        let kind = fs::symlink_metadata(path).map_err(unreadable)?.file_type();
        if kind.is_symlink() {
            return Err(words::symbolic_link());
        }
        if !kind.is_file() {
            return Err(words::special_file());
        }
        self.read_own_source(path)
    }

    /// Unlike a student's file, one of the teacher's may be a link.
    pub fn read_own_source(&self, path: &Path) -> Result<Source, Message> {
        self.source(
            &extension(&path.to_string_lossy()),
            File::open(path).map_err(unreadable)?,
            shown(path),
        )
    }

    /// Reads a header or a module of the teacher's, which may be of any size.
    pub fn read_own_text(&self, path: &Path) -> io::Result<String> {
        let (bytes, extension) = (fs::read(path)?, path.extension().unwrap_or_default());
        let text = self.text(&bytes, clue_in(&extension.to_string_lossy(), &bytes), shown(path));
        Ok(as_built(text))
    }

    /// Reads no more than the limit from `reader`, which holds the file `name`.
    pub fn source(
        &self,
        extension: &str,
        reader: impl Read,
        name: impl Display,
    ) -> Result<Source, Message> {
        // Room for a usual file, so that it takes one read and not seven.
        let mut bytes = Vec::with_capacity(8 << 10);
        reader.take(Source::LIMIT + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > Source::LIMIT {
            return Err(words::large_source(Source::LIMIT >> 10));
        }
        let decoded = self.decode(&bytes, clue_in(extension, &bytes));
        if decoded.text.contains('\0') {
            return Err(words::binary_file());
        }
        self.remember(decoded.doubt, name);
        Ok(Source {
            text: as_built(decoded.text),
            hash: blake3::hash(&bytes).to_hex().to_string(),

            encoding_note: decoded.doubt.map(Doubt::note),
        })
    }
}

fn as_built(text: Cow<'_, str>) -> String {
    let mut text = declare_utf8(unix_text(text));
    text.shrink_to_fit();
    text
}

/// Where the encoding's name stands in a Python coding line, which is one of the first two.
fn coding_name(text: &str) -> Option<std::ops::Range<usize>> {
    let head = &text[..text.split_inclusive('\n').take(2).map(str::len).sum()];
    let line =
        head.contains("coding").then(|| Regex::new(r"(?m)^[ \t]*#.*?coding[:=][ \t]*([-\w.]+)"))?;
    Some(line.expect("the pattern is valid").captures(head)?.get(1)?.range())
}

/// What a file with this extension says of its own encoding.
///
/// `coding: utf-8` says nothing: it is pasted into files however they are saved.
pub fn clue_in(extension: &str, bytes: &[u8]) -> Clue {
    if !extension.to_lowercase().starts_with("py") {
        return Clue::None;
    }
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    let declared = coding_name(&head).and_then(|name| encoding_named(&head[name]));
    declared.filter(|it| is_legacy(it)).map_or(Clue::None, Clue::Declared)
}

/// A `# coding: gbk` line would make Python misread the text now that it is UTF-8.
pub fn declare_utf8(mut text: String) -> String {
    if let Some(name) = coding_name(&text) {
        text.replace_range(name, "utf-8");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transcoded_file_no_longer_declares_gbk() {
        let (bytes, ..) = encoding_rs::GBK.encode("# -*- coding: gbk -*-\r\nprint('棋')\r\n");
        let source = Decoder::default().source("PY", &bytes[..], "").unwrap();
        assert_eq!(source.text, "# -*- coding: utf-8 -*-\nprint('棋')\n");
    }

    #[test]
    fn a_coding_line_is_believed_unless_it_says_utf_8() {
        let read = |name: &str, encoding: &'static encoding_rs::Encoding, word: &str| {
            let text = format!("#!/usr/bin/python3\n# coding={name}\nprint('{word}')\n");
            let source =
                Decoder::default().source("py", &encoding.encode(&text).0[..], "").unwrap();
            assert_eq!(source.text, text.replace(name, "utf-8"));
            source.encoding_note
        };
        assert_eq!(read("cp1251", encoding_rs::WINDOWS_1251, "Да"), None);
        assert_eq!(read("latin_1", encoding_rs::WINDOWS_1252, "Lösung"), None);
        // These two bytes are valid UTF-8 too.
        assert!(read("cp936", encoding_rs::GBK, "谢").unwrap().to_string().contains("coding line"));
        assert!(
            read("utf-8", encoding_rs::GBK, "棋盘")
                .unwrap()
                .to_string()
                .contains("guessed to be GBK")
        );
    }

    #[test]
    fn refuses_binaries_and_endless_files() {
        assert_eq!(
            Decoder::default().source("c", &b"\x7fELF\0\0\0"[..], ""),
            Err(words::binary_file())
        );
        assert_eq!(
            Decoder::default().source("c", io::repeat(b' '), ""),
            Err(words::large_source(256))
        );
    }
}
