//! Taking back the files that a program reaches, whatever their names and folders made of them.

use rookery_course::{LITTER, Language};
use rookery_files::{Source, base, stem};
use rookery_results::words;
use rookery_syntax::Links;

use super::model::shared_folder;
use super::naming::Wanted;
use super::reach::{Places, Web};
use super::rivals::{Bearing, Candidate, Evidence, LeftOut, Rivals, narrow};
use crate::delivery::When;

/// Of more files than this, none is tried as the one that the others serve.
const MOST_RIVALS: usize = 32;

/// A file of the program, with its text.
pub(super) type Part<'a> = (Candidate<'a>, Source);

/// Adds to `parts` what they or the provided files reach among those `left_out` and `spares`.
pub(super) fn recall<'a>(
    wanted: &Wanted,
    parts: &mut Vec<Part<'a>>,
    left_out: &mut Vec<LeftOut<'a>>,
    spares: &[Candidate<'a>],
) {
    let language = wanted.language_of(parts.iter().map(|(file, _)| &*file.path));
    let Some((language, (first, _))) = language.zip(parts.first()) else { return };
    // Two archives are two attempts, and are not mixed.
    let is_beside = |file: &&Candidate| {
        (!file.is_packed() || parts.iter().any(|(it, _)| it.delivery.order == file.delivery.order))
            && (language.may_link(&file.path) || !wanted.languages.is_source(&file.path))
    };
    let readable = left_out.iter().filter(|it| it.bearing != Some(Bearing::Unread));
    // The answer to another problem is parsed only if its name is in the program.
    let may_be_meant = |file: &&Candidate| {
        file.evidence != Evidence::Named
            || parts.iter().any(|(_, it)| mentions(&it.text, stem(base(&file.path))))
    };
    // The student's makefile may build their other problems too, and fails without those.
    let is_script = |path: &str| wanted.recipe.as_ref().is_some_and(|it| it.is_script(path));
    let script =
        parts.iter().map(|it| &it.0).find(|it| is_script(&it.path) && !it.name().contains('/'));
    let project = script
        .filter(|it| !wanted.is_provided(&it.path))
        .map(|it| &it.path[..it.path.len() - base(&it.path).len()]);
    let is_in_project = |file: &Candidate| {
        project.is_some_and(|root| file.path.starts_with(root)) && language.is_code(&file.path)
    };
    let shared: Vec<_> =
        spares.iter().filter(|file| is_in_project(file)).map(|file| &file.file).collect();
    let spares = spares.iter().filter(|file| is_in_project(file) || may_be_meant(file));
    let mut others: Vec<_> = readable.map(|it| &it.file).chain(spares).filter(is_beside).collect();
    // Of two that fit an import alike, the later is taken.
    others.sort_by_key(
        |file| if let When::Upload(at) = file.delivery.order { Some(at) } else { None },
    );
    if others.is_empty() {
        return;
    }
    let own: Vec<_> = parts.iter().map(|it| &it.0).chain(others).collect();
    // A problem's one source takes the name that the driver looks for, whatever else has it.
    let given =
        wanted.provided_code().filter(|(name, _)| wanted.list.is_some() && language.is_code(name));
    let given: Vec<_> = given.collect();
    let paths = given.iter().map(|it| it.0).chain(own.iter().map(|file| &*file.path));
    let web = Web::new(language, paths.collect(), |at| match given.get(at) {
        Some((_, links)) => (*links).clone(),
        None => links_of(language, own[at - given.len()]),
    });
    let roots = given.len() + parts.len();
    let mut reached = web.reach(&(0..roots).collect()).split_off(&roots);
    reached.extend(
        (roots..web.paths.len()).filter(|at| shared.contains(&&own[at - given.len()].file)),
    );

    let name = first.name.as_deref().unwrap_or_default();
    let root = first.path.rmatch_indices('/').nth(name.matches('/').count());
    let root = root.map_or("", |(at, _)| &first.path[..=at]);
    let mut taken = Vec::new();
    for file in reached.into_iter().map(|at| own[at - given.len()]) {
        let name = &file.path[shared_folder([root, &file.path].into_iter()).len()..];
        let has_it = |(other, _): &Part| other.name().eq_ignore_ascii_case(name);
        if let Ok(source) = (file.read)()
            && !parts.iter().chain(&taken).any(has_it)
            && !wanted.is_provided(name)
        {
            taken.push((Candidate { name: Some(name.to_owned()), ..file.clone() }, source));
        }
    }
    drop(web);
    // One that might have been the answer itself stays a doubt.
    left_out.retain(|left| {
        matches!(left.bearing, Some(Bearing::Lesser | Bearing::Stray))
            || taken.iter().all(|(file, _)| file.file != left.file.file)
    });
    parts.append(&mut taken);
}

/// Whether a line that brings in modules has this word, or it is used as a class is.
fn mentions(text: &str, word: &str) -> bool {
    let has = |line: &str, word: &str| {
        line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word)
    };
    let is_a_class = word.len() > 1 && word.starts_with(char::is_uppercase);
    let brings_in =
        |line: &str| ["import", "include", "require"].iter().any(|it| line.contains(it));
    text.lines().any(|line| (is_a_class || brings_in(line)) && has(line, word))
}

/// Where a problem takes one source of any name, that is the file from which the others are reached,
/// although a helper may have the problem's name. With a driver, it is the one that this looks for.
pub(super) fn drop_helpers<'a>(
    wanted: &Wanted,
    rivals: &mut Rivals<'a, '_>,
    spares: &[Candidate<'a>],
) {
    let Some(language) = wanted.language_of(rivals.files.iter().map(|file| &*file.path)) else {
        return;
    };
    let is_driven = wanted.has_driver();
    if is_driven {
        let is_asked_for = |file: &Candidate| file.stem.eq_ignore_ascii_case("solution");
        rivals.drop(words::another_is_named(), Some(Bearing::Lesser), |file| !is_asked_for(file));
    }
    let others = rivals
        .left_out
        .iter()
        .filter(|it| it.bearing != Some(Bearing::Unread))
        .map(|it| (&it.file, it.bearing));
    let spares = spares
        .iter()
        .filter(|it| it.evidence != Evidence::Named)
        .map(|it| (it, Some(Bearing::Stray)));
    let others = others.chain(spares).filter(|it| language.may_link(&it.0.path));
    let all: Vec<_> = rivals.files.iter().map(|it| (it, None)).chain(others).collect();
    if !(2..=MOST_RIVALS).contains(&all.len()) {
        return;
    }
    let web = Web::new(language, all.iter().map(|it| &*it.0.path).collect(), |at| {
        links_of(language, all[at].0)
    });
    let own = Places::from_iter(0..rivals.files.len());
    let is_assigned = rivals.files.iter().any(|it| it.evidence == Evidence::Assigned);
    let is_the_start = |&at: &usize| {
        matches!(all[at].1, Some(Bearing::Lesser | Bearing::Stray))
            && web.links(at).has_main
            && web.reach(&[at].into()).is_superset(&own)
    };
    let lacks_start = !is_driven && !is_assigned && own.iter().all(|&at| !web.links(at).has_main);
    let mut starts: Vec<_> =
        (own.len()..all.len()).filter(|_| lacks_start).filter(is_the_start).collect();
    narrow(&mut starts, |&at| LITTER.hints_at_a_test(&all[at].0.stem));
    let start = if let [only] = starts[..] { Some(all[only].0.clone()) } else { None };
    let trials: Places = own.iter().copied().filter(|&at| web.is_a_trial(at, &own)).collect();
    let lesser = if start.is_some() { own } else { &web.helpers(&own) | &trials };
    let lesser: Vec<_> = lesser.into_iter().map(|at| all[at].0.path.clone()).collect();
    drop(web);
    if let Some(start) = start {
        rivals.left_out.retain(|it| it.file.file != start.file);
        rivals.files.push(start);
    }
    rivals.drop(words::serves_another(), Some(Bearing::Lesser), |it| lesser.contains(&it.path));
}

fn links_of(language: &Language, file: &Candidate) -> Links {
    (file.read)().map(|source| language.links(&source.text)).unwrap_or_default()
}
