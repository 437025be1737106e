//! `grader merge`.

use std::path::PathBuf;

use clap::Args;

use crate::exit::Exit;
use crate::flags::CourseFlag;
use crate::flags::publish::Publish;

/// Join the JSON results of shards, or make reports from a saved results.json
#[derive(Args)]
#[command(after_help = "Example:\n  grader merge shard-*.json --report out/")]
pub(crate) struct Merge {
    /// What `grader grade --shard I/N --format json` printed, for every I
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    publish: Publish,
}

impl Merge {
    pub(crate) fn run(self, course: &CourseFlag) -> anyhow::Result<Exit> {
        let baseline = self.publish.baseline()?;
        let parts = self
            .files
            .iter()
            .map(|path| Ok((path.display().to_string(), rookery_homework::read_results(path)?)));
        let results = rookery_results::merge(parts.collect::<anyhow::Result<_>>()?)?;
        // It needs no course, but one that is here keeps the record of what is to be uploaded,
        // and has the markers' sheets.
        let has_sheet = results
            .homework
            .as_ref()
            .is_some_and(|it| it.sheet.is_some() || !it.by_hand.rubric.is_empty());
        let course =
            if has_sheet && self.publish.report.is_some() { course.open_if_any()? } else { None };
        Ok(self.publish.run(course.as_ref(), &results, baseline, ""))
    }
}
