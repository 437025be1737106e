//! What `grade` and `merge` do with a class's results.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rookery_course::Course;
use rookery_homework::{Written, write_report};
use rookery_report::json::{self, Brief};
use rookery_report::{github, text};
use rookery_results::Results;
use rookery_results::gradebook::changes::Changes;

use crate::console;
use crate::exit::Exit;

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub(crate) struct Publish {
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write index.html, gradebook.csv, results.json, junit.xml and feedback/ here
    #[arg(long, value_name = "DIR")]
    pub(crate) report: Option<PathBuf>,
    /// List whose verdict or score differs from these earlier JSON results
    /// [default for a homework: its stored ones]
    #[arg(long, value_name = "RESULTS")]
    baseline: Option<PathBuf>,
    /// Exit with 1 unless every student handed in something and all of it is accepted
    #[arg(long)]
    require_accepted: bool,
    /// Print a homework's failures and skipped files too, which its report always has
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Markdown,
    Gradescope,
}

impl Publish {
    /// Read it before grading, so that a bad file costs no time.
    pub(crate) fn baseline(&self) -> anyhow::Result<Option<Brief>> {
        Ok(self.baseline.as_deref().map(rookery_homework::read_brief).transpose()?)
    }

    /// `news` is what else is worth a look.
    pub(crate) fn run(
        &self,
        course: Option<&Course>,
        results: &Results,
        mut baseline: Option<Brief>,
        news: &str,
    ) -> Exit {
        let printed = self.print(results, baseline.as_mut().map(|brief| brief.changes(results)));
        drop(baseline);
        console::aside(news);
        let printed = printed.and(self.beside(text::to_decide(results)));
        let written = self.write(course, results);
        // A shard's table would be a part of the one that `merge` adds.
        let summary = std::env::var_os("GITHUB_STEP_SUMMARY")
            .filter(|path| !path.is_empty() && results.shard.is_none());
        if let Some(Err(error)) = summary
            .map(|path| github::append_summary(path.as_ref(), &rookery_report::markdown(results)))
        {
            console::warn(error);
        }
        let failures = [printed, written].into_iter().filter_map(Result::err).map(|error| {
            console::error(&error);
            Exit::Usage
        });
        failures.fold(self.exit(results), Exit::max)
    }

    fn print(&self, results: &Results, found: Option<Changes<'_>>) -> anyhow::Result<()> {
        let changes = found.as_ref().map(text::changes);
        let printed = match self.format {
            Format::Text => {
                // Without a report, the failures would be nowhere.
                let is_brief = results.homework.is_some() && self.report.is_some() && !self.verbose;
                let table =
                    if is_brief { text::class_in_brief(results) } else { text::class(results) };
                let odd = results.homework.as_ref().map(|_| text::worth_a_look(results));
                let parts = [Some(table), changes.clone(), odd].into_iter().flatten();
                console::text(Vec::from_iter(parts.filter(|it| !it.is_empty())).join("\n"))
            }
            Format::Json => console::stream(|out| json::results(out, results, found)),
            Format::Csv => console::document(rookery_report::csv(results)),
            Format::Junit => console::stream(|out| rookery_report::junit(out, results)),
            Format::Markdown => console::document(rookery_report::markdown(results)),
            Format::Gradescope if results.homework.is_some() && results.students.len() == 1 => {
                console::document(rookery_report::gradescope(results))
            }
            Format::Gradescope => Err(anyhow::anyhow!(
                "`--format gradescope` is for one student's homework; write `grade HOMEWORK --student NAME`"
            )),
        };
        if let Some(changes) =
            changes.filter(|_| !matches!(self.format, Format::Text | Format::Json))
        {
            console::aside(changes);
        }
        printed
    }

    /// Prints a section for people, on stderr if stdout has a document.
    fn beside(&self, section: String) -> anyhow::Result<()> {
        match self.format {
            _ if section.is_empty() => {}
            Format::Text => console::text(format!("\n{section}"))?,
            _ => console::aside(section),
        }
        Ok(())
    }

    fn write(&self, course: Option<&Course>, results: &Results) -> anyhow::Result<()> {
        self.report.iter().try_for_each(|dir| {
            let Written { uploads, remarks, kept, unmarked } = write_report(results, dir, course)?;
            remarks.iter().for_each(console::warn);
            if let Some(kept) = kept {
                let (kept, dir) = (kept.display(), dir.display());
                console::warn(format!(
                    "the report that was here had submissions that this run lacks, or has under other IDs; if you need it back, run `grader merge {kept} --report {dir}`"
                ));
            }
            console::aside(format!("The report is in {}\n", dir.join("index.html").display()));
            if let Some(path) = unmarked {
                console::aside(format!("For markers to fill in: {}\n", path.display()));
            }
            for path in uploads {
                console::aside(format!("To upload: {}\n", path.display()));
            }
            Ok(())
        })
    }

    fn exit(&self, results: &Results) -> Exit {
        let verdicts = results.submissions.iter().map(|submission| Exit::from(submission.verdict));
        let handed_in: HashSet<_> = results.submissions.iter().map(|it| &it.student).collect();
        match verdicts.max() {
            Some(Exit::JudgeError) => Exit::JudgeError,
            _ if !self.require_accepted => Exit::Done,
            // A shard cannot tell who is missing.
            worst if results.shard.is_some() => worst.unwrap_or(Exit::Done),
            Some(worst)
                if results.students.iter().all(|student| handed_in.contains(&student.id)) =>
            {
                worst
            }
            _ => Exit::Wanting,
        }
    }
}
