//! A program that is named by its paths: on the command line, or under `solutions/`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rookery_course::{FileList, Languages, Problem};
use rookery_files::archive::is_archive_extension;
use rookery_files::{Error, HEADERS, extension};

use super::listing::Content;
use super::walk;
use crate::program::{Candidate, Evidence, Program, Wanted, choose, extensions_for};

/// Reads one program from files, folders and archives. Also says which files are left out, and why.
/// Links are not followed.
pub fn read_program(
    problem: &Problem,
    languages: &Languages,
    paths: &[PathBuf],
) -> Result<(Program, Vec<String>), Error> {
    let (extensions, decoder) = (languages.extensions(), &problem.decoder);
    let is_container =
        |path: &Path| path.is_dir() || is_archive_extension(&extension(&path.to_string_lossy()));
    let anything = FileList::any_of(&[extensions, &HEADERS.map(String::from)].concat());
    let list = problem.rules.files.as_ref().unwrap_or(&anything);
    // Folders above the one that is named are no IDE's, whatever they are called.
    let top = match paths {
        [only] if is_container(only) => Some(&**only),
        _ => shared_parent(paths),
    };
    let candidate = |file: &Path, read| {
        let own = top.and_then(|top| file.strip_prefix(top).ok()).unwrap_or(file);
        let [file, path] = [file, own].map(|it| it.to_string_lossy().into_owned());
        let (evidence, delivery) = (Evidence::Named, Default::default());
        Candidate { file, path, name: None, stem: String::new(), evidence, delivery, read }
    };

    let (mut files, mut left_out) = (Vec::new(), Vec::new());
    for path in paths {
        if !is_container(path) {
            let source =
                decoder.read_source(path).map_err(|why| Error::new(path, why.to_string()))?;
            if paths.len() == 1 && problem.rules.files.is_none() {
                return Ok((Program::single(path.display().to_string(), source), Vec::new()));
            }
            files.push(candidate(path, Rc::new(move || Ok(source.clone()))));
            continue;
        }
        let (listing, store) =
            walk::list(path, &extensions_for([list].into_iter(), extensions), decoder)?;
        let store = Rc::new(RefCell::new(store));
        for listed in listing {
            let file = listed.parts.iter().fold(path.clone(), |path, part| path.join(part));
            let (store, name) = (Rc::clone(&store), file.display().to_string());
            match listed.content {
                Content::Source(place) => {
                    let read = move || store.borrow_mut().read(&place, &name, decoder);
                    files.push(candidate(&file, Rc::new(read)));
                }
                Content::Refused(reason) => left_out.push(format!("{name}: {reason}")),
                _ => {}
            }
        }
    }
    let mut wanted = Wanted::by(problem, languages)?;
    (wanted.list, wanted.starters) = (Some(list), Vec::new());
    let choice = choose(&wanted, files, &[]);
    left_out.extend(choice.left_out.iter().map(|it| format!("{}: {}", it.file.file, it.reason)));
    let Some(program) = choice.program else {
        let reasons: String = left_out.iter().take(10).map(|line| format!("\n  {line}")).collect();
        let first = paths.first().map_or(Path::new("."), PathBuf::as_path);
        return Err(Error::new(
            first,
            format!("there is no program to judge here; name its source files{reasons}"),
        ));
    };
    Ok((program, left_out))
}

fn shared_parent(paths: &[PathBuf]) -> Option<&Path> {
    paths
        .first()?
        .ancestors()
        .skip(1)
        .find(|folder| paths.iter().all(|path| path.starts_with(folder)))
}
