//! Gradescope's `autograder.zip`: the grader, and the homework with its secret tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rookery_course::{Course, Language, Languages, Problem, ProgramSource};
use rookery_files::Error;
use rookery_judge::{Event, Listener};
use toml::{Table, Value};
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::kit_folder::{AUTOGRADER, is_kit};
use crate::places::{check_place, resolved};

/// From it, the set-up makes the course's `.venv` anew.
const REQUIREMENTS: &str = "requirements.txt";
const SETUP: &str = include_str!("../../templates/autograder/setup.sh");
const RUN: &str = include_str!("../../templates/autograder/run_autograder");
const AUTOGRADE: &str = include_str!("../../templates/autograder/autograde.py");

/// Writes the autograder of [a homework](Course::for_assignment), with the binary `grader` in it.
/// Gives its path.
pub fn write_autograder(
    course: &Course,
    dir: &Path,
    grader: &Path,
    listener: Listener<'_>,
) -> Result<PathBuf, Error> {
    check_place("the handout", dir, course.assignment().map_or(&[], |it| &it.submissions), course)?;
    let (flaw, dir) = (super::portability::flaw(grader)?, &resolved(dir)?);
    refuse_kits(dir, course)?;
    let (problems, languages) = (super::packing::problems(course)?, course.languages());
    let mut files = BTreeMap::from([("grader".to_owned(), grader.to_owned())]);
    let mut packages = BTreeSet::from(["python3"]);
    for problem in &problems {
        problem.tests()?;
        if let Some(slip) = problem.ignored_tests()?.into_iter().next() {
            return Err(slip);
        }
        let own = super::packing::judging_files(course, problem)?.into_iter();
        files.extend(own.map(|(name, path)| (format!("course/{name}"), path)));
        let needed =
            problem.allowed(languages)?.into_iter().chain(of_its_judges(languages, problem));
        packages.extend(needed.flat_map(|language| &language.apt).map(String::as_str));
        packages.extend(problem.rules.recipe().iter().flat_map(|recipe| recipe.packages()));
    }
    let needs_python = |it: &&Problem| {
        it.framework(languages).ok().flatten().is_some_and(|it| it.is_source(".py"))
    };
    let requirements = course.root().join(REQUIREMENTS);
    if let Some(problem) =
        problems.iter().find(needs_python).filter(|_| course.root().join(".venv").exists())
    {
        if !requirements.is_file() {
            let cure = format!(
                "{} runs in the course's .venv, which cannot be packed; list what it holds here, as `.venv/bin/pip freeze` does",
                problem.id
            );
            return Err(Error::new(&requirements, cure));
        }
        files.insert(format!("course/{REQUIREMENTS}"), requirements);
        packages.insert("python3-venv");
    }
    let packages: Vec<_> = packages.into_iter().collect();
    let texts = [
        ("setup.sh", SETUP.replace("packages=()", &format!("packages=({})", packages.join(" ")))),
        ("run_autograder", RUN.to_owned()),
        ("autograde.py", script(problems.len(), languages, &files)),
        ("course/course.toml", settings(course)?.to_string()),
        // With it, no folder of the student's can pass for a classmate's.
        ("course/roster.csv", "id\nsubmission\n".to_owned()),
    ];
    // Their names alone, so that a file which is named after one is skipped as `grade` skips it.
    let others = course.other_problem_ids().iter();
    let readable = course.other_problems();
    let others = others.map(|id| {
        let aliases = readable.iter().filter(|it| it.id == *id).flat_map(|it| it.aliases.clone());
        (
            format!("course/problems/{id}/problem.toml"),
            format!("aliases = {}\n", Value::from(Vec::from_iter(aliases))),
        )
    });
    let texts: Vec<_> =
        texts.map(|(name, text)| (name.to_owned(), text)).into_iter().chain(others).collect();
    let path = dir.join(AUTOGRADER);
    pack(dir, &texts, &files).map_err(Error::io(&path, "write it"))?;
    if let Some(flaw) = flaw {
        let cure = "pack a release's with `--binary grader-x86_64-linux`";
        listener(Event::Warning(&format!("the grader in the zip {flaw}; {cure}")));
    }
    Ok(path)
}

fn script(problems: usize, languages: &Languages, files: &BTreeMap<String, PathBuf>) -> String {
    let is_the_courses = |path: &String| !path.starts_with('/') && !path.starts_with("{home}");
    let shares_files = languages.iter().flat_map(|it| &it.read).any(is_the_courses)
        || files.keys().any(|it| {
            it.starts_with("course/lib/") || it.strip_prefix("course/") == Some(REQUIREMENTS)
        });
    let shares_files = if shares_files { "True" } else { "False" };
    AUTOGRADE
        .replace("PROBLEMS = 1", &format!("PROBLEMS = {problems}"))
        .replace("SHARES_FILES = False", &format!("SHARES_FILES = {shares_files}"))
}

/// The course's own folder holds the secret tests anyway, and often a kit.
fn refuse_kits(dir: &Path, course: &Course) -> Result<(), Error> {
    let inside = WalkDir::new(dir).max_depth(4).into_iter().flatten().map(DirEntry::into_path);
    let near =
        dir.ancestors().map(Path::to_owned).chain(inside.take_while(|_| dir != course.root()));
    match near.filter(|folder| folder != course.root()).find(|folder| is_kit(folder)) {
        Some(kit) => Err(Error::new(
            &kit,
            "this is a students' kit, and the autograder has the secret tests; name a folder apart from it",
        )),
        None => Ok(()),
    }
}

fn of_its_judges<'l>(all: &'l Languages, problem: &Problem) -> impl Iterator<Item = &'l Language> {
    let paths = problem.rules.checker.iter().chain(&problem.rules.interactor).filter_map(|it| {
        match &it.source {
            ProgramSource::File(path) => Some(path),
            ProgramSource::Builtin(_) => None,
        }
    });
    paths
        .flat_map(walkdir::WalkDir::new)
        .flatten()
        .filter_map(|file| all.of_file(&file.path().to_string_lossy()))
}

/// It has no deadline: Gradescope keeps the times, and `grade` reads them from its export.
fn settings(course: &Course) -> Result<Table, Error> {
    let points =
        course.problem_ids().iter().map(|id| (id.to_string(), course.settings().weight(id).into()));
    let table = |key: &str, value: Value| Value::Table(Table::from_iter([(key.to_owned(), value)]));
    let mut keys = super::packing::judging_keys(course)?;
    keys.insert("roster".into(), "roster.csv".into());
    let mut definition =
        Table::from_iter([("problems".to_owned(), Value::Table(points.collect()))]);
    // The student reads at once why a file is skipped, and can hand in again.
    definition.insert("release".into(), vec!["submission"].into());
    keys.insert("assignments".into(), table("homework", definition.into()));
    Ok(keys)
}

fn pack(
    dir: &Path,
    texts: &[(String, String)],
    files: &BTreeMap<String, PathBuf>,
) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    let staged = tempfile::NamedTempFile::new_in(dir)?;
    let mut zip = ZipWriter::new(BufWriter::new(staged.as_file()));
    let options = |name: &str| {
        let mode = if name.contains('/') { 0o644 } else { 0o755 };
        SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(2))
    };
    for (name, text) in texts {
        zip.start_file(name, options(name))?;
        zip.write_all(text.as_bytes())?;
    }
    for (name, path) in files {
        let mut file = File::open(path)
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        zip.start_file(name, options(name))?;
        io::copy(&mut file, &mut zip)?;
    }
    zip.finish()?.flush()?;
    staged.persist(dir.join(AUTOGRADER)).map(drop).map_err(|failure| failure.error)
}
