//! The commands, and the flags that they share.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use rookery_judge::Isolation;

use crate::commands::{
    add_test, cache, completions, doctor, grade, hack, import, init, merge, new, run, verify,
};

/// Rookery grades programming classes as POJ and OpenJudge do: no root, no server.
#[derive(Parser)]
#[command(
    name = "grader",
    version,
    after_help = "Example:\n  grader init course && cd course && grader grade\n\n\
                  Exit status: 0 done, 1 judged and found wanting, 2 wrong usage or a bad file, \
                  3 a Judge Error."
)]
pub(crate) struct Cli {
    /// The course's folder [default: the nearest one, from here up, that has problems/]
    #[arg(short = 'C', value_name = "DIR", global = true, display_order = 900)]
    pub(crate) directory: Option<PathBuf>,
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Grade(grade::Grade),
    Run(run::Run),
    AddTest(add_test::AddTest),
    Verify(verify::Verify),
    Hack(hack::Hack),
    Merge(merge::Merge),
    Init(init::Init),
    New(new::New),
    Import(import::Import),
    Doctor(doctor::Doctor),
    Cache(cache::Cache),
    Completions(completions::Completions),
}

// The flags of every command that runs programs.
#[derive(Args)]
#[command(next_help_heading = "Judging")]
pub(crate) struct Judging {
    /// How many programs run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = jobs)]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// Neither read nor write the cache
    #[arg(long)]
    pub(crate) no_cache: bool,
    /// How programs are kept from the rest of the machine
    #[arg(long, value_name = "LEVEL", default_value = "auto")]
    pub(crate) isolation: Level,
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|jobs: &NonZeroUsize| jobs.get() <= 256)
        .ok_or("give a number from 1 to 256")
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Level {
    Auto,
    Namespaces,
    Landlock,
    None,
}

impl Level {
    /// `None` stands for the strongest that works.
    pub(crate) fn level(self) -> Option<Isolation> {
        match self {
            Self::Auto => None,
            Self::Namespaces => Some(Isolation::Namespaces),
            Self::Landlock => Some(Isolation::Landlock),
            Self::None => Some(Isolation::None),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}
