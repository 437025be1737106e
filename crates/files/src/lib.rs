//! Files as people save and pack them: bytes to text, folders and archives, atomic writes and locks.
//! It knows nothing of courses.
//!
//! It is a part of the `grader` command, and changes with it.
//!
//! ```
//! let saved = b"\xef\xbb\xbf1 2 \r\n".to_vec();
//! assert_eq!(rookery_files::Decoder::default().mend(saved, "1.in"), b"1 2\n");
//! ```

pub mod archive;
mod disk;
mod error;
mod names;
mod staging;
mod text;
pub mod tree;

pub use disk::{files_under, locked, temporary_folder, write_new};
pub use error::{Error, shown};
pub use names::{
    HEADERS, base, build_file, extension, is_litter, is_plain, kind, stem, without_txt,
};
pub use staging::{STAGING, Staging, writing};
pub use text::csv::{csv_text, inert};
pub use text::decode::{Clue, Decoded, Decoder, Doubt, encoding_named, is_legacy};
pub use text::mend::{CTRL_Z, unix_lines, unix_text};
pub use text::misread::may_be_misread;
pub use text::source::{Source, clue_in, declare_utf8, unreadable};
pub use text::words::hash_of_words;
