//! `term`: the homeworks that have been graded, added up. It runs nothing.

use std::fs;
use std::path::{Path, PathBuf};

use rookery_course::{Assignment, Course};
use rookery_files::Error;
use rookery_judge::{Event, Listener};
use rookery_results::gradebook::term::{Stale, Term};
use rookery_results::{Doubt, DoubtKind, Results};

use crate::by_hand::MarksFolder;
use crate::inputs;
use crate::places::{check_place, way_to};
use crate::selection::Selection;
use crate::served::Store;
use crate::stored::read_brief;
use crate::survey::survey;

/// `report` is where the totals are to be written, if anywhere.
pub fn term(
    course: &Course,
    store: Store,
    report: Option<&Path>,
    listener: Listener<'_>,
) -> Result<Term, Error> {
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
        let (folder, mut stored) = stored(homework, &mut others)?.unzip();
        let way = report.zip(folder).map(|(from, to)| way_to(&to, from)).transpose()?;
        let whole = stored.as_mut().filter(|results| !results.is_partial());
        let stale =
            whole.map(|results| staleness(&course.for_assignment(&homework.id)?, store, results));
        let stale = stale.transpose()?.flatten();
        totals.add(&homework.id, homework.points(), stored.as_ref().map(|it| (it, stale)), way);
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

/// What has changed since these results were graded. They also take on the grades that have been
/// given on the site since.
fn staleness(course: &Course, store: Store, results: &mut Results) -> Result<Option<Stale>, Error> {
    let (Some(homework), Some(then)) = (course.assignment(), &mut results.homework) else {
        return Ok(None);
    };
    if then.definition != course.definition() {
        return Ok(Some(Stale::Rules));
    }
    let problems = course.problems()?;
    let Some(hashes) = &then.inputs else {
        // Release 0.1.0 stored only the names of the tests.
        for (problem, stored) in problems.iter().zip(&results.problems) {
            if !problem.list_tests()?.tests.iter().map(|test| &test.name).eq(&stored.tests) {
                return Ok(Some(Stale::Tests));
            }
        }
        return Ok(None);
    };
    let marks = MarksFolder::default();
    if hashes.marks != marks.hash(course) {
        return Ok(Some(Stale::Marks));
    }
    // Downloads that have all been put away have not changed.
    let has_attempts = store(course)?.is_some_and(|it| !it.list.is_empty());
    if !has_attempts && !homework.submissions.iter().any(|it| it.exists()) {
        return Ok(
            (hashes.problems != inputs::of_problems(course, &problems)?).then_some(Stale::Tests)
        );
    }
    let selection = Selection { store: Some(store), ..Selection::default() };
    let Ok(mut selected) = selection.read_everyones(course) else {
        return Ok(Some(Stale::Downloads));
    };
    let now = survey((course, homework), &mut selected, (None, &marks), true)?;
    if let Some(own) = now.inputs.filter(|own| own != hashes) {
        return Ok(Some(if own.problems == hashes.problems {
            Stale::Downloads
        } else {
            Stale::Tests
        }));
    }
    // These can be stated without a judge, so the present ones count.
    let is_fresh = |it: &Doubt| matches!(it.kind, DoubtKind::Grade | DoubtKind::Download);
    then.doubts.retain(|it| !is_fresh(it));
    then.doubts.extend(now.doubts.into_iter().filter(is_fresh));
    Ok(None)
}

/// Those in the homework's own folder; else its only whole ones in another folder under `reports/`.
/// They come with their folder.
fn stored(
    homework: &Assignment,
    others: &mut Vec<(PathBuf, Results)>,
) -> Result<Option<(PathBuf, Results)>, Error> {
    let is_its =
        |results: &Results| results.homework.as_ref().is_some_and(|it| it.id == homework.id);
    if homework.report.join("results.json").exists() {
        let results = read_brief(&homework.report)?.into_marks();
        return Ok(is_its(&results).then(|| (homework.report.clone(), results)));
    }
    let is_whole = |&at: &usize| is_its(&others[at].1) && !others[at].1.is_partial();
    match (0..others.len()).filter(is_whole).collect::<Vec<_>>()[..] {
        [only] => Ok(Some(others.remove(only))),
        _ => Ok(None),
    }
}
