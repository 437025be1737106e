//! The one place where a file's bytes become text.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use rookery_results::{Message, words};

/// How many bytes the detector sees, from the first that is not ASCII. It is slow on more.
const SAMPLE: usize = 256 << 10;
/// How many files a warning names for each encoding.
const NAMED: usize = 10;

/// Reads a course's files as text, and remembers where it had to guess. Clones share that memory.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The `encoding` key: that of files which are not Unicode.
    pub(crate) stated: Option<&'static Encoding>,
    doubts: Arc<Mutex<BTreeMap<Doubt, BTreeSet<String>>>>,
}

/// What is known of a file before its bytes are looked at.
#[derive(Clone, Copy)]
pub enum Clue {
    /// A roster or a sheet, which has enough words to tell its encoding.
    Sheet,
    /// The file itself names this encoding.
    Declared(&'static Encoding),
    /// Any other file. A few characters of GBK cannot be told from other encodings, so GBK is
    /// favoured.
    None,
}

/// Why a text may not be what its author typed. Each holds an encoding's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    Guessed(&'static str),
    Invalid(&'static str),
    /// It is valid UTF-8, but says that it is in this encoding.
    Declared(&'static str),
}

pub struct Decoded<'a> {
    /// Without its byte-order mark.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    pub doubt: Option<Doubt>,
}

impl Decoder {
    pub fn stating(stated: &'static Encoding) -> Self {
        Self { stated: Some(stated), ..Self::default() }
    }

    /// Whether the course names its encoding, so that nothing is guessed.
    pub fn is_stated(&self) -> bool {
        self.stated.is_some()
    }

    /// The text of the file `name`. A doubt about it is remembered.
    pub fn text<'a>(&self, bytes: &'a [u8], clue: Clue, name: impl Display) -> Cow<'a, str> {
        let decoded = self.decode(bytes, clue);
        self.remember(decoded.doubt, name);
        decoded.text
    }

    /// The caller must [remember](Self::remember) the doubt if it uses the text.
    pub fn decode<'a>(&self, bytes: &'a [u8], clue: Clue) -> Decoded<'a> {
        let declared = if let Clue::Declared(encoding) = clue { Some(encoding) } else { None };
        let known = (Encoding::for_bom(bytes).map(|(marked, _)| marked))
            .or(declared)
            .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8))
            .or(self.stated);
        let (text, encoding, is_invalid) =
            known.unwrap_or_else(|| guess(bytes, clue)).decode(bytes);
        let doubt = match known {
            None => Some(Doubt::Guessed(encoding.name())),
            Some(_) if known == declared && !bytes.is_ascii() && str::from_utf8(bytes).is_ok() => {
                Some(Doubt::Declared(encoding.name()))
            }
            Some(_) => is_invalid.then_some(Doubt::Invalid(encoding.name())),
        };
        Decoded { text, encoding, doubt }
    }

    pub fn remember(&self, doubt: Option<Doubt>, name: impl Display) {
        if let Some(doubt) = doubt {
            let mut doubts = self.doubts.lock().unwrap_or_else(PoisonError::into_inner);
            doubts.entry(doubt).or_default().insert(name.to_string());
        }
    }

    /// One warning about every file so far whose encoding was guessed, or did not fit it.
    pub fn warning(&self) -> Option<String> {
        let doubts = self.doubts.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = doubts.iter().map(|(doubt, files)| {
            let named: Vec<_> = files.iter().take(NAMED).map(String::as_str).collect();
            let more = files.len() - named.len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let what = match doubt {
                Doubt::Guessed(name) => format!("guessed to be {name}"),
                Doubt::Invalid(name) => format!("not valid {name}, so partly lost"),
                Doubt::Declared(name) => {
                    format!("read as {name} for its coding line, though it may be UTF-8")
                }
            };
            format!("\n  {what}: {}{more}", named.join(", "))
        });
        let lines: String = lines.collect();
        (!lines.is_empty()).then(|| format!(
            "some text may be misread. Save it as UTF-8, or state its encoding in course.toml, as in \
             `encoding = \"gbk\"`{lines}"
        ))
    }
}

impl Doubt {
    /// What a submission that fails is told.
    pub fn note(self) -> Message {
        match self {
            Self::Guessed(name) => words::guessed_encoding(name),
            Self::Declared(name) => words::declared_encoding(name),
            Self::Invalid(name) => words::invalid_encoding(name),
        }
    }
}

fn guess(bytes: &[u8], clue: Clue) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let hint = if let Clue::Sheet = clue { None } else { Some(&b"cn"[..]) };
    detector.guess(hint, Utf8Detection::Deny)
}

/// Whether this is an encoding of one region, and none of Unicode's.
pub fn is_legacy(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() != UTF_8
}

/// By its name on the web, in Python or on Windows.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = name.trim().to_lowercase().replace('_', "-");
    let label = match name.as_str() {
        "cp874" => "windows-874",
        "cp932" | "shiftjis" => "shift-jis",
        "cp936" | "ms936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "latin-1" => "latin1",
        "mac-roman" => "macintosh",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_sheet_is_guessed_by_its_own_words() {
        for (encoding, text) in [
            (WINDOWS_1252, "id,name\n1,Schüler Größe\n"),
            (WINDOWS_1251, "id,name\n1,Ученик Первый\n"),
            (SHIFT_JIS, "id,name\n1,がくせい いち\n"),
            (EUC_KR, "학번,이름\n1,학생 하나\n"),
            (BIG5, "學號,姓名\n1,學生甲\n2,學生乙\n"),
            (GBK, "学号,姓名\n1,学生甲\n"),
        ] {
            let decoder = Decoder::default();
            assert_eq!(decoder.text(&encoding.encode(text).0, Clue::Sheet, "roster.csv"), text);
            let warning = decoder.warning().unwrap();
            assert!(warning.ends_with(&format!("{}: roster.csv", encoding.name())), "{warning}");
        }
    }

    #[test]
    fn one_character_of_gbk_is_gbk() {
        assert_eq!(Decoder::default().text(&GBK.encode("是\n").0, Clue::None, ""), "是\n");
    }

    #[test]
    fn the_key_is_for_what_is_not_unicode_and_leaves_no_doubt() {
        let decoder = Decoder::stating(WINDOWS_1251);
        for bytes in [&b"\xc4\xe0"[..], "Да".as_bytes(), b"\xff\xfe\x14\x04\x30\x04"] {
            assert_eq!(decoder.text(bytes, Clue::None, ""), "Да");
        }
        assert_eq!(decoder.text(b"\xca\xc7", Clue::Declared(GBK), ""), "是");
        assert_eq!(decoder.warning(), None);
    }

    #[test]
    fn a_file_that_does_not_fit_the_key_is_reported() {
        let decoder = Decoder::stating(GBK);
        decoder.text(b"caf\xe9\n", Clue::None, "a.c");
        assert!(decoder.warning().unwrap().ends_with("not valid GBK, so partly lost: a.c"));
    }
}
