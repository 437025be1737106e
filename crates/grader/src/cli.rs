//! The list of commands.

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    add_test, cache, completions, doctor, grade, hack, handout, import, init, invite, merge, new,
    run, serve, similar, term, verify,
};
use crate::console;
use crate::exit::Exit;
use crate::flags::CourseFlag;
use crate::shutdown::Shutdown;

/// Rookery grades programming classes as POJ and OpenJudge do: one binary, no root.
#[derive(Parser)]
#[command(
    name = "grader",
    version,
    after_help = "Example:\n  grader init course && cd course && grader grade hw1\n\n\
                  Exit status: 0 done, 1 judged and found wanting, 2 wrong usage or a bad file, \
                  3 a Judge Error."
)]
pub(crate) struct Cli {
    #[command(flatten)]
    course: CourseFlag,
    #[command(subcommand)]
    command: Command,
}

// In the order in which a teacher needs them.
#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    New(new::New),
    Import(import::Import),
    AddTest(add_test::AddTest),
    Verify(verify::Verify),
    Hack(hack::Hack),
    Serve(serve::Serve),
    Invite(invite::Invite),
    Handout(handout::Handout),
    Grade(grade::Grade),
    Run(run::Run),
    Similar(similar::Similar),
    Term(term::Term),
    Merge(merge::Merge),
    Doctor(doctor::Doctor),
    Cache(cache::Cache),
    Completions(completions::Completions),
}

impl Cli {
    pub(crate) fn run(self, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = &self.course;
        let outcome = match self.command {
            Command::Grade(args) => args.run(course, shutdown),
            Command::Run(args) => args.run(course, shutdown),
            Command::AddTest(args) => args.run(course, shutdown),
            Command::Verify(args) => args.run(course, shutdown),
            Command::Hack(args) => args.run(course, shutdown),
            Command::Handout(args) => args.run(course, shutdown),
            Command::Serve(args) => args.run(course, shutdown),
            Command::Invite(args) => args.run(course),
            Command::Similar(args) => args.run(course),
            Command::Term(args) => args.run(course),
            Command::Merge(args) => args.run(course),
            Command::Init(args) => args.run(),
            Command::New(args) => args.run(course),
            Command::Import(args) => args.run(course, shutdown),
            Command::Doctor(args) => args.run(course, shutdown),
            Command::Cache(args) => args.run(),
            Command::Completions(args) => args.run(Self::command()),
        };
        course.guesses().iter().for_each(console::warn);
        outcome
    }
}
