//! Fitting a project that works in its author's IDE to the way it is built here. No line moves.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use rookery_course::{LITTER, Language};
use rookery_files::base;
use rookery_syntax::JavaPackages;

use super::harmless;

use crate::program::model::Program;
use crate::program::source_set::{Blob, Files};

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"#).expect("it is valid")
});

/// Points each `#include` at its header, where that has another name, case or folder here. Visual
/// Studio's precompiled header is done without.
pub(super) fn mend_includes(own: &mut Files, provided: &Files, program: &Program) {
    let all: Vec<String> = own.keys().chain(provided.keys()).cloned().collect();
    for (includer, blob) in own {
        let mend = |found: &Captures| {
            let asked = found[1].replace('\\', "/");
            let was = |old: &String| old.eq_ignore_ascii_case(base(&asked));
            let new = program.files.iter().find(|file| file.renamed.as_ref().is_some_and(was));
            let wanted = harmless(base(new.map_or(&asked, |file| &file.name)));
            let twins: BTreeSet<_> = all
                .iter()
                .map(|it| base(it))
                .filter(|it| it.eq_ignore_ascii_case(&wanted))
                .collect();
            let is_sound = all.iter().any(|it| {
                *it == resolved(includer, &found[1])
                    || format!("/{it}").ends_with(&format!("/{}", &found[1]))
            });
            match twins.first() {
                Some(twin) if !is_sound && found[0].ends_with('"') => {
                    format!("#include \"{twin}\"")
                }
                None if LITTER.is_precompiled(&wanted) => String::new(),
                _ => found[0].to_owned(),
            }
        };
        // The pattern is slow, and few lines can match it.
        let lines = blob.text().split_inclusive('\n');
        let text = String::from_iter(lines.map(|line| match line.contains("include") {
            true => INCLUDE.replace(line, mend),
            false => line.into(),
        }));
        if text != blob.text() {
            *blob = Blob::new(text);
        }
    }
}

fn resolved(includer: &str, asked: &str) -> String {
    let mut parts: Vec<_> = includer.split('/').collect();
    parts.pop();
    for part in asked.split('/').filter(|&part| part != ".") {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Lays the student's modules where the driver looks for them: beside it, and in Java in its package.
pub(super) fn meet_the_driver(
    language: &Language,
    own: &mut Files,
    provided: &mut Files,
    driver: &str,
) {
    if language.names_its_files() {
        fn texts<'f>(language: &Language, files: &'f Files) -> Vec<&'f str> {
            files.iter().filter(|it| language.is_source(it.0)).map(|it| it.1.text()).collect()
        }
        let (theirs, given) =
            (texts(language, own).into_iter(), texts(language, provided).into_iter());
        if let Some(packages) = JavaPackages::foreign(theirs, provided[driver].text(), given) {
            let sources = own.iter_mut().chain(provided).filter(|it| language.is_source(it.0));
            sources.for_each(|(_, blob)| *blob = Blob::new(packages.merge(blob.text())));
        }
        return;
    }
    let imports = language.links(provided[driver].text()).imports;
    let is_astray = |name: &&String| {
        language.is_source(name)
            && imports.iter().any(|import| import.parts.len() == 1 && import.fit(base(name)) > 0)
            && !own.contains_key(base(name))
            && !imports.iter().any(|import| import.fit(name) > 1)
    };
    let Some((folder, _)) = own.keys().find(is_astray).and_then(|name| name.rsplit_once('/'))
    else {
        return;
    };
    let folder = format!("{folder}/");
    let moved: Vec<_> = own.extract_if(.., |name, _| name.starts_with(&folder)).collect();
    own.extend(moved.into_iter().map(|(name, blob)| (name[folder.len()..].to_owned(), blob)));
}

/// Leaves out tests that need a library, and packages that would hide a provided module.
pub(super) fn drop_strangers(language: &Language, own: &mut Files, provided: &Files) {
    let modules = provided.keys().filter(|name| language.is_source(name));
    let hiders: Vec<_> = modules
        .filter_map(|name| Some(format!("{}/__init__.py", name.strip_suffix(".py")?)))
        .collect();
    let is_several = own.len() > 1;
    let is_a_test = |blob: &Blob| is_several && LITTER.needs_a_framework(blob.text());
    own.retain(|name, blob| !hiders.contains(name) && !is_a_test(blob));
}
