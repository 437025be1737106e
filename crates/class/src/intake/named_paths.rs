//! A program that is named by its paths: on the command line, or under `solutions/`.

use std::path::{Path, PathBuf};

use rookery_course::{FileList, Languages, Problem, Stamp};
use rookery_files::archive::is_archive_extension;
use rookery_files::{Error, HEADERS, Source, base, extension, stem};

use super::candidate::{Candidate, Choice, Evidence};
use super::gather::{Wanted, extensions_for, gather};
use super::listing::{Content, Listed, Place};
use super::owners::When;
use super::walk;

/// The names of its provided files, as [`Wanted`] has them.
pub(super) fn provided_names(problem: &Problem) -> Result<Vec<String>, Error> {
    Ok(problem.provided()?.iter().map(|(name, _)| base(name).to_lowercase()).collect())
}

/// Reads one program from files, folders and archives. `extensions` are those of the known
/// languages. Also says which files are left out, and why. Links are not followed.
pub fn read_program(
    problem: &Problem,
    languages: &Languages,
    paths: &[PathBuf],
) -> Result<(Source, Vec<String>), Error> {
    let extensions = languages.extensions();
    let is_container =
        |path: &Path| path.is_dir() || is_archive_extension(&extension(&path.to_string_lossy()));
    let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
    for path in paths.iter().filter(|path| !is_container(path)) {
        let source =
            problem.decoder.read_source(path).map_err(|why| Error::new(path, why.to_string()))?;
        if paths.len() == 1 && problem.files.is_none() {
            return Ok((source, Vec::new()));
        }
    }
    let anything = FileList::any_of(&[extensions, &HEADERS.map(String::from)].concat());
    let list = problem.files.as_ref().unwrap_or(&anything);
    let kept = extensions_for([list].into_iter(), extensions);

    let (mut listings, mut stores) = (Vec::new(), Vec::new());
    for path in paths {
        if is_container(path) {
            let (listing, store) = walk::list(path, &kept, &problem.decoder)?;
            listings.extend(listing.into_iter().map(|listed| (path, stores.len(), listed)));
            stores.push(store);
        } else {
            let content = Content::Source(Place::Disk(path.clone()));
            listings.push((path, 0, Listed { parts: Vec::new(), content }));
        }
    }
    let (mut files, mut left_out) = (Vec::new(), Vec::new());
    for (path, _, listed) in &listings {
        let file = listed.parts.iter().fold((*path).clone(), |path, part| path.join(part));
        let file = file.to_string_lossy().into_owned();
        // Folders above the one that is named are no IDE's, whatever they are called.
        let top = if paths.len() == 1 && is_container(path) {
            Some(&***path)
        } else {
            shared_parent(paths)
        };
        let own =
            top.and_then(|top| Path::new(&file).strip_prefix(top).ok()).unwrap_or(file.as_ref());
        match &listed.content {
            Content::Source(place) => {
                let (path, stem) = (
                    own.to_string_lossy().into_owned(),
                    listed.parts.last().map_or("", |it| stem(it)),
                );
                files.push(Candidate {
                    file,
                    path,
                    place,
                    stem,
                    evidence: Evidence::Named,
                    when: When::Unknown,
                    stamp: Stamp::Nothing,
                });
            }
            Content::Refused(reason) => left_out.push(format!("{file}: {reason}")),
            _ => {}
        }
    }
    let read = |file: &Candidate| match file.place {
        Place::Disk(path) => problem.decoder.read_source(path),
        place => {
            let holds = |it: &&(_, _, Listed)| matches!(&it.2.content, Content::Source(own) if std::ptr::eq(own, place));
            let store = listings.iter().find(holds).map_or(0, |(_, store, _)| *store);
            stores[store].read(place, &file.file, &problem.decoder)
        }
    };
    let wanted = Wanted { list, extensions, provided: &provided_names(problem)? };
    match gather(&wanted, files, read, |file, reason| left_out.push(format!("{file}: {reason}"))) {
        Choice::Graded(_, mut source) => {
            if problem.files.is_none() && source.files.len() == 1 {
                source.files.clear();
            }
            Ok((source, left_out))
        }
        _ => {
            let reasons: String =
                left_out.iter().take(10).map(|line| format!("\n  {line}")).collect();
            Err(Error::new(
                first,
                format!("there is no program to judge here; name its source files{reasons}"),
            ))
        }
    }
}

fn shared_parent(paths: &[PathBuf]) -> Option<&Path> {
    paths
        .first()?
        .ancestors()
        .skip(1)
        .find(|folder| paths.iter().all(|path| path.starts_with(folder)))
}
