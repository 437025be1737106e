//! `term`: the homeworks that have been graded, added up. It runs nothing.

use std::fs;
use std::path::{Path, PathBuf};

use rookery_course::{Assignment, Course};
use rookery_files::Error;
use rookery_judge::{Event, Listener};
use rookery_results::Results;
use rookery_results::gradebook::term::Term;

use crate::places::check_place;
use crate::stored::read_brief;

/// `report` is where the totals are to be written, if anywhere.
pub fn term(course: &Course, report: Option<&Path>, listener: Listener<'_>) -> Result<Term, Error> {
    if let Some(dir) = report {
        check_place("the report", dir, &[course.root().join("submissions")], course)?;
        if dir.join("results.json").exists() {
            return Err(Error::new(
                dir,
                "it holds a class's report, whose page would be lost; name another folder",
            ));
        }
    }
    let warn = |message: String| listener(Event::Warning(&message));
    let (settings, path) = (course.settings(), course.root().join("course.toml"));
    if settings.assignments.is_empty() {
        return Err(Error::new(
            &path,
            "there is no homework to total; define one under [assignments.ID]",
        ));
    }
    let folders = fs::read_dir(course.root().join("reports")).into_iter().flatten().flatten();
    let mut others: Vec<_> = folders.map(|entry| entry.path()).collect();
    others.retain(|dir| {
        dir.join("results.json").exists() && settings.assignments.iter().all(|it| it.report != *dir)
    });
    others.sort();
    let read = |dir: PathBuf| {
        let results = read_brief(&dir).map_err(|error| warn(error.to_string()));
        Some((dir, results.ok()?.into_marks()))
    };
    let mut others: Vec<_> = others.into_iter().filter_map(read).collect();

    let mut totals = Term::new(settings.title.to_string(), settings.drop_lowest);
    for homework in &settings.assignments {
        let stored = stored(homework, &mut others)?;
        let is_current = |results| course.for_assignment(&homework.id)?.is_as_graded(results);
        let is_current = stored.as_ref().map(is_current).transpose()?;
        totals.add(&homework.id, homework.points(), stored.as_ref().zip(is_current));
    }
    for (dir, results) in others {
        if let Some(homework) = results.homework {
            warn(format!(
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
) -> Result<Option<Results>, Error> {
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
