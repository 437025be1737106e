//! Finding the source at which a program of several starts.

use rookery_course::{LITTER, Language, Sources};
use rookery_files::{base, stem};
use rookery_results::{Message, words};

use super::rivals::narrow;
use super::source_set::Files;

/// `own` are the student's among `files`, and `problem` is its ID.
pub fn find(
    language: &Language,
    problem: &str,
    files: &Files,
    own: &Files,
) -> Result<String, Message> {
    let mut sources: Vec<&String> = files.keys().filter(|name| language.is_source(name)).collect();
    let is_imported = |name: &String| {
        let mut others =
            files.iter().filter(|(other, _)| *other != name && language.is_source(other));
        name.ends_with("__init__.py")
            || others.any(|(_, blob)| imports(blob.text(), stem(base(name))))
    };
    let starts = |name: &String| language.starts_a_program(files[name].text());
    // Each of these narrows the choice, unless it would leave none.
    let signs: [&dyn Fn(&String) -> bool; 8] = [
        &|name| !language.names_its_files() || starts(name),
        &|name| !LITTER.is_a_sample(files[name].text()),
        &|name| is_main(name),
        &|name| !is_imported(name),
        &starts,
        &|name| stem(base(name)).eq_ignore_ascii_case(problem),
        &|name| own.contains_key(name),
        &|name| !name.contains('/'),
    ];
    for sign in signs {
        if sources.len() > 1 {
            narrow(&mut sources, |name| !sign(name));
        }
    }
    match &sources[..] {
        [] => Err(words::no_source_to_build(&language.name)),
        [only, others @ ..] if others.is_empty() || is_linked(language) => Ok((*only).clone()),
        several => {
            let names: Vec<_> = several.iter().map(|name| name.as_str()).collect();
            let main = language.entry("").0;
            Err(words::several_starts(names.join(", "), main))
        }
    }
}

/// A linker finds the start by itself, or says why it cannot.
pub fn is_linked(language: &Language) -> bool {
    !language.headers.is_empty() && language.sources == Sources::All
}

/// The provided `main.EXT` or `Main.java`.
pub fn provided_entry<'f>(language: &Language, provided: &'f Files) -> Option<&'f String> {
    let mains = provided.keys().filter(|name| language.is_source(name) && is_main(name));
    mains.min_by_key(|name| name.matches('/').count())
}

/// Whether a line of `text` that brings in modules names this one.
pub(super) fn imports(text: &str, module: &str) -> bool {
    let words = |line| str::split(line, |c: char| !c.is_alphanumeric() && c != '_');
    let is_keyword = |word: &str| {
        ["import", "require", "mod", "uses"].iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    text.lines().any(|line| words(line).any(is_keyword) && words(line).any(|word| word == module))
}

pub(super) fn is_main(path: &str) -> bool {
    stem(base(path)).eq_ignore_ascii_case("main") || stem(base(path)) == "__main__"
}
