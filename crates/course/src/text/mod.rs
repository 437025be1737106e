//! Text files as people save them.

mod decode;
mod mend;
mod source;
mod toml_file;
mod words;

pub use self::decode::Decoder;
pub(crate) use self::decode::{Clue, Decoded, encoding_named, is_legacy};

pub(crate) use self::mend::{CTRL_Z, unix_lines, unix_text};
pub use self::source::{Refusal, Source};
pub(crate) use self::source::{clue_in, declare_utf8, without_txt};
pub(crate) use self::toml_file::COURSE_KEYS;
pub use self::toml_file::TomlFile;
pub use self::words::hash_of_words;
