//! `grader import`.

use std::path::PathBuf;

use clap::Args;

use rookery_report::{json, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::{CourseFlag, Format, Judging};
use crate::shutdown::Shutdown;

/// Turn another judge's package into a problem: Kattis, Polygon, Hydro, DMOJ, FPS or plain tests
#[derive(Args)]
#[command(after_help = "Example:\n  grader import testdata.zip --id knapsack")]
pub(crate) struct Import {
    /// A folder, an archive or an XML file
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
    pub(crate) fn run(self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open()?;
        let staging = course.staging()?;
        shutdown.remove_at_end(staging.path());
        let judge = self.judging.judge(&course, shutdown, vec![self.path.clone()])?;
        let mut import = console::with_progress("Making tests", |listener| {
            rookery_judge::Import::read(
                &judge,
                &self.path,
                self.id.as_deref(),
                staging.path(),
                listener,
            )
        })?;
        let verification = console::with_progress("Verifying", |listener| import.check(listener))?;
        match self.format {
            Format::Text => console::text(text::verification(&verification, staging.path())),
            Format::Json => console::document(json::verification(&verification, staging.path())),
        }?;

        let least = if import.answers_in_doubt() { Exit::Wanting } else { Exit::Done };
        let exit = least.max(Exit::from(verification.worst()));
        let is_held_back = exit != Exit::Done && !self.force;
        for why in import.refused() {
            console::error(&anyhow::anyhow!("a problem is refused: {why}"));
        }
        let exit = if import.refused().is_empty() { exit } else { exit.max(Exit::Usage) };
        if is_held_back {
            console::error(&anyhow::anyhow!(
                "{} was not imported; mend the package, or pass --force and mend the problem",
                self.path.display()
            ));
            return Ok(exit);
        }
        import.install(&mut |id| console::aside(format!("Imported problems/{id}\n")))?;
        Ok(exit)
    }
}
