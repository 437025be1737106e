//! Running the compiler: once as the language says, then as its retries say.

use std::fs;
use std::io::{ErrorKind, Read};

use rookery_class::{Blob, Files, SourceSet};
use rookery_course::{Retry, Sources, Stage};
use rookery_results::{Message, printable, words};
use rookery_sandbox::{JobLimits, Resource, Termination};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::plan::{BuildPlan, Profile};
use super::posix_names::PosixNames;
use super::speedup::{Ready, Speedups};
use super::stand_ins::StandIns;
use super::tool::{Attempt, DISK, MEMORY, limits, run_tool};
use crate::error::Abort;
use crate::machine::Machine;
use crate::machine::cache::Key;

const LINES_SHOWN: usize = 16;

/// What a build says of the source.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BuildReport {
    /// One line on why it does not build, if it does not.
    pub(crate) error: Option<Message>,
    /// The compiler's first errors.
    pub(crate) output: String,
    pub(crate) notes: Vec<Message>,
}

pub(crate) struct Built {
    pub(crate) report: BuildReport,
    /// The program's files, if it built.
    pub(crate) dir: Option<TempDir>,
    /// All that the compiler said in the attempt that counts.
    pub(crate) said: String,
    /// Whether the compiler failed by itself, and was not stopped at a limit.
    pub(crate) is_refusal: bool,
    /// Whether another try would end the same way.
    pub(crate) is_repeatable: bool,
}

/// One build, from its first attempt to its last retry.
pub(crate) struct Compilation<'a> {
    pub(crate) machine: &'a Machine,
    pub(crate) speedups: &'a Speedups,
    pub(crate) stand_ins: &'a StandIns,
    pub(crate) plan: &'a BuildPlan,
}

/// How far the retries have got.
struct Progress {
    /// The attempt that counts, with what it was given.
    best: Attempt,
    flags: Vec<String>,
    files: Files,
    notes: Vec<Message>,
    is_repeatable: bool,
}

impl Compilation<'_> {
    pub(crate) fn run(&self) -> Result<Built, Abort> {
        if let Some(harness) = &self.plan.harness {
            // A look at the syntax need not wait for the framework.
            let is_named = harness.framework().check.iter().any(|it| it.contains("{prepared}"));
            if is_named || !self.plan.is_a_check() || self.plan.language().compiles() {
                harness.prepare(self.machine)?;
            }
        }
        let mut built = match self.plan.sources.recipe.as_ref().zip(self.plan.workshop.as_ref()) {
            Some((recipe, workshop)) => self.by_recipe(recipe, workshop)?,
            None => self.by_language()?,
        };
        // The sanitizer's library may be installed later.
        built.is_repeatable &= built.dir.is_some() || !self.plan.is_checked();
        Ok(built)
    }

    fn by_language(&self) -> Result<Built, Abort> {
        let Progress { best, mut notes, mut is_repeatable, .. } = self.attempts()?;
        notes.retain(|_| best.succeeded());
        let (error, output) = if best.succeeded() {
            ((!self.has_program(&best)).then(words::no_program), String::new())
        } else {
            is_repeatable &= !self.plan.language().lacks_a_library(&best.said);
            let (first, output) = first_errors(&best.said, &self.plan.sources.units);
            (Some(self.why_stopped(best.termination).unwrap_or(first)), output)
        };
        for name in &self.plan.sources.secret {
            fs::remove_file(best.dir.path().join(name)).or_else(|error| match error.kind() {
                ErrorKind::NotFound => Ok(()),
                _ => Err(error),
            })?;
        }
        Ok(Built {
            is_refusal: error.is_some() && !matches!(best.termination, Termination::Stopped(_)),
            dir: error.is_none().then_some(best.dir),
            report: BuildReport { error, output, notes },
            said: best.said,
            is_repeatable,
        })
    }

    fn attempts(&self) -> Result<Progress, Abort> {
        let (best, files) = (self.first_attempt()?, self.plan.sources.files.clone());
        let is_repeatable = !best.may_be_bad_luck();
        let mut progress =
            Progress { best, flags: Vec::new(), files, notes: Vec::new(), is_repeatable };
        for stage in [Stage::Failure, Stage::Success] {
            for retry in self.plan.language().retries.iter().filter(|retry| retry.after == stage) {
                let Termination::Exited(status) = progress.best.termination else { break };
                if (status == 0) != (stage == Stage::Success) {
                    break;
                }
                for (name, text) in &retry.files {
                    progress.files.entry(name.clone()).or_insert_with(|| Blob::new(text));
                }
                // What mends a program that builds would hide its bugs from the checks.
                let is_wanted = stage == Stage::Failure
                    || retry.combines
                    || !matches!(self.plan.profile, Profile::Instrumented { .. });
                if is_wanted
                    && retry.fits(&progress.best.said, self.texts())
                    && self.retry(retry, &mut progress)?
                    && !retry.combines
                {
                    break;
                }
            }
        }
        Ok(progress)
    }

    /// Says whether the retry counts.
    fn retry(&self, retry: &Retry, progress: &mut Progress) -> Result<bool, Abort> {
        let flags = [&progress.flags[..], &retry.flags].concat();
        let try_once = |progress: &mut Progress| {
            let attempt = self.attempt(&flags, &progress.files, &[])?;
            progress.is_repeatable &= !attempt.may_be_bad_luck();
            let is_a_step = retry.combines
                && retry.after == Stage::Failure
                && matches!(attempt.termination, Termination::Exited(_));
            let counts = attempt.succeeded() || is_a_step;
            if counts {
                progress.best = attempt;
            }
            Ok::<_, Abort>(counts)
        };
        let mut counts = false;
        if let Some(header) = &retry.posix_header {
            // One error can hide another, and the header may bring further names.
            let mut names = PosixNames::default();
            while !progress.best.succeeded() && names.learn(&progress.best.said, self.texts()) {
                progress.files.insert(header.clone(), Blob::new(names.header()));
                counts |= try_once(progress)?;
            }
        } else {
            counts = try_once(progress)?;
        }
        if counts {
            progress.flags = flags;
            progress.notes.push(retry.note.clone());
        }
        Ok(counts)
    }

    /// Those of the program's sources and headers.
    fn texts(&self) -> impl Iterator<Item = &str> {
        let files = self.plan.sources.files.iter();
        files.filter(|(name, _)| self.plan.language().is_code(name)).map(|(_, blob)| blob.text())
    }

    /// A compiler is content with `package solution` or a Pascal unit, which cannot be run.
    fn has_program(&self, built: &Attempt) -> bool {
        let Some(name) =
            self.plan.language().run[0].strip_prefix("{dir}/").filter(|_| !self.plan.is_a_check())
        else {
            return true;
        };
        let mut magic = [0; 4];
        let file = fs::File::open(built.dir.path().join(self.plan.values().fill(name)));
        let is_read = file.and_then(|mut file| file.read_exact(&mut magic)).is_ok();
        is_read && (magic == *b"\x7fELF" || magic.starts_with(b"#!"))
    }

    /// A failure that a speed-up could have caused is not held against the source.
    fn first_attempt(&self) -> Result<Attempt, Abort> {
        let speedups = self.speedups.ready(self.machine, self.plan);
        if let Some(quick) = self.with_built_tests(&speedups)?.filter(Attempt::succeeded) {
            return Ok(quick);
        }
        let attempt = self.attempt(&[], &self.plan.sources.files, &speedups)?;
        let is_suspect = |ready: &Ready<'_>| match attempt.termination {
            Termination::Exited(0) | Termination::Stopped(Resource::Cpu | Resource::Wall) => false,
            Termination::Exited(_) => {
                ready.speedup.suspect.as_ref().is_some_and(|s| s.is_in(&attempt.said))
            }
            _ => ready.speedup.worth_from > 1,
        };
        if speedups.iter().any(is_suspect) {
            self.attempt(&[], &self.plan.sources.files, &[])
        } else {
            Ok(attempt)
        }
    }

    /// Links the object of the tests that was built for an earlier program, if it is the same for this.
    fn with_built_tests(&self, speedups: &[Ready<'_>]) -> Result<Option<Attempt>, Abort> {
        const OBJECT: &str = "rookery-tests.o";
        let SourceSet { files, units, suite, .. } = &self.plan.sources;
        let Some((suite, harness)) = suite.as_ref().zip(self.plan.harness.as_ref()) else {
            return Ok(None);
        };
        let command = &harness.framework().precompile;
        if command.is_empty() || self.plan.is_a_check() || self.plan.profile != Profile::Judged {
            return Ok(None);
        }
        let mut others =
            Vec::from_iter(units.iter().filter(|it| !suite.units.contains(it)).cloned());
        let mut seen = files.clone();
        seen.retain(|name, _| !others.contains(name));
        let build = || {
            let made = self.compile(command, &suite.units, &[], &seen, &[]).ok();
            fs::read(made.filter(Attempt::succeeded)?.dir.path().join(OBJECT)).ok().map(Blob::new)
        };
        let key =
            Key::of(&(&seen, &suite.units, self.plan.sources.include_flags(self.plan.language())));
        let Some(object) = harness.object(key, build) else { return Ok(None) };
        others.push(OBJECT.into());
        let files = files.clone().into_iter().chain([(OBJECT.into(), object)]).collect();
        let linked = self.compile(&self.plan.language().build, &others, &[], &files, speedups)?;
        fs::remove_file(linked.dir.path().join(OBJECT))?;
        Ok(Some(linked))
    }

    fn attempt(
        &self,
        flags: &[String],
        files: &Files,
        speedups: &[Ready<'_>],
    ) -> Result<Attempt, Abort> {
        let units = &self.plan.sources.units[..];
        let command = match &self.plan.harness {
            Some(_) if units.is_empty() && self.plan.is_a_check() => &[][..],
            Some(harness) if self.plan.is_a_check() => &harness.framework().check,
            _ => &self.plan.language().build,
        };
        if self.plan.language().sources != Sources::Each || units.is_empty() {
            return self.compile(command, units, flags, files, speedups);
        }
        for unit in units[1..].chunks(1) {
            let attempt = self.compile(command, unit, flags, files, speedups)?;
            if !attempt.succeeded() {
                return Ok(attempt);
            }
        }
        self.compile(command, &units[..1], flags, files, speedups)
    }

    fn compile(
        &self,
        command: &[String],
        units: &[String],
        flags: &[String],
        files: &Files,
        speedups: &[Ready<'_>],
    ) -> Result<Attempt, Abort> {
        let mut values = self.plan.values();
        values.sources = units.to_vec();
        values.flags.extend(self.plan.sources.include_flags(self.plan.language()));
        values.flags.extend(self.plan.flags());
        values.flags.extend_from_slice(flags);
        values.flags.extend(speedups.iter().flat_map(Ready::flags));
        let mut job = self.plan.job(command, values, limits(self.plan.time_limit));
        for ready in speedups {
            match &ready.speedup.seed {
                Some(place) => job.seeds.push((ready.dir.clone(), place.clone())),
                None => job.view = job.view.with(&ready.dir),
            }
        }
        if self.plan.is_checked() {
            self.stand_ins.serve(self.machine, self.plan, &mut job)?;
        }
        run_tool(self.machine, job, files)
    }

    pub(super) fn why_stopped(&self, termination: Termination) -> Option<Message> {
        let Termination::Stopped(resource) = termination else { return None };
        let limit = match resource {
            Resource::Cpu => words::of_cpu_time(self.plan.time_limit.as_millis()),
            Resource::Wall => words::of_waiting(limits(self.plan.time_limit).wall.as_millis()),
            Resource::Memory => words::of_memory(MEMORY),
            Resource::Output => words::of_messages(limits(self.plan.time_limit).output),
            Resource::Disk => words::of_files(DISK),
            Resource::Tasks => words::processes(JobLimits::TASKS),
        };
        Some(words::build_stopped(limit))
    }
}

/// The first line that reports an error, and the lines from there on.
pub(super) fn first_errors(said: &str, sources: &[String]) -> (Message, String) {
    let lines: Vec<&str> = said.lines().collect();
    let reports = |line: &&str| {
        [
            "error:",
            "error[",
            "Error:",
            "Fatal:",
            "undefined reference",
            "multiple definition",
            "error CS",
        ]
        .iter()
        .any(|sign| line.contains(sign))
    };
    let names_source =
        || lines.iter().position(|line| sources.iter().any(|source| line.contains(source)));
    let first = lines.iter().position(reports).or_else(names_source).unwrap_or(0);
    // A few lines before it give its place; more than a few are warnings.
    let start = if first > 6 { first - 1 } else { 0 };
    let cut = |line: &&str| printable(line.trim_end().as_bytes(), 200);
    let shown: Vec<String> = lines.iter().skip(start).take(LINES_SHOWN).map(cut).collect();
    let headline =
        lines.get(first).map_or_else(words::silent_compiler, |it| Message::verbatim(cut(it)));
    (headline, shown.join("\n"))
}
