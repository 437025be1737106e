//! The program in the files that one student sent to the server for one problem.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Write};
use std::rc::Rc;

use rookery_course::{Languages, Problem};
use rookery_files::{Error, base, extension, stem, writing};
use rookery_results::{Message, is_unsafe_to_show, words};

use super::listing::{Content, Listed};
use super::walk;
use crate::program::{Bearing, Candidate, Evidence, Program, Wanted, choose, extensions_for};

const DEEPEST: usize = 16;
const LONGEST_PART: usize = 200;

/// A file as it was sent.
#[derive(Clone, Debug)]
pub struct UploadedFile {
    name: String,
    pub bytes: Vec<u8>,
}

/// Why some files make no program: each that is to blame, with its reason.
pub type Unfit = Vec<(String, Message)>;

impl UploadedFile {
    /// Of a path that is absolute, or leads upwards, only the last part is kept.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        let name = name.replace('\\', "/");
        let name = name.replace(|c: char| is_unsafe_to_show(c) || c.is_control(), "_");
        let mut parts: Vec<_> = name.split('/').collect();
        let is_odd = |part: &&str| part.trim_matches(['.', ' ']).is_empty() || part.ends_with(':');
        if parts.len() > DEEPEST || parts.iter().any(is_odd) {
            parts.drain(..parts.len() - 1);
        }
        // The end of a name tells its language.
        let parts = parts.into_iter().map(|part| match is_odd(&part) {
            true => "_",
            false => &part[part.ceil_char_boundary(part.len().saturating_sub(LONGEST_PART))..],
        });
        let parts = parts.map(|part| if is_odd(&part) { "_" } else { part });
        Self { name: Vec::from_iter(parts).join("/"), bytes }
    }

    /// A relative path that stays inside its folder.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Chooses among the files, and those in any archives, as for a site's download. Reports show the
/// files as lying in the folder `origin`. The outer error is the machine's or the teacher's fault.
pub fn read_upload(
    problem: &Problem,
    languages: &Languages,
    origin: &str,
    files: &[UploadedFile],
) -> Result<Result<Program, Unfit>, Error> {
    let folder = tempfile::tempdir().map_err(writing(&std::env::temp_dir()))?;
    for file in files {
        let path = folder.path().join(&file.name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        match made.and_then(|()| File::create_new(&path)?.write_all(&file.bytes)) {
            Err(error) if is_a_clash(&error) => {
                return Ok(Err(vec![(file.name.clone(), words::two_of_one_name())]));
            }
            written => written.map_err(writing(&path))?,
        }
    }
    let (list, decoder) = (problem.rules.files.as_ref(), &problem.decoder);
    let kept = extensions_for(list.into_iter(), languages.extensions());
    let (listing, store) = walk::list(folder.path(), &kept, decoder)?;
    let (store, mut unfit) = (&RefCell::new(store), Unfit::new());
    let (mut candidates, mut spares, mut is_partly_unread) = (Vec::new(), Vec::new(), false);
    for Listed { parts, content } in &listing {
        let path = parts.join("/");
        let place = match content {
            Content::Source(place) => place,
            Content::Trace => continue,
            Content::Refused(why) => {
                unfit.push((path, why.clone()));
                continue;
            }
            Content::Shadowed => {
                is_partly_unread = true;
                unfit.push((path, words::repeated_names()));
                continue;
            }
            Content::Other(_) | Content::Submitters(_) => {
                unfit.push((path.clone(), no_source(&path)));
                continue;
            }
        };
        let own = stem(base(&path));
        let evidence = match parts.iter().rposition(|part| problem.answers_to(stem(part))) {
            _ if list.is_some() => Evidence::Named,
            Some(at) if at + 1 == parts.len() => Evidence::Named,
            Some(_) => Evidence::Implied,
            None => Evidence::Assumed,
        };
        let (file, name) = (format!("{origin}/{path}"), path.clone());
        let candidate = Candidate {
            file: file.trim_start_matches('/').to_owned(),
            stem: own.to_owned(),
            name: None,
            evidence,
            delivery: Default::default(),
            read: Rc::new(move || store.borrow_mut().read(place, &name, decoder)),
            path: path.clone(),
        };
        if list.is_some() || languages.is_source(&path) {
            candidates.push(candidate);
        } else {
            unfit.push((path.clone(), no_source(&path)));
            spares.push(candidate);
        }
    }
    let choice = choose(&Wanted::by(problem, languages)?, candidates, &spares);
    is_partly_unread |= choice.left_out.iter().any(|it| it.bearing == Some(Bearing::Rival));
    unfit.splice(..0, choice.left_out.into_iter().map(|it| (it.file.path, it.reason)));
    Ok(match choice.program.filter(|_| !is_partly_unread) {
        Some(it) if it.texts().all(|text| text.trim().is_empty()) => {
            Err(vec![(it.main().name.clone(), words::empty_file())])
        }
        Some(program) => Ok(program),
        None => Err(unfit),
    })
}

fn is_a_clash(error: &io::Error) -> bool {
    use io::ErrorKind::{AlreadyExists, IsADirectory, NotADirectory};
    matches!(error.kind(), AlreadyExists | IsADirectory | NotADirectory)
}

fn no_source(path: &str) -> Message {
    match extension(base(path)).as_str() {
        "" => words::no_extension(),
        other => words::unknown_extension(other),
    }
}

#[cfg(test)]
mod tests {
    use super::UploadedFile;

    #[test]
    fn a_name_cannot_leave_its_folder() {
        let long = format!("{}.c", "x".repeat(300));
        for (sent, kept) in [
            ("src/main.c", "src/main.c"),
            ("../../course.toml", "course.toml"),
            ("/etc/passwd", "passwd"),
            (r"C:\Users\me\a.cpp", "a.cpp"),
            ("a/..", "_"),
            ("", "_"),
            ("a\0\n\u{202e}.c", "a___.c"),
            (&long, &long[102..]),
        ] {
            assert_eq!(UploadedFile::new(sent, Vec::new()).name(), kept);
        }
    }
}
