//! A problem folder in the making. Dropped unfinished, it leaves nothing behind.

use std::fs::{self, File};
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rookery_course::schema::{
    DEFAULT_OUTPUT_KIB, MEMORY_LIMIT_KIB, OUTPUT_LIMIT_KIB, ProblemKeys, TIME_LIMIT_MS,
};
use rookery_course::{Course, Problem, fold};
use rookery_files::{Decoder, Error, temporary_folder};
use rookery_results::{ProblemId, Scoring};
use tempfile::TempDir;

use crate::fault::Result;
use crate::file_names::{first_free, free_path, plain_name};
use crate::imported::{Imported, Unsettled};
use crate::order::{Maker, Order};
use crate::points::{self, Subtask, Worth};
use crate::test_data::TestData;
use crate::tree::Tree;

/// The limit under which solutions are timed when the package has none.
const MEASURING_LIMIT_MS: u64 = 20_000;

/// What all the problems of one import share.
pub(super) struct Staging<'a> {
    pub(super) course: &'a Course,
    pub(super) into: &'a Path,
    /// The folder that holds the package.
    pub(super) beside: &'a Path,
    pub(super) maker: Maker<'a>,
}

impl Staging<'_> {
    pub(super) fn decoder(&self) -> &Decoder {
        &self.course.settings().decoder
    }

    /// A folder named with an ID that no other problem of this import answers to.
    fn free_dir(&self, name: &str) -> PathBuf {
        let id = plain_name(&name.to_lowercase().replace('.', " "));
        let others = fs::read_dir(self.into).into_iter().flatten().flatten();
        let taken: Vec<String> = others.map(|it| fold(&it.file_name().to_string_lossy())).collect();
        self.into.join(first_free(&id, |id| !taken.contains(&fold(id))))
    }
}

pub(super) struct Draft<'a> {
    pub(super) staging: &'a Staging<'a>,
    dir: TempDir,
    /// What the ID is made from.
    pub(super) name: String,
    pub(super) keys: ProblemKeys,
    pub(super) notes: Vec<String>,
    pub(super) time_multiplier: Option<f64>,
    /// With paths from the problem's folder.
    pub(super) unsettled: Vec<Unsettled>,
    pub(super) tests: TestData,
    /// With none, `keys.scoring` says how the tests add up.
    pub(super) subtasks: Vec<Subtask>,
    /// Where the package keeps `testlib.h`.
    pub(super) testlib: Option<PathBuf>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(staging: &'a Staging, name: &str) -> Result<Self> {
        let dir = temporary_folder(staging.into)?;
        Ok(Self {
            staging,
            tests: TestData::new(dir.path().join("tests"), staging.decoder()),
            dir,
            name: name.to_owned(),
            keys: ProblemKeys::default(),
            notes: Vec::new(),
            time_multiplier: None,
            unsettled: Vec::new(),
            subtasks: Vec::new(),
            testlib: None,
        })
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// `folder/name`, or else the same with a number.
    pub(super) fn free_name(&self, folder: &str, name: &str) -> String {
        let path = free_path(&self.dir.path().join(folder), name);
        format!("{folder}/{}", path.file_name().unwrap_or_default().display())
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result {
        self.create(name, |path| fs::write(path, text))
    }

    pub(super) fn copy(&self, tree: &Tree, from: &str, to: &str) -> Result {
        let source = tree.take(from)?;
        // Not `fs::copy`, which would bring along a read-only package's permissions.
        self.create(to, |path| {
            io::copy(&mut File::open(source)?, &mut File::create(path)?).map(drop)
        })
    }

    pub(super) fn copy_folder(&self, folder: &Tree, to: &str) -> Result {
        folder.files().try_for_each(|file| self.copy(folder, file, &format!("{to}/{file}")))
    }

    fn create(&self, name: &str, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result {
        let path = self.path(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fill(&path));
        Ok(made.map_err(Error::io(&path, "write it"))?)
    }

    pub(super) fn set_time_limit(&mut self, millis: Option<f64>) {
        self.keys.time_limit_ms = self.within("time_limit_ms", millis, TIME_LIMIT_MS);
    }

    pub(super) fn set_memory_limit(&mut self, kib: Option<f64>) {
        self.keys.memory_limit_kib = self.within("memory_limit_kib", kib, MEMORY_LIMIT_KIB);
    }

    pub(super) fn set_output_limit(&mut self, kib: Option<f64>) {
        self.keys.output_limit_kib = self.within("output_limit_kib", kib, OUTPUT_LIMIT_KIB);
    }

    fn within(&mut self, key: &str, asked: Option<f64>, range: RangeInclusive<u64>) -> Option<u64> {
        let asked = asked?.round() as u64;
        let limit = asked.clamp(*range.start(), *range.end());
        if limit != asked {
            self.note(format!("`{key}` is {limit}, the nearest possible to the package's {asked}"));
        }
        Some(limit)
    }

    /// Has the judge make files of tests. The limits and the problem's own programs must be set by now.
    pub(super) fn make(&self, orders: &[Order]) -> Result {
        if orders.is_empty() {
            return Ok(());
        }
        self.keys.write(&self.path(""))?;
        let mut problem = Problem::load(&self.path(""), self.staging.decoder())?;
        problem.id = ProblemId::new(self.name.clone());
        let made = (self.staging.maker)(&problem, orders);
        made.map_err(|why| format!("its tests cannot be made: {why}").into())
    }

    pub(super) fn finish(mut self) -> Result<Imported> {
        if self.tests.added.is_empty() {
            let why = "it has no tests; import a package of Kattis, Polygon, Hydro or DMOJ, an FPS \
                       XML file, or pairs of files such as 1.in and 1.out";
            return Err(why.into());
        }
        self.fill_groups()?;
        if self.tests.longest_answer == 0
            && self.keys.interactor.is_none()
            && !self.has("solutions/accepted")
        {
            self.note("the tests have no answers to verify; name a `reference` in problem.toml");
        }
        self.fill_limits();
        let title = self.keys.title.get_or_insert_with(|| self.name.clone());
        *title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let heading = format!("# {title}\n");
        if !self.has("statement.md") {
            self.write("statement.md", &heading)?;
            self.note("the package has no statement; write one in statement.md");
        }

        let dir = self.staging.free_dir(&self.name);
        fs::rename(self.dir.path(), &dir).map_err(Error::io(&dir, "make this folder"))?;
        self.dir.disable_cleanup(true);
        self.unsettled.iter_mut().for_each(|solution| solution.path = dir.join(&solution.path));
        let Self { notes, time_multiplier, unsettled, keys, .. } = self;
        let id = dir.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut imported =
            Imported { dir, id, notes, time_multiplier, unsettled, keys, unrunnable: Vec::new() };
        imported.choose_reference().map_err(|error| {
            let _ = fs::remove_dir_all(&imported.dir);
            error.message().to_owned()
        })?;
        Ok(imported)
    }

    /// Sets `accept_score` for a checker or an interactor that gives points, not shares.
    pub(super) fn expect_points(&mut self) -> Result {
        let mut full: Vec<_> = self.subtasks.iter().flat_map(|it| it.worth.full_scores()).collect();
        full.retain(|&points| points > 0.0);
        full.dedup();
        if full.len() > 1 {
            let why = "its checker gives points, and its tests differ in their full points; have \
                       the checker give a share from 0 to 1, and set the problem by hand";
            return Err(why.into());
        }
        self.keys.accept_score = full.pop();
        Ok(())
    }

    fn fill_groups(&mut self) -> Result {
        if self.subtasks.is_empty() && self.keys.scoring == Scoring::Tests {
            let each = self.tests.added.iter().map(|test| (test.clone(), 1.0));
            self.subtasks.push(Subtask::new("tests", Worth::Each(each.collect())));
        }
        let stored = self.tests.stored();
        self.keys.groups = points::groups(&self.subtasks, &stored)?;
        if !self.keys.groups.is_empty() {
            self.keys.scoring = Scoring::Tests;
        }
        if stored.iter().all(|name| name.starts_with("sample/")) {
            self.note("every test is a sample; add secret ones with `grader add-test`");
        }
        Ok(())
    }

    fn fill_limits(&mut self) {
        self.time_multiplier = self.time_multiplier.filter(|_| self.has("solutions/accepted"));
        if self.time_multiplier.is_some() {
            self.keys.time_limit_ms = Some(MEASURING_LIMIT_MS);
        }
        if self.keys.time_limit_ms.is_none() {
            self.note("the package has no time limit; set `time_limit_ms` in problem.toml");
        }
        if self.keys.memory_limit_kib.is_none() {
            self.note("the package has no memory limit; set `memory_limit_kib` in problem.toml");
        }
        // Twice the longest answer leaves room for other spacing and more decimals.
        let needed = self.tests.longest_answer.div_ceil(512);
        if self.keys.output_limit_kib.is_none() && needed > DEFAULT_OUTPUT_KIB {
            self.set_output_limit(Some(needed as f64));
        }
    }
}
