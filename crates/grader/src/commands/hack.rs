//! `grader hack`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rookery_class::{Class, Program};
use rookery_homework::{narrowed, read_named};
use rookery_judge::HackOptions;
use rookery_report::{json, text};
use rookery_results::StudentId;

use crate::console;
use crate::exit::Exit;
use crate::flags::{ClassFlags, CourseFlag, Format, Judging};
use crate::shutdown::Shutdown;

/// Find an input that breaks each file, and shrink it
#[derive(Args)]
#[command(
    after_help = "Examples:\n  grader hack walled-rooks submissions/student-03/walled-rooks.c\n  \
                        grader hack walled-rooks --save\n  \
                        grader hack walled-rooks --mutants --save"
)]
pub(crate) struct Hack {
    /// The problem's ID, or an alias
    id: String,
    /// Program files, or a folder for each program [default: each submission of the class, accepted ones too]
    #[arg(value_name = "FILE", conflicts_with_all = ["submissions", "student"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    class: ClassFlags,
    /// Attack faulty variations of the accepted solutions, to find the tests that are missing
    #[arg(long, conflicts_with_all = ["files", "submissions", "student"])]
    mutants: bool,
    /// How long to search for each file. With --mutants, it scales the number of mutants and of inputs
    #[arg(long, value_name = "N", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Chooses the inputs; the same seed tries the same ones in the same order
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// Add a small set of tests that catches the files which the present tests miss
    #[arg(long)]
    save: bool,
    /// Keep to the inputs that this group allows, and save under secret/NAME/
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    judging: Judging,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.01 to 1000000")
}

impl Hack {
    pub(crate) fn run(self, course: &CourseFlag, shutdown: &Shutdown) -> anyhow::Result<Exit> {
        let course = course.open()?;
        let mut problem = course.problem(&self.id)?;
        if let Some(group) = &self.group {
            problem = problem.for_group(group)?;
        }
        let course = if self.files.is_empty() && !self.mutants {
            narrowed(course, &problem.id)?
        } else {
            course
        };
        let (mut unread, selection) = (Vec::new(), self.class.selection(Vec::new()));
        let targets: Vec<Program> = if self.mutants {
            Vec::new()
        } else if self.files.is_empty() {
            let Class { submissions, skipped, .. } =
                selection.read_for(&course, &problem.id, &console::listen)?;
            let has_one = |id: &StudentId| submissions.iter().any(|one| one.student == *id);
            unread.extend(
                skipped.into_iter().filter(|file| !file.student.as_ref().is_some_and(has_one)),
            );
            submissions.into_iter().map(|one| one.program).collect()
        } else {
            let target = |paths| read_named(&course, &problem, paths, &console::listen);
            // Where a problem takes several files, those named from one folder are one program.
            let takes_several = problem.rules.files.as_ref().is_some_and(|list| {
                list.entries().nth(1).is_some() || list.names().next().is_none()
            });
            let are_one = |a: &PathBuf, b: &PathBuf| {
                takes_several && a.parent() == b.parent() && a.is_file() && b.is_file()
            };
            self.files.chunk_by(are_one).map(target).collect::<Result<_, _>>()?
        };
        anyhow::ensure!(
            !targets.is_empty() || self.mutants,
            "{}: nothing here answers {}; name a FILE, or see why with `grader grade`",
            selection.shown(&course),
            problem.id
        );

        let judge = self.judging.judge(
            &course,
            shutdown,
            [&self.files[..], &selection.places(&course)].concat(),
        )?;
        let options = HackOptions { budget: self.seconds, seed: self.seed, save: self.save };
        let mut report = console::with_progress("Hacking", |listener| match self.mutants {
            true => judge.hack_mutants(&problem, options, listener),
            false => judge.hack(&problem, &targets, options, listener),
        })?;
        report.skipped.extend(unread);
        match self.format {
            Format::Text => console::text(text::hacks(&report)),
            Format::Json => console::document(json::hacks(&report)),
        }?;
        Ok(match (report.errors.is_empty(), report.hacks.is_empty()) {
            (false, _) => Exit::JudgeError,
            // A file that was named and does not build has not survived either.
            (_, true) if self.files.is_empty() || report.skipped.is_empty() => Exit::Done,
            _ => Exit::Wanting,
        })
    }
}
