//! The names of a package's files, and those that they get in a problem.

use std::path::{Path, PathBuf};

use rookery_files::archive::is_packed_extension;
use rookery_files::{HEADERS, base, extension};

/// A name's stem and extension, just as they are written.
pub(super) fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

pub(super) fn is_header(file: &str) -> bool {
    HEADERS.contains(&split(file).1)
}

/// Whether a file is a source in C or C++.
pub(super) fn is_c(name: &str) -> bool {
    ["c", "cc", "cpp", "cxx"].contains(&split(name).1)
}

pub(super) fn is_zip(name: &str) -> bool {
    ["zip", "kpp"].contains(&extension(name).as_str())
}

pub(super) fn is_archive(name: &str) -> bool {
    let extension = extension(name);
    is_zip(name) || is_packed_extension(&extension)
}

/// Whether a file is of a kind that no judge builds, runs or reads: a document, a picture, a pattern
/// for a file, or an editor's copy.
pub(super) fn is_inert(name: &str) -> bool {
    let kinds = "md pdf tex html htm rst doc docx desc hint png jpg jpeg gif svg \
                 template tmpl example sample dist bak orig old log";
    name.ends_with('~') || kinds.split(' ').any(|kind| extension(name) == kind)
}

/// Whether a compiler could have made this file from a source with the same stem.
pub(super) fn may_be_built(name: &str) -> bool {
    ["", "exe", "o", "class", "pyc"].contains(&split(base(name)).1)
}

/// What builds, starts or describes a program, and is no part of it here.
pub(super) fn is_script(name: &str) -> bool {
    ["build", "run", "Makefile"].contains(&name)
        || ["README", "LICENSE", "COPYING"].iter().any(|it| name.starts_with(it))
}

/// The first of `name`, `name-2`, `name-3`, … that `is_free` accepts.
pub(super) fn first_free(name: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| is_free(name)).expect("the numbers do not run out")
}

/// `folder/name`, with a number before the extension if that exists.
pub(super) fn free_path(folder: &Path, name: &str) -> PathBuf {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let path = |stem: &str| folder.join(format!("{stem}{extension}"));
    path(&first_free(stem, |stem| !path(stem).exists()))
}

/// A name that any system can store, with `-` for whatever else was in it.
pub(super) fn plain_name(name: &str) -> String {
    let pieces = name.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    let joined = pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join("-");
    let short = &joined[..joined.floor_char_boundary(100)];
    match short.trim_matches(|c: char| !c.is_alphanumeric()) {
        "" => "unnamed".to_owned(),
        plain => plain.to_owned(),
    }
}
