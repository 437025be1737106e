//! `grader verify`.

use std::path::{Path, PathBuf};

use clap::Args;
use rookery_report::{github, json, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::{CourseFlag, Format, Judging};
use crate::shutdown::Shutdown;

/// Check the problems themselves: inputs, answers and solutions. This is the command for CI
#[derive(Args)]
#[command(after_help = "Example:\n  grader verify --strict")]
pub(crate) struct Verify {
    /// Only this problem, or this homework's
    id: Option<String>,
    /// Count warnings as faults
    #[arg(long)]
    strict: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    judging: Judging,
}

impl Verify {
    pub(crate) fn run(mut self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let mut course = course.open()?;
        let is_homework = |name: &mut String| {
            course.settings().assignments.iter().any(|it| it.id == *name)
                && course.problem_ids().iter().all(|id| id.as_str() != name)
        };
        if let Some(homework) = self.id.take_if(is_homework) {
            course = course.for_assignment(&homework)?;
        }
        // A problem that does not load is a finding; a clash between two is an error.
        let loads = |id| {
            rookery_course::Problem::load(&course.problem_dir(id), &course.settings().decoder)
                .is_ok()
        };
        if self.id.is_none() && course.problem_ids().iter().all(loads) {
            course.problems()?;
        }
        let ids = course
            .problem_ids()
            .iter()
            .filter(|id| self.id.as_ref().is_none_or(|only| only == id.as_str()));
        let mut dirs: Vec<PathBuf> = ids.map(|id| course.problem_dir(id)).collect();
        if let (Some(name), true) = (&self.id, dirs.is_empty()) {
            dirs.push(course.problem(name)?.dir);
        }

        let judge = self.judging.judge(&course, shutdown, Vec::new())?;
        let verification = console::with_progress("Verifying", |listener| {
            judge.verify(&dirs, self.strict, listener)
        })?;
        match self.format {
            Format::Text => console::text(text::verification(&verification, course.root())),
            Format::Json => console::document(json::verification(&verification, course.root())),
        }?;
        if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
            // GitHub wants paths from the top of the repository, and reads stderr as well.
            let top = std::env::var_os("GITHUB_WORKSPACE")
                .and_then(|top| Path::new(&top).canonicalize().ok());
            let top = top.filter(|top| course.root().starts_with(top));
            let annotations =
                github::annotations(&verification, top.as_deref().unwrap_or(course.root()));
            match self.format {
                Format::Text => console::document(annotations)?,
                Format::Json => console::aside(annotations),
            }
        }
        Ok(verification.worst().into())
    }
}
