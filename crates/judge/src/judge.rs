//! The judge: a course, its languages, and the machine that it runs on.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rookery_course::{Course, Source};
use rookery_sandbox::{Cancel, Isolation};
use tempfile::TempDir;

use crate::error::Fault;
use crate::language::{self, Language};
use crate::pool::Pool;
use crate::toolchain::Toolchain;
use crate::{Cache, Error};

/// How to judge.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// A folder for everything temporary, which the caller makes and removes.
    pub scratch: PathBuf,
    /// Stops the work when it is set.
    pub cancel: Cancel,
    /// The level to use; `None` for the strongest that works.
    pub isolation: Option<Isolation>,
    /// How many programs may run at once.
    pub jobs: NonZeroUsize,
    /// Where to remember builds and results, if anywhere.
    pub cache: Option<Cache>,
    /// What no program may read, besides the course, the home, the cache and `scratch`.
    pub secrets: Vec<PathBuf>,
    /// What `builtin:ID` stands for.
    pub builtins: Builtins,
}

/// The helper programs of the bundled problems.
#[derive(Clone, Debug, Default)]
pub struct Builtins {
    /// A program and its first arguments. A problem's ID is added, then `validate`,
    /// `generate SEED SIZE`, `shrink` or, for the reference, nothing.
    pub command: Vec<String>,
    /// The IDs that it knows.
    pub ids: Vec<String>,
}

impl Options {
    /// The strongest isolation, a job for each core, and no cache.
    pub fn new(scratch: &Path, cancel: Cancel) -> Self {
        Self {
            scratch: scratch.canonicalize().unwrap_or_else(|_| scratch.to_owned()),
            cancel,
            isolation: None,
            jobs: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            cache: None,
            secrets: Vec::new(),
            builtins: Builtins::default(),
        }
    }
}

/// Judges programs for one course.
pub struct Judge<'c> {
    pub(crate) course: Option<&'c Course>,
    pub(crate) options: Options,
    pub(crate) pool: Pool,
    inherited_limits: Vec<String>,
    /// Each language, with its toolchain once that has been looked for.
    languages: Vec<(Language, OnceLock<Result<Toolchain, Fault>>)>,
}

/// The extensions of the source files that a course can judge, in lower case.
pub fn extensions(course: &Course) -> Result<Vec<String>, Error> {
    let languages = language::load(Some(course.settings_file()))?;
    Ok(languages.into_iter().flat_map(|language| language.extensions).collect())
}

impl<'c> Judge<'c> {
    /// Reads the course's languages and proves the isolation.
    pub fn new(course: &'c Course, options: Options) -> Result<Self, Error> {
        Self::with_or_without(Some(course), options)
    }

    /// Only `doctor` works outside a course.
    pub(crate) fn with_or_without(
        course: Option<&'c Course>,
        mut options: Options,
    ) -> Result<Self, Error> {
        let languages = language::load(course.map(Course::settings_file))?;
        let pool = Pool::new(options.isolation, &options.scratch, &options.cancel)?;
        let cache = options.cache.as_ref().map(|cache| cache.dir().to_owned());
        // Only what exists can be cut out of a view.
        let _ = cache.as_ref().map(std::fs::create_dir_all);
        options.secrets.extend(cache);
        options.secrets.extend(course.map(|course| course.root().to_owned()));
        options.secrets.extend(std::env::home_dir());
        options.secrets.push(options.scratch.clone());
        let languages = languages.into_iter().map(|language| (language, OnceLock::new())).collect();
        Ok(Self {
            course,
            options,
            pool,
            inherited_limits: rookery_sandbox::inherited_limits(),
            languages,
        })
    }

    /// The isolation in force.
    pub fn isolation(&self) -> Isolation {
        self.pool.isolation
    }

    /// The shell's hard limits that could make a right program fail, such as `ulimit -s 8192`.
    pub fn inherited_limits(&self) -> &[String] {
        &self.inherited_limits
    }

    pub(crate) fn course(&self) -> &'c Course {
        self.course.expect("a judge that callers can reach has a course")
    }

    pub(crate) fn jobs(&self) -> usize {
        self.options.jobs.get()
    }

    pub(crate) fn cache(&self) -> Option<&Cache> {
        self.options.cache.as_ref()
    }

    /// After a cancellation every run fails, so what has been gathered means nothing.
    pub(crate) fn still_wanted(&self) -> Result<(), Error> {
        if self.options.cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn temp_dir(&self) -> Result<TempDir, Fault> {
        Ok(TempDir::with_prefix_in("", &self.options.scratch)?)
    }

    pub(crate) fn languages(&self) -> impl Iterator<Item = &Language> {
        self.languages.iter().map(|(language, _)| language)
    }

    pub(crate) fn language(&self, extension: &str) -> Result<&Language, Fault> {
        let claims = |language: &&Language| language.extensions.iter().any(|own| own == extension);
        self.languages().find(claims).ok_or_else(|| {
            let known: Vec<_> =
                self.languages().flat_map(|known| known.extensions.clone()).collect();
            Fault(format!(
                "no language has the extension `.{extension}`; use one of {}, or add the \
                 language in course.toml",
                known.join(", ")
            ))
        })
    }

    /// A file that the user names must be in a known language: that is wrong usage, not a verdict.
    pub(crate) fn require_language(&self, file: &str, source: &Source) -> Result<(), Error> {
        let language = self.language(&source.extension);
        language.map(drop).map_err(|fault| Error::Usage(format!("{file}: {fault}")))
    }

    /// Looks for it the first time. An error says what to install.
    pub(crate) fn toolchain(&self, language: &Language) -> Result<&Toolchain, Fault> {
        let slot = self.languages.iter().find(|(known, _)| known.id == language.id);
        let (_, toolchain) = slot.expect("a language comes from its judge");
        toolchain.get_or_init(|| Toolchain::find(self, language)).as_ref().map_err(Fault::clone)
    }
}

impl Drop for Judge<'_> {
    fn drop(&mut self) {
        if let (Some(cache), Ok(())) = (self.cache(), self.still_wanted()) {
            cache.trim();
        }
    }
}
