//! The `grader` command line: parse, call, print.

mod bundled;
mod cli;
mod commands;
mod console;
mod exit;
mod session;

use std::process::ExitCode;

use clap::Parser;

use crate::cli::{Cli, Command};
use crate::exit::Exit;
use crate::session::Session;

fn main() -> ExitCode {
    rookery_judge::serve_if_keeper();
    if let Some(status) = bundled::serve_if_builtin() {
        return status;
    }
    let Cli { directory, command } = Cli::parse();
    let outcome = Session::start(directory).and_then(|session| {
        let outcome = dispatch(&session, command);
        session.finish();
        outcome
    });
    let exit = outcome.unwrap_or_else(|error| {
        console::error(&error);
        Exit::from(&error)
    });
    ExitCode::from(exit as u8)
}

fn dispatch(session: &Session, command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Grade(args) => args.run(session),
        Command::Run(args) => args.run(session),
        Command::AddTest(args) => args.run(session),
        Command::Verify(args) => args.run(session),
        Command::Hack(args) => args.run(session),
        Command::Merge(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::New(args) => args.run(session),
        Command::Import(args) => args.run(session),
        Command::Doctor(args) => args.run(session),
        Command::Cache(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}
