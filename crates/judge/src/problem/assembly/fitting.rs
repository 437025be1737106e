//! Fitting a project that works in its author's IDE to the way it is built here. No line moves.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use rookery_course::Language;

use super::entry::{base, imports, stem};
use super::harmless;
use crate::program::{Blob, Files};

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#).expect("it is valid")
});
static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t]*package[ \t]+([\w.]+)[ \t]*;").expect("it is valid"));

/// Points each `#include` at its header, where that has another name, case or folder here. Visual
/// Studio's precompiled header is done without.
pub(super) fn mend_includes(own: &mut Files, provided: &Files, renamed: &[(String, String)]) {
    let all: Vec<String> = own.keys().chain(provided.keys()).cloned().collect();
    for (includer, blob) in own {
        let mend = |found: &Captures| {
            let asked = found[1].replace('\\', "/");
            let new = renamed.iter().find(|(old, _)| old.eq_ignore_ascii_case(base(&asked)));
            let wanted = harmless(new.map_or(base(&asked), |(_, new)| new));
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
                Some(twin) if !is_sound => format!("#include \"{twin}\""),
                None if ["pch.h", "stdafx.h"].contains(&&*wanted) => String::new(),
                _ => found[0].to_owned(),
            }
        };
        if let std::borrow::Cow::Owned(text) = INCLUDE.replace_all(blob.text(), mend) {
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

/// Lays the student's modules where the driver looks for them: beside it, and in Java in no package.
pub(super) fn meet_the_driver(language: &Language, own: &mut Files, driver: &str) {
    if language.names_its_files() {
        let package = |blob: &Blob| Some(PACKAGE.captures(blob.text())?[1].to_owned());
        let packages: BTreeSet<_> = own.values().filter_map(package).collect();
        let is_foreign = |name: &String| !driver.contains(&format!("{name}."));
        if packages.len() == 1 && packages.iter().all(is_foreign) && !PACKAGE.is_match(driver) {
            for blob in own.values_mut().filter(|blob| PACKAGE.is_match(blob.text())) {
                *blob = Blob::new(&*PACKAGE.replace(blob.text(), ""));
            }
        }
        return;
    }
    let is_astray = |name: &&String| {
        language.is_source(name)
            && imports(driver, stem(name))
            && !own.contains_key(base(name))
            && !name.split('/').rev().skip(1).any(|folder| imports(driver, folder))
    };
    let Some((folder, _)) = own.keys().find(is_astray).and_then(|name| name.rsplit_once('/'))
    else {
        return;
    };
    let folder = format!("{folder}/");
    let moved: Vec<_> = own.extract_if(.., |name, _| name.starts_with(&folder)).collect();
    own.extend(moved.into_iter().map(|(name, blob)| (name[folder.len()..].to_owned(), blob)));
}

/// Leaves out JUnit's tests, which need a library, and packages that would hide a provided module.
pub(super) fn drop_strangers(language: &Language, own: &mut Files, provided: &Files) {
    let modules = provided.keys().filter(|name| language.is_source(name));
    let hiders: Vec<_> = modules
        .filter_map(|name| Some(format!("{}/__init__.py", name.strip_suffix(".py")?)))
        .collect();
    let is_several = own.len() > 1;
    let is_junits = |blob: &Blob| is_several && blob.text().contains("import org.junit.");
    own.retain(|name, blob| !hiders.contains(name) && !is_junits(blob));
}
