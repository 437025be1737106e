//! The files of a problem whose tests are unit tests.
//!
//! They have two sides. The samples' side has only what lies under `tests/sample/`; the secret side has
//! the rest laid over that. A *part* is some files of tests of one side, which are built and run
//! together.

mod clashes;
mod parts;
mod unit;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex_lite::Regex;
use rookery_class::{Blob, Files};
use rookery_course::{Framework, Language, Problem, SuiteFile, SuiteFiles};
use rookery_files::{base, stem};
use rookery_sandbox::Job;
use rookery_syntax::Links;
use tempfile::TempDir;

pub(crate) use self::unit::{Listing, Part, Unit};
use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::program::Builder;

const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 128 << 20;
/// A larger file of data is given to the runs alone. The cache would keep it with every build.
const LARGEST_IN_A_BUILD: usize = 64 << 10;

static OWN_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"["'](\./)?tests["'/]"#).expect("it is a regex"));

pub(crate) struct Suite<'j> {
    pub(crate) language: &'j Language,
    pub(crate) framework: &'j Framework,
    /// Those that seem to have tests, the samples' first.
    pub(crate) files: Vec<TestFile>,
    /// The framework's own files, by their names alone.
    pub(crate) brought: Files,
    /// A header that leads to each of those, from where the tests look for it.
    signposts: Files,
    /// The secret side is second.
    sides: [Side; 2],
}

pub(crate) struct TestFile {
    /// Its path beside the student's files.
    pub(crate) name: String,
    /// What the names of its tests start with.
    pub(crate) label: String,
    pub(crate) is_sample: bool,
    pub(crate) path: PathBuf,
}

struct Side {
    for_builds: Files,
    /// Of its sources, where the language compiles.
    links: BTreeMap<String, Links>,
    for_runs: TempDir,
    size: u64,
    key: Key,
}

impl<'j> Suite<'j> {
    pub(super) fn new(builder: &'j Builder, problem: &Problem) -> Result<Option<Self>, Error> {
        let Some(language) = problem.framework(&builder.languages)? else { return Ok(None) };
        let framework = language.framework.as_deref().expect("it is a framework's");
        let SuiteFiles { files: all, brought: own } =
            problem.suite_files(language, &builder.languages, &builder.base)?;
        let size: u64 = all.iter().flat_map(|file| file.path.metadata()).map(|it| it.len()).sum();
        if all.len() > MOST_FILES || size > MOST_BYTES {
            return Err(Error::Usage(format!(
                "{}: it is over the limit of {MOST_FILES} files or {} MiB; keep less there",
                problem.dir.join("tests").display(),
                MOST_BYTES >> 20
            )));
        }
        let (mut laid, mut files) = ([Files::new(), Files::new()], Vec::new());
        for file in all {
            let blob = Blob::new(problem.read_suite_file(&file, language)?);
            let SuiteFile { name, label, is_sample, path } = file;
            // Such as a `conftest.py`, which serves the tests whatever its functions are called.
            let is_the_frameworks = framework.reserves(&name) && !language.names_its_files();
            let has_tests = language.has_tests(&name, blob.text()) && !is_the_frameworks;
            let name = if has_tests { name + &framework.suffix } else { name };
            for side in &mut laid[usize::from(!is_sample)..] {
                side.insert(name.clone(), blob.clone());
            }
            let label = stem(&label).to_owned();
            files.extend(has_tests.then_some(TestFile { name, label, is_sample, path }));
        }
        // Tests may still look for their data in a folder `tests`.
        for side in
            laid.iter_mut().filter(|side| side.values().any(|it| OWN_FOLDER.is_match(it.text())))
        {
            let data = side
                .iter()
                .filter(|(name, _)| !language.is_code(name) && !name.starts_with("tests/"));
            let copies =
                Vec::from_iter(data.map(|(name, blob)| (format!("tests/{name}"), blob.clone())));
            copies.into_iter().for_each(|(name, blob)| _ = side.entry(name).or_insert(blob));
        }
        let (mut brought, mut signposts) = (Files::new(), Files::new());
        // The nearest copy counts.
        for (name, path) in own.into_iter().rev() {
            brought.insert(base(&name).to_owned(), Blob::new(problem.read_as_given(&path, true)?));
            if language.is_header(&name) {
                signposts.insert(name.clone(), Blob::new(format!("#include <{}>\n", base(&name))));
            }
        }
        let [samples, secrets] = laid.map(|files| Side::new(builder, language, files));
        let sides = [samples?, secrets?];
        files.retain(|file: &TestFile| {
            let side = &sides[usize::from(!file.is_sample)];
            framework.start.is_none()
                || side.links.keys().all(|main| !side.is_run_by(&file.name, main))
        });
        Ok(Some(Self { language, framework, files, brought, signposts, sides }))
    }

    fn side(&self, is_sample: bool) -> &Side {
        &self.sides[usize::from(!is_sample)]
    }

    /// Covers all the files of one side.
    pub(crate) fn key(&self, is_sample: bool) -> Key {
        self.side(is_sample).key
    }

    /// The name and the text of each file of one side.
    pub(crate) fn texts(&self, is_sample: bool) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.side(is_sample).for_builds.iter().map(|(name, blob)| (&**name, blob.text()))
    }

    /// Gives a run the data of its side.
    pub(crate) fn furnish(&self, job: &mut Job, is_sample: bool) {
        let Side { for_runs, size, .. } = self.side(is_sample);
        job.seeds.extend((*size > 0).then(|| (for_runs.path().to_owned(), String::new())));
        job.limits.disk += *size;
        if self.framework.processes {
            (job.may_fork, job.follows_children) = (true, true);
        }
    }

    /// The sources of a side that `files` name, and that those name in turn, with `files` themselves.
    fn reached<'s>(&'s self, is_sample: bool, files: &'s [String]) -> BTreeSet<&'s String> {
        let (links, mut reached) = (&self.side(is_sample).links, BTreeSet::from_iter(files));
        let mut waiting = Vec::from_iter(files);
        while let Some(user) = waiting.pop().and_then(|name| links.get(name)) {
            let named = links.iter().filter(|(_, other)| !other.offers.is_disjoint(&user.needs));
            waiting.extend(named.map(|it| it.0).filter(|name| reached.insert(name)));
        }
        reached
    }
}

impl Side {
    /// Whether the source `main` has one, and names a function that only `file` defines.
    fn is_run_by(&self, file: &str, main: &str) -> bool {
        let (Some(own), Some(user)) = (self.links.get(file), self.links.get(main)) else {
            return false;
        };
        let text = self.for_builds[main].text();
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        user.has_main
            && !own.has_main
            && text.contains("RUN_TEST")
            && words.any(|word| own.offers.contains(word) && !user.offers.contains(word))
    }

    fn new(builder: &Builder, language: &Language, mut files: Files) -> Result<Self, Abort> {
        let (key, for_runs, mut size) = (Key::of(&files), builder.machine.temp_dir()?, 0);
        let is_large = |name: &String, blob: &mut Blob| {
            blob.bytes().len() > LARGEST_IN_A_BUILD && !language.is_code(name)
        };
        for (name, blob) in files.extract_if(.., is_large) {
            let path = for_runs.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, blob.bytes())?;
            size += (blob.bytes().len() as u64).next_multiple_of(4096);
        }
        let sources =
            files.iter().filter(|(name, _)| language.compiles() && language.is_source(name));
        let links =
            sources.map(|(name, blob)| (name.clone(), language.links(blob.text()))).collect();
        Ok(Self { for_builds: files, links, for_runs, size, key })
    }
}
