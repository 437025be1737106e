//! A course's languages on one machine: finding their toolchains, and building with them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use rookery_class::{Files, SourceSet};
use rookery_course::{Course, Language, Languages};
use rookery_results::Message;
use rookery_sandbox::Secrets;

use super::build::{
    BuildPlan, BuildReport, Compilation, Executable, Harness, PATIENCE, Profile, Speedups,
    StandIns, require_runner, self_test,
};
use super::toolchain::{CourseFiles, Toolchain, Workshop};
use crate::error::{Abort, Error};
use crate::machine::cache::{Journal, Key, Shelf};
use crate::machine::{Machine, Options, lock};

pub(crate) struct Builder {
    pub(crate) speedups: Speedups,
    stand_ins: StandIns,
    /// By the language and the recipe.
    workshops: Mutex<HashMap<Key, Arc<Workshop>>>,
    /// By the framework and the files of it that the course has.
    harnesses: Mutex<HashMap<Key, Arc<Harness>>>,
    pub(crate) languages: Languages,
    /// By their IDs.
    installed: HashMap<String, Installed>,
    /// Where a tool's relative path starts.
    pub(crate) base: PathBuf,
    time_limit: Duration,
    pub(crate) machine: Machine,
}

/// What has been learnt of a language here. Each is found out when it is first needed.
#[derive(Default)]
struct Installed {
    toolchain: OnceLock<Result<Arc<Toolchain>, Abort>>,
    self_test: OnceLock<Result<(), Abort>>,
    checks: OnceLock<Option<Profile>>,
    course_files: OnceLock<(Key, CourseFiles)>,
}

impl Builder {
    /// Proves the isolation. Only `doctor` works outside a course.
    pub(crate) fn new(course: Option<&Course>, options: Options) -> Result<Self, Error> {
        let root = course.map(|course| course.root().to_owned());
        let languages = course.map_or_else(Languages::default, |it| it.languages().clone());
        let all = || languages.iter().chain(languages.frameworks());
        let secrets = root.as_ref().map_or_else(Secrets::default, |root| Secrets {
            places: vec![root.clone()],
            linked: vec![root.join("problems")],
            shared: all().flat_map(|it| CourseFiles::shared(it, root)).collect(),
        });
        Ok(Self {
            speedups: Speedups::default(),
            stand_ins: StandIns::default(),
            workshops: Mutex::default(),
            harnesses: Mutex::default(),
            installed: all().map(|it| (it.id.clone(), Installed::default())).collect(),
            languages,
            // With no course, a pattern such as `lib/**/*.jar` must not search the whole system.
            base: root.unwrap_or_else(|| "/nonexistent".into()),
            time_limit: course.map_or(PATIENCE, |course| course.settings().build_time_limit),
            machine: Machine::new(options, secrets)?,
        })
    }

    pub(crate) fn language(&self, extension: &str) -> Result<&Language, Abort> {
        self.languages.of_file(&format!(".{extension}")).ok_or_else(|| {
            let known: Vec<_> =
                self.languages.usual().flat_map(|it| it.extensions.clone()).collect();
            Abort::JudgeError(format!(
                "no language has the extension `.{extension}`; use one of {}, or add the \
                 language in course.toml",
                known.join(", ")
            ))
        })
    }

    /// The course's headers and modules, which every problem's own programs may use.
    pub(crate) fn include_dir(&self) -> PathBuf {
        self.base.join("include")
    }

    /// Looks for it the first time. An error says what to install.
    pub(crate) fn toolchain(&self, language: &Language) -> Result<&Arc<Toolchain>, Abort> {
        let find = || Toolchain::find(&self.machine, language, &self.base).map(Arc::new);
        self.installed[&language.id].toolchain.get_or_init(find).as_ref().map_err(Abort::clone)
    }

    /// That of the language itself, without any framework.
    fn plain(&self, toolchain: &Toolchain) -> Result<&Arc<Toolchain>, Abort> {
        let language = self.languages.named(toolchain.language.plain_id());
        self.toolchain(language.expect("a framework's language exists"))
    }

    /// `brought` are the framework's own files, as far as the course has them.
    pub(crate) fn harness(
        &self,
        framework: &Language,
        brought: &Files,
    ) -> Result<Arc<Harness>, Abort> {
        let (toolchain, key) = (self.toolchain(framework)?, Key::of(&(&framework.id, brought)));
        let new = || Arc::new(Harness::new(toolchain, brought));
        Ok(Arc::clone(lock(&self.harnesses).entry(key).or_insert_with(new)))
    }

    /// Whether a right program builds and runs. It is tried once in a command.
    pub(crate) fn self_test(&self, toolchain: &Arc<Toolchain>) -> Result<(), Abort> {
        let toolchain = self.plain(toolchain)?;
        let test = || self_test(&self.machine, &self.speedups, toolchain, Profile::Judged);
        self.installed[&toolchain.language.id].self_test.get_or_init(test).clone()
    }

    /// The fullest instrumented profile in which a right program builds and runs, if any does.
    pub(crate) fn checks(&self, toolchain: &Arc<Toolchain>) -> Option<Profile> {
        let toolchain = self.plain(toolchain).ok()?;
        let works = |&profile: &Profile| {
            self_test(&self.machine, &self.speedups, toolchain, profile).is_ok()
        };
        let find = || {
            [true, false]
                .map(|is_zeroing| Profile::Instrumented { is_zeroing })
                .into_iter()
                .find(works)
        };
        *self.installed[&toolchain.language.id].checks.get_or_init(find)
    }

    /// Builds a program that is needed just once, and gives all that the compiler said of it.
    pub(crate) fn build_once(
        &self,
        plan: &BuildPlan,
    ) -> Result<(Option<Executable>, String), Abort> {
        let compilation = self.compilation(plan);
        let built = compilation.run()?;
        Ok((built.dir.map(|dir| Executable::new(&compilation, dir)), built.said))
    }

    pub(crate) fn plan(&self, sources: SourceSet) -> Result<BuildPlan, Abort> {
        let toolchain = self.toolchain(self.language_of(&sources))?;
        let content = self.content_key(&sources);
        let plan =
            BuildPlan::new(&self.machine, Arc::clone(toolchain), sources, content, self.time_limit);
        if let Some(suite) = &plan.sources.suite {
            let harness = self.harness(&toolchain.language, &suite.brought)?;
            return Ok(plan.in_harness(harness));
        }
        let Some(recipe) = &plan.sources.recipe else { return Ok(plan) };
        let find = || Arc::new(Workshop::find(&self.machine, toolchain, recipe));
        let key = Key::of(&(toolchain.fingerprint, recipe));
        let workshop = Arc::clone(lock(&self.workshops).entry(key).or_insert_with(find));
        require_runner(&workshop, recipe)?;
        Ok(plan.in_workshop(workshop))
    }

    fn compilation<'a>(&'a self, plan: &'a BuildPlan) -> Compilation<'a> {
        let Self { machine, speedups, stand_ins, .. } = self;
        Compilation { machine, speedups, stand_ins, plan }
    }

    /// For one of a problem's own programs, which the students' limit on a build is not meant for. The
    /// key is the same, since a build that runs out of time is never remembered.
    pub(crate) fn own_plan(&self, sources: SourceSet) -> Result<BuildPlan, Abort> {
        Ok(self.plan(sources)?.with_at_least(PATIENCE))
    }

    /// Covers all that the course contributes to a program: its sources, its language's
    /// definition, and the course's files that it can read. It is the same on every machine.
    pub(crate) fn content_key(&self, sources: &SourceSet) -> Key {
        let language = self.language_of(sources);
        Key::of(&(sources, self.course_files(language).0, self.time_limit))
    }

    /// A file of the course that some program could read, and that has changed since it was hashed.
    pub(crate) fn changed_file(&self) -> Option<&Path> {
        let mut known =
            self.installed.values().filter_map(|installed| installed.course_files.get());
        known.find_map(|(_, files)| files.watched.changed())
    }

    fn course_files(&self, language: &Language) -> &(Key, CourseFiles) {
        self.installed[&language.id].course_files.get_or_init(|| {
            let files = CourseFiles::of(language, &self.base);
            (Key::of(&(language, files.key)), files)
        })
    }

    /// Takes the program from the cache or builds it. There is none after a Compile Error.
    pub(crate) fn build(
        &self,
        plan: &BuildPlan,
        journal: &Journal,
    ) -> Result<(BuildReport, Option<Executable>), Abort> {
        let (machine, cache) = (&self.machine, self.machine.cache());
        let compilation = self.compilation(plan);
        match journal.get::<BuildReport>(plan.key) {
            Some(report) if report.error.is_some() => return Ok((report, None)),
            Some(report) => {
                let dir = machine.temp_dir()?;
                plan.harness.iter().try_for_each(|harness| harness.prepare(machine))?;
                if cache.is_some_and(|cache| cache.fetch(Shelf::Builds, plan.key, dir.path())) {
                    return Ok((report, Some(Executable::new(&compilation, dir))));
                }
            }
            None => {}
        }
        let built = compilation.run()?;
        if built.is_refusal {
            // If the toolchain refuses a right program too, the fault is not the student's.
            self.self_test(&plan.toolchain)?;
        }
        let is_sound = self.changed_file().is_none();
        if let (Some(cache), Some(dir), true) = (cache, &built.dir, is_sound) {
            cache.store(Shelf::Builds, plan.key, dir.path());
        }
        if built.is_repeatable && is_sound {
            journal.put(plan.key, &built.report);
        }
        Ok((built.report, built.dir.map(|dir| Executable::new(&compilation, dir))))
    }

    /// For a program that is expected to build. The inner error is the compiler's first.
    pub(crate) fn executable(
        &self,
        plan: &BuildPlan,
    ) -> Result<Result<Executable, Message>, Abort> {
        let (report, executable) = self.build(plan, &plan.journal(&self.machine))?;
        Ok(executable.ok_or_else(|| report.error.unwrap_or_default()))
    }

    fn language_of(&self, sources: &SourceSet) -> &Language {
        let mut all = self.languages.iter().chain(self.languages.frameworks());
        all.find(|it| it.id == sources.language).expect("a language comes from its builder")
    }
}
