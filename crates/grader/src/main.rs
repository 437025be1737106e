//! The `grader` command line: parse, call, print.

mod bundled;
mod cache_settings;
mod cli;
mod commands;
mod console;
mod exit;
mod flags;

mod named_files;
mod shutdown;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::Cli;
use crate::exit::Exit;
use crate::shutdown::Shutdown;

fn main() -> ExitCode {
    rookery_sandbox::serve_if_keeper();
    if let Some(status) = bundled::serve_if_builtin() {
        return status;
    }
    let cli = Cli::parse();
    let outcome = Shutdown::listen().and_then(|shutdown| {
        let outcome = cli.run(&shutdown);
        shutdown.finish();
        outcome
    });
    let exit = outcome.unwrap_or_else(|error| {
        console::error(&error);
        Exit::from(&error)
    });
    ExitCode::from(exit as u8)
}
