//! `import`: converting another judge's package, judging it, and adding it to the course.

mod fitness;
mod making;
mod solutions;
mod validators;

use std::fs;
use std::path::{Path, PathBuf};

use rookery_import::{Imported, Package, read_package};
use rookery_results::{ProblemId, Verification};

use self::solutions::settle;
use super::verify::{Rigour, verify};
use crate::error::Error;
use crate::event::{Event, Listener};
use crate::workflows::judge::Judge;

/// A package on its way into a course: read it, check it, install it.
pub struct Import<'c> {
    judge: &'c Judge<'c>,
    /// Where each problem waits under its real name, so that findings read as they will later.
    named: PathBuf,
    problems: Vec<(ProblemId, Imported)>,
    refused: Vec<rookery_files::Error>,
    answers_in_doubt: bool,
}

impl<'c> Import<'c> {
    /// Converts the package at `path` into `staging`, a folder from `Course::staging`, and makes the
    /// tests that it lacks. With `id`, its problems become `ID`, or `ID-1`, `ID-2` and so on.
    pub fn read(
        judge: &'c Judge<'c>,
        path: &Path,
        id: Option<&str>,
        staging: &Path,
        listener: Listener<'_>,
    ) -> Result<Self, Error> {
        let Judge { course, builder, .. } = judge;
        let (converted, named) = (staging.join("converted"), staging.join("problems"));
        for dir in [&converted, &named] {
            fs::create_dir(dir).map_err(rookery_files::Error::io(dir, "make it"))?;
        }
        let package = read_package(course, path, &converted, |problem, orders| {
            making::make(builder, problem, orders, listener).map_err(|error| error.to_string())
        });
        builder.machine.still_wanted()?;
        let Package { problems: package, refused, note } = package?;
        if let Some(note) = note {
            listener(Event::Warning(&format!("{}: {note}", path.display())));
        }
        let ids = package.iter().zip(1..).map(|(problem, number)| match id {
            None => course.free_id(&problem.id),
            Some(id) if package.len() == 1 => course.free_id(id),
            Some(id) => course.free_id(&format!("{id}-{number}")),
        });
        let ids = ids.collect::<Result<Vec<_>, _>>().map_err(|error| {
            Error::Usage(format!("cannot import under this ID (set one with --id): {error}"))
        })?;
        let problems = ids.into_iter().zip(package).collect();
        Ok(Self { judge, named, problems, refused, answers_in_doubt: false })
    }

    /// Measures a missing time limit, files each solution under the verdict that it gets, and verifies
    /// each problem. Its notes come as warnings.
    pub fn check(&mut self, listener: Listener<'_>) -> Result<Verification, Error> {
        let mut dirs = Vec::new();
        for (id, problem) in &mut self.problems {
            let warn = |note: &str| listener(Event::Warning(&format!("{id}: {note}")));
            let is_in_doubt = settle(self.judge, problem, listener)?;
            validators::drop_failing(self.judge, problem, listener)?;
            problem.notes.iter().for_each(|note| warn(note));
            // With them all set aside, `verify` would have nothing to hold the answers against.
            if is_in_doubt {
                warn("no accepted solution passes, so the answers may be wrong");
                self.answers_in_doubt = true;
            }
            let dir = self.named.join(id.as_str());
            fs::rename(&problem.dir, &dir).map_err(rookery_files::Error::io(&dir, "move it"))?;
            problem.dir.clone_from(&dir);
            dirs.push(dir);
        }
        verify(self.judge, &dirs, Rigour::Imported, listener)
    }

    /// Why each of the package's other problems is refused.
    pub fn refused(&self) -> &[rookery_files::Error] {
        &self.refused
    }

    /// Whether the check found a problem none of whose accepted solutions passes.
    pub fn answers_in_doubt(&self) -> bool {
        self.answers_in_doubt
    }

    /// Moves the problems into the course one by one, and tells `each` of every one that is in.
    pub fn install(self, each: &mut dyn FnMut(&ProblemId)) -> Result<(), Error> {
        for (id, problem) in &self.problems {
            self.judge.course.install(&problem.dir, id)?;
            each(id);
        }
        Ok(())
    }
}
