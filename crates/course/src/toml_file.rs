//! A TOML file whose errors name the line and the cure.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use rookery_files::{Clue, Decoder, Error, shown, unix_text};
use rookery_results::printable;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;

use crate::names::nearest;

/// Those of a homework's keys that are added to it after it is first graded.
const WEEKLY_KEYS: [&str; 7] =
    ["sheet", "submissions", "late", "extensions", "received", "excused", "release"];
/// The keys of `course.toml` that stand above its first table.
pub(crate) const COURSE_KEYS: [&str; 8] = [
    "title",
    "roster",
    "staff",
    "encoding",
    "language",
    "time_zone",
    "pe_credit",
    "build_time_limit_ms",
];

const LARGEST: ByteSize = ByteSize::mib(8);
/// Each `[`, `{`, `.` and `,` can begin a table, which costs the parser a KiB of memory.
const MOST_PARTS: usize = 500_000;
/// In bytes: how much of a line is quoted on each side of an error.
const EXCERPT: usize = 80;

/// The text of a TOML file, kept so that a bad value can be traced to its line.
#[derive(Clone, Debug)]
pub struct TomlFile {
    path: PathBuf,
    text: String,
    /// The offset of each newline.
    line_ends: Vec<usize>,
}

impl TomlFile {
    /// Reads the file in whatever encoding Notepad chose. A missing file reads as an empty one.
    pub fn read(path: &Path, decoder: &Decoder) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|it| it.take(LARGEST.as_u64() + 1).read_to_end(&mut bytes));
        let text = match read {
            Ok(_) if is_too_large(&bytes) => return Err(too_large(path, &bytes)),
            Ok(_) => unix_text(decoder.text(&bytes, Clue::None, shown(path))),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                refuse_near_miss(path)?;
                String::new()
            }
            Err(error) => return Err(Error::io(path, "read it")(error)),
        };
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Ok(Self { path: path.to_owned(), text, line_ends })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.line_around(span.start);
            self.error(span, explain(error.message(), &line, self.path.ends_with("course.toml")))
        })
    }

    /// An error about the value at `span`, as [`toml::Spanned`] gives it.
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::at_line(&self.path, self.line_of(span.start), message)
    }

    /// An error about a key that stands above the first table, or that names a table.
    pub(crate) fn error_at(&self, key: &str, message: impl Into<String>) -> Error {
        let keys: BTreeMap<String, Spanned<IgnoredAny>> = self.parse().unwrap_or_default();
        self.error(keys.get(key).map(Spanned::span).unwrap_or_default(), message)
    }

    /// The limit that `key` sets, if it is in range. The lower bounds catch one given in seconds
    /// or in MiB.
    pub(crate) fn limit(
        &self,
        key: &str,
        value: u64,
        range: RangeInclusive<u64>,
    ) -> Result<u64, Error> {
        if range.contains(&value) {
            return Ok(value);
        }
        let unit = if key.ends_with("_ms") { "milliseconds" } else { "KiB" };
        let (low, high) = range.into_inner();
        Err(self.error_at(key, format!("`{key}` is in {unit}; set it from {low} to {high}")))
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    /// The line that holds this offset, or of a long one the part around it.
    fn line_around(&self, offset: usize) -> String {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.split('\n').next().unwrap_or_default();
        let from = before.floor_char_boundary(before.len().saturating_sub(EXCERPT));
        let to = after.ceil_char_boundary(EXCERPT);
        let [head, tail] = [from > 0, to < after.len()].map(|is_cut| if is_cut { "…" } else { "" });
        [head, &before[from..], &after[..to], tail].concat()
    }
}

fn is_too_large(bytes: &[u8]) -> bool {
    bytes.len() as u64 > LARGEST.as_u64()
        || bytes.iter().filter(|byte| b"[{.,".contains(byte)).count() > MOST_PARTS
}

/// It points at the longest line of what has been read, which is the likeliest cause.
fn too_large(path: &Path, head: &[u8]) -> Error {
    let lines = head.split(|&byte| byte == b'\n').enumerate();
    let (at, line) = lines.max_by_key(|(_, line)| line.len()).unwrap_or_default();
    let start = printable(line, EXCERPT);
    let message = format!(
        "the file is over the limit of {LARGEST} or {MOST_PARTS} values; shorten it, as at `{start}`"
    );
    Error::at_line(path, at + 1, message)
}

/// Notepad adds `.txt` unseen; grading on without the settings would give wrong marks.
fn refuse_near_miss(path: &Path) -> Result<(), Error> {
    let saved = path.with_extension("toml.txt");
    if !saved.exists() {
        return Ok(());
    }
    let name = path.file_name().unwrap_or_default().display();
    Err(Error::new(&saved, format!("this file is not read under this name; rename it to {name}")))
}

fn explain(message: &str, line: &str, is_the_course: bool) -> String {
    let message = message.trim().replace('\n', "; ");
    for (serde_words, noun) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if message.starts_with(serde_words) {
            let mut quoted = message.split('`').skip(1).step_by(2);
            let given = quoted.next().unwrap_or_default();
            let known: Vec<&str> = quoted.collect();
            // A key that is added at the end of `problem.toml` lands in the last group.
            if known.contains(&"validator_args")
                && nearest(given, known.iter().copied()).is_none_or(|_| given == "validator")
            {
                let known = known.join(", ");
                return format!(
                    "a group has no key `{given}`; move it above the first [[groups]], or use one of: {known}"
                );
            }
            // So does one at the end of `course.toml`, in the last table.
            if is_the_course && noun == "key" && COURSE_KEYS.contains(&given) {
                return format!("move `{given}` above the first [table]");
            } else if is_the_course && noun == "key" && WEEKLY_KEYS.contains(&given) {
                return format!("move `{given}` to its homework, just below [assignments.ID]");
            }
            return match nearest(given, known.iter().copied()) {
                Some(near) => format!("unknown {noun} `{given}`; did you mean `{near}`?"),
                None => format!("unknown {noun} `{given}`; use one of: {}", known.join(", ")),
            };
        }
    }
    let cure = if let Some(odd) = line.chars().find(|c| "“”‘’＝，［］\u{a0}\u{3000}".contains(*c))
    {
        format!("; retype {odd:?} as the plain ASCII character")
    } else if message.contains("type: string")
        && ["64", "32", "usize"].iter().any(|it| message.ends_with(it))
    {
        "; drop the quotes".to_owned()
    } else if message.ends_with("expected a string") || message.contains("leading zero") {
        "; put the value in quotes".to_owned()
    } else if line.contains('\\') {
        "; write a path with / between its folders".to_owned()
    } else {
        format!("; mend `{}`", line.trim())
    };
    let whole = ["u64", "u32", "usize"].map(|rust| (rust, "a whole number"));
    let plain = whole.iter().chain(&[("f64", "a number"), ("a sequence", "a list in [ ]")]);
    plain.fold(message, |text, (rust, words)| text.replace(rust, words)) + &cure
}
