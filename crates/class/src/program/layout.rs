//! A project that brings its own makefile, and so needs each file where its author put it.

use rookery_course::FileList;
use rookery_files::archive::is_archive_extension;
use rookery_files::{base, extension};
use rookery_results::words;

use super::naming::Wanted;
use super::rivals::{Candidate, Evidence, Rivals};

/// The folders in which the build would run, each with its last `/`. Several are rival copies.
pub(super) struct Layout(Vec<String>);

impl Layout {
    /// `None` unless the build goes by a file of the student's, which has sources under it.
    pub(super) fn of(wanted: &Wanted, list: &FileList, files: &[Candidate]) -> Option<Self> {
        let recipe = wanted.recipe.as_ref()?;
        let paths = || files.iter().map(|file| &*file.path);
        let root = |path: &str| {
            let is_own = recipe.is_script(path) && !wanted.is_provided(path);
            let root = path.strip_suffix(list.matched_end(path).filter(|_| is_own)?)?;
            let is_built = |it: &str| wanted.languages.is_source(it) && within(root, it).is_some();
            paths().any(is_built).then(|| root.to_owned())
        };
        let all: Vec<_> = paths().filter_map(root).collect();
        let is_outermost =
            |it: &&String| all.iter().all(|up| up == *it || within(up, it).is_none());
        let roots: Vec<_> = all.iter().filter(is_outermost).cloned().collect();
        (!roots.is_empty()).then_some(Self(roots))
    }

    pub(super) fn holds(&self, path: &str) -> bool {
        self.place(path).is_some()
    }

    /// The name of a file of the project, given the one that it would have in any other problem.
    /// Its makefile may need any of its code, whether or not the problem lists that.
    pub(super) fn name(
        &self,
        wanted: &Wanted,
        path: &str,
        usual: Option<String>,
    ) -> Option<String> {
        let Some(own) = self.place(path) else { return usual };
        let usual = usual.or_else(|| wanted.languages.is_code(path).then(|| own.to_owned()));
        Some(format!("{}{}", own.strip_suffix(base(own))?, base(&usual?)))
    }

    fn place<'p>(&self, path: &'p str) -> Option<&'p str> {
        self.0.iter().find_map(|root| within(root, path))
    }
}

/// Of a makefile for a whole homework and one in this problem's own folder, the second counts.
pub(super) fn drop_outer_script(wanted: &Wanted, all: &mut Rivals, spares: &[Candidate]) {
    let Some(recipe) = &wanted.recipe else { return };
    let is_inner = |file: &Candidate| file.path.rsplit('/').skip(1).any(|it| wanted.is_named(it));
    let has_others = spares.iter().any(|it| {
        it.evidence == Evidence::Named
            && recipe.is_script(&it.path)
            && it.path.contains('/')
            && !is_inner(it)
    });
    if has_others && all.files.iter().any(|it| recipe.is_script(&it.path) && is_inner(it)) {
        all.drop_lesser(words::litter(), |it| recipe.is_script(&it.path) && !is_inner(it));
    }
}

/// What lies in an archive is not beside a makefile outside it.
fn within<'p>(root: &str, path: &'p str) -> Option<&'p str> {
    let is_packed = |own: &str| own.split('/').any(|it| is_archive_extension(&extension(it)));
    path.strip_prefix(root).filter(|own| !is_packed(own))
}
