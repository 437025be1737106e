//! Listing every file of a download, through folders and nested zips, within limits.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use rookery_files::archive::{
    Archive, ArchiveError, Kind, Member, Solid, foreign_extension, is_archive_extension,
};
use rookery_files::{Clue, Decoder, Error, Source, extension, is_litter, shown, unreadable};
use rookery_results::words;
use tempfile::SpooledTempFile;

use super::budget::{
    Budget, DOWNLOAD, IN_MEMORY, INNER_ZIP, PATH_BYTES, PATH_DEPTH, Stop, ZIP_DEPTH,
};
use super::gradescope::{self, METADATA};
use super::listing::{Content, Listed, Place, Store};
use super::repack;

struct Walk<'a> {
    extensions: &'a [String],
    decoder: &'a Decoder,
    /// The download, as messages name it.
    shown: String,
    listing: Vec<Listed>,
    store: Store,
    /// The limits in force, and how much has been used of them.
    budget: Budget,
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
        walk.folder(from, &[])
    } else if kind.is_file() {
        open(from).and_then(|file| walk.archive(file, &[]))
    } else {
        return Err(Error::new(from, format!("this is not an ordinary file; {cure}")));
    };
    walked.map_err(|stop| Error::new(from, stop.message().to_string()))?;
    walk.listing.sort_by(|a, b| a.parts.cmp(&b.parts));
    Ok((walk.listing, walk.store))
}

fn open(path: &Path) -> Result<BufReader<File>, Stop> {
    Ok(BufReader::new(File::open(path).map_err(ArchiveError::from)?))
}

impl Walk<'_> {
    fn folder(&mut self, dir: &Path, above: &[String]) -> Result<(), Stop> {
        let children = fs::read_dir(dir).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut children = children.map_err(ArchiveError::from)?;
        children.sort_by_cached_key(fs::DirEntry::file_name);
        if children.is_empty() {
            self.trace(above, "");
        }
        for child in children {
            // `unzip` leaves GBK names as they are.
            let (name, names) = (child.file_name(), format_args!("the names in {}", self.shown));
            let name = self.decoder.text(name.as_encoded_bytes(), Clue::None, names).into_owned();
            if is_litter(&name) {
                self.trace(above, &name);
                continue;
            }
            let (path, parts) = (child.path(), [above, &[name]].concat());
            let content = match child.file_type() {
                _ if parts.len() > PATH_DEPTH => too_deep(),
                Err(error) => Content::Refused(unreadable(error)),
                Ok(kind) if kind.is_symlink() => Content::Refused(words::symbolic_link()),
                Ok(kind) if kind.is_dir() && generated_at(&parts).is_some() => {
                    Content::Refused(words::generated_folder())
                }
                Ok(kind) if kind.is_dir() => match self.folder(&path, &parts) {
                    Err(Stop::Archive(error)) => Content::Refused(error.0),
                    walked => {
                        walked?;
                        continue;
                    }
                },
                Ok(kind) if !kind.is_file() => Content::Refused(words::special_file()),
                Ok(_) => match self.role(&parts) {
                    Role::Source => Content::Source(Place::Disk(path)),
                    Role::Submitters => {
                        let size = child.metadata().map_or(0, |found| found.len());
                        self.submitters(&parts, size, || Ok(fs::read(&path)?))
                    }
                    Role::Unread(content) => content,
                    Role::Zip => {
                        self.inner(&parts, |walk| walk.archive(open(&path)?, &parts))?;
                        continue;
                    }
                },
            };
            self.add(parts, content)?;
        }
        Ok(())
    }

    fn archive(&mut self, mut reader: impl Read + Seek, above: &[String]) -> Result<(), Stop> {
        let Some(solid) = Solid::of(&mut reader).map_err(ArchiveError::from)? else {
            return self.zip(reader, above);
        };
        let names = format!("the names in {}", self.name_of(above));
        let decode = |name: &[u8]| self.decoder.text(name, Clue::None, &names).into_owned();
        let is_wanted = |path: &str| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            !matches!(self.role(&[name.to_owned()]), Role::Unread(_))
        };
        let zip = repack::as_zip(solid, reader, self.budget, decode, is_wanted)?;
        self.zip(BufReader::new(zip), above)
    }

    fn name_of(&self, archive: &[String]) -> String {
        if archive.is_empty() { self.shown.clone() } else { archive.join("/") }
    }

    fn zip(&mut self, reader: impl Read + Seek, above: &[String]) -> Result<(), Stop> {
        let name = self.name_of(above);
        let (mut archive, members) = Archive::open(reader, self.budget.index, self.decoder, &name)?;
        self.trace(above, "");
        if archive.shadowed > 0 {
            self.add([above, &["(repeated names)".to_owned()]].concat(), Content::Shadowed)?;
        }
        for member in &members {
            let mut parts = [above, &member.parts].concat();
            let litter = member.parts.iter().position(|part| part != ".." && is_litter(part));
            let content = if parts.len() > PATH_DEPTH || parts.concat().len() > PATH_BYTES {
                parts.truncate(above.len() + 2);
                parts.iter_mut().for_each(|part| part.truncate(part.floor_char_boundary(255)));
                too_deep()
            } else if member.parts.iter().any(|part| part == "..") {
                // As one part, so that it names no folder and no other student.
                parts = [above, &[member.parts.join("/")]].concat();
                Content::Refused(words::leads_out())
            } else if let Some(at) =
                litter.filter(|at| generated_at(&parts[..above.len() + at]).is_none())
            {
                self.trace(&parts[..above.len() + at], &member.parts[at]);
                continue;
            } else if let Some(at) = generated_at(&parts[..parts.len() - 1]) {
                parts.truncate(at + 1);
                if self.listing.last().is_some_and(|last| last.parts == parts) {
                    continue;
                }
                Content::Refused(words::generated_folder())
            } else {
                match (member.kind, self.role(&parts)) {
                    (Kind::Folder, _) => {
                        self.trace(&parts[..parts.len().min(above.len() + 3)], "");
                        continue;
                    }
                    (Kind::Link, _) => Content::Refused(words::symbolic_link()),
                    (Kind::File, Role::Unread(content)) => content,
                    (Kind::File, Role::Submitters) => {
                        self.spend(member.size)?;
                        self.submitters(&parts, member.size, || {
                            let mut bytes = Vec::new();
                            archive.copy(member, &mut bytes)??;
                            Ok(bytes)
                        })
                    }
                    (Kind::File, Role::Source) => self.keep(&mut archive, member)?,
                    (Kind::File, Role::Zip) => {
                        self.inner(&parts, |walk| {
                            let mut spool = SpooledTempFile::new(IN_MEMORY);
                            walk.spend(member.size)?;
                            unpack(&mut archive, member, &mut spool)?;
                            walk.archive(BufReader::new(spool), &parts)
                        })?;
                        continue;
                    }
                }
            };
            self.add(parts, content)?;
        }
        Ok(())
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
            Err(stop) if outermost || matches!(stop, Stop::Archive(_)) => {
                self.listing.truncate(count);
                self.store.0.seek(SeekFrom::Start(stored)).map_err(Stop::Scratch)?;
                self.add(parts.to_vec(), Content::Refused(stop.message()))
            }
            other => other,
        }
    }

    fn keep<R: Read + Seek>(
        &mut self,
        archive: &mut Archive<R>,
        member: &Member,
    ) -> Result<Content, Stop> {
        if member.size > Source::LIMIT {
            return Ok(Content::Refused(words::large_source(Source::LIMIT >> 10)));
        }
        self.spend(member.size)?;
        let start = self.store.0.stream_position().map_err(Stop::Scratch)?;
        match unpack(archive, member, &mut self.store.0) {
            Ok(()) => Ok(Content::Source(Place::Store { start, length: member.size })),
            Err(Stop::Archive(error)) => Ok(Content::Refused(error.0)),
            Err(stop) => Err(stop),
        }
    }

    fn submitters(
        &self,
        parts: &[String],
        size: u64,
        read: impl FnOnce() -> Result<Vec<u8>, ArchiveError>,
    ) -> Content {
        let parse = || {
            if size > gradescope::LARGEST {
                return Err(format!("it is over the limit of {} MiB", gradescope::LARGEST >> 20));
            }
            let bytes = read().map_err(|error| error.to_string())?;
            gradescope::submitters(&self.decoder.text(&bytes, Clue::None, parts.join("/"))).map_err(
                |error| {
                    format!(
                        "line {}: this is not valid YAML ({}); export it again",
                        error.marker().line(),
                        error.info()
                    )
                },
            )
        };
        Content::Submitters(parse())
    }

    fn role(&self, parts: &[String]) -> Role {
        let extension = extension(parts.last().map_or("", String::as_str));
        match foreign_extension(&extension) {
            _ if self.extensions.contains(&extension) && !is_archive_extension(&extension) => {
                Role::Source
            }
            _ if parts.last().is_some_and(|name| name == METADATA) => Role::Submitters,
            _ if is_archive_extension(&extension) => Role::Zip,
            Some(kind) => Role::Unread(Content::Refused(words::foreign_archive(kind))),
            None => Role::Unread(Content::Other),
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
        if self.files > self.budget.files {
            Err(Stop::Limit(words::too_many_files(self.budget.files)))
        } else {
            Ok(())
        }
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Stop> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > self.budget.bytes {
            Err(Stop::Limit(words::too_many_bytes(self.budget.bytes >> 20)))
        } else {
            Ok(())
        }
    }
}

enum Role {
    Source,
    Zip,
    Submitters,
    Unread(Content),
}

fn unpack<R: Read + Seek>(
    archive: &mut Archive<R>,
    member: &Member,
    into: &mut SpooledTempFile,
) -> Result<(), Stop> {
    archive.copy(member, into)?.map_err(Stop::Scratch)
}

/// The first folder of a path that a tool has filled, with sources that are not the student's.
/// The top level is for students, whatever their names.
fn generated_at(folders: &[String]) -> Option<usize> {
    let is_generated = |name: &String| {
        ["CMakeFiles", "node_modules", "site-packages", "venv"].contains(&name.as_str())
            || name.starts_with("cmake-build-")
    };
    folders.iter().skip(1).position(is_generated).map(|at| at + 1)
}

fn too_deep() -> Content {
    Content::Refused(words::deep_path(PATH_DEPTH, PATH_BYTES))
}
