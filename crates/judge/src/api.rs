//! [`Judge`], the front through which callers reach the workflows. It holds no logic.

use std::path::{Path, PathBuf};

use rookery_class::Class;
use rookery_course::{Course, Problem, Settings};
use rookery_files::Source;
use rookery_import::Imported;
use rookery_results::{HackReport, Isolation, Results, Verification};

use crate::error::Error;
use crate::event::Listener;
use crate::machine::Options;
use crate::program::Builder;
use crate::workflows::add_test::TestMaker;
use crate::workflows::grade::{self, GradeOptions};
use crate::workflows::hack::{self, HackOptions};
use crate::workflows::import::{self, Import};
use crate::workflows::target::Target;
use crate::workflows::verify::{self, Rigour};

/// Judges programs for one course.
pub struct Judge<'c> {
    course: &'c Course,
    settings: &'c Settings,
    builder: Builder,
}

impl<'c> Judge<'c> {
    /// Reads the course's languages and proves the isolation.
    pub fn new(course: &'c Course, options: Options) -> Result<Self, Error> {
        Ok(Self {
            course,
            settings: course.settings(),
            builder: Builder::new(Some(course), options)?,
        })
    }

    /// The isolation in force.
    pub fn isolation(&self) -> Isolation {
        self.builder.machine.isolation()
    }

    /// The shell's hard limits that could make a right program fail, such as `ulimit -s 8192`.
    pub fn inherited_limits(&self) -> &[String] {
        self.builder.machine.inherited_limits()
    }

    /// Grades the class's submissions to `problems`.
    pub fn grade(
        &self,
        problems: &[Problem],
        class: Class,
        options: GradeOptions,
        listener: Listener<'_>,
    ) -> Result<Results, Error> {
        grade::grade(&self.builder, self.settings, problems, class, options, listener)
    }

    /// Judges one file. It belongs to no student, so no override applies.
    pub fn run(
        &self,
        problem: &Problem,
        file: &str,
        source: Source,
        fail_fast: bool,
        listener: Listener<'_>,
    ) -> Result<Results, Error> {
        let options = GradeOptions { fail_fast, ..Default::default() };
        self.run_with(problem, file, source, options, listener)
    }

    /// As [`Judge::run`], with all the options of a class but `shard`.
    pub fn run_with(
        &self,
        problem: &Problem,
        file: &str,
        source: Source,
        options: GradeOptions,
        listener: Listener<'_>,
    ) -> Result<Results, Error> {
        let target = Target { file: file.to_owned(), source };
        grade::run(&self.builder, self.settings, problem, target, options, listener)
    }

    /// Checks the problems in these folders. With `strict`, each warning is a fault.
    pub fn verify(
        &self,
        dirs: &[PathBuf],
        strict: bool,
        listener: Listener<'_>,
    ) -> Result<Verification, Error> {
        let rigour = if strict { Rigour::Strict } else { Rigour::Usual };
        verify::verify(&self.builder, self.settings, dirs, rigour, listener)
    }

    /// Tries to break each target.
    pub fn hack(
        &self,
        problem: &Problem,
        targets: &[Target],
        options: HackOptions,
        listener: Listener<'_>,
    ) -> Result<HackReport, Error> {
        hack::hack(&self.builder, self.settings, problem, targets, options, listener)
    }

    /// Makes faulty variations of the accepted solutions, and tries to break those that pass the tests.
    pub fn hack_mutants(
        &self,
        problem: &Problem,
        options: HackOptions,
        listener: Listener<'_>,
    ) -> Result<HackReport, Error> {
        hack::hack_mutants(&self.builder, self.settings, problem, options, listener)
    }

    /// Measures the time limit if the package has none, and files each solution under the
    /// verdict that it gets. One whose verdict the package does not allow is set aside, with a note.
    pub fn settle(&self, imported: &mut Imported, listener: Listener<'_>) -> Result<(), Error> {
        import::settle(&self.builder, self.settings, imported, listener).map(drop)
    }

    /// Converts the package at `path` into `staging`, a folder from [`Course::staging`], and makes
    /// the tests that it lacks. With `id`, its problems become `ID`, or `ID-1`, `ID-2` and so on.
    pub fn read_import(
        &self,
        path: &Path,
        id: Option<&str>,
        staging: &Path,
        listener: Listener<'_>,
    ) -> Result<Import<'c>, Error> {
        Import::read(&self.builder, self.course, path, id, staging, listener)
    }

    /// [Settles](Self::settle) and verifies each problem of a package. Its notes come as warnings.
    pub fn check_import(
        &self,
        import: &mut Import<'_>,
        listener: Listener<'_>,
    ) -> Result<Verification, Error> {
        import.check(&self.builder, listener)
    }
}

impl<'j> TestMaker<'j> {
    /// Nothing is built until it is needed.
    pub fn new(judge: &'j Judge<'j>, problem: &'j Problem) -> Result<Self, Error> {
        Self::with(&judge.builder, problem)
    }
}
