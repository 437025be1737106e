//! Listing every file of a download, through folders and nested zips, within limits.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use rookery_course::LITTER;
use rookery_files::archive::{foreign_extension, is_archive_extension};
use rookery_files::tree::{Entry, Kind, Limits, Links, Stop, Tree};
use rookery_files::{Clue, Decoder, Error, Source, extension, is_litter, shown, stem, unreadable};
use rookery_results::words;
use tempfile::SpooledTempFile;

use super::budget::{DOWNLOAD, IN_MEMORY, INNER_ZIP, PATH_BYTES, PATH_DEPTH, ZIP_DEPTH};
use super::listing::{Content, Listed, Place, Store};
use crate::sites::gradescope::{self, LARGEST, METADATA, Submitters};

struct Walk<'a> {
    extensions: &'a [String],
    decoder: &'a Decoder,
    /// The download, as messages name it.
    shown: String,
    listing: Vec<Listed>,
    store: Store,
    /// The limits in force, and how much has been used of them.
    budget: Limits,
    files: usize,
    bytes: u64,
    zip_depth: usize,
}

/// Every file under the folder or zip `from`, sorted by path.
pub(super) fn list(
    from: &Path,
    extensions: &[String],
    decoder: &Decoder,
) -> Result<(Vec<Listed>, Store), Error> {
    let cure = "name a folder or a zip with `--submissions`, or in a homework's `submissions`";
    let kind = fs::metadata(from)
        .map_err(|error| Error::new(from, format!("cannot read submissions: {error}; {cure}")))?;
    let mut walk = Walk {
        extensions,
        decoder,
        shown: shown(from),
        listing: Vec::new(),
        store: Store(SpooledTempFile::new(IN_MEMORY)),
        budget: DOWNLOAD,
        files: 0,
        bytes: 0,
        zip_depth: 0,
    };
    let walked = if kind.is_dir() {
        let tree = Tree::folder(from, Links::Never, decoder, is_entered);
        tree.map_err(Stop::from).and_then(|tree| walk.tree(tree, &[]))
    } else if kind.is_file() {
        File::open(from).map_err(Stop::from).and_then(|file| walk.archive(file, &[]))
    } else {
        return Err(Error::new(from, format!("this is not an ordinary file; {cure}")));
    };
    walked.map_err(|stop| Error::new(from, stop.message().to_string()))?;
    let absent = absent_submissions(&walk.listing);
    walk.listing.extend(absent);
    walk.listing.sort_by(|a, b| a.parts.cmp(&b.parts));
    Ok((walk.listing, walk.store))
}

/// Stands in for each folder that Gradescope's metadata lists, and its export lacks.
fn absent_submissions(listing: &[Listed]) -> Vec<Listed> {
    let mut absent = Vec::new();
    for Listed { parts, content } in listing {
        let Content::Submitters(Ok(submitters)) = content else { continue };
        let folder = &parts[..parts.len() - 1];
        let beside = listing.iter().filter_map(|it| it.parts.strip_prefix(folder)?.first());
        let beside: HashSet<_> = beside.map(|name| stem(name)).collect();
        absent.extend(submitters.keys().filter(|name| !beside.contains(name.as_str())).map(
            |name| Listed {
                parts: [folder, &[name.clone(), "(absent)".into()]].concat(),
                content: Content::Refused(words::not_in_download()),
            },
        ));
    }
    absent
}

impl Walk<'_> {
    fn archive(&mut self, file: impl Read + Seek + 'static, above: &[String]) -> Result<(), Stop> {
        let name = if above.is_empty() { self.shown.clone() } else { above.join("/") };
        let spool = SpooledTempFile::new(IN_MEMORY);
        let wants = |name: &str| !matches!(self.role(name), Role::Unread(_));
        self.tree(Tree::archive(file, &name, self.budget, self.decoder, spool, &wants)?, above)
    }

    fn tree(&mut self, mut tree: Tree, above: &[String]) -> Result<(), Stop> {
        self.trace(above, "");
        if tree.has_repeated_names() {
            self.add([above, &["(repeated names)".to_owned()]].concat(), Content::Shadowed)?;
        }
        while let Some(entry) = tree.next() {
            self.entry(&mut tree, entry, above)?;
        }
        Ok(())
    }

    /// Judges an entry by its path and its kind.
    fn entry(&mut self, tree: &mut Tree, entry: Entry, above: &[String]) -> Result<(), Stop> {
        let (mut parts, is_packed) = ([above, &entry.parts].concat(), entry.on_disk().is_none());
        let litter = entry.parts.iter().position(|part| is_litter(part));
        let litter = litter.filter(|at| generated_at(&parts[..above.len() + at]).is_none());
        // A folder on disk that was not entered stands for what is in it.
        let is_whole_folder = !is_packed && matches!(entry.kind, Kind::Folder);
        let folders = &parts[..parts.len() - usize::from(!is_whole_folder)];
        let why = if is_packed && (parts.len() > PATH_DEPTH || parts.concat().len() > PATH_BYTES) {
            parts.truncate(above.len() + 2);
            parts.iter_mut().for_each(|part| part.truncate(part.floor_char_boundary(255)));
            words::deep_path(PATH_DEPTH, PATH_BYTES)
        } else if entry.leads_out() {
            // As one part, so that it names no folder and no other student.
            parts = [above, &[entry.parts.join("/")]].concat();
            words::leads_out()
        } else if let Some(at) = litter {
            self.trace(&parts[..above.len() + at], &entry.parts[at]);
            return Ok(());
        } else if parts.len() > PATH_DEPTH {
            words::deep_path(PATH_DEPTH, PATH_BYTES)
        } else if let Some(at) = generated_at(folders) {
            parts.truncate(at + 1);
            if self.listing.last().is_some_and(|last| last.parts == parts) {
                return Ok(());
            }
            words::generated_folder()
        } else {
            match entry.kind {
                Kind::File => return self.file(tree, &entry, parts),
                Kind::Folder => {
                    parts.truncate(if is_packed { above.len() + 3 } else { PATH_DEPTH });
                    self.trace(&parts, "");
                    return Ok(());
                }
                Kind::Link => words::symbolic_link(),
                Kind::Special => words::special_file(),
                Kind::Unreadable(error) => unreadable(error),
            }
        };
        self.add(parts, Content::Refused(why))
    }

    /// Only what is unpacked counts towards the limit of bytes.
    fn file(&mut self, tree: &mut Tree, entry: &Entry, parts: Vec<String>) -> Result<(), Stop> {
        let content = match (self.role(&parts[parts.len() - 1]), entry.on_disk()) {
            (Role::Unread(Content::Other(_)), _) => Content::Other(entry.size),
            (Role::Unread(content), _) => content,
            (Role::Source, Some(path)) => Content::Source(Place::Disk(path.to_owned())),
            (Role::Source, None) => self.keep(tree, entry)?,
            (Role::Submitters, path) => {
                self.spend(if path.is_some() { 0 } else { entry.size })?;
                Content::Submitters(self.submitters(tree, entry, &parts))
            }
            (Role::Zip, Some(path)) => {
                return self.inner(&parts, |walk| walk.archive(File::open(path)?, &parts));
            }
            (Role::Zip, None) => {
                return self.inner(&parts, |walk| {
                    let mut spool = SpooledTempFile::new(IN_MEMORY);
                    walk.spend(entry.size)?;
                    tree.copy(entry, &mut spool)?;
                    walk.archive(spool, &parts)
                });
            }
        };
        self.add(parts, content)
    }

    /// Walks a zip inside the download. The outermost such zip has a budget of its own, and when
    /// that runs out it alone is refused.
    fn inner(
        &mut self,
        parts: &[String],
        walk: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.zip_depth == ZIP_DEPTH {
            return Err(Stop::Limit(words::nested_zips(ZIP_DEPTH)));
        }
        let outermost = self.zip_depth == 0;
        let (count, outer) = (self.listing.len(), (self.budget, self.files, self.bytes));
        let stored = self.store.0.stream_position().map_err(Stop::Scratch)?;
        if outermost {
            (self.budget, self.files, self.bytes) = (INNER_ZIP, 0, 0);
        }
        self.zip_depth += 1;
        let walked = walk(self);
        self.zip_depth -= 1;
        let files = self.files;
        if outermost {
            (self.budget, self.files, self.bytes) = outer;
        }
        match walked {
            Ok(()) if outermost => {
                let kept = self.store.0.stream_position().map_err(Stop::Scratch)? - stored;
                self.count(files).and_then(|()| self.spend(kept))
            }
            Err(stop @ Stop::Scratch(_)) => Err(stop),
            Err(stop) if outermost || !matches!(stop, Stop::Limit(_)) => {
                self.listing.truncate(count);
                self.store.0.seek(SeekFrom::Start(stored)).map_err(Stop::Scratch)?;
                self.add(parts.to_vec(), Content::Refused(stop.message()))
            }
            other => other,
        }
    }

    fn keep(&mut self, tree: &mut Tree, entry: &Entry) -> Result<Content, Stop> {
        if entry.size > Source::LIMIT {
            return Ok(Content::Refused(words::large_source(Source::LIMIT >> 10)));
        }
        self.spend(entry.size)?;
        let start = self.store.0.stream_position().map_err(Stop::Scratch)?;
        match tree.copy(entry, &mut self.store.0) {
            Ok(()) => Ok(Content::Source(Place::Store { start, length: entry.size })),
            Err(Stop::Unreadable(why)) => Ok(Content::Refused(why)),
            Err(stop) => Err(stop),
        }
    }

    fn submitters(
        &self,
        tree: &mut Tree,
        entry: &Entry,
        parts: &[String],
    ) -> Result<Submitters, String> {
        if entry.size > LARGEST {
            return Err(format!("it is over the limit of {} MiB", LARGEST >> 20));
        }
        let mut bytes = Vec::new();
        tree.copy(entry, &mut bytes).map_err(|stop| stop.message().to_string())?;
        gradescope::submitters(&self.decoder.text(&bytes, Clue::None, parts.join("/")))
    }

    fn role(&self, name: &str) -> Role {
        let extension = extension(name);
        match foreign_extension(&extension) {
            _ if is_archive_extension(&extension) => Role::Zip,
            _ if self.extensions.contains(&extension) => Role::Source,
            _ if self.extensions.contains(&rookery_files::kind(name)) => Role::Source,
            _ if name == METADATA => Role::Submitters,
            Some(kind) => Role::Unread(Content::Refused(words::foreign_archive(kind))),
            None => Role::Unread(Content::Other(0)),
        }
    }

    fn add(&mut self, parts: Vec<String>, content: Content) -> Result<(), Stop> {
        self.listing.push(Listed { parts, content });
        self.count(1)
    }

    /// Notes that `folder` exists. The name of what was found in it matters only for `.git`.
    fn trace(&mut self, folder: &[String], found: &str) {
        let parts = [folder, &[if found == ".git" { found } else { "" }.to_owned()]].concat();
        let repeated = self.listing.last().is_some_and(|last| last.parts == parts);
        if !repeated && self.listing.len() < 2 * DOWNLOAD.files {
            self.listing.push(Listed { parts, content: Content::Trace });
        }
    }

    fn count(&mut self, files: usize) -> Result<(), Stop> {
        self.files += files;
        self.budget.allow_files(self.files)
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Stop> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.budget.allow_bytes(self.bytes)
    }
}

enum Role {
    Source,
    Zip,
    Submitters,
    Unread(Content),
}

/// Whether anything in a folder on disk can matter.
pub(super) fn is_entered(folder: &[String]) -> bool {
    let is_hidden = folder.last().is_some_and(|name| is_litter(name));
    !is_hidden && folder.len() <= PATH_DEPTH && generated_at(folder).is_none()
}

/// The first folder of a path that a tool has filled, with sources that are not the student's.
/// The top level is for students, whatever their names.
fn generated_at(folders: &[String]) -> Option<usize> {
    folders.iter().skip(1).position(|name| LITTER.is_unread(name)).map(|at| at + 1)
}
