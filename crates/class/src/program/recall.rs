//! Taking back the files that a program reaches, whatever their names and folders made of them.

use rookery_course::Language;
use rookery_files::Source;
use rookery_syntax::Links;

use super::model::shared_folder;
use super::naming::Wanted;
use super::reach::{Places, Web};
use super::rivals::{Bearing, Candidate, LeftOut};

/// Of more rivals than this, none is tried as the one that the others serve.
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
    let others: Vec<_> = readable.map(|it| &it.file).chain(spares).filter(is_beside).collect();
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
    let reached = web.reach(&(0..roots).collect()).split_off(&roots);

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

/// The paths among the submissions of those rivals that only serve another.
pub(super) fn helpers(wanted: &Wanted, rivals: &[Candidate], spares: &[Candidate]) -> Vec<String> {
    let language = wanted.language_of(rivals.iter().map(|file| &*file.path));
    let Some(language) = language.filter(|_| (2..=MOST_RIVALS).contains(&rivals.len())) else {
        return Vec::new();
    };
    let all: Vec<_> = rivals.iter().chain(spares).collect();
    let paths = all.iter().map(|file| &*file.path).collect();
    let web = Web::new(language, paths, |at| links_of(language, all[at]));
    let helpers = web.helpers(&Places::from_iter(0..rivals.len()));
    helpers.into_iter().map(|at| rivals[at].file.clone()).collect()
}

fn links_of(language: &Language, file: &Candidate) -> Links {
    (file.read)().map(|source| language.links(&source.text)).unwrap_or_default()
}
