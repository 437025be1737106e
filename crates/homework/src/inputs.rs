//! Hashes of what a homework is graded from, by which `term` knows that its results still hold.
//!
//! They cover what the files mean. A new statement, the same download packed again, or a sheet
//! that has gained its grades changes neither.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rookery_class::{Came, Class, Delivery, Handed, Program};
use rookery_course::{Assignment, Course, Problem, ProgramSource, TomlFile};
use rookery_files::{Error, files_under};
use rookery_results::StudentId;
use serde_json::{Value, json};
use toml::Table;

use crate::handout::judging_keys;
use crate::served::{Attempt, Attempts};

/// The keys of `problem.toml` that have no part in judging.
const IDLE_KEYS: [&str; 5] = ["title", "reference", "validator", "generator", "shrinker"];

/// Of the tests, the problems' keys and programs, and the course's keys that bear on verdicts.
pub(crate) fn of_problems(course: &Course, problems: &[Problem]) -> Result<String, Error> {
    let without = |mut keys: Table, idle: &[&str]| {
        keys.retain(|key, _| !idle.contains(&key));
        json!(keys)
    };
    let mut all = vec![without(judging_keys(course)?, &["title", "language"])];
    let mut files = Vec::new();
    for problem in problems {
        let keys = TomlFile::read(&problem.dir.join("problem.toml"), &problem.decoder)?.parse()?;
        all.push(without(keys, &IDLE_KEYS));
        files.extend(problem.list_tests()?.tests.iter().flat_map(|test| test.paths()).cloned());
        if let Some(framework) = problem.framework(course.languages())? {
            let suite = problem.suite_files(framework, course.languages(), course.root())?;
            files.extend(suite.files.into_iter().map(|file| file.path));
        }
        files.extend(problem.provided(course.languages())?.into_iter().map(|file| file.path));
        for program in problem.rules.checker.iter().chain(&problem.rules.interactor) {
            if let ProgramSource::File(path) = &program.source {
                files.extend(with_companions(course, path)?);
            }
        }
    }
    for path in files {
        let name = path.strip_prefix(course.root()).unwrap_or(&path).to_string_lossy();
        all.push(json!([name, of_file(&path)?]));
    }
    Ok(hash(json!(all)))
}

/// Of all that could bear on a verdict on this problem, and more: every file of it but those that
/// are only given to students. The server judges its attempts again when this changes.
pub fn judging_basis(course: &Course, problem: &Problem) -> Result<String, Error> {
    let mut files = files_under(&problem.dir)?;
    files.retain(|path| {
        let top = path.strip_prefix(&problem.dir).ok().and_then(|it| it.iter().next()?.to_str());
        !top.is_some_and(|top| top.starts_with("statement.") || top == "attachments")
    });
    let read = course
        .languages()
        .iter()
        .flat_map(|it| &it.read)
        .filter(|it| !it.starts_with(['/', '{', '~']));
    for shared in read.map(String::as_str).chain(["lib"]).map(|it| course.root().join(it)) {
        files.extend(if shared.is_file() { vec![shared] } else { files_under(&shared)? });
    }
    let mut all = vec![json!([
        env!("CARGO_PKG_VERSION"),
        of_problems(course, std::slice::from_ref(problem))?
    ])];
    for path in files {
        all.push(json!([
            path.strip_prefix(course.root()).ok().map(Path::to_string_lossy),
            of_file(&path)?
        ]));
    }
    Ok(hash(json!(all)))
}

/// As [`of_class`], with the server's attempts. Those that came too late to count are left out.
pub(crate) fn of_work(
    homework: &Assignment,
    class: &Class,
    attempts: Option<&Attempts>,
    excused: &BTreeSet<StudentId>,
) -> String {
    let is_taken = |Attempt { student, received, .. }: &&Attempt| {
        class.calendar.as_ref().is_some_and(|calendar| {
            let time = calendar.time_of(student, received.at, received.offset);
            !homework.late.is_past(calendar.days_late(student, &time))
        })
    };
    let taken = attempts.iter().flat_map(|it| &it.list).filter(is_taken);
    let taken = taken.map(|it| json!([it.number, it.student, it.received.at.as_millisecond()]));
    match (of_class(class, excused), Vec::from_iter(taken)) {
        (downloads, taken) if taken.is_empty() => downloads,
        both => hash(json!(both)),
    }
}

/// Of who is in the class, who is `excused`, and what each handed in when.
fn of_class(class: &Class, excused: &BTreeSet<StudentId>) -> String {
    let calendar = class.calendar.as_ref();
    let came = |id, delivery: &Delivery| match calendar.map(|it| it.came(id, delivery)) {
        Some(Came::At(time)) => json!(calendar.map(|it| it.days_late(id, &time))),
        Some(Came::Late) => json!("late"),
        Some(Came::Unknown(_)) => json!("unknown"),
        Some(Came::InTime) | None => Value::Null,
    };
    let work = class.submissions.iter().map(|it| {
        let times = it.program.files.iter().map(|file| came(&it.student, &file.delivery));
        json!([it.student, it.problem, it.program.hash(), Vec::from_iter(times)])
    });
    let leftovers =
        class.leftovers.iter().filter(|it| it.student.is_some() || it.bearing.may_be_work());
    let leftovers =
        leftovers.map(|it| json!([it.student, it.file, it.program.as_ref().map(Program::hash)]));
    let rows = class.sheet.iter().flat_map(|sheet| &sheet.rows);
    let drafts =
        rows.filter(|row| matches!(row.handed, Handed::Unfinished(_))).map(|row| &row.student);
    let students = Vec::from_iter(class.students.iter().map(|it| &it.id));
    hash(json!([
        students,
        excused,
        Vec::from_iter(work),
        Vec::from_iter(leftovers),
        BTreeSet::from_iter(drafts)
    ]))
}

/// The program at `path`, and any code that it could include.
fn with_companions(course: &Course, path: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = files_under(&course.root().join("include"))?;
    if path.is_dir() {
        files.extend(files_under(path)?);
    } else {
        let beside = path
            .parent()
            .into_iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
            .map(|it| it.path());
        files.extend(
            beside.filter(|it| it.is_file() && course.languages().is_code(&it.to_string_lossy())),
        );
    }
    files.sort();
    Ok(files)
}

fn of_file(path: &Path) -> Result<String, Error> {
    let read = || Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize());
    read().map(|hash| hash.to_string()).map_err(Error::io(path, "read it"))
}

fn hash(mut all: Value) -> String {
    all.sort_all_objects();
    blake3::hash(all.to_string().as_bytes()).to_string()
}
