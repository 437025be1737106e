//! Finding the problems of a package, and the reader for each.

use std::path::Path;

use rookery_course::{Course, Problem};
use rookery_files::{Error, stem};

use crate::draft::{Draft, Staging};
use crate::fault::Result;
use crate::file_names::is_archive;
use crate::imported::Imported;
use crate::order::Order;
use crate::tree::Tree;
use crate::{commands, dmoj, fps, kattis, plain, polygon, unpack, xml};

type Reader = fn(&Tree, &mut Draft) -> Result;

/// What came of a package.
#[derive(Debug)]
pub struct Package {
    /// At least one.
    pub problems: Vec<Imported>,
    /// Why each of the others is refused.
    pub refused: Vec<Error>,
    /// What was left out that is part of no problem.
    pub note: Option<String>,
}

/// Converts the package at `path` into problem folders under `into`, by the course's languages,
/// `encoding` and `include/`.
///
/// `path` is another judge's package or plain test data, as a folder or an archive, and may hold
/// several problems. `maker` makes the files of the tests that the package has only a recipe for,
/// or says why it cannot; nothing else is run. It is an error if no problem can be judged rightly.
pub fn read_package(
    course: &Course,
    path: &Path,
    into: &Path,
    maker: impl Fn(&Problem, &[Order]) -> std::result::Result<(), String>,
) -> std::result::Result<Package, Error> {
    let staging = Staging { course, into, beside: path.parent().unwrap_or(path), maker: &maker };
    convert(path, &staging).map_err(|fault| fault.at(path))
}

fn convert(path: &Path, staging: &Staging) -> Result<Package> {
    let tree = unpack::open(path, staging.into, staging.decoder())?;
    let mut results = read_all(&tree, staging);
    results.extend(read_archives(&tree, !results.is_empty(), staging));
    if results.is_empty() {
        results.push(read_one(&tree.unwrapped(), plain::read, staging));
    } else {
        results.extend(read_bare(&tree, staging));
    }
    let (mut problems, mut refused) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(problem) => problems.push(problem),
            Err(fault) => refused.push(fault.at(path)),
        }
    }
    if problems.is_empty() {
        if refused.len() == 1 {
            return Err(refused.remove(0).into());
        }
        let list: String = refused.iter().map(|error| format!("\n  {error}")).collect();
        return Err(format!("no problem in it can be imported:{list}").into());
    }
    Ok(Package { problems, refused, note: tree.leftovers() })
}

/// The problems in archives that are part of no problem: a contest's export has one for each. Bare
/// tests are a problem of their own only if the package `has_others`.
fn read_archives(tree: &Tree, has_others: bool, staging: &Staging) -> Vec<Result<Imported>> {
    let is_unpacked = |name| has_others && tree.has_folder(stem(name));
    let names: Vec<_> = tree.unread().filter(|&it| is_archive(it) && !is_unpacked(it)).collect();
    let (mut results, mut bare, mut broken) = (Vec::new(), Vec::new(), Vec::new());
    for name in names {
        match unpack::open_inner(tree, name, staging.into) {
            Ok(inner) => match read_all(&inner, staging) {
                found if !found.is_empty() => {
                    results.extend(found.into_iter().chain(read_bare(&inner, staging)));
                    continue;
                }
                _ if plain::has_tests(&inner) || inner.files().any(|it| it.ends_with(".in")) => {
                    bare.push((name, inner))
                }
                _ => {}
            },
            Err(fault) => broken.push((name, fault)),
        }
        tree.put_back(name);
    }
    if has_others || !results.is_empty() {
        for (name, inner) in bare {
            tree.pass(name);
            results.push(read_one(&inner.unwrapped(), plain::read, staging));
        }
    }
    // Where problems come packed, an archive that cannot be opened is one of them.
    if !results.is_empty() {
        for (name, fault) in broken {
            tree.pass(name);
            results.push(Err(fault));
        }
    }
    results
}

/// The folders of bare tests that lie beside the problems that have been read.
fn read_bare(tree: &Tree, staging: &Staging) -> Vec<Result<Imported>> {
    let read = |(_, folder): (String, Tree)| {
        if folder.unread().count() < folder.files().count() {
            read_bare(&folder, staging)
        } else if plain::has_tests(&folder) {
            vec![read_one(&folder.unwrapped(), plain::read, staging)]
        } else {
            Vec::new()
        }
    };
    tree.folders().flat_map(read).collect()
}

/// The problems that show their format, at any depth.
fn read_all(tree: &Tree, staging: &Staging) -> Vec<Result<Imported>> {
    let formats: [(bool, Reader); 5] = [
        (polygon::is_at(tree), polygon::read),
        (kattis::is_at(tree), kattis::read),
        (dmoj::is_at(tree), dmoj::read),
        (plain::is_export_at(tree), plain::read),
        (commands::is_at(tree), commands::read),
    ];
    if let Some((_, reader)) = formats.into_iter().find(|(is_here, _)| *is_here) {
        return vec![read_one(tree, reader, staging)];
    }
    let mut results = Vec::new();
    for file in tree.children().iter().filter(|name| xml::is_fps(tree, name)) {
        results.extend(fps::read(tree, file, staging).unwrap_or_else(|fault| vec![Err(fault)]));
    }
    results.extend(tree.folders().flat_map(|(_, folder)| read_all(&folder, staging)));
    results
}

fn read_one(tree: &Tree, reader: Reader, staging: &Staging) -> Result<Imported> {
    let mut draft = Draft::new(staging, tree.name())?;
    draft.find_testlib(tree);
    let outcome = reader(tree, &mut draft);
    draft.notes.extend(tree.leftovers());
    outcome.and_then(|()| draft.finish()).map_err(|fault| tree.error("", fault))
}
