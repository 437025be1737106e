//! Finding the source at which a program of several starts.

use std::cell::LazyCell;

use rookery_course::{LITTER, Language, Sources};
use rookery_files::{base, stem};
use rookery_results::{Message, words};

use super::reach::Web;
use super::rivals::narrow;
use super::source_set::Files;

/// `own` are the student's among `files`, and `problem` is its ID.
pub fn find(
    language: &Language,
    problem: &str,
    files: &Files,
    own: &Files,
) -> Result<String, Message> {
    let web =
        Web::of_texts(language, files.iter().map(|(name, blob)| (&**name, blob.text())).collect());
    let all = web.places(|name| language.is_source(name));
    let (name, helpers) = (|at: usize| web.paths[at], LazyCell::new(|| web.helpers(&all)));
    let text = |at: usize| files[name(at)].text();
    let starts = |at: usize| language.starts_a_program(text(at));
    let needs_main = language.names_its_files() || language.has_one_main();
    // Each of these narrows the choice, unless it would leave none.
    let signs: [&dyn Fn(usize) -> bool; 10] = [
        &|at| !needs_main || starts(at),
        &|at| !needs_main || web.links(at).has_main,
        &|at| !LITTER.is_a_sample(text(at)),
        &|at| is_main(name(at)),
        &|at| !web.is_a_trial(at, &all),
        &|at| !name(at).ends_with("__init__.py") && !helpers.contains(&at),
        &starts,
        &|at| stem(base(name(at))).eq_ignore_ascii_case(problem),
        &|at| own.contains_key(name(at)),
        &|at| !name(at).contains('/'),
    ];
    let mut sources = Vec::from_iter(all.iter().copied());
    for sign in signs {
        if sources.len() > 1 {
            narrow(&mut sources, |&at| !sign(at));
        }
    }
    match sources[..] {
        [] => Err(words::no_source_to_build(&language.name)),
        [only] => Ok(name(only).to_owned()),
        // The linker finds the start by itself, or says why it cannot.
        [first, ..] if is_linked(language) && !web.links(first).has_main => {
            Ok(name(first).to_owned())
        }
        _ => {
            let names: Vec<_> = sources.into_iter().map(name).collect();
            Err(words::several_starts(names.join(", "), language.entry("").0))
        }
    }
}

/// Whether its sources include headers, and are joined by a linker.
pub fn is_linked(language: &Language) -> bool {
    !language.headers.is_empty() && language.sources == Sources::All
}

/// The provided `main.EXT` or `Main.java`.
pub fn provided_entry<'f>(language: &Language, provided: &'f Files) -> Option<&'f String> {
    let mains = provided.keys().filter(|name| language.is_source(name) && is_main(name));
    mains.min_by_key(|name| name.matches('/').count())
}

pub(super) fn is_main(path: &str) -> bool {
    stem(base(path)).eq_ignore_ascii_case("main") || stem(base(path)) == "__main__"
}
