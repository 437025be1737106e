//! Languages, which are data: `builtin.toml` and `causes.toml`, overlaid with the course's own.

mod clues;

mod load;
mod pattern;
mod template;

use std::collections::BTreeMap;

use bytesize::ByteSize;
use rookery_results::Limits;
use rookery_syntax::{Dialect, Grammar};
use serde::{Deserialize, Serialize};

pub(crate) use self::clues::{Instrumented, Signs};
pub(crate) use self::load::{extensions, load};
pub(crate) use self::pattern::Pattern;
pub(crate) use self::template::Values;

/// Everything that the judge knows of one language. `docs/reference.md` explains each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Language {
    #[serde(skip)]
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) extensions: Vec<String>,
    /// Whether it gets those extensions only in a problem whose `languages` name it.
    pub(crate) on_request: bool,
    pub(crate) headers: Vec<String>,
    // These two tell how to read a source, which no build depends on.
    #[serde(skip_serializing)]
    pub(crate) grammar: Option<Grammar>,
    #[serde(skip_serializing)]
    comments: Vec<String>,
    pub(crate) sources: Sources,
    pub(crate) include: Option<String>,
    main_sign: Option<Pattern>,
    source: Option<String>,
    entry: Option<EntryPoint>,
    pub(crate) flags: Vec<String>,
    pub(crate) build: Vec<String>,
    pub(crate) run: Vec<String>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) locate: Vec<String>,
    pub(crate) version: Option<Vec<String>>,
    pub(crate) read: Vec<String>,
    pub(crate) install: Option<String>,
    /// Debian's packages of its toolchain.
    #[serde(skip_serializing)]
    pub(crate) apt: Vec<String>,
    // These two reach a result's key through the limits, and must not cause a rebuild.
    #[serde(skip_serializing)]
    time_factor: Option<f64>,
    #[serde(skip_serializing)]
    memory_allowance_kib: u64,
    pub(crate) out_of_memory: Option<Pattern>,
    pub(crate) exception: Option<Pattern>,
    traceback: Option<Pattern>,
    thread_exception: Option<Pattern>,
    missing_library: Option<Pattern>,
    pub(crate) meanings: BTreeMap<String, String>,
    pub(crate) helper_bug: Option<Pattern>,
    pub(crate) frame: Option<Pattern>,
    pub(crate) innermost_last: bool,
    pub(crate) causes: Signs,
    pub(crate) instrumented: Option<Instrumented>,
    pub(crate) self_test: Option<String>,
    pub(crate) retries: Vec<Retry>,
    hints: Vec<Hint>,
    pub(crate) speedups: Vec<Speedup>,
}

/// What `{source}` stands for in `build`, when a program has several sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sources {
    /// The entry point, from which the compiler finds the rest.
    #[default]
    Entry,
    All,
    /// Those in the entry point's folder.
    Folder,
    /// One at a time, in a build for each.
    Each,
}

/// How the file's name and the class to start are found in the source.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum EntryPoint {
    Java,
}

/// Another build with more flags, which counts only if it succeeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Retry {
    pub(crate) after: Stage,
    /// What the compiler must have said.
    pub(crate) when: Option<Pattern>,
    pub(crate) flags: Vec<String>,
    /// Put beside the source, for this retry and those after it.
    #[serde(default)]
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) note: String,
}

/// The result of a build that a retry responds to. At most one retry of each kind succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Failure,
    Success,
}

/// A habit that may explain why a submission was not accepted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hint {
    pattern: Pattern,
    unless: Option<Pattern>,
    note: String,
    /// Whether the habit is right where a problem has `input_file` or `output_file`.
    #[serde(default)]
    fits_files: bool,
}

/// Work done once that makes many builds or runs faster, without changing what they mean.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Speedup {
    /// If set, it serves only sources that begin with this line, comments and blanks aside.
    pub(crate) first_line: Option<String>,
    /// How many builds repay the preparation.
    pub(crate) worth_from: usize,
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) prepare: Vec<String>,
    pub(crate) flags: Vec<String>,
    /// What follows the first word of `run`.
    pub(crate) run_flags: Vec<String>,
    /// Where the prepared files are copied into each build's folder, if they must be writable.
    pub(crate) seed: Option<String>,
    /// A failed build that says this is repeated without speed-ups.
    pub(crate) suspect: Option<Pattern>,
}

impl Language {
    pub(crate) fn time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    pub(crate) fn memory_allowance(&self) -> ByteSize {
        ByteSize::kib(self.memory_allowance_kib)
    }

    pub(crate) fn dialect(&self) -> Dialect<'_> {
        Dialect { grammar: self.grammar, comments: &self.comments }
    }

    /// The limits in force, given those for native code.
    pub(crate) fn limits(&self, native: Limits) -> Limits {
        let millis = (native.time.as_secs_f64() * 1e3 * self.time_factor()).round();
        Limits {
            time: std::time::Duration::from_millis(millis as u64),
            memory: native.memory + self.memory_allowance(),
            output: native.output,
        }
    }

    /// The name under which `text` is built, and the class that starts it.
    pub(crate) fn entry(&self, text: &str) -> (String, String) {
        match self.entry {
            Some(EntryPoint::Java) => rookery_syntax::java_entry(text),
            None => {
                let default = || format!("main.{}", self.extensions[0]);
                (self.source.clone().unwrap_or_else(default), "Main".to_owned())
            }
        }
    }

    /// Whether the file of this name is one that it compiles.
    pub(crate) fn is_source(&self, name: &str) -> bool {
        self.extensions.contains(&extension(name))
    }

    /// One line of text as a comment.
    pub(crate) fn comment(&self, text: &str) -> String {
        let usual = if self.grammar.is_none() || self.is_source(".py") { "#" } else { "//" };
        let marks = self.comments.first().map_or(usual, String::as_str);
        let (start, end) = marks.split_once(' ').unwrap_or((marks, ""));
        format!("{start} {text} {end}").trim_end().to_owned()
    }

    pub(crate) fn is_code(&self, name: &str) -> bool {
        self.is_source(name) || self.is_header(name)
    }

    pub(crate) fn is_header(&self, name: &str) -> bool {
        self.headers.contains(&extension(name))
    }

    /// Whether a source looks like one at which a program starts.
    pub(crate) fn starts_a_program(&self, text: &str) -> bool {
        self.main_sign.as_ref().is_some_and(|sign| sign.is_in(text))
    }

    /// Whether a source's own text decides what its file must be called.
    pub(crate) fn names_its_files(&self) -> bool {
        self.entry.is_some()
    }

    /// Whether `stderr` shows that the program died of an uncaught exception.
    pub(crate) fn shows_a_crash(&self, stderr: &str) -> bool {
        self.traceback.as_ref().or(self.exception.as_ref()).is_some_and(|sign| sign.is_in(stderr))
    }

    /// Whether `stderr` shows that one thread died of one, which need not end the program.
    pub(crate) fn shows_a_dead_thread(&self, stderr: &str) -> bool {
        self.thread_exception.as_ref().is_some_and(|sign| sign.is_in(stderr))
    }

    /// Whether installing something might mend this failure, which must then not be cached.
    pub(crate) fn lacks_a_library(&self, said: &str) -> bool {
        self.missing_library.as_ref().is_some_and(|sign| sign.is_in(said))
    }

    /// Notes on the habits that `text` shows.
    pub(crate) fn hints<'a>(
        &'a self,
        text: &'a str,
        uses_files: bool,
    ) -> impl Iterator<Item = String> + 'a {
        let excused = move |hint: &Hint| {
            (hint.fits_files && uses_files)
                || hint.unless.as_ref().is_some_and(|unless| unless.is_in(text))
        };
        let shown =
            self.hints.iter().filter(move |hint| hint.pattern.is_in(text) && !excused(hint));
        shown.map(|hint| hint.note.clone())
    }
}

/// A name's extension in lower case, or nothing.
pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

impl Speedup {
    /// A header may be forced on a source only if the source includes it before anything else:
    /// otherwise it could supply a missing name, or take one that the source uses.
    pub(crate) fn serves(&self, text: &str) -> bool {
        let Some(wanted) = &self.first_line else { return true };
        let squeeze = |line: &str| line.replace([' ', '\t'], "");
        let mut rest = text.trim_ascii_start();
        loop {
            let comment = match (rest.strip_prefix("//"), rest.strip_prefix("/*")) {
                (Some(inside), _) => inside.split_once('\n'),
                (_, Some(inside)) => inside.split_once("*/"),
                _ => break,
            };
            match comment {
                // A backslash can join the next line to the comment.
                Some((inside, after)) if !inside.contains('\\') => rest = after.trim_ascii_start(),
                _ => return false,
            }
        }
        // The blank inside `< iostream >` would be part of the name, so `<…>` must stand as it is.
        let line = rest.lines().next().unwrap_or_default().split("//").next().unwrap_or_default();
        squeeze(line) == squeeze(wanted) && wanted.split(' ').all(|word| line.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::Speedup;

    #[test]
    fn a_header_is_forced_only_on_a_source_that_starts_with_it() {
        let speedup =
            Speedup { first_line: Some("#include <iostream>".into()), ..Speedup::default() };
        for (text, served) in [
            ("#include <iostream>\nint main() {}", true),
            ("// a\n/* b\n */\n#include<iostream> // c\n", true),
            ("#define int long long\n#include <iostream>\n", false),
            ("#include <cstdio>\n#include <iostream>\n", false),
            ("// joined \\\n#include <iostream>\n", false),
            ("/* #include <iostream>\n", false),
            ("#include < iostream >\n", false),
        ] {
            assert_eq!(speedup.serves(text), served, "{text}");
        }
    }
}
