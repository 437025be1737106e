//! `grader similar`.

use std::path::PathBuf;

use clap::Args;
use rookery_homework::{Compared, Selection, compare};
use rookery_report::{json, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::{CourseFlag, Format};

/// Rank the pairs of submissions by how alike they are; runs nothing
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader similar hw1 --against last-year.zip\n  grader similar --submissions download.zip --report out/"
)]
pub(crate) struct Similar {
    /// One of the [assignments] in course.toml. Its page goes to reports/HOMEWORK/similar.html
    homework: Option<String>,
    /// Only these problems. With just one, files such as main.cpp are taken to answer it
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    problem: Vec<String>,
    /// A folder or an archive of submissions. Repeat it for several; the later one wins
    /// [default: the homework's, or the course's submissions/]
    #[arg(long, value_name = "DIR_OR_ZIP")]
    submissions: Vec<PathBuf>,
    /// Also compare with the programs here: an earlier year's, or solutions from the web. Repeat it
    /// for several
    #[arg(long, value_name = "DIR_OR_ZIP")]
    against: Vec<PathBuf>,
    /// List every pair
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write similar.html here
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

impl Similar {
    pub(crate) fn run(self, course: &CourseFlag) -> anyhow::Result<Exit> {
        let course = course.open_homework(self.homework.as_deref())?;
        let selection = Selection {
            submissions: self.submissions,
            student: None,
            problems: self.problem,
            store: Some(rookery_serve::attempts),
        };
        let Compared { similarity, report } =
            compare(&course, &selection, &self.against, self.all, self.report, &console::listen)?;
        match self.format {
            Format::Text => console::text(text::similar(&similarity, self.all)),
            Format::Json => console::document(json::similar(&similarity)),
        }?;
        if let Some(dir) = report {
            let page = rookery_report::write_similar(&similarity, &dir)?;
            console::aside(format!("The pairs are side by side in {}\n", page.display()));
        }
        Ok(Exit::Done)
    }
}
