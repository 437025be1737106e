//! Putting a program of several files together from what one student handed in.

use std::collections::BTreeMap;

use rookery_course::FileList;
use rookery_files::archive::is_archive_extension;
use rookery_files::{HEADERS, Source, base, extension, stem};
use rookery_results::{Message, SourceFile, words};

use super::budget::{PROGRAM_BYTES, PROGRAM_FILES};
use super::candidate::{
    Candidate, Choice, Evidence, keep_assigned, keep_last_attempt, keep_last_upload,
};
use super::file_name::marks_a_test;
use super::owners::When;

/// Folders that an IDE or a build tool fills, or that hold the student's own tests.
const TOOLS_FOLDERS: [&str; 17] = [
    "bin",
    "build",
    "debug",
    "dist",
    "doc",
    "docs",
    "env",
    "javadoc",
    "nbproject",
    "obj",
    "out",
    "properties",
    "release",
    "target",
    "test",
    "tests",
    "x64",
];
const TOOLS_FILES: [&str; 5] =
    ["build.rs", "conftest.py", "module-info.java", "package-info.java", "setup.py"];

/// What a problem asks for.
pub(super) struct Wanted<'a> {
    pub(super) list: &'a FileList,
    /// Those of the known languages.
    pub(super) extensions: &'a [String],
    /// The names of the teacher's files, in lower case and without their folders.
    pub(super) provided: &'a [String],
}

/// `skip` gets each file that is not part of the program, and why.
pub(super) fn gather(
    wanted: &Wanted,
    mut files: Vec<Candidate>,
    mut read: impl FnMut(&Candidate) -> Result<Source, Message>,
    mut skip: impl FnMut(String, Message),
) -> Choice {
    keep_last_attempt(&mut files, &mut skip);
    if is_packed_twice(&files) {
        keep_last_upload(&mut files, &mut skip);
    }
    // A name that the problem asks for is a tool's only if it is there twice.
    let is_tools = |file: &Candidate| is_made_by_a_tool(&file.path);
    let own: Vec<_> = files.iter().filter(|it| !is_tools(it)).map(|it| it.path.clone()).collect();
    let is_needed = |file: &Candidate| {
        let name = wanted.list.name_for(&file.path);
        name.is_some() && own.iter().all(|path| wanted.list.name_for(path) != name)
    };
    if own.iter().any(|path| wanted.is_source(path)) {
        for file in files.extract_if(.., |file| is_tools(file) && !is_needed(file)) {
            skip(file.file, words::litter());
        }
    }

    let mut by_name: BTreeMap<String, Vec<Candidate>> = BTreeMap::new();
    let mut renamed = Vec::new();
    for (name, file) in wanted.names(&files).into_iter().zip(files) {
        let new = name.as_deref().map(base).filter(|&new| new != base(&file.path));
        renamed.extend(new.map(|new| (base(&file.path).to_owned(), new.to_owned())));
        let entries = || wanted.list.entries().collect::<Vec<_>>().join(", ");
        match name {
            Some(name) => by_name
                .entry(name.to_lowercase())
                .or_default()
                .push(Candidate { path: name, ..file }),
            None => skip(file.file, words::not_asked_for(entries())),
        }
    }
    if by_name.len() > PROGRAM_FILES {
        let reason = words::many_files(PROGRAM_FILES, by_name.len());
        by_name.into_values().flatten().for_each(|file| skip(file.file, reason.clone()));
        return Choice::Unreadable;
    }

    let (mut parts, mut torn) = (Vec::new(), Vec::new());
    for mut twins in by_name.into_values() {
        keep_assigned(&mut twins, &mut skip);
        keep_last_upload(&mut twins, &mut skip);
        let mut kept: Option<(Candidate, Source)> = None;
        for file in twins {
            match (read(&file), &kept) {
                (Err(refusal), _) => skip(file.file, refusal),
                (Ok(source), None) => kept = Some((file, source)),
                (Ok(source), Some((first, same))) => {
                    if source != *same {
                        torn.extend([first.file.clone(), file.file.clone()]);
                    }
                    let is_copy = source == *same;
                    skip(
                        file.file,
                        if is_copy {
                            words::copy_of(&first.file)
                        } else {
                            words::conflict(&first.file)
                        },
                    );
                }
            }
        }
        parts.extend(kept);
    }
    let bytes: usize = parts.iter().map(|(_, source)| source.text.len()).sum();
    let is_torn = !torn.is_empty();
    if is_torn || bytes > PROGRAM_BYTES {
        let too_large = words::large_program(PROGRAM_BYTES >> 10);
        let reason = if is_torn { words::two_of_one_name() } else { too_large };
        parts.into_iter().for_each(|(file, _)| skip(file.file, reason.clone()));
        return if is_torn { Choice::Torn(torn) } else { Choice::Unreadable };
    }
    joined(wanted, parts).map_or(Choice::Unreadable, |(file, source)| {
        Choice::Graded(file, Source { renamed, ..source })
    })
}

/// Takes out each loose upload that may be another problem's `main.cpp`: it names no problem, and
/// another upload has a different file of its name. Canvas's order would choose by chance.
pub(super) fn take_strays(
    list: &FileList,
    files: &mut Vec<Candidate>,
    mut read: impl FnMut(&Candidate) -> Result<Source, Message>,
) -> Vec<(String, Source)> {
    let mut strays = Vec::new();
    for file in files.iter().filter(|it| it.evidence == Evidence::Listed && !is_packed(it)) {
        let is_twin = |it: &&Candidate| {
            it.when != file.when && list.name_for(&it.path) == list.name_for(&file.path)
        };
        let twins: Vec<_> = files.iter().filter(is_twin).collect();
        let is_open = !twins.is_empty() && twins.iter().all(|it| it.evidence != Evidence::Assigned);
        if is_open
            && matches!(file.when, When::Upload(_))
            && let Ok(own) = read(file)
            && twins.into_iter().any(|twin| read(twin).is_ok_and(|it| it.text != own.text))
        {
            strays.push((file.file.clone(), own));
        }
    }
    files.retain(|file| strays.iter().all(|(stray, _)| *stray != file.file));
    strays
}

fn is_packed(file: &Candidate) -> bool {
    file.file.split('/').any(|it| is_archive_extension(&extension(it)))
}

/// Whether two uploads are archives with a file's name in common, and so are two attempts.
fn is_packed_twice(files: &[Candidate]) -> bool {
    let mut uploads = BTreeMap::new();
    files
        .iter()
        .filter(|file| is_packed(file))
        .any(|file| *uploads.entry(base(&file.path)).or_insert(file.when) != file.when)
}

fn is_made_by_a_tool(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let stem = stem(name);
    folders.split('/').any(|folder| TOOLS_FOLDERS.contains(&folder.to_lowercase().as_str()))
        || TOOLS_FILES.contains(&name)
        || stem == "tempCodeRunnerFile"
        || marks_a_test(stem)
}

impl Wanted<'_> {
    fn is_source(&self, path: &str) -> bool {
        self.extensions.contains(&extension(path))
    }

    /// The name of each file within the program; `None` for one that is no part of it.
    fn names(&self, files: &[Candidate]) -> Vec<Option<String>> {
        let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
        let is_code = |path: &str| self.is_source(path) || HEADERS.contains(&&*extension(path));
        let code = paths.iter().filter(|it| self.list.matched_end(it).is_some() && is_code(it));
        let mut root = shared_folder(code.copied());
        // A Python package's own folder is part of its modules' names.
        let is_taken = |path: &str| paths.contains(&path) && self.list.matched_end(path).is_some();
        while !root.is_empty() && is_taken(&format!("{root}__init__.py")) {
            root = shared_folder([root.trim_end_matches('/')].into_iter());
        }
        let name = |path: &str| {
            let end = self.list.matched_end(path)?;
            let own = path.strip_prefix(root).filter(|_| !end.contains('/')).unwrap_or(end);
            Some(match self.list.name_for(path) {
                // Copies in two folders must meet under one name.
                Some(name)
                    if paths.iter().filter(|it| self.list.name_for(it) == Some(name)).count()
                        > 1 =>
                {
                    name.to_owned()
                }
                Some(name) => format!("{}{name}", own.strip_suffix(end).unwrap_or_default()),
                None => own.to_owned(),
            })
        };
        let mut names: Vec<_> = paths.iter().map(|path| name(path)).collect();

        // An only file of its extension takes the name that is missing.
        let missing = self
            .list
            .names()
            .filter(|&it| paths.iter().all(|path| self.list.name_for(path) != Some(it)));
        let missing: Vec<_> = missing.collect();
        for name in &missing {
            let is_alike = |other: &str| extension(other) == extension(name);
            let spare = (0..paths.len()).filter(|&at| names[at].is_none() && is_alike(paths[at]));
            let mut spare: Vec<_> = spare.collect();
            spare.retain(|&at| !self.provided.contains(&base(paths[at]).to_lowercase()));
            if let ([at], 1) = (&spare[..], missing.iter().filter(|it| is_alike(it)).count()) {
                names[*at] = Some((*name).to_owned());
            }
        }
        // The judge knows whether its language will do.
        let sources: Vec<_> = (0..paths.len()).filter(|&at| self.is_source(paths[at])).collect();
        if let [at] = sources[..] {
            names[at].get_or_insert_with(|| base(paths[at]).to_owned());
        }
        names
    }
}

/// The innermost folder that holds them all, with its last `/`; or nothing.
fn shared_folder<'p>(mut paths: impl Iterator<Item = &'p str> + Clone) -> &'p str {
    let first = paths.next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
    folders.find(|folder| paths.clone().all(|path| path.starts_with(folder))).unwrap_or_default()
}

/// The program, and where it lies. Its language is that of most of its sources.
fn joined(wanted: &Wanted, parts: Vec<(Candidate, Source)>) -> Option<(String, Source)> {
    let count = |own: &Source| parts.iter().filter(|(_, it)| it.extension == own.extension).count();
    // Of C and C++ together, C++ can build both.
    let weight = |(file, source): &&(Candidate, Source)| {
        let is_header = HEADERS.contains(&&*source.extension);
        (wanted.is_source(&file.path), is_header, count(source), source.extension.len())
    };
    let (main, source) = parts.iter().rev().max_by_key(weight)?;
    let mut joined = source.clone();
    let file = |(file, source): &(Candidate, Source)| SourceFile {
        name: file.path.clone(),
        source: source.text.clone(),
    };
    joined.files = parts.iter().map(file).collect();
    joined.encoding_note = parts.iter().find_map(|(_, source)| source.encoding_note.clone());
    if parts.len() == 1 {
        return Some((main.file.clone(), joined));
    }
    let listing: String =
        parts.iter().map(|(file, it)| format!("{} {}\n", it.hash, file.path)).collect();
    joined.hash = blake3::hash(listing.as_bytes()).to_hex().to_string();
    let folder =
        shared_folder(parts.iter().map(|(file, _)| file.file.as_str())).trim_end_matches('/');
    Some((if folder.is_empty() { &main.file } else { folder }.to_owned(), joined))
}

/// The extensions of the files that these lists may take, with those of the known languages.
pub(super) fn extensions_for<'l>(
    lists: impl Iterator<Item = &'l FileList>,
    known: &[String],
) -> Vec<String> {
    let own = lists.flat_map(FileList::entries).flat_map(|entry| match extension(entry) {
        kind if kind.contains(['*', '?', '[']) || entry.ends_with('*') => {
            HEADERS.map(String::from).to_vec()
        }
        kind => vec![kind],
    });
    known.iter().cloned().chain(own).collect()
}
