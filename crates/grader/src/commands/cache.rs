//! `grader cache`.

use anyhow::Context;
use clap::{Args, Subcommand};
use rookery_report::text;

use crate::exit::Exit;
use crate::{cache_settings, console};

/// Show or clear the cache of builds and results
#[derive(Args)]
#[command(after_help = "Example:\n  grader cache clear\n\n\
                        ROOKERY_CACHE_DIR moves the cache, and ROOKERY_CACHE_MAX_MIB caps it.")]
pub(crate) struct Cache {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Show where it is and what it holds (the default)
    Show,
    /// Empty it
    Clear {
        /// Keep precompiled headers and the like, which depend on no course
        #[arg(long)]
        keep_toolchains: bool,
    },
}

impl Cache {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        let cache = cache_settings::cache()?
            .context("there is no home folder for a cache; set ROOKERY_CACHE_DIR")?;
        if let Some(Action::Clear { keep_toolchains }) = self.action {
            cache
                .clear(keep_toolchains)
                .with_context(|| format!("{}: cannot clear it", cache.dir().display()))?;
        }
        console::text(text::cache(cache.usage()))?;
        Ok(Exit::Done)
    }
}
