//! A homework as a course of its own, for a kit or an autograder. No student is named in it.

use std::path::PathBuf;

use rookery_course::{Course, Problem, ProgramSource};
use rookery_files::{Error, files_under};
use toml::Table;

/// There is at least one.
pub(super) fn problems(course: &Course) -> Result<Vec<Problem>, Error> {
    match course.assignment().filter(|it| it.problems.is_empty()) {
        Some(homework) => {
            let why = "this homework is all marked by hand, so there is nothing to hand out";
            Err(course.settings_file().error(homework.span.clone(), why))
        }
        None => course.problems(),
    }
}

/// A `course.toml` with the title and the keys that bear on verdicts and scores.
pub(crate) fn judging_keys(course: &Course) -> Result<Table, Error> {
    let mut keys: Table = course.settings_file().parse()?;
    keys.retain(|key, _| {
        ["encoding", "language", "pe_credit", "build_time_limit_ms", "languages", "suites"]
            .contains(&key)
    });
    keys.insert("title".into(), course.settings().title.to_string().into());
    Ok(keys)
}

/// Every file that judging `problem` may read, the secret ones too, with its path from the
/// course's folder.
pub(super) fn judging_files(
    course: &Course,
    problem: &Problem,
) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut paths = files_under(&problem.dir)?;
    // A test's files may be hidden ones.
    let commands = problem.tests()?.into_iter().filter_map(|test| test.command);
    commands.for_each(|command| paths.extend(command.paths().cloned()));
    paths.extend(files_under(&course.root().join("include"))?);
    if problem.rules.suite.is_some() {
        paths.extend(files_under(&course.root().join("lib"))?);
    }
    let single = [
        &problem.reference,
        &problem.generator,
        &problem.shrinker,
        &problem.rules.checker,
        &problem.rules.interactor,
    ];
    for program in single.into_iter().flatten().chain(&problem.validators) {
        let ProgramSource::File(path) = &program.source else { continue };
        if path.iter().any(|part| part == "..") {
            let real = path.canonicalize().map_err(Error::io(path, "read it"))?;
            paths.extend(if real.is_dir() { files_under(&real)? } else { vec![real] });
        }
    }
    let named = |path: PathBuf| match path.strip_prefix(course.root()) {
        Ok(inside) => Ok((inside.display().to_string(), path.clone())),
        Err(_) => {
            Err(Error::new(&path, format!("{} needs it; move it into the course", problem.id)))
        }
    };
    paths.into_iter().map(named).collect()
}
