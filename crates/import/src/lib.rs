//! Turning another judge's package into ordinary problem folders.
//!
//! Each format has a reader that takes files from a [`Tree`] and puts them in a [`Draft`]. The tree
//! remembers what was taken, so whatever a reader passes over ends up in a note. A reader carries
//! across all that can change a mark, or refuses the problem.

mod code;
mod dmoj;
mod draft;
mod file_names;
mod fps;
mod harness;
mod imported;
mod kattis;
mod loose_tests;
mod orders;
mod plain;
mod points;
mod polygon;
mod programs;
mod standard;
mod statement;
mod test_data;
mod tree;
mod unpack;
mod values;
mod xml;

use std::path::Path;

use rookery_course::{Course, Problem};
use rookery_files::{Decoder, Error};

use self::draft::{Draft, Staging};
pub use self::imported::{Imported, Unsettled};
pub use self::loose_tests::{LooseTest, LooseTests, loose_tests};
pub use self::orders::Order;
use self::tree::Tree;

/// Converts the package at `path` into problem folders under `into`. Nothing is run.
///
/// `path` is another judge's package or plain test data, as a folder or a zip, and may hold
/// several problems. One whose tests must be generated takes [`Course::read_package`].
/// `extensions` are those of the known languages, in lower case. There is at least one
/// result; a problem that cannot be judged rightly is an error if it is the only one,
/// and else a note on the first result.
pub fn read_package(
    path: &Path,
    into: &Path,
    extensions: &[String],
) -> Result<Vec<Imported>, Error> {
    let (decoder, beside) = (&Decoder::default(), path.parent().unwrap_or(path));
    convert(path, &Staging { into, extensions, decoder, beside, include: None, maker: None })
}

/// As [`read_package`], with this course's `encoding` and `include/`. `maker` makes the files of
/// the tests that the package has only a recipe for, or says why it cannot.
pub fn read_package_for(
    course: &Course,
    path: &Path,
    into: &Path,
    maker: impl Fn(&Problem, &[Order]) -> Result<(), String>,
) -> Result<Vec<Imported>, Error> {
    let (decoder, beside) = (&course.settings().decoder, path.parent().unwrap_or(path));
    let extensions = course.languages().extensions();
    let include = Some(course.root().join("include"));
    convert(path, &Staging { into, extensions, decoder, beside, include, maker: Some(&maker) })
}

fn convert(path: &Path, staging: &Staging) -> Result<Vec<Imported>, Error> {
    let (tree, _unpacked) = unpack::open(path, staging.into, staging.decoder)?;
    let mut results: Vec<_> =
        find(&tree).iter().flat_map(|package| package.read(staging)).collect();
    // A contest's export has a zip for each problem.
    for name in
        tree.files().filter(|name| results.is_empty() && unpack::is_zip(name)).collect::<Vec<_>>()
    {
        let (inner, _unpacked) = unpack::open_inner(&tree, name, staging.into, staging.decoder)?;
        let packages = find(&inner);
        results.extend(packages.iter().flat_map(|package| package.read(staging)));
        if packages.is_empty() {
            tree.put_back(name);
        }
    }
    if results.is_empty() {
        results = Package::Folder(tree.unwrapped(), plain::read).read(staging);
    }
    let (mut imported, mut failures) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(problem) => imported.push(problem),
            Err(error) => failures.push(error),
        }
    }
    let Some(first) = imported.first_mut() else {
        return Err(if failures.len() == 1 {
            failures.remove(0)
        } else {
            let list: Vec<String> = failures.iter().map(|error| format!("\n  {error}")).collect();
            Error::new(path, format!("no problem in it can be imported:{}", list.concat()))
        });
    };
    first.notes.extend(failures.iter().map(|error| format!("not imported: {error}")));
    first.notes.extend(tree.leftovers());
    Ok(imported)
}

type Reader = fn(&Tree, &mut Draft) -> Result<(), Error>;

enum Package {
    /// One problem.
    Folder(Tree, Reader),
    /// An XML file in this folder.
    Fps(Tree, String),
}

/// The packages that show their format, at any depth.
fn find(tree: &Tree) -> Vec<Package> {
    let formats: [(bool, Reader); 4] = [
        (polygon::is_at(tree), polygon::read),
        (kattis::is_at(tree), kattis::read),
        (dmoj::is_at(tree), dmoj::read),
        (plain::is_export_at(tree), plain::read),
    ];
    if let Some((_, reader)) = formats.into_iter().find(|(is_here, _)| *is_here) {
        return vec![Package::Folder(tree.clone(), reader)];
    }
    let files = tree.children().into_iter().filter(|name| fps::is_at(tree, name));
    let files = files.map(|name| Package::Fps(tree.clone(), name));
    let folders = tree.children().into_iter().filter(|name| tree.has_folder(name));
    files.chain(folders.flat_map(|name| find(&tree.folder(&name)))).collect()
}

impl Package {
    fn read(&self, staging: &Staging) -> Vec<Result<Imported, Error>> {
        let (tree, reader) = match self {
            Self::Fps(tree, file) => {
                return fps::read(tree, file, staging).unwrap_or_else(|error| vec![Err(error)]);
            }
            Self::Folder(tree, reader) => (tree, reader),
        };
        let read = |mut draft: Draft| {
            draft.find_testlib(tree);
            let outcome = reader(tree, &mut draft);
            draft.notes.extend(tree.leftovers());
            outcome.and_then(|()| draft.finish(|message| tree.error("", message)))
        };
        vec![Draft::new(staging, tree.name()).and_then(read)]
    }
}
