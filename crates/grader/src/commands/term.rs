//! `grader term`.

use std::fs;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use rookery_course::{Assignment, Course};
use rookery_report::{json, term, text};
use rookery_results::Results;
use rookery_results::gradebook::term::Term as Totals;

use crate::console;
use crate::exit::Exit;
use crate::flags::CourseFlag;
use crate::flags::output::check_place;
use crate::flags::publish::read_brief;

/// Total the homeworks that have been graded; runs nothing
#[derive(Args)]
#[command(after_help = "Example:\n  grader term --report reports/term/")]
pub(crate) struct Term {
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write index.html, gradebook.csv and term.json here
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

impl Term {
    pub(crate) fn run(self, course: &CourseFlag) -> anyhow::Result<Exit> {
        let course = course.open()?;
        if let Some(dir) = &self.report {
            check_place("the report", dir, &[course.root().join("submissions")], &course)?;
            anyhow::ensure!(
                !dir.join("results.json").exists(),
                "{}: it holds a class's report, whose page would be lost; name another folder",
                dir.display()
            );
        }
        let totals = totals(&course)?;
        match self.format {
            Format::Text => console::text(text::term(&totals)),
            Format::Csv => console::document(term::csv(&totals)),
            Format::Json => console::document(json::term(&totals)),
        }?;
        term::doubts(&totals).iter().for_each(console::warn);
        if let Some(dir) = &self.report {
            term::write_folder(&totals, dir)?;
            console::aside(format!("The report is in {}\n", dir.join("index.html").display()));
        }
        Ok(Exit::Done)
    }
}

fn totals(course: &Course) -> anyhow::Result<Totals> {
    let (settings, path) = (course.settings(), course.root().join("course.toml"));
    anyhow::ensure!(
        !settings.assignments.is_empty(),
        "{}: there is no homework to total; define one under [assignments.ID]",
        path.display()
    );
    let folders = fs::read_dir(course.root().join("reports")).into_iter().flatten().flatten();
    let mut others: Vec<_> = folders.map(|entry| entry.path()).collect();
    others.retain(|dir| {
        dir.join("results.json").exists() && settings.assignments.iter().all(|it| it.report != *dir)
    });
    others.sort();
    let read = |dir: PathBuf| {
        let results = read_brief(&dir).map_err(|error| console::warn(format!("{error:#}")));
        Some((dir, results.ok()?.into_marks()))
    };
    let mut others: Vec<_> = others.into_iter().filter_map(read).collect();

    let mut totals = Totals::new(settings.title.to_string(), settings.drop_lowest);
    for homework in &settings.assignments {
        let stored = stored(homework, &mut others)?;
        let is_current = |results| course.for_assignment(&homework.id)?.is_as_graded(results);
        let is_current = stored.as_ref().map(is_current).transpose()?;
        totals.add(&homework.id, homework.points(), stored.as_ref().zip(is_current));
    }
    for (dir, results) in others {
        if let Some(homework) = results.homework {
            console::warn(format!(
                "{} does not count: {} is not defined, or has its results in another folder",
                dir.display(),
                homework.id
            ));
        }
    }
    Ok(totals)
}

/// Those in the homework's own folder; else its only whole ones in another folder under `reports/`.
fn stored(
    homework: &Assignment,
    others: &mut Vec<(PathBuf, Results)>,
) -> anyhow::Result<Option<Results>> {
    let is_its =
        |results: &Results| results.homework.as_ref().is_some_and(|it| it.id == homework.id);
    if homework.report.join("results.json").exists() {
        return Ok(Some(read_brief(&homework.report)?.into_marks()).filter(is_its));
    }
    let is_whole = |&at: &usize| is_its(&others[at].1) && !others[at].1.is_partial();
    match (0..others.len()).filter(is_whole).collect::<Vec<_>>()[..] {
        [only] => Ok(Some(others.remove(only).1)),
        _ => Ok(None),
    }
}
