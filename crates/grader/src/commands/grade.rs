//! `grader grade`.

use std::path::Path;
use std::thread;

use clap::Args;
use rookery_homework::Grading;
use rookery_judge::GradeOptions;
use rookery_report::text;
use rookery_results::Similarity;

use crate::console;
use crate::exit::Exit;
use crate::flags::publish::Publish;
use crate::flags::{ClassFlags, CourseFlag, Judging};
use crate::shutdown::Shutdown;

/// Grade a homework, or a class on every problem
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader grade hw1\n  grader grade --submissions download.zip --report out/"
)]
pub(crate) struct Grade {
    /// One of the [assignments] in course.toml. Its report goes to reports/HOMEWORK/
    homework: Option<String>,
    /// Only these problems. With just one, files such as main.cpp are taken to answer it
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    problem: Vec<String>,
    #[command(flatten)]
    class: ClassFlags,
    /// Drop each submission's tests after its first failure; scores become lower bounds, unless the
    /// problem has groups
    #[arg(long)]
    fail_fast: bool,
    /// Find the cause of each failure, as a homework always does, and look hard for a small input
    #[arg(long)]
    explain: bool,
    /// Grade only part I of N, counted from 1; join the parts with `grader merge`
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    publish: Publish,
    #[command(flatten)]
    judging: Judging,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("write it as 2/4: I counts from 1 to N")
}

impl Grade {
    pub(crate) fn run(mut self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open_homework(self.homework.as_deref())?;
        let baseline = self.publish.baseline()?;
        let (selection, report) = (self.class.selection(self.problem), self.publish.report.take());
        let secrets = Grading::secrets(&course, &selection, report.as_deref());
        let read = || Grading::new(&course, &selection, report, &console::listen);
        let (grading, judge) = self.judging.judge_beside(&course, shutdown, secrets, read)?;
        let Self { fail_fast, explain, shard, .. } = self;
        let options = GradeOptions { fail_fast, explain, shard, ..Default::default() };
        let mut graded = console::with_progress("Grading", |it| grading.run(&judge, options, it))?;
        let cure = if selection.submissions.is_empty() {
            ""
        } else {
            " To count this work, add it to the homework's `submissions`."
        };
        if graded.report.is_none() && self.homework.is_some() && shard.is_none() {
            console::aside(format!(
                "This run is partial, so no report or upload is written.{cure}\n"
            ));
        }
        // The class's page links to this one, which so comes first.
        let similar = graded.similar.take().zip(graded.report.as_ref());
        let news = similar.map(|(found, dir)| write_similar(&found?, dir));
        let news = news.transpose().unwrap_or_else(|error| {
            console::warn(format!("the work was not compared: {error:#}"));
            None
        });
        let baseline = baseline.or_else(|| graded.baseline(&course, &console::listen));
        self.publish.report = graded.report;
        Ok(thread::scope(|scope| {
            // The sandboxes end, and the cache is trimmed, while the results are written.
            let _ = thread::Builder::new().spawn_scoped(scope, || drop(judge));
            self.publish.run(Some(&course), &graded.results, baseline, &news.unwrap_or_default())
        }))
    }
}

/// Writes the page, and gives what to tell the teacher.
fn write_similar(found: &Similarity, dir: &Path) -> anyhow::Result<String> {
    let page = rookery_report::write_similar(found, dir)?;
    Ok(match text::similar_in_brief(found) {
        news if news.is_empty() => news,
        news => format!("\nSimilar work, to read in {}:\n{news}", page.display()),
    })
}
