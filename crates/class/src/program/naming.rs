//! What a problem asks for, and the name that each file gets in the program.

use std::cell::OnceCell;
use std::path::PathBuf;

use rookery_course::{FileList, Language, Languages, Problem, Recipe};
use rookery_files::{Error, HEADERS, base, extension, kind, stem};
use rookery_syntax::Links;

use super::entry::is_main;
use super::model::shared_folder;

/// What a problem asks for.
pub(crate) struct Wanted<'a> {
    /// `None` for one source of any name.
    pub(crate) list: Option<&'a FileList>,
    pub(crate) languages: &'a Languages,
    pub(super) recipe: Option<Recipe>,
    problem: &'a Problem,
    /// The teacher's files, each with its links once those are needed.
    provided: Vec<(String, PathBuf, OnceCell<Links>)>,
    /// The texts of the starter files, which are no work of a student's.
    pub(crate) starters: Vec<String>,
}

impl<'a> Wanted<'a> {
    pub(crate) fn by(problem: &'a Problem, languages: &'a Languages) -> Result<Self, Error> {
        let provided =
            problem.provided(languages)?.into_iter().map(|it| (it.name, it.path, OnceCell::new()));
        let starters = problem.starter()?.into_iter();
        let starters = starters.flat_map(|(_, path)| problem.decoder.read_own_source(&path));
        Ok(Self {
            list: problem.rules.files.as_ref(),
            languages,
            recipe: problem.rules.recipe(),
            problem,
            provided: provided.collect(),
            starters: starters.map(|source| source.text).collect(),
        })
    }

    pub(super) fn is_provided(&self, path: &str) -> bool {
        self.provided
            .iter()
            .any(|(name, ..)| base(name).to_lowercase() == base(path).to_lowercase())
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.problem.answers_to(name)
    }

    pub(super) fn has_driver(&self) -> bool {
        self.provided.iter().any(|(name, ..)| is_main(name) || stem(base(name)) == "append")
    }

    pub(super) fn provided_code(&self) -> impl Iterator<Item = (&str, &Links)> {
        self.provided.iter().filter_map(|(name, path, links)| {
            let language = self.language_of([&**name].into_iter())?;
            let read =
                || self.problem.decoder.read_own_source(path).map(|it| language.links(&it.text));
            Some((&**name, links.get_or_init(|| read().unwrap_or_default())))
        })
    }

    /// The one that can take most of these files.
    pub(super) fn language_of<'p>(
        &self,
        paths: impl Iterator<Item = &'p str> + Clone,
    ) -> Option<&'a Language> {
        let share = |language: &&Language| paths.clone().filter(|it| language.may_link(it)).count();
        self.languages.usual().rev().max_by_key(share).filter(|language| share(language) > 0)
    }

    /// The name of each file within the program; `None` for one that is no part of it.
    pub(super) fn names(&self, list: &FileList, paths: &[&str]) -> Vec<Option<String>> {
        let is_code =
            |path: &str| self.languages.is_source(path) || HEADERS.contains(&&*extension(path));
        let code = paths.iter().filter(|it| list.matched_end(it).is_some() && is_code(it));
        let mut root = shared_folder(code.copied());
        // A Python package's own folder is part of its modules' names.
        let is_taken = |path: &str| paths.contains(&path) && list.matched_end(path).is_some();
        while !root.is_empty() && is_taken(&format!("{root}__init__.py")) {
            root = shared_folder([root.trim_end_matches('/')].into_iter());
        }
        let name = |path: &str| {
            let end = list.matched_end(path)?;
            let own = path.strip_prefix(root).filter(|_| !end.contains('/')).unwrap_or(end);
            Some(match list.name_for(path) {
                // Copies in two folders must meet under one name.
                Some(name)
                    if paths.iter().filter(|it| list.name_for(it) == Some(name)).count() > 1 =>
                {
                    name.to_owned()
                }
                Some(name) => format!("{}{name}", own.strip_suffix(end).unwrap_or_default()),
                None => own.to_owned(),
            })
        };
        let mut names: Vec<_> = paths.iter().map(|path| name(path)).collect();

        // An only file of its extension takes the name that is missing.
        let missing =
            list.names().filter(|&it| paths.iter().all(|path| list.name_for(path) != Some(it)));
        let missing: Vec<_> = missing.collect();
        for name in &missing {
            let is_alike = |other: &str| kind(other) == kind(name);
            let spare = (0..paths.len()).filter(|&at| names[at].is_none() && is_alike(paths[at]));
            let mut spare: Vec<_> = spare.collect();
            spare.retain(|&at| !self.is_provided(paths[at]));
            if let ([at], 1) = (&spare[..], missing.iter().filter(|it| is_alike(it)).count()) {
                names[*at] = Some((*name).to_owned());
            }
        }
        // The judge knows whether its language will do.
        let sources: Vec<_> =
            (0..paths.len()).filter(|&at| self.languages.is_source(paths[at])).collect();
        if let [at] = sources[..] {
            names[at].get_or_insert_with(|| base(paths[at]).to_owned());
        }
        names
    }
}

/// The [`kind`]s of the files that these lists may take, with those of the known languages and of
/// the headers that their sources may include.
pub(crate) fn extensions_for<'l>(
    lists: impl Iterator<Item = &'l FileList>,
    known: &[String],
) -> Vec<String> {
    let own = lists.flat_map(FileList::entries).filter(|entry| !entry.ends_with('*')).map(kind);
    known.iter().cloned().chain(HEADERS.map(String::from)).chain(own).collect()
}
