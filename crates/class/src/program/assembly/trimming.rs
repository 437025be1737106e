//! Building only what is part of the program, and each part once.

use rookery_course::{FileList, Language};
use rookery_files::{base, stem};
use rookery_syntax::{Links, without_main};

use crate::program::entry::is_linked;
use crate::program::reach::{Places, Web, follow};
use crate::program::source_set::{Blob, Files, SourceSet};

/// A program's files, with what is known of each.
pub(super) struct Trimming<'t> {
    language: &'t Language,
    files: &'t Files,
    web: Web<'t>,
    entry: usize,
    own: Places,
    /// The provided code, the entry point, and what the problem asks for by name.
    roots: Places,
}

impl<'t> Trimming<'t> {
    pub(super) fn new(
        language: &'t Language,
        list: Option<&FileList>,
        (files, entry): (&'t Files, &str),
        is_own: impl Fn(&str) -> bool,
    ) -> Self {
        let texts = files.iter().map(|(name, blob)| (&**name, blob.text()));
        let web = Web::of_texts(language, texts.collect());
        let is_named = |path: &str| list.is_some_and(|list| list.name_for(path).is_some());
        let roots =
            web.places(|it| it == entry || (language.is_code(it) && (!is_own(it) || is_named(it))));
        let entry = web.paths.iter().position(|&it| it == entry).expect("it is one of the files");
        Self { language, files, own: web.places(is_own), web, entry, roots }
    }

    /// Whether the program starts in a file of the student's, or the provided code turns to one.
    pub(super) fn uses_own_work(&self) -> bool {
        let given = &self.roots - &self.own;
        let is_lacking = |name: &String| {
            name != "main" && given.iter().all(|&at| !self.web.links(at).offers.contains(name))
        };
        let is_called = |&own: &usize| {
            let (offers, name) = (&self.web.links(own).offers, stem(base(self.web.paths[own])));
            given.iter().map(|&at| self.web.links(at)).any(|user| {
                user.words.contains(name)
                    || offers.iter().any(|it| user.calls.contains(it) && is_lacking(it))
            })
        };
        self.own.contains(&self.entry)
            || !self.web.reach(&given).is_disjoint(&self.own)
            || self.own.iter().any(is_called)
            || (is_linked(self.language)
                && !self.own.is_empty()
                && given.iter().any(|&at| self.web.links(at).needs.iter().any(is_lacking)))
            || (!self.own.is_empty()
                && given.iter().any(|&at| self.web.links(at).may_load_anything))
    }

    /// Leaves in `units` and `own` what is built, and takes the student's other `main`s out of that.
    pub(super) fn apply(&self, sources: &mut SourceSet) {
        let units = self.web.places(|path| sources.units.iter().any(|unit| unit == path));
        let (units, built) = match self.language.has_one_main() {
            true => self.linked(units),
            false => {
                let reached = self.reached();
                (&units & &reached, reached)
            }
        };
        let is_among =
            |places: &Places, path: &str| places.iter().any(|&at| self.web.paths[at] == path);
        sources.units.retain(|unit| is_among(&units, unit));
        sources.own.retain(|(path, _)| is_among(&built, path));
        if self.takes_out_mains() {
            for at in (&built & &self.own).into_iter().filter(|&at| at != self.entry) {
                let name = self.web.paths[at];
                let text = without_main(self.language.dialect(), self.files[name].text());
                sources.files.extend(text.map(|text| (name.to_owned(), Blob::new(text))));
            }
        }
    }

    /// For Python, a file that makes each folder importable which an import names and the program no
    /// longer lies in, as `src` in `from src.ops import add`. Its launcher looks there last of all.
    pub(super) fn lost_folders(&self) -> Files {
        let mut aliases = Files::new();
        for at in self.reached() {
            for (import, meant) in self.web.imports(at, &Places::new()) {
                let path = self.web.paths[meant];
                let fit = import.fit(path);
                let lost = &import.parts[..import.parts.len() - fit];
                let depth = fit + usize::from(path.ends_with("__init__.py"));
                let folder =
                    path.rmatch_indices('/').nth(depth - 1).map_or("", |(end, _)| &path[..end]);
                let up = "../".repeat(lost.len() + 1);
                let text = format!(
                    "import os\n__path__ = [os.path.normpath(__path__[0] + '/{up}{folder}')]\n"
                );
                if !lost.is_empty() && self.own.contains(&meant) {
                    aliases.insert(
                        format!("_folders/{}/__init__.py", lost.join("/")),
                        Blob::new(text),
                    );
                }
            }
        }
        aliases
    }

    /// All of it, where the text does not show what is loaded.
    fn reached(&self) -> Places {
        let reached = self.web.reach(&self.roots);
        let is_open = self.language.grammar.is_none()
            || reached.is_disjoint(&self.own)
            || reached.iter().any(|&at| self.web.links(at).may_load_anything);
        if is_open { self.web.places(|_| true) } else { reached }
    }

    /// The sources for a linker, which takes all but other programs and those that are included
    /// already; and those with what they include.
    fn linked(&self, units: Places) -> (Places, Places) {
        let links = |at: usize| self.web.links(at);
        let is_alone = (&units & &self.own).len() == 1;
        let is_another = |at: &usize| {
            self.takes_out_mains() && !is_alone && !self.roots.contains(at) && links(*at).has_main
        };
        let (others, rest): (Places, Places) = units.iter().partition(|at| is_another(at));
        let rest = self.web.imported(&rest, |_| true);
        let is_lacking = |name: &String| rest.iter().all(|&at| !links(at).offers.contains(name));
        let serves = |other: &Links, user: &Links| {
            other.offers.iter().any(|name| {
                name != "main"
                    && (user.calls.contains(name) || user.needs.contains(name))
                    && is_lacking(name)
            })
        };
        let built = follow(&rest, |at| {
            let needed = others.iter().copied().filter(|&other| serves(links(other), links(at)));
            needed.chain(self.web.imports(at, &Places::new()).into_iter().map(|it| it.1)).collect()
        });

        let mut units = &units & &built;
        for at in [self.entry].into_iter().chain(units.clone()) {
            if units.contains(&at) {
                let pasted = self.web.imported(&[at].into(), |import| import.is_pasted);
                units.retain(|unit| *unit == at || !pasted.contains(unit));
            }
        }
        (units, built)
    }

    /// A driver may give the student's `main` another name itself, in order to call it.
    fn takes_out_mains(&self) -> bool {
        let text = |at: usize| self.files[self.web.paths[at]].text();
        self.language.has_one_main()
            && self.web.links(self.entry).has_main
            && !(&self.roots - &self.own).iter().any(|&at| text(at).contains("define main"))
    }
}
