//! The files of one answer.

use std::path::Path;
use std::sync::Arc;

use rookery_course::{Languages, Problem};
use rookery_files::{Decoder, HEADERS, Source, base, extension};
use rookery_results::{Message, SourceFile};

use crate::delivery::Delivery;

/// The files of one answer, each with its origin. One file is a list of one.
#[derive(Clone, Debug)]
pub struct Program {
    /// There is at least one.
    pub files: Vec<ProgramFile>,
    /// Where it lies, as reports show it: its file, or the folder of its files.
    pub path: String,
    /// The place among the files of the one that tells its language.
    pub main: usize,
    /// Whether that file is a problem's one source, and the others are only what it reaches.
    pub starts_in_main: bool,
}

#[derive(Clone, Debug)]
pub struct ProgramFile {
    /// Its path within the program.
    pub name: String,
    pub source: Source,
    /// Its path among the submissions.
    pub origin: String,
    /// The name that its author gave it, if it has taken one of the problem's.
    pub renamed: Option<String>,
    pub delivery: Arc<Delivery>,
}

impl ProgramFile {
    /// One that no site delivered.
    pub(crate) fn loose(name: String, origin: String, source: Source) -> Self {
        Self { name, source, origin, renamed: None, delivery: Arc::default() }
    }
}

impl Program {
    /// One file that no site delivered.
    pub fn single(path: String, source: Source) -> Self {
        let file = ProgramFile::loose(base(&path).to_owned(), path.clone(), source);
        Self { files: vec![file], path, main: 0, starts_in_main: true }
    }

    /// One source of the teacher's.
    pub fn own(decoder: &Decoder, path: &Path) -> Result<Self, Message> {
        Ok(Self::single(path.display().to_string(), decoder.read_own_source(path)?))
    }

    /// Its language is that of most of its sources. `None` if there are no files.
    pub(crate) fn of(mut files: Vec<ProgramFile>, languages: &Languages) -> Option<Self> {
        files.shrink_to_fit();
        let kinds: Vec<_> = files.iter().map(|file| extension(&file.origin)).collect();
        // Of C and C++ together, C++ can build both.
        let weight = |&at: &usize| {
            let (kind, is_source) = (&kinds[at], languages.is_source(&files[at].name));
            let count = kinds.iter().filter(|other| *other == kind).count();
            (is_source, HEADERS.contains(&&**kind), count, kind.len())
        };
        let main = (0..files.len()).rev().max_by_key(weight)?;
        let folder = shared_folder(files.iter().map(|file| &*file.origin)).trim_end_matches('/');
        let path = if files.len() == 1 || folder.is_empty() { &files[main].origin } else { folder };
        Some(Self { path: path.to_owned(), main, files, starts_in_main: false })
    }

    /// A problem's one source, and then what that reaches. `None` if there are no files.
    pub(crate) fn from_first(mut files: Vec<ProgramFile>) -> Option<Self> {
        files.shrink_to_fit();
        Some(Self { path: files.first()?.origin.clone(), main: 0, files, starts_in_main: true })
    }

    /// The file that tells its language.
    pub fn main(&self) -> &ProgramFile {
        &self.files[self.main]
    }

    /// That file's extension, in lower case.
    pub fn extension(&self) -> String {
        extension(&self.main().origin)
    }

    /// Whether its files keep their names. A problem's one source is built under its language's.
    pub fn has_names(&self, problem: &Problem) -> bool {
        problem.rules.files.is_some() || self.files.len() > 1
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.source.text)
    }

    /// Of its file as that was handed in; of several, of their names and hashes.
    pub fn hash(&self) -> String {
        if let [only] = &self.files[..] {
            return only.source.hash.clone();
        }
        let lines = self.files.iter().map(|it| format!("{} {}\n", it.source.hash, it.name));
        blake3::hash(lines.collect::<String>().as_bytes()).to_hex().to_string()
    }

    /// Its files, as results hold them.
    pub fn into_texts(self) -> Vec<SourceFile> {
        let text = |it: ProgramFile| SourceFile { name: it.name, source: it.source.text };
        let mut texts: Vec<_> = self.files.into_iter().map(text).collect();
        texts.shrink_to_fit();
        texts
    }
}

/// The innermost folder that holds them all, with its last `/`; or nothing.
pub(super) fn shared_folder<'p>(mut paths: impl Iterator<Item = &'p str> + Clone) -> &'p str {
    let first = paths.next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    folders.find(|folder| paths.clone().all(|path| path.starts_with(folder))).unwrap_or_default()
}
