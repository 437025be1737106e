//! `grader term`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rookery_report::{json, term, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::CourseFlag;

/// Total the homeworks that have been graded; runs nothing
#[derive(Args)]
#[command(after_help = "Example:\n  grader term --report reports/term/")]
pub(crate) struct Term {
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write index.html, gradebook.csv and term.json here
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

impl Term {
    pub(crate) fn run(self, course: &CourseFlag) -> anyhow::Result<Exit> {
        let course = course.open()?;
        let totals = rookery_homework::term(
            &course,
            rookery_serve::attempts,
            self.report.as_deref(),
            &console::listen,
        )?;
        match self.format {
            Format::Text => console::text(text::term(&totals)),
            Format::Csv => console::document(term::csv(&totals)),
            Format::Json => console::document(json::term(&totals)),
        }?;
        term::doubts(&totals).iter().for_each(console::warn);
        if let Some(dir) = &self.report {
            term::write_folder(&totals, dir)?;
            console::aside(format!("The report is in {}\n", dir.join("index.html").display()));
        }
        Ok(Exit::Done)
    }
}
