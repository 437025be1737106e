//! `grader grade`.

use clap::Args;
use rookery_judge::GradeOptions;

use super::intake::ClassFlags;
use super::publish::Publish;
use crate::cli::Judging;
use crate::console;
use crate::exit::Exit;
use crate::session::Session;

/// Grade a class
#[derive(Args)]
#[command(after_help = "Example:\n  grader grade --submissions download.zip --report out/")]
pub(crate) struct Grade {
    /// Only this problem; files such as main.cpp are then taken to answer it
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    #[command(flatten)]
    class: ClassFlags,
    /// Drop each submission's tests after its first failure; scores become lower bounds
    #[arg(long)]
    fail_fast: bool,
    /// Find a small failing input for each wrong submission, to show in its feedback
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
    pub(crate) fn run(self, session: &Session) -> anyhow::Result<Exit> {
        let course = session.course()?;
        let baseline = self.publish.baseline()?;
        let only = self
            .problem
            .as_deref()
            .map(|name| course.problem(name))
            .transpose()?
            .map(|problem| problem.id);
        let mut problems = course.problems()?;
        let class = self.class.read(&course, &problems, only.as_ref())?;
        problems.retain(|problem| only.as_ref().is_none_or(|only| problem.id == *only));

        let secrets = [self.class.place(&course)].into_iter().chain(self.publish.report.clone());
        let judge = session.judge(&course, &self.judging, secrets.collect())?;
        let mut options = GradeOptions::default();
        (options.fail_fast, options.explain, options.shard) =
            (self.fail_fast, self.explain, self.shard);
        let results = console::with_progress("Grading", |listener| {
            judge.grade(&problems, class, options, listener)
        })?;
        Ok(self.publish.run(&results, baseline.as_ref()))
    }
}
