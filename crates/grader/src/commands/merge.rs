//! `grader merge`.

use std::path::PathBuf;

use clap::Args;

use crate::exit::Exit;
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
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        let baseline = self.publish.baseline()?;
        let parts = self
            .files
            .iter()
            .map(|path| Ok((path.display().to_string(), rookery_homework::read_results(path)?)));
        let results = rookery_results::merge(parts.collect::<anyhow::Result<_>>()?)?;
        Ok(self.publish.run(&results, baseline))
    }
}
