//! Undoing what editors do to text.

use std::borrow::Cow;
use std::fmt::Display;

use super::decode::{Clue, Decoder};

/// DOS editors end a file with this.
pub const CTRL_Z: char = '\u{1a}';

/// The one rule for line ends: a CR is one before an LF, or in a file that has no LF. Elsewhere it
/// is data. A last Ctrl-Z goes too. It works in place, since a test may be most of the memory.
pub fn unix_lines(mut bytes: Vec<u8>) -> Vec<u8> {
    let tail = bytes.iter().rev().take_while(|&&it| [b'\r', b'\n', CTRL_Z as u8].contains(&it));
    let end = (bytes.len() - tail.count()..bytes.len()).find(|&at| bytes[at] == CTRL_Z as u8);
    bytes.truncate(end.unwrap_or(bytes.len()));
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    trim_lines(bytes, b"\r")
}

/// As [`unix_lines`], for text.
pub fn unix_text(text: Cow<'_, str>) -> String {
    String::from_utf8(unix_lines(text.into_owned().into_bytes())).expect("only ASCII has changed")
}

/// Drops these bytes before each LF.
fn trim_lines(mut bytes: Vec<u8>, idle: &[u8]) -> Vec<u8> {
    let mut kept = 0;
    for at in 0..bytes.len() {
        if bytes[at] == b'\n' {
            kept -= bytes[..kept].iter().rev().take_while(|byte| idle.contains(byte)).count();
        }
        bytes[kept] = bytes[at];
        kept += 1;
    }
    bytes.truncate(kept);
    bytes
}

impl Decoder {
    /// Undoes what editors do to the test file `name`: the result is UTF-8 with no byte-order
    /// mark, with LF line ends, no blanks at the end of a line, and exactly one newline after the
    /// last line.
    pub fn mend(&self, mut bytes: Vec<u8>, name: impl Display) -> Vec<u8> {
        match self.text(&bytes, Clue::None, name) {
            Cow::Borrowed(text) => drop(bytes.drain(..bytes.len() - text.len())),
            Cow::Owned(text) => bytes = text.into_bytes(),
        }
        let mut bytes = trim_lines(unix_lines(bytes), b" \t");
        while bytes.pop_if(|last| b" \t\r\n\x1a".contains(last)).is_some() {}
        bytes.extend((!bytes.is_empty()).then_some(b'\n'));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mend(bytes: &[u8]) -> Vec<u8> {
        Decoder::default().mend(bytes.to_vec(), "")
    }

    #[test]
    fn a_carriage_return_inside_a_line_is_data() {
        assert_eq!(unix_lines(b"50%\r100%\r\n".to_vec()), b"50%\r100%\n");
    }

    #[test]
    fn mends_what_editors_do() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        for saved in [
            b"1 1\r\n#\r\n".to_vec(),
            b"1 1\r#\r".to_vec(),
            b"\xef\xbb\xbf1 1 \t\n#".to_vec(),
            b"1 1\n#\n\n \n\x1a".to_vec(),
            utf16("\u{feff}1 1\r\n#\r\n"),
            b"1 1\r\r\n#\r\r\n".to_vec(),
        ] {
            assert_eq!(mend(&saved), b"1 1\n#\n", "{saved:?}");
        }
    }

    #[test]
    fn keeps_blank_lines_inside_and_blanks_in_front() {
        assert_eq!(mend(b" a\n\nb\n"), b" a\n\nb\n");
    }
}
