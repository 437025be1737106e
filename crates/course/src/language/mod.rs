//! Languages, which are data: `builtin.toml` and `causes.toml`, overlaid with the course's own.

mod building;
mod clues;
mod framework;
mod litter;
mod load;
mod load_frameworks;
mod pattern;

use std::collections::BTreeMap;

use bytesize::ByteSize;
use rookery_files::extension;
use rookery_results::{Limits, Message};
use rookery_syntax::{Dialect, Grammar, Links};
use serde::{Deserialize, Serialize};

pub use self::building::{Retry, Speedup, Stage};
pub use self::clues::{Instrumented, Signs};
pub use self::framework::Framework;
pub use self::litter::{LITTER, Litter};
pub use self::load::Languages;
pub use self::pattern::Pattern;

/// Everything that is known of one language. `docs/reference.md` explains each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// Whether it gets those extensions only in a problem whose `languages` name it.
    pub on_request: bool,
    pub headers: Vec<String>,
    // These two tell how to read a source, which no build depends on.
    #[serde(skip_serializing)]
    pub grammar: Option<Grammar>,
    #[serde(skip_serializing)]
    comments: Vec<String>,
    pub sources: Sources,
    pub include: Option<String>,
    main_sign: Option<Pattern>,
    source: Option<String>,
    entry: Option<EntryPoint>,
    pub flags: Vec<String>,
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// More of those, for a run on a terminal.
    pub terminal_env: BTreeMap<String, String>,
    /// Whether its programs must not learn of a terminal, to which they would send colours.
    pub hides_terminal: bool,
    pub locate: Vec<String>,
    pub version: Option<Vec<String>>,
    pub read: Vec<String>,
    pub install: Option<String>,
    /// Debian's packages of its toolchain.
    #[serde(skip_serializing)]
    pub apt: Vec<String>,
    // These two reach a result's key through the limits, and must not cause a rebuild.
    #[serde(skip_serializing)]
    time_factor: Option<f64>,
    #[serde(skip_serializing)]
    memory_allowance_kib: u64,
    pub out_of_memory: Option<Pattern>,
    pub exception: Option<Pattern>,
    traceback: Option<Pattern>,
    thread_exception: Option<Pattern>,
    missing_library: Option<Pattern>,
    pub meanings: BTreeMap<String, Message>,
    pub helper_bug: Option<Pattern>,
    missing_value: Option<Pattern>,
    pub frame: Option<Pattern>,
    pub innermost_last: bool,
    pub causes: Signs,
    pub prints: Option<Pattern>,
    pub instrumented: Option<Instrumented>,
    pub self_test: Option<String>,
    pub retries: Vec<Retry>,
    pub hints: Vec<Hint>,
    pub speedups: Vec<Speedup>,
    /// Set if this is a language as a framework of unit tests builds and runs it. The ID is then the
    /// framework's.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub framework: Option<Box<Framework>>,
}

/// What `{source}` stands for in `build`, when a program has several sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sources {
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

/// A habit that may explain why a submission was not accepted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pattern: Pattern,
    unless: Option<Pattern>,
    /// If set, a failing run must have said this on stderr.
    after: Option<Pattern>,
    pub note: Message,
    /// Whether the habit is right where a problem has `input_file` or `output_file`.
    #[serde(default)]
    fits_files: bool,
    /// Whether it is right where a problem has `processes`.
    #[serde(default)]
    fits_processes: bool,
}

impl Language {
    /// The ID of the language itself, under any framework.
    pub fn plain_id(&self) -> &str {
        self.framework.as_ref().map_or(&self.id, |framework| &framework.language)
    }

    /// Whether a file of this name and text has tests of its framework.
    pub fn has_tests(&self, name: &str, text: &str) -> bool {
        self.framework.as_ref().is_some_and(|own| {
            own.may_have_tests(name, self.is_source(name))
                && own.tests.as_ref().is_some_and(|sign| sign.is_in(text))
        })
    }

    pub fn time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    pub fn memory_allowance(&self) -> ByteSize {
        ByteSize::kib(self.memory_allowance_kib)
    }

    pub fn dialect(&self) -> Dialect<'_> {
        Dialect { grammar: self.grammar, comments: &self.comments }
    }

    pub fn links(&self, text: &str) -> Links {
        Links::of(self.dialect(), &self.flags, text)
    }

    /// The limits in force, given those for native code.
    pub fn limits(&self, native: Limits) -> Limits {
        let millis = (native.time.as_secs_f64() * 1e3 * self.time_factor()).round();
        Limits {
            time: std::time::Duration::from_millis(millis as u64),
            memory: native.memory + self.memory_allowance(),
            output: native.output,
        }
    }

    /// The name under which `text` is built, and the class that starts it.
    pub fn entry(&self, text: &str) -> (String, String) {
        match self.entry {
            Some(EntryPoint::Java) => rookery_syntax::java_entry(text),
            None => {
                let default = || format!("main.{}", self.extensions[0]);
                (self.source.clone().unwrap_or_else(default), "Main".to_owned())
            }
        }
    }

    /// Whether the file of this name is one that it compiles.
    pub fn is_source(&self, name: &str) -> bool {
        self.extensions.contains(&extension(name))
    }

    /// One line of text as a comment.
    pub fn comment(&self, text: &str) -> String {
        let usual = if self.grammar.is_none() || self.is_source(".py") { "#" } else { "//" };
        let marks = self.comments.first().map_or(usual, String::as_str);
        let (start, end) = marks.split_once(' ').unwrap_or((marks, ""));
        format!("{start} {text} {end}").trim_end().to_owned()
    }

    pub fn is_code(&self, name: &str) -> bool {
        self.is_source(name) || self.is_header(name)
    }

    pub fn is_header(&self, name: &str) -> bool {
        self.headers.contains(&extension(name))
    }

    /// Whether a source looks like one at which a program starts.
    pub fn starts_a_program(&self, text: &str) -> bool {
        self.main_sign.as_ref().is_some_and(|sign| sign.is_in(text))
    }

    /// Whether its sources are built into one program, which has room for one `main`.
    pub fn has_one_main(&self) -> bool {
        matches!(self.sources, Sources::All | Sources::Folder)
            && self.compiles()
            && !self.names_its_files()
    }

    /// Whether it is C or C++.
    pub fn is_like_c(&self) -> bool {
        matches!(self.grammar, Some(Grammar::C | Grammar::Cpp))
    }

    /// Whether its programs run without their sources.
    pub fn compiles(&self) -> bool {
        let by_its_run = || !self.run.iter().any(|word| word.contains("{source}"));
        self.framework.as_ref().map_or_else(by_its_run, |framework| framework.compiles)
    }

    /// Whether the file of this name can be part of a program in it. C++ can build C too.
    pub fn may_link(&self, name: &str) -> bool {
        self.is_code(name) || (self.grammar == Some(Grammar::Cpp) && extension(name) == "c")
    }

    /// Whether a source's own text decides what its file must be called.
    pub fn names_its_files(&self) -> bool {
        self.entry.is_some()
    }

    /// Whether `stderr` shows that the program died of an uncaught exception.
    pub fn shows_a_crash(&self, stderr: &str) -> bool {
        self.traceback.as_ref().or(self.exception.as_ref()).is_some_and(|sign| sign.is_in(stderr))
    }

    /// Whether `stderr` shows a bug that no lack of input explains.
    pub fn shows_its_own_bug(&self, stderr: &str) -> bool {
        let shows = |sign: &Option<Pattern>| sign.as_ref().is_some_and(|sign| sign.is_in(stderr));
        shows(&self.helper_bug) && !shows(&self.missing_value)
    }

    /// Whether `stderr` shows that one thread died of one, which need not end the program.
    pub fn shows_a_dead_thread(&self, stderr: &str) -> bool {
        self.thread_exception.as_ref().is_some_and(|sign| sign.is_in(stderr))
    }

    /// Whether installing something might mend this failure, which must then not be cached.
    pub fn lacks_a_library(&self, said: &str) -> bool {
        self.missing_library.as_ref().is_some_and(|sign| sign.is_in(said))
    }

    /// Notes on the habits that `text` shows.
    pub fn hints<'a>(
        &'a self,
        (text, stderr): (&'a str, &'a str),
        uses_files: bool,
        has_processes: bool,
    ) -> impl Iterator<Item = Message> + 'a {
        let excused = move |hint: &Hint| {
            (hint.fits_files && uses_files)
                || (hint.fits_processes && has_processes)
                || hint.unless.as_ref().is_some_and(|unless| unless.is_in(text))
                || hint.after.as_ref().is_some_and(|after| !after.is_in(stderr))
        };
        let shown =
            self.hints.iter().filter(move |hint| hint.pattern.is_in(text) && !excused(hint));
        shown.map(|hint| hint.note.clone())
    }
}
