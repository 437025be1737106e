//! `grader new`.

use clap::{Args, ValueEnum};

use crate::bundled::{
    BEGINNER, COMMAND, FUNCTION, Files, INTERACTIVE, NEW_PROBLEM, SUBTASKS, SUITE, write_new,
};
use crate::console;
use crate::exit::Exit;
use crate::flags::CourseFlag;

/// Make a small working problem to turn into your own
#[derive(Args)]
#[command(after_help = "Example:\n  grader new sum && grader verify sum")]
pub(crate) struct New {
    /// The name of its folder, and of the files that students hand in
    id: String,
    /// What students write [default: a whole program, marked test by test]
    #[arg(long)]
    kind: Option<Kind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// A first program, whose prompts, capitals and spacing do not count
    Beginner,
    /// A function, which the teacher's driver calls
    Function,
    /// A command, with arguments, files and an exit status
    Command,
    /// A class or a module, marked by unit tests
    Suite,
    /// A program that talks with an interactor
    Interactive,
    /// A whole program, with points for groups of tests
    Subtasks,
}

impl New {
    pub(crate) fn run(self, course: &CourseFlag) -> anyhow::Result<Exit> {
        let course = course.open()?;
        let id = course.free_id(&self.id)?;
        let staging = course.staging()?;
        let staged = staging.path().join(id.as_str());
        // A kind's own files come first, and are not overwritten.
        let (templates, task): (&[Files], _) = match self.kind {
            None => (&[NEW_PROBLEM], "the sum of a list"),
            Some(Kind::Beginner) => (&[BEGINNER], "the days of a year"),
            Some(Kind::Function) => (&[FUNCTION, NEW_PROBLEM], "a function that adds up a list"),
            Some(Kind::Command) => (&[COMMAND], "the lines of a file that have a word"),
            Some(Kind::Suite) => (&[SUITE], "a stack"),
            Some(Kind::Interactive) => (&[INTERACTIVE], "a number to be guessed"),
            Some(Kind::Subtasks) => (&[SUBTASKS, NEW_PROBLEM], "the sum of a list, in two groups"),
        };
        for (name, bytes) in templates.iter().copied().flatten() {
            write_new(&staged.join(name), bytes)?;
        }
        course.install(&staged, &id)?;
        let tests = match self.kind {
            Some(Kind::Suite) => "put in your own unit tests and a right solution".to_owned(),
            Some(Kind::Command) => format!("add tests with `grader add-test {id} -- ARG…`"),
            _ => format!("add tests with `grader add-test {id}`"),
        };
        console::text(format!(
            "Made problems/{id}, which asks for {task}. To make it yours:\n  \
             1. rewrite problem.toml, statement.md and the Python files that come with them\n  \
             2. empty tests/ and solutions/, and {tests}\n  \
             3. check it all with `grader verify {id}`\n  \
             4. set it in course.toml: under [assignments.hw1], problems = {{ {id} = 100 }}\n"
        ))?;
        Ok(Exit::Done)
    }
}
