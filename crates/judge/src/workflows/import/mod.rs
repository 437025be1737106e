//! `import`: converting another judge's package, judging it, and adding it to the course.

mod making;
mod solutions;
mod validators;

use std::fs;
use std::path::{Path, PathBuf};

use rookery_course::{Course, Problem};
use rookery_files::Decoder;
use rookery_import::{Imported, read_package};
use rookery_results::{ProblemId, Verification};

pub(crate) use self::solutions::settle;
use super::verify::{Rigour, verify};
use crate::error::Error;
use crate::event::{Event, Listener};
use crate::program::Builder;

/// A package on its way into a course: [read](crate::Judge::read_import) it,
/// [check](crate::Judge::check_import) it, install it.
#[derive(Debug)]
pub struct Import<'c> {
    course: &'c Course,
    /// Where each problem waits under its real name, so that findings read as they will later.
    named: PathBuf,
    problems: Vec<(ProblemId, Imported)>,
    answers_in_doubt: bool,
}

impl<'c> Import<'c> {
    pub(crate) fn read(
        builder: &Builder,
        course: &'c Course,
        path: &Path,
        id: Option<&str>,
        staging: &Path,
        listener: Listener<'_>,
    ) -> Result<Self, Error> {
        let (converted, named) = (staging.join("converted"), staging.join("problems"));
        for dir in [&converted, &named] {
            fs::create_dir(dir).map_err(Error::cannot("make it", dir))?;
        }
        let package = read_package(course, path, &converted, |problem, orders| {
            making::make(builder, problem, orders, listener).map_err(|error| error.to_string())
        });
        builder.machine.still_wanted()?;
        let package = package?;
        let ids = package.iter().zip(1..).map(|(problem, number)| match id {
            None => course.free_id(&problem.id),
            Some(id) if package.len() == 1 => course.free_id(id),
            Some(id) => course.free_id(&format!("{id}-{number}")),
        });
        let ids = ids.collect::<Result<Vec<_>, _>>().map_err(|error| {
            Error::Usage(format!("cannot import under this ID (set one with --id): {error}"))
        })?;
        let problems = ids.into_iter().zip(package).collect();
        Ok(Self { course, named, problems, answers_in_doubt: false })
    }

    pub(crate) fn check(
        &mut self,
        builder: &Builder,
        listener: Listener<'_>,
    ) -> Result<Verification, Error> {
        let (settings, mut dirs) = (self.course.settings(), Vec::new());
        for (id, problem) in &mut self.problems {
            let warn = |note: &str| listener(Event::Warning(&format!("{id}: {note}")));
            let was_solved = is_solved(problem)?;
            let has_partial = settle(builder, settings, problem, listener)?;
            validators::drop_failing(builder, settings, problem, listener)?;
            problem.notes.iter().for_each(|note| warn(note));
            // With them all set aside, `verify` would have nothing to hold the answers against.
            if was_solved && !is_solved(problem)? && !has_partial {
                warn("no accepted solution passes, so the answers may be wrong");
                self.answers_in_doubt = true;
            }
            let dir = self.named.join(id.as_str());
            fs::rename(&problem.dir, &dir).map_err(Error::cannot("move it", &dir))?;
            problem.dir.clone_from(&dir);
            dirs.push(dir);
        }
        verify(builder, settings, &dirs, Rigour::Imported, listener)
    }

    /// Whether the check found a problem none of whose accepted solutions passes.
    pub fn answers_in_doubt(&self) -> bool {
        self.answers_in_doubt
    }

    /// Moves the problems into the course one by one, and tells `each` of every one that is in.
    pub fn install(self, each: &mut dyn FnMut(&ProblemId)) -> Result<(), Error> {
        for (id, problem) in &self.problems {
            self.course.install(&problem.dir, id)?;
            each(id);
        }
        Ok(())
    }
}

/// An imported problem has a reference for as long as it has an accepted solution.
fn is_solved(imported: &Imported) -> Result<bool, Error> {
    Ok(Problem::load(&imported.dir, &Decoder::default())?.reference.is_some())
}
