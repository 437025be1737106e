//! `grader import`.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use rookery_course::{Course, Imported, Problem, ProblemId, read_package};
use rookery_report::{json, text};

use crate::cli::{Format, Judging};
use crate::console;
use crate::exit::Exit;
use crate::session::Session;

/// Turn another judge's package into a problem: Kattis, FPS XML, or plain test data
#[derive(Args)]
#[command(after_help = "Example:\n  grader import testdata.zip --id knapsack")]
pub(crate) struct Import {
    /// A folder, a zip or an XML file
    path: PathBuf,
    /// The new problem's ID; several become ID-1, ID-2, … [default: from the package]
    #[arg(long)]
    id: Option<String>,
    /// Import it even if it does not pass `verify`, to mend it here
    #[arg(long)]
    force: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    judging: Judging,
}

impl Import {
    pub(crate) fn run(self, session: &Session) -> anyhow::Result<Exit> {
        let course = session.course()?;
        let staging = course.staging()?;
        session.remove_at_end(staging.path());
        let (converted, named) =
            (staging.path().join("converted"), staging.path().join("problems"));
        for dir in [&converted, &named] {
            fs::create_dir(dir).with_context(|| format!("{}: cannot make it", dir.display()))?;
        }
        let mut package =
            read_package(&self.path, &converted, &rookery_judge::extensions(&course)?)?;
        let ids = self.ids(&course, &package)?;

        let judge = session.judge(&course, &self.judging, vec![self.path.clone()])?;
        let (mut dirs, mut exit) = (Vec::new(), Exit::Done);
        for (problem, id) in package.iter_mut().zip(&ids) {
            let was_solved = is_solved(problem)?;
            console::with_progress("Judging its solutions", |listener| {
                judge.settle(problem, listener)
            })?;
            problem.notes.iter().for_each(|note| console::warn(format!("{id}: {note}")));
            // With them all set aside, `verify` would have nothing to hold the answers against.
            if was_solved && !is_solved(problem)? {
                console::warn(format!(
                    "{id}: no accepted solution passes, so the answers may be wrong"
                ));
                exit = Exit::Wanting;
            }
            // Under its real name, so that findings read as they will in the course.
            let dir = named.join(id.as_str());
            fs::rename(&problem.dir, &dir)
                .with_context(|| format!("{}: cannot move it", dir.display()))?;
            dirs.push(dir);
        }
        let verification =
            console::with_progress("Verifying", |listener| judge.verify(&dirs, false, listener))?;
        match self.format {
            Format::Text => console::text(text::verification(&verification, staging.path())),
            Format::Json => console::document(json::verification(&verification, staging.path())),
        }?;

        let exit = exit.max(Exit::from(verification.worst()));
        if exit != Exit::Done && !self.force {
            console::error(&anyhow::anyhow!(
                "{} was not imported; mend the package, or pass --force and mend the problem",
                self.path.display()
            ));
            return Ok(exit);
        }
        for (dir, id) in dirs.iter().zip(&ids) {
            course.install(dir, id)?;
            console::aside(format!("Imported problems/{id}\n"));
        }
        Ok(exit)
    }

    fn ids(&self, course: &Course, package: &[Imported]) -> anyhow::Result<Vec<ProblemId>> {
        let ids = package.iter().zip(1..).map(|(problem, number)| match &self.id {
            None => course.free_id(&problem.id),
            Some(id) if package.len() == 1 => course.free_id(id),
            Some(id) => course.free_id(&format!("{id}-{number}")),
        });
        ids.collect::<Result<_, _>>().context("cannot import under this ID (set one with --id)")
    }
}

/// An imported problem has a reference for as long as it has an accepted solution.
fn is_solved(imported: &Imported) -> anyhow::Result<bool> {
    Ok(Problem::load(&imported.dir)?.reference.is_some())
}
