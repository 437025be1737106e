//! Which files a source reaches: by its includes and imports, and by the names that it needs.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use rookery_course::{LITTER, Language};
use rookery_files::{base, stem};
use rookery_syntax::{Import, Links};

use super::model::shared_folder;

/// Past these no program of a student's is followed.
const MOST_IMPORTS: usize = 256;
const MOST_SEARCHED: usize = 400;

/// The places of some files in a [`Web`].
pub(super) type Places = BTreeSet<usize>;

/// Files that may make a program in one language. Each is read when it is first needed.
pub(super) struct Web<'w> {
    language: &'w Language,
    pub(super) paths: Vec<&'w str>,
    read: Box<dyn Fn(usize) -> Links + 'w>,
    links: Vec<OnceCell<Links>>,
}

impl<'w> Web<'w> {
    pub(super) fn new(
        language: &'w Language,
        paths: Vec<&'w str>,
        read: impl Fn(usize) -> Links + 'w,
    ) -> Self {
        Self { language, links: vec![OnceCell::new(); paths.len()], paths, read: Box::new(read) }
    }

    pub(super) fn of_texts(language: &'w Language, files: Vec<(&'w str, &'w str)>) -> Self {
        let (paths, texts): (_, Vec<_>) = files.into_iter().unzip();
        Self::new(language, paths, move |at| language.links(texts[at]))
    }

    pub(super) fn links(&self, at: usize) -> &Links {
        self.links[at].get_or_init(|| (self.read)(at))
    }

    pub(super) fn places(&self, is_wanted: impl Fn(&str) -> bool) -> Places {
        (0..self.paths.len()).filter(|&at| is_wanted(self.paths[at])).collect()
    }

    /// Each import of this file, with the file that it means: the one that fits best, then one of
    /// `preferred`, then the nearest.
    pub(super) fn imports(&self, at: usize, preferred: &Places) -> Vec<(&Import, usize)> {
        let meant = |import: &Import| {
            let is_possible = |&other: &usize| {
                other != at
                    && import.fit(self.paths[other]) > 0
                    && (import.has_extension() || self.language.is_code(self.paths[other]))
            };
            (0..self.paths.len()).filter(is_possible).max_by_key(|other| {
                let path = self.paths[*other];
                let nearness = self.nearness(*other, at);
                (import.fit(path), preferred.contains(other), nearness, Reverse(path.len()))
            })
        };
        let imports = self.links(at).imports.iter().take(MOST_IMPORTS);
        imports.filter_map(|import| Some((import, meant(import)?))).collect()
    }

    /// `roots`, and all that they lead to. What one of them has is not looked for elsewhere.
    pub(super) fn reach(&self, roots: &Places) -> Places {
        follow(roots, |at| {
            let own = self.links(at);
            let is_offered = |name: &String| {
                own.offers.contains(name)
                    || roots.iter().any(|&it| self.links(it).offers.contains(name))
            };
            let lacking: Vec<_> = own.needs.iter().filter(|name| !is_offered(name)).collect();
            let named = lacking.into_iter().flat_map(|name| self.offering(name, at));
            self.imports(at, roots).into_iter().map(|it| it.1).chain(named).collect()
        })
    }

    /// The files with this name to offer that are nearest to `user`, or in a package that it names.
    fn offering(&self, name: &String, user: usize) -> Vec<usize> {
        let has_it = |&at: &usize| {
            self.language.may_link(self.paths[at]) && self.links(at).offers.contains(name)
        };
        let mut all: Vec<_> = (0..self.paths.len().min(MOST_SEARCHED)).filter(has_it).collect();
        let nearest = all.iter().map(|&at| self.nearness(at, user)).max();
        all.retain(|&at| {
            let folder = self.paths[at].rsplit('/').nth(1);
            Some(self.nearness(at, user)) == nearest
                || folder.is_some_and(|it| self.links(user).needs.contains(it))
        });
        all
    }

    fn nearness(&self, one: usize, other: usize) -> usize {
        shared_folder([self.paths[one], self.paths[other]].into_iter()).len()
    }

    /// Whether it looks like a student's own trial of another of `among`, which is the real program.
    pub(super) fn is_a_trial(&self, at: usize, among: &Places) -> bool {
        let is_named_so = |at: usize| LITTER.hints_at_a_test(stem(base(self.paths[at])));
        let is_real = |&other: &usize| {
            !is_named_so(other) && self.links(other).has_main && self.links(other).reads_input
        };
        is_named_so(at) && !self.links(at).reads_input && among.iter().any(is_real)
    }

    /// `roots`, and what they lead to by the imports that `is_followed` takes.
    pub(super) fn imported(&self, roots: &Places, is_followed: fn(&Import) -> bool) -> Places {
        follow(roots, |at| {
            let imports = self.imports(at, &Places::new()).into_iter();
            imports.filter(|it| is_followed(it.0)).map(|it| it.1).collect()
        })
    }

    /// Those of `among` that another of them leads to, and that do not lead back to it.
    pub(super) fn helpers(&self, among: &Places) -> Places {
        let real = among.iter().filter(|&&at| !self.is_a_trial(at, among));
        let reached: Vec<_> = real.map(|&at| (at, self.reach(&[at].into()))).collect();
        let is_a_helper = |(at, own): &&(usize, Places)| {
            reached.iter().any(|(other, theirs)| theirs.contains(at) && !own.contains(other))
        };
        reached.iter().filter(is_a_helper).map(|it| it.0).collect()
    }
}

/// `roots`, and all that `next` leads to from them.
pub(super) fn follow(roots: &Places, next: impl Fn(usize) -> Vec<usize>) -> Places {
    let (mut reached, mut open) = (roots.clone(), Vec::from_iter(roots.iter().copied()));
    while let Some(at) = open.pop().filter(|_| reached.len() < roots.len() + MOST_SEARCHED) {
        open.extend(next(at).into_iter().filter(|&other| reached.insert(other)));
    }
    reached
}
