//! A folder of a package, which remembers the files that were read.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rookery_files::{CTRL_Z, Decoder, Error, clue_in, unix_text};
use serde_json::Value;
use serde_saphyr::{Error as YamlError, MessageFormatter, UserMessageFormatter};
use tempfile::TempDir;

use crate::fault::{Fault, Result};
use crate::values::from_yaml;

/// The most bytes of a file that is read into memory.
const TEXT_LIMIT: u64 = 256 << 20;
/// The same for YAML, whose parser may hold a whole line's items at once.
const YAML_LIMIT: usize = 2 << 20;

/// Where each file is on disk, by its path in the package.
pub(super) type Files = BTreeMap<String, PathBuf>;

/// What a folder or an archive holds.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: Files,
    /// The links that lead to no file of the package. To follow one could copy a private file into
    /// the course.
    pub(super) lost: Vec<String>,
    /// The folders that archives were unpacked to.
    pub(super) unpacked: Vec<Rc<TempDir>>,
}

#[derive(Clone)]
pub(super) struct Tree {
    package: Rc<Package>,
    /// This folder's path in the package: empty, or ending in `/`.
    prefix: String,
}

struct Package {
    /// The path that the user gave, for messages.
    shown: PathBuf,
    name: String,
    listing: Listing,
    taken: RefCell<BTreeSet<String>>,
    decoder: Decoder,
}

impl Tree {
    pub(super) fn new(shown: &Path, name: &str, listing: Listing, decoder: &Decoder) -> Self {
        let (shown, name, taken) = (shown.to_owned(), name.to_owned(), RefCell::default());
        let package = Rc::new(Package { shown, name, listing, taken, decoder: decoder.clone() });
        Self { package, prefix: String::new() }
    }

    pub(super) fn decoder(&self) -> &Decoder {
        &self.package.decoder
    }

    /// The name of the folder, or of the zip, passing over those that say nothing.
    pub(super) fn name(&self) -> &str {
        let says_nothing = ["", "data", "testdata", "testcase", "testcases", "tests"];
        let own = self.prefix.rsplit('/').find(|name| !says_nothing.contains(name));
        own.unwrap_or(&self.package.name)
    }

    pub(super) fn full_name(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub(super) fn folder(&self, name: &str) -> Self {
        Self { package: Rc::clone(&self.package), prefix: format!("{}{name}/", self.prefix) }
    }

    /// The innermost folder that holds every file.
    pub(super) fn unwrapped(&self) -> Self {
        match &self.children()[..] {
            [only] if self.has_folder(only) && !only.starts_with("sample") => {
                self.folder(only).unwrapped()
            }
            _ => self.clone(),
        }
    }

    /// The files at any depth, in order.
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        let from_here = self.package.listing.files.range(self.prefix.clone()..);
        from_here.map_while(|(name, _)| name.strip_prefix(&self.prefix))
    }

    /// The files and folders directly in this one, in natural order.
    pub(super) fn children(&self) -> Vec<String> {
        let names: BTreeSet<&str> = self.files().flat_map(|file| file.split('/').next()).collect();
        let mut names: Vec<String> = names.into_iter().map(str::to_owned).collect();
        alphanumeric_sort::sort_str_slice(&mut names);
        names
    }

    /// The folders among those, each with its name.
    pub(super) fn folders(&self) -> impl Iterator<Item = (String, Self)> {
        let names = self.children().into_iter().filter(|name| self.has_folder(name));
        names.map(|name| (name.clone(), self.folder(&name)))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.peek(name).is_some()
    }

    pub(super) fn has_folder(&self, name: &str) -> bool {
        self.folder(name).files().next().is_some()
    }

    /// Where a file is on disk, without counting it as read.
    pub(super) fn peek(&self, name: &str) -> Option<&Path> {
        self.package.listing.files.get(&self.full_name(name)).map(PathBuf::as_path)
    }

    /// Where a file is on disk.
    pub(super) fn take(&self, name: &str) -> Result<&Path> {
        self.pass(name);
        self.refuse_lost(|lost| lost == name)?;
        self.peek(name).ok_or_else(|| self.error(name, "this file is missing; add it"))
    }

    pub(super) fn unread(&self) -> impl Iterator<Item = &str> {
        self.files().filter(|name| !self.package.taken.borrow().contains(&self.full_name(name)))
    }

    fn lost(&self) -> impl Iterator<Item = &str> {
        self.package.listing.lost.iter().filter_map(|name| name.strip_prefix(&self.prefix))
    }

    /// Refuses a link that leads out of the package, if it `matters` to a mark.
    pub(super) fn refuse_lost(&self, matters: impl Fn(&str) -> bool) -> Result {
        let message = "this link leads to no file of the package; put the file itself there";
        self.lost().find(|name| matters(name)).map_or(Ok(()), |name| Err(self.error(name, message)))
    }

    /// This folder's files with those of `other`, which are put under `folder`. What is read from it
    /// is not counted here.
    pub(super) fn with(&self, other: &Self, folder: &str) -> Self {
        let listed = |tree: &Self, folder: &str| -> Vec<_> {
            tree.unread()
                .flat_map(|name| Some((format!("{folder}{name}"), tree.peek(name)?.to_owned())))
                .collect()
        };
        let files = [listed(self, ""), listed(other, folder)].concat().into_iter().collect();
        let lost = self.lost().chain(other.lost()).map(str::to_owned).collect();
        self.files().for_each(|name| self.pass(name));
        let unpacked = [self, other].map(|it| it.package.listing.unpacked.clone()).concat();
        Self::new(&self.shown(""), self.name(), Listing { files, lost, unpacked }, self.decoder())
    }

    /// Counts a file as dealt with.
    pub(super) fn pass(&self, name: &str) {
        self.package.taken.borrow_mut().insert(self.full_name(name));
    }

    /// Counts a file as not read after all.
    pub(super) fn put_back(&self, name: &str) {
        self.package.taken.borrow_mut().remove(&self.full_name(name));
    }

    /// A file as UTF-8 with LF line ends.
    pub(super) fn text(&self, name: &str) -> Result<String> {
        let path = self.take(name)?;
        let unreadable = |error| self.error(name, format!("cannot read it: {error}"));
        if fs::metadata(path).map_err(unreadable)?.len() > TEXT_LIMIT {
            let limit = TEXT_LIMIT >> 20;
            return Err(self.error(name, format!("it is over the limit of {limit} MiB; split it")));
        }
        let bytes = fs::read(path).map_err(unreadable)?;
        let clue = clue_in(name.rsplit('.').next().unwrap_or_default(), &bytes);
        let decoded = self.package.decoder.text(&bytes, clue, self.shown(name).display());
        Ok(unix_text(decoded))
    }

    /// A YAML file; null if there is none.
    pub(super) fn yaml(&self, name: &str) -> Result<Value> {
        if self.has(name) { self.parse_yaml(name, &self.text(name)?) } else { Ok(Value::Null) }
    }

    pub(super) fn parse_yaml(&self, name: &str, text: &str) -> Result<Value> {
        if text.len() > YAML_LIMIT {
            let limit = YAML_LIMIT >> 20;
            return Err(
                self.error(name, format!("it is over the limit of {limit} MiB; shorten it"))
            );
        }
        let keys = from_yaml(text.trim_end_matches(CTRL_Z)).map_err(|error| {
            let line = error.location().map_or(1, |it| it.line() as usize);
            let why = match error.original_error() {
                YamlError::Budget { .. } | YamlError::AliasReplayLimitExceeded { .. } => {
                    "with its aliases written out, this file is too large or too deep; shorten it"
                        .to_owned()
                }
                _ => {
                    let why = UserMessageFormatter.format_message(&error);
                    format!("this is not valid YAML ({why}); mend it")
                }
            };
            self.error_at(name, line, why)
        })?;
        match keys {
            keys @ (Value::Null | Value::Object(_)) => Ok(keys),
            _ => Err(self.error(name, "this file must hold lines of the form `key: value`")),
        }
    }

    pub(super) fn json(&self, name: &str) -> Result<Value> {
        serde_json::from_str(&self.text(name)?).map_err(|error| {
            self.error_at(name, error.line(), format!("this is not valid JSON ({error}); mend it"))
        })
    }

    /// Places a fault at a file, or with no name at this folder.
    pub(super) fn error(&self, name: &str, fault: impl Into<Fault>) -> Fault {
        fault.into().at(&self.shown(name)).into()
    }

    pub(super) fn error_at(&self, name: &str, line: usize, fault: impl Into<Fault>) -> Fault {
        Fault::reword(|why| Error::at_line(&self.shown(name), line, why))(fault.into())
    }

    pub(super) fn shown(&self, name: &str) -> PathBuf {
        self.package.shown.join(self.full_name(name)).components().collect()
    }

    /// A note that names the files not read so far, which then count as dealt with.
    pub(super) fn leftovers(&self) -> Option<String> {
        let mut left: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for file in self.files().chain(self.lost()) {
            if self.package.taken.borrow_mut().insert(self.full_name(file)) {
                let folder = file.match_indices('/').take(2).last();
                left.entry(folder.map_or(file, |(at, _)| &file[..=at])).or_default().push(file);
            }
        }
        let names = left.iter().map(|(folder, files)| match files[..] {
            [.., _, _, _, _] => format!("{} files in {folder}", files.len()),
            _ => files.join(", "),
        });
        let names = names.collect::<Vec<_>>().join(", ");
        (!names.is_empty()).then(|| format!("left out, having no use here: {names}"))
    }
}
