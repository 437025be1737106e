//! The teacher's files that are laid beside a student's, for the build and for each run.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use std::sync::Mutex;

use bytesize::ByteSize;
use rookery_class::{Blob, Files};
use rookery_course::{Language, Problem, ProvidedFile};
use tempfile::TempDir;

use crate::error::{Abort, Error};
use crate::machine::cache::Key;
use crate::program::Builder;

const MOST_FILES: usize = 1000;
const MOST_BYTES: ByteSize = ByteSize::mib(128);
/// A larger file is data, which only the runs get. The cache would keep it with every build.
const LARGEST_IN_A_BUILD: ByteSize = ByteSize::mib(4);

/// By the ID of each language that has a folder of its own, and under `None` for the others.
pub(super) struct Provided(BTreeMap<Option<String>, Layer>);

/// What one language gets. It is a copy, so the course's files may change meanwhile.
pub(super) struct Layer {
    pub(super) for_build: Files,
    /// Those of its sources and headers that are secret.
    pub(super) secret: Vec<String>,
    /// Those, and its secret data.
    pub(super) hidden: Vec<String>,
    /// What each run gets, which is no secret code.
    pub(super) dir: TempDir,
    pub(super) size: ByteSize,
    hashes: BTreeMap<String, (Key, bool)>,
}

/// By language: whether the provided code has been seen to build, and to run.
#[derive(Default)]
pub(super) struct Proofs {
    pub(super) builds: Mutex<HashMap<String, Result<(), Abort>>>,
    pub(super) runs: Mutex<HashMap<String, Result<(), Abort>>>,
}

impl Provided {
    pub(super) fn new(builder: &Builder, problem: &Problem) -> Result<Self, Error> {
        let all = problem.provided(&builder.languages)?;
        problem.refuse_clash(&all)?;
        let bytes: u64 =
            all.iter().flat_map(|file| fs::metadata(&file.path)).map(|it| it.len()).sum();
        if all.len() > MOST_FILES || bytes > MOST_BYTES.as_u64() {
            return Err(Error::Usage(format!(
                "{}: it is over the limit of {MOST_FILES} files or {MOST_BYTES}; provide less",
                problem.dir.join("provided").display()
            )));
        }
        let mut listed: BTreeMap<Option<String>, BTreeMap<&str, &ProvidedFile>> = BTreeMap::new();
        for file in &all {
            // Students may have a plainer driver of the same name, for their kit.
            let place =
                listed.entry(file.language.clone()).or_default().entry(&file.name).or_insert(file);
            if file.is_secret {
                *place = file;
            }
        }
        let common = listed.get(&None).cloned().unwrap_or_default();
        let layers = listed.into_iter().map(|(language, own)| {
            let mut files = common.clone();
            files.extend(own);
            Ok((language, Layer::new(builder, problem, &files)?))
        });
        Ok(Self(layers.collect::<Result<_, Error>>()?))
    }

    /// PyPy gets Python's folder, unless it has its own.
    pub(super) fn layer(&self, builder: &Builder, language: Option<&Language>) -> Option<&Layer> {
        let usual = language.and_then(|language| builder.language(&language.extensions[0]).ok());
        let mut ids =
            [language, usual].into_iter().flatten().map(|it| Some(it.id.clone())).chain([None]);
        ids.find_map(|id| self.0.get(&id))
    }

    pub(super) fn key(&self) -> Key {
        Key::of(&self.0.iter().map(|(id, layer)| (id, &layer.hashes)).collect::<Vec<_>>())
    }
}

impl Layer {
    fn new(
        builder: &Builder,
        problem: &Problem,
        files: &BTreeMap<&str, &ProvidedFile>,
    ) -> Result<Self, Error> {
        let (dir, size) = (builder.machine.temp_dir()?, ByteSize(0));
        let mut layer = Self {
            for_build: Files::new(),
            secret: Vec::new(),
            hidden: files.iter().filter(|it| it.1.is_secret).map(|it| it.0.to_string()).collect(),
            dir,
            size,
            hashes: BTreeMap::new(),
        };
        for (&name, file) in files {
            let is_code = builder.languages.is_code(name)
                || problem.rules.recipe().is_some_and(|recipe| recipe.is_script(name));
            let bytes = problem.read_as_given(&file.path, is_code)?;
            if is_code && file.is_secret {
                layer.secret.push(name.to_owned());
            } else {
                let copy = layer.dir.path().join(name);
                let folder = copy.parent().unwrap_or(&copy);
                fs::create_dir_all(folder)
                    .and_then(|()| fs::write(&copy, &bytes))
                    .map_err(Abort::from)?;
                layer.size += ByteSize((bytes.len() as u64).next_multiple_of(4096));
            }
            layer.hashes.insert(name.to_owned(), (Key::of_bytes(&bytes), file.is_secret));
            if bytes.len() as u64 <= LARGEST_IN_A_BUILD.as_u64() {
                layer.for_build.insert(name.to_owned(), Blob::new(bytes));
            }
        }
        Ok(layer)
    }
}
