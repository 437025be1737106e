//! `grader similar`.

use std::path::PathBuf;

use clap::Args;
use rookery_class::{OutsideWork, outside_work};
use rookery_course::{Course, Problem};
use rookery_judge::SimilarOptions;
use rookery_report::{json, text};

use crate::console;
use crate::exit::Exit;
use crate::flags::class::{ClassFlags, chosen_problems};
use crate::flags::output::check_place;
use crate::flags::publish::read_results;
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
        let chosen = chosen_problems(&course, &self.problem)?;
        let mut problems = course.problems()?;
        let flags = ClassFlags::of_everyone(self.submissions.clone());
        let class = flags.read(&course, &problems, chosen.first().filter(|_| chosen.len() == 1))?;
        class.warnings.iter().for_each(console::warn);
        let outside = self.outside(&course, &problems)?;
        problems.retain(|problem| chosen.is_empty() || chosen.contains(&problem.id));
        if class.submissions.is_empty() {
            console::warn("no submission was found; check `--submissions`");
        }
        if let Some(first) = class.skipped.first() {
            let (count, file, reason) = (class.skipped.len(), &first.file, &first.reason);
            console::warn(format!(
                "skipped files are not compared ({count}; `grade` lists them), such as {file}: {reason}"
            ));
        }

        let stored = course.assignment().map(|homework| &homework.report);
        let report = self.report.as_ref().or(stored.filter(|_| chosen.is_empty()));
        report
            .iter()
            .try_for_each(|dir| check_place("the report", dir, &flags.places(&course), &course))?;
        let mut options = SimilarOptions::default();
        (options.all, options.evidence) = (self.all, report.is_some());
        let mut found = rookery_judge::similar(&course, &problems, &class, &outside, options)?;
        match self.format {
            Format::Text => console::text(text::similar(&found, self.all)),
            Format::Json => console::document(json::similar(&found)),
        }?;
        if let Some(dir) = report {
            let graded = report.into_iter().chain(stored).find_map(|dir| read_results(dir).ok());
            graded.inspect(|results| found.add_wrong_outputs(results));
            let page = rookery_report::write_similar(&found, dir)?;
            console::aside(format!("The pairs are side by side in {}\n", page.display()));
        }
        Ok(Exit::Done)
    }

    fn outside(&self, course: &Course, problems: &[Problem]) -> anyhow::Result<Vec<OutsideWork>> {
        let mut all = Vec::new();
        for from in &self.against {
            let (works, left_out) = outside_work(course, from, problems)?;
            left_out.iter().for_each(|line| console::warn(format!("left out {line}")));
            anyhow::ensure!(
                !works.is_empty(),
                "{}: there is no source file here; give `--against` the programs to compare with",
                from.display()
            );
            all.extend(works);
        }
        Ok(all)
    }
}
