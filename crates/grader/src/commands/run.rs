//! `grader run`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rookery_homework::{grade_one, narrowed, read_named};
use rookery_judge::{Event, GradeOptions};
use rookery_report::{json, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::{ClassFlags, CourseFlag, Judging};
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
        let (program, places) = if self.paths.is_empty() {
            let (course, selection) =
                (narrowed(course.clone(), &problem.id)?, self.class.selection(Vec::new()));
            let class = selection.read_for(&course, &problem.id, &console::listen)?;
            let Ok([only]) = <[_; 1]>::try_from(class.submissions) else {
                anyhow::bail!(
                    "{}: this is not one student with work on {}; give an ID, or see why with `grader grade`",
                    selection.shown(&course),
                    problem.id
                );
            };
            (only.program, selection.places(&course))
        } else {
            (read_named(&course, &problem, &self.paths, &console::listen)?, self.paths)
        };
        problem.tests()?;
        let judge = self.judging.judge(&course, shutdown, places)?;
        let width =
            judge.test_names(&problem)?.iter().map(|name| name.as_str().chars().count()).max();
        let show = |event: Event<'_>| match event {
            Event::Tested(test) if self.format == Format::Text => {
                // If this cannot be written, neither can the summary, which reports it.
                let _ = console::text(text::test_line(test, width.unwrap_or(0)) + "\n");
            }
            other => console::listen(other),
        };
        let options =
            GradeOptions { fail_fast: self.fail_fast, explain: self.explain, ..Default::default() };
        let results = grade_one(&judge, &course, &problem, program, options, &show)?;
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
