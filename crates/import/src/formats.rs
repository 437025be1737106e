//! Finding the problems of a package, and the reader for each.

use std::path::Path;

use rookery_course::{Course, Problem};
use rookery_files::Error;

use crate::draft::{Draft, Staging};
use crate::fault::Result;
use crate::file_names::is_zip;
use crate::imported::Imported;
use crate::order::Order;
use crate::tree::Tree;
use crate::{dmoj, fps, kattis, plain, polygon, unpack, xml};

type Reader = fn(&Tree, &mut Draft) -> Result;

/// Converts the package at `path` into problem folders under `into`, by the course's languages,
/// `encoding` and `include/`.
///
/// `path` is another judge's package or plain test data, as a folder or an archive, and may hold
/// several problems. `maker` makes the files of the tests that the package has only a recipe for,
/// or says why it cannot; nothing else is run. There is at least one result; a problem that cannot
/// be judged rightly is an error if it is the only one, and else a note on the first result.
pub fn read_package(
    course: &Course,
    path: &Path,
    into: &Path,
    maker: impl Fn(&Problem, &[Order]) -> std::result::Result<(), String>,
) -> std::result::Result<Vec<Imported>, Error> {
    let staging = Staging { course, into, beside: path.parent().unwrap_or(path), maker: &maker };
    convert(path, &staging).map_err(|fault| fault.at(path))
}

fn convert(path: &Path, staging: &Staging) -> Result<Vec<Imported>> {
    let tree = unpack::open(path, staging.into, staging.decoder())?;
    let mut results = read_all(&tree, staging);
    if results.is_empty() {
        // A contest's export has a zip for each problem.
        for name in tree.files().filter(|name| is_zip(name)) {
            let found = read_all(&unpack::open_inner(&tree, name, staging.into)?, staging);
            if found.is_empty() {
                tree.put_back(name);
            }
            results.extend(found);
        }
    }
    if results.is_empty() {
        results.push(read_one(&tree.unwrapped(), plain::read, staging));
    }
    let (mut imported, mut failures) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(problem) => imported.push(problem),
            Err(fault) => failures.push(fault.at(path)),
        }
    }
    let Some(first) = imported.first_mut() else {
        if failures.len() == 1 {
            return Err(failures.remove(0).into());
        }
        let list: String = failures.iter().map(|error| format!("\n  {error}")).collect();
        return Err(format!("no problem in it can be imported:{list}").into());
    };
    first.notes.extend(failures.iter().map(|error| format!("not imported: {error}")));
    first.notes.extend(tree.leftovers());
    Ok(imported)
}

/// The problems that show their format, at any depth.
fn read_all(tree: &Tree, staging: &Staging) -> Vec<Result<Imported>> {
    let formats: [(bool, Reader); 4] = [
        (polygon::is_at(tree), polygon::read),
        (kattis::is_at(tree), kattis::read),
        (dmoj::is_at(tree), dmoj::read),
        (plain::is_export_at(tree), plain::read),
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
