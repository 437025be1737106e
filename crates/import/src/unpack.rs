//! Opening a package, whether it is a folder, an archive or a single file.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use rookery_files::tree::{Entry, Kind, Limits, Links, Stop, Tree as Source};
use rookery_files::{Decoder, Error, base, is_litter, shown, stem, temporary_folder};

use crate::fault::{Fault, Result};
use crate::file_names::is_zip;
use crate::tree::{Files, Listing, Tree};
use crate::xml::is_fps;

const LIMITS: Limits = Limits { files: 30_000, bytes: 4 << 30, index: 4 << 20 };
const DEPTH: usize = 32;

/// The package's files. Those of an archive lie under `scratch` for as long as the tree lives.
pub(super) fn open(path: &Path, scratch: &Path, decoder: &Decoder) -> Result<Tree> {
    let real = fs::canonicalize(path).map_err(Error::io(path, "open it"))?;
    let name = path.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
    if real.is_dir() {
        return Ok(Tree::new(path, &name, list(path, scratch, decoder)?, decoder));
    }
    if !real.is_file() {
        return Err("this is not an ordinary file; name a folder or an archive".into());
    }
    match archive(path, path, scratch, decoder)? {
        Err(Stop::NoArchive) if !is_zip(&name) => {
            let files = Files::from([(name.to_string(), real.clone())]);
            let listing = Listing { files, ..Listing::default() };
            let tree = Tree::new(path.parent().unwrap_or(path), stem(&name), listing, decoder);
            let why = "this file is no package; name the package's folder, its archive, or an FPS XML file";
            if is_fps(&tree, &name) { Ok(tree) } else { Err(why.into()) }
        }
        opened => Ok(Tree::new(path, stem(&name), unpack(opened, scratch)?, decoder)),
    }
}

/// Opens the archive `name` within a package.
pub(super) fn open_inner(tree: &Tree, name: &str, scratch: &Path) -> Result<Tree> {
    let path = tree.shown(name);
    let opened = archive(tree.take(name)?, &path, scratch, tree.decoder())?;
    let listing = unpack(opened, scratch).map_err(|fault| fault.at(&path))?;
    Ok(Tree::new(&path, stem(base(name)), listing, tree.decoder()))
}

type Opened = std::result::Result<Source<'static>, Stop>;

fn archive(file: &Path, path: &Path, scratch: &Path, decoder: &Decoder) -> Result<Opened> {
    let file = File::open(file).map_err(Error::io(path, "read it"))?;
    let spool = tempfile::spooled_tempfile_in(0, scratch);
    Ok(Source::archive(file, &shown(path), LIMITS, decoder, spool, &|_| true))
}

fn is_kept(parts: &[String]) -> bool {
    // DOMjudge's limit, and Polygon's folder of printed statements.
    parts.iter().all(|name| !is_litter(name) || [".timelimit", ".pdf"].contains(&name.as_str()))
}

fn too_large() -> Fault {
    let (files, gib) = (LIMITS.files, LIMITS.bytes >> 30);
    let limits = format!("{files} files, {gib} GiB or {DEPTH} folders deep");
    format!("this package is over the limit of {limits}; import less at once").into()
}

/// The files of a folder stay where they are.
fn list(path: &Path, scratch: &Path, decoder: &Decoder) -> Result<Listing> {
    let scratch = fs::canonicalize(scratch).map_err(Error::io(scratch, "write here"))?;
    let enters = |parts: &[String]| is_kept(parts) && parts.len() <= DEPTH;
    let source = Source::folder(path, Links::Inside, decoder, enters);
    let mut listing = Listing::default();
    for entry in source.map_err(Error::io(path, "read it"))?.filter(|it| is_kept(&it.parts)) {
        if entry.parts.len() > DEPTH || listing.files.len() == LIMITS.files {
            return Err(too_large());
        }
        let (name, real) = (entry.parts.join("/"), entry.on_disk().unwrap_or(path).to_owned());
        match entry.kind {
            Kind::File if !real.starts_with(&scratch) => drop(listing.files.insert(name, real)),
            Kind::Link => listing.lost.push(name),
            Kind::Unreadable(error) => Err(Error::io(&path.join(name), "read it")(error))?,
            _ => {}
        }
    }
    Ok(listing)
}

/// Files are stored under numbers, so no name in the archive ever reaches the file system.
fn unpack(opened: Opened, scratch: &Path) -> Result<Listing> {
    let explain = |stop, name: &str| match stop {
        Stop::Limit(_) => too_large(),
        Stop::Scratch(error) => Error::io(scratch, "write here")(error).into(),
        stop => format!("{name}{}", stop.message()).into(),
    };
    let mut source = opened.map_err(|stop| explain(stop, ""))?;
    let entries: Vec<Entry> = source.by_ref().collect();
    let bytes = entries.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size));
    let is_deep = entries.iter().any(|entry| entry.parts.len() > DEPTH);
    if entries.len() > LIMITS.files || bytes > LIMITS.bytes || is_deep {
        return Err(too_large());
    }
    if source.has_repeated_names() {
        return Err("it has several files of one name; pack it again".into());
    }
    let (into, mut files, mut links) = (temporary_folder(scratch)?, Files::new(), Vec::new());
    for (number, entry) in entries.iter().enumerate() {
        let name = entry.parts.join("/");
        if entry.leads_out() {
            return Err(format!("{name}: this path leads out of the archive; pack it again").into());
        }
        if matches!(entry.kind, Kind::Folder) || !is_kept(&entry.parts) {
            continue;
        }
        let stored = into.path().join(number.to_string());
        let file = File::create(&stored).map_err(Stop::Scratch);
        let copied = file.and_then(|mut file| source.copy(entry, &mut file));
        copied.map_err(|stop| explain(stop, &format!("{name}: ")))?;
        if matches!(entry.kind, Kind::Link) {
            links.push((name, resolve(&entry.parts, &stored)));
        } else {
            files.insert(name, stored);
        }
    }
    let lost = follow(&mut files, links)?;
    Ok(Listing { files, lost, unpacked: vec![Rc::new(into)] })
}

/// The path within the archive that a link at `from` points to, by what was `stored` of it.
fn resolve(from: &[String], stored: &Path) -> Option<String> {
    let mut target = String::new();
    File::open(stored).ok()?.take(4096).read_to_string(&mut target).ok()?;
    let mut parts: Vec<&str> = from[..from.len() - 1].iter().map(String::as_str).collect();
    for part in target.split('/').filter(|part| !["", "."].contains(part)) {
        match part {
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!target.is_empty() && !target.starts_with('/')).then(|| parts.join("/"))
}

/// Gives the links that lead to nothing.
fn follow(files: &mut Files, mut links: Vec<(String, Option<String>)>) -> Result<Vec<String>> {
    loop {
        let before = links.len();
        links.retain(|(name, target)| {
            let Some(target) = target.as_ref().filter(|_| files.len() <= LIMITS.files) else {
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
        if files.len() > LIMITS.files {
            return Err(too_large());
        }
        if links.len() == before {
            return Ok(links.into_iter().map(|(name, _)| name).collect());
        }
    }
}
