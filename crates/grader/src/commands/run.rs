//! `grader run`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rookery_judge::{Event, GradeOptions};
use rookery_report::{json, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::class::{ClassFlags, narrowed, read_program};
use crate::flags::{CourseFlag, Judging};
use crate::shutdown::Shutdown;

/// Judge one program, test by test
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader run placement-count submissions/student-03/placement-count.c\n  \
                  grader run placement-count --student student-03"
)]
pub(crate) struct Run {
    /// The problem's ID, or an alias
    id: String,
    /// Its source files, or a folder or an archive of them
    #[arg(value_name = "PATH", required_unless_present = "student")]
    #[arg(conflicts_with_all = ["submissions", "student"])]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    class: ClassFlags,
    /// Stop at the first failing test
    #[arg(long)]
    fail_fast: bool,
    /// Find the cause of a failure, and a small input that shows it
    #[arg(long)]
    explain: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Gradescope,
}

impl Run {
    pub(crate) fn run(self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open()?;
        let problem = course.problem(&self.id)?;
        let (name, source, places) = if self.paths.is_empty() {
            let course = narrowed(course.clone(), &problem.id)?;
            let Ok([only]) =
                <[_; 1]>::try_from(self.class.read_for(&course, &problem.id)?.submissions)
            else {
                anyhow::bail!(
                    "{}: this is not one student with work on {}; give an ID, or see why with `grader grade`",
                    self.class.shown(&course),
                    problem.id
                );
            };
            (only.file, only.source, self.class.places(&course))
        } else {
            let (name, source) = read_program(&course, &problem, &self.paths)?;
            (name, source, self.paths.clone())
        };
        let width = problem.tests()?.iter().map(|test| test.name.as_str().chars().count()).max();
        let judge = self.judging.judge(&course, shutdown, places)?;
        let show = |event: Event<'_>| match event {
            Event::Warning(message) => console::warn(message),
            Event::Tested(test) if self.format == Format::Text => {
                // If this cannot be written, neither can the summary, which reports it.
                let _ = console::text(text::test_line(test, width.unwrap_or(0)) + "\n");
            }
            _ => {}
        };
        let mut options = GradeOptions::default();
        (options.fail_fast, options.explain) = (self.fail_fast, self.explain);
        let results = judge.run_with(&problem, &name, source, options, &show)?;
        let result = &results.submissions[0];
        let gap = if result.tests.is_empty() { "" } else { "\n" };
        match self.format {
            Format::Text => console::text(format!("{gap}{}", text::run_summary(result))),
            Format::Json => console::stream(|out| json::results(out, &results, None)),
            Format::Gradescope => console::document(rookery_report::gradescope(&results)),
        }?;
        Ok(result.verdict.into())
    }
}
