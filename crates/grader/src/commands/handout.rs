//! `grader handout`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, ValueEnum};
use rookery_homework::{write_autograder, write_kit};

use crate::console;
use crate::exit::Exit;
use crate::flags::{CourseFlag, Judging};
use crate::shutdown::Shutdown;

/// Write a homework's kit for students, or its autograder for Gradescope
#[derive(Args)]
#[command(after_help = "Example:\n  grader handout hw1 kit/")]
pub(crate) struct Handout {
    /// One of the [assignments] in course.toml
    homework: String,
    /// A new folder, or the one that it was last written to
    dir: PathBuf,
    /// Whom it is for
    #[arg(long = "for", value_name = "WHOM", default_value = "students")]
    audience: Audience,
    /// The grader that the autograder carries [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Clone, Copy, ValueEnum)]
enum Audience {
    /// Statements, samples, starter and provided files, and check.py
    Students,
    /// autograder.zip, with the secret tests and this grader
    Gradescope,
}

impl Handout {
    pub(crate) fn run(self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open()?.for_assignment(&self.homework)?;

        anyhow::ensure!(
            self.binary.is_none() || matches!(self.audience, Audience::Gradescope),
            "only an autograder carries a grader; add `--for gradescope`, or drop `--binary`"
        );
        let summary = match self.audience {
            Audience::Students => {
                let has_a_suite = course.problems()?.iter().any(|it| it.rules.suite.is_some());
                let judge = has_a_suite
                    .then(|| self.judging.judge(&course, shutdown, Vec::new()))
                    .transpose()?;
                let kit = console::with_progress("Writing", |listener| {
                    write_kit(&course, &self.dir, judge.as_ref(), listener)
                })?;
                let list = |names: &[String]| -> String {
                    names.iter().map(|name| format!("  {name}\n")).collect()
                };
                let (pages, given) = (list(&kit.statements), list(&kit.provided));
                let heading =
                    if given.is_empty() { "" } else { "It gives away these provided files:\n" };
                let dir = self.dir.display();
                format!(
                    "The students' kit is in {dir}, with these statements:\n{pages}{heading}{given}"
                )
            }
            Audience::Gradescope => {
                let binary = self.binary.map_or_else(std::env::current_exe, Ok);
                let binary = binary.context("cannot find the grader's own binary")?;
                let zip = write_autograder(&course, &self.dir, &binary, &console::listen)?;
                format!(
                    "Upload {} to Gradescope. It has the secret tests: keep it from students.\n",
                    zip.display()
                )
            }
        };
        console::text(console::safe(summary))?;
        Ok(Exit::Done)
    }
}
