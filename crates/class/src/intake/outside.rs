//! Programs from outside the class: an earlier year's, or solutions from the web.
//!
//! Nobody is marked by them, so they need no owner, and one that names no problem may answer any.

use std::collections::BTreeMap;
use std::path::Path;

use rookery_course::{Course, Problem};
use rookery_files::{Error, HEADERS, Source, base, extension, stem};
use rookery_results::StudentId;

use super::listing::Content;
use super::problem_names::ProblemNames;
use super::walk;
use crate::{Program, ProgramFile, Submission};

/// Folders that lie within one program.
const INNER_FOLDERS: [&str; 3] = ["src", "include", "lib"];

/// The programs in a folder, an archive or one source file, for each of `problems` that they
/// may answer. A path stands for its student. Also says which sources cannot be read.
pub fn outside_work(
    course: &Course,
    from: &Path,
    problems: &[Problem],
) -> Result<(Vec<Submission>, Vec<String>), Error> {
    let extensions = course.languages().extensions();
    let (decoder, top) = (&course.settings().decoder, from.display().to_string());
    let (mut files, mut left_out) = (Vec::new(), Vec::new());
    if let Err(error) = from.metadata() {
        let cure = "give `--against` a folder, an archive or a source file";
        return Err(Error::new(from, format!("cannot read it: {error}; {cure}")));
    } else if from.is_file() && extensions.contains(&extension(&top)) {
        let source = decoder.read_own_source(from);
        files.push((Vec::new(), source.map_err(|why| Error::new(from, why.to_string()))?));
    } else {
        let kept = [extensions, &HEADERS.map(String::from)].concat();
        let (listing, mut store) = walk::list(from, &kept, decoder)?;
        for listed in listing {
            let name = listed.parts.join("/");
            let Content::Source(place) = &listed.content else { continue };
            match store.read(place, &name, decoder) {
                Ok(source) => files.push((listed.parts, source)),
                Err(why) => left_out.push(format!("{}: {why}", from.join(name).display())),
            }
        }
    }

    let names = ProblemNames::new(problems);
    let mut programs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (parts, source) in &files {
        let mut mentions = parts.iter().rev().map(|part| names.mentions(stem(part)));
        let named = mentions.find(|found| !found.is_empty());
        let may_answer = |problem: &&Problem| {
            named.as_ref().is_none_or(|all| all.iter().any(|it| *it.problem == problem.id))
        };
        for problem in problems.iter().filter(may_answer) {
            programs
                .entry((&problem.id, program_of(parts, problem)))
                .or_default()
                .push((parts, source));
        }
    }
    let works = programs.into_iter().filter_map(|((problem, path), files)| {
        let shown = |parts: &[String]| {
            parts.iter().fold(top.trim_end_matches('/').to_owned(), |all, it| all + "/" + it)
        };
        let file = |(parts, source): (&Vec<String>, &Source)| {
            let (origin, inside) = (shown(parts), parts[path.len()..].join("/"));
            let name = if inside.is_empty() { base(&origin).to_owned() } else { inside };
            ProgramFile::loose(name, origin, source.clone())
        };
        let files: Vec<_> = files.into_iter().map(file).collect();
        let main = files.iter().position(|file| course.languages().is_source(&file.name))?;
        let program = Program { starts_in_main: false, files, path: shown(path), main };
        Some(Submission {
            student: StudentId::new(&program.path),
            problem: problem.clone(),
            program,
        })
    });
    Ok((works.collect(), left_out))
}

/// The path of the program that a file is part of. Where a problem takes several files, that is its
/// folder; but loose files at the top are one program only if the problem asks for them by name.
fn program_of<'p>(parts: &'p [String], problem: &Problem) -> &'p [String] {
    let Some((list, (name, folders))) = problem.rules.files.as_ref().zip(parts.split_last()) else {
        return parts;
    };
    if folders.is_empty() && list.names().all(|asked| !asked.eq_ignore_ascii_case(name)) {
        return parts;
    }
    let inner = folders.iter().position(|folder| INNER_FOLDERS.contains(&folder.as_str()));
    &folders[..inner.unwrap_or(folders.len())]
}
