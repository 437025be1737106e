//! Opening a package, whether it is a folder, a zip or a single file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use rookery_files::archive::{
    Archive, ArchiveError, Kind, Member, foreign_extension, is_archive_extension,
};
use rookery_files::{Clue, Decoder, Error, base, is_litter, shown, temporary_folder};
use rookery_results::words;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::file_names::split;
use super::tree::{Listing, Tree};

const FILES: usize = 30_000;
const BYTES: u64 = 4 << 30;
const INDEX: u64 = 4 << 20;
const DEPTH: usize = 32;

/// Where each file of the package is on disk, by its path in the package.
type Files = BTreeMap<String, PathBuf>;

/// The package's files. Those of a zip lie under `scratch` for as long as the guard lives.
pub(super) fn open(
    path: &Path,
    scratch: &Path,
    decoder: &Decoder,
) -> Result<(Tree, Option<TempDir>), Error> {
    let real = fs::canonicalize(path).map_err(Error::io(path, "open it"))?;
    let named = if path.file_name().is_some() { path } else { &real };
    if real.is_dir() {
        let name = named.file_name().unwrap_or_default().to_string_lossy();
        return Ok((Tree::new(path, &name, list(path, &real, scratch, decoder)?, decoder), None));
    }
    if !real.is_file() {
        return Err(Error::new(path, "this is not an ordinary file; name a folder or a zip"));
    }
    let stem = named.file_stem().unwrap_or_default().to_string_lossy();
    let extension = named.extension().unwrap_or_default().to_ascii_lowercase();
    let file = BufReader::new(File::open(path).map_err(Error::io(path, "read it"))?);
    match Archive::open(file, INDEX, decoder, &shown(path)) {
        Ok((archive, members)) => {
            let guard = temporary_folder(scratch)?;
            let files = unzip(path, archive, &members, guard.path())?;
            Ok((Tree::new(path, &stem, files, decoder), Some(guard)))
        }
        Err(ArchiveError(why))
            if why == words::not_a_zip() && extension != "zip" && extension != "kpp" =>
        {
            let name = named.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let folder = path.parent().unwrap_or(path);
            let tree = Tree::new(
                folder,
                &stem,
                Listing { files: Files::from([(name.clone(), real.clone())]), lost: Vec::new() },
                decoder,
            );
            if !super::fps::is_at(&tree, &name) {
                let cure = "name the package's folder, its zip, or an FPS XML file";
                return Err(Error::new(path, format!("this file is no package; {cure}")));
            }
            Ok((tree, None))
        }
        Err(error) => Err(Error::new(path, error.to_string())),
    }
}

/// Opens the zip `name` within a package.
pub(super) fn open_inner(
    tree: &Tree,
    name: &str,
    scratch: &Path,
    decoder: &Decoder,
) -> Result<(Tree, TempDir), Error> {
    let path = tree.shown(name);
    let file = BufReader::new(File::open(tree.take(name)?).map_err(Error::io(&path, "read it"))?);
    let (archive, members) = Archive::open(file, INDEX, decoder, &shown(&path))
        .map_err(|error| Error::new(&path, error.to_string()))?;
    let guard = temporary_folder(scratch)?;
    let listing = unzip(&path, archive, &members, guard.path())?;
    Ok((Tree::new(&path, split(base(name)).0, listing, decoder), guard))
}

pub(super) fn is_zip(name: &str) -> bool {
    ["zip", "kpp"].contains(&split(name).1.to_lowercase().as_str())
}

pub(super) fn is_archive(name: &str) -> bool {
    let extension = split(name).1.to_lowercase();
    is_zip(name) || is_archive_extension(&extension) || foreign_extension(&extension).is_some()
}

fn is_ignored(name: &str) -> bool {
    is_litter(name) && name != ".timelimit"
}

fn too_large(path: &Path) -> Error {
    let limits = format!("{FILES} files, {} GiB or {DEPTH} folders deep", BYTES >> 30);
    Error::new(path, format!("this package is over the limit of {limits}; import less at once"))
}

fn list(path: &Path, real: &Path, scratch: &Path, decoder: &Decoder) -> Result<Listing, Error> {
    let scratch = fs::canonicalize(scratch).map_err(Error::io(scratch, "write here"))?;
    let name_of = |file: &Path| {
        let name = file.strip_prefix(path).unwrap_or(file).as_os_str().as_encoded_bytes();
        decoder.text(name, Clue::None, format_args!("the names in {}", shown(path))).into_owned()
    };
    let mut listing = Listing::default();
    let walk = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let mut walk = walk.filter_entry(|entry| !is_ignored(&entry.file_name().to_string_lossy()));
    while let Some(entry) = walk.next() {
        if let Some(link) =
            entry.as_ref().err().and_then(|error| error.path()).filter(|it| it.is_symlink())
        {
            listing.lost.push(name_of(link));
            continue;
        }
        let entry = entry?;
        let target = fs::canonicalize(entry.path()).map_err(Error::io(entry.path(), "read it"))?;
        if entry.depth() > DEPTH || listing.files.len() == FILES {
            return Err(too_large(path));
        }
        if !target.starts_with(real) {
            listing.lost.push(name_of(entry.path()));
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        } else if entry.file_type().is_file() && !target.starts_with(&scratch) {
            listing.files.insert(name_of(entry.path()), target);
        }
    }
    Ok(listing)
}

/// Files are stored under numbers, so no name in the zip ever reaches the file system.
fn unzip(
    path: &Path,
    mut archive: Archive<BufReader<File>>,
    members: &[Member],
    into: &Path,
) -> Result<Listing, Error> {
    let bytes = members.iter().fold(0, |sum: u64, member| sum.saturating_add(member.size));
    if members.len() > FILES || bytes > BYTES || members.iter().any(|it| it.parts.len() > DEPTH) {
        return Err(too_large(path));
    }
    if archive.shadowed > 0 {
        return Err(Error::new(path, "it has several files of one name; pack it again"));
    }
    let (mut files, mut links) = (Files::new(), Vec::new());
    for (number, member) in members.iter().enumerate() {
        let name = member.parts.join("/");
        let refuse = |message: String| Error::new(path, format!("{name}: {message}"));
        if member.parts.iter().any(|part| part == "..") {
            return Err(refuse("this path leads out of the zip; pack it again".into()));
        }
        if member.kind == Kind::Folder || member.parts.iter().any(|part| is_ignored(part)) {
            continue;
        }
        let stored = into.join(number.to_string());
        let mut file = File::create(&stored).map_err(Error::io(into, "write here"))?;
        let written = archive.copy(member, &mut file).map_err(|error| refuse(error.to_string()))?;
        written.map_err(Error::io(into, "write here"))?;
        if member.kind == Kind::Link {
            let mut target = String::new();
            let read = File::open(&stored).and_then(|f| f.take(4096).read_to_string(&mut target));
            links.push((name, read.ok().and_then(|_| resolve(&member.parts, &target))));
        } else {
            files.insert(name, stored);
        }
    }
    let lost = follow(&mut files, links, path)?;
    Ok(Listing { files, lost })
}

/// The path within the zip that a link at `from` points to.
fn resolve(from: &[String], target: &str) -> Option<String> {
    let mut parts: Vec<&str> = from[..from.len() - 1].iter().map(String::as_str).collect();
    for part in target.split('/').filter(|part| !["", "."].contains(part)) {
        match part {
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!target.starts_with('/')).then(|| parts.join("/"))
}

/// Gives the links that lead to nothing.
fn follow(
    files: &mut Files,
    mut links: Vec<(String, Option<String>)>,
    path: &Path,
) -> Result<Vec<String>, Error> {
    loop {
        let before = links.len();
        links.retain(|(name, target)| {
            let Some(target) = target.as_ref().filter(|_| files.len() <= FILES) else {
                return true;
            };
            let under = files
                .range(target.clone()..)
                .map_while(|(inner, stored)| inner.strip_prefix(target).map(|rest| (rest, stored)));
            let copies: Vec<_> = under
                .filter(|(rest, _)| rest.is_empty() || rest.starts_with('/'))
                .map(|(rest, stored)| (format!("{name}{rest}"), stored.clone()))
                .collect();
            let unresolved = copies.is_empty();
            files.extend(copies);
            unresolved
        });
        if files.len() > FILES {
            return Err(too_large(path));
        }
        if links.len() == before {
            return Ok(links.into_iter().map(|(name, _)| name).collect());
        }
    }
}
