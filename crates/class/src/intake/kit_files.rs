//! A student may hand in the whole kit with their work in it. What they were given is not theirs.

use rookery_course::{FileList, Problem};
use rookery_files::{Error, Source, extension};
use rookery_results::{Message, words};

use super::candidate::Candidate;
use super::listing::Listed;

/// The folders of the kits among these files.
pub(super) fn roots(listing: &[Listed]) -> Vec<&[String]> {
    let root = |listed: &'_ Listed| match &listed.parts[..] {
        [root @ .., problems, _, name] if problems == "problems" && name == "problem.toml" => {
            Some(root.len())
        }
        _ => None,
    };
    let mut roots: Vec<_> = listing.iter().filter_map(|it| Some(&it.parts[..root(it)?])).collect();
    roots.dedup();
    roots
}

/// Whether a kit brought this file, and students are not meant to change it.
pub(super) fn is_given(roots: &[&[String]], listed: &Listed) -> bool {
    roots.iter().filter_map(|root| listed.parts.strip_prefix(*root)).any(|inside| match inside {
        [name] => ["check.py", "course.toml", "README.md"].contains(&name.as_str()),
        [problems, _, name, ..] if problems == "problems" => {
            ["problem.toml", "tests", "provided", "attachments", "statement"]
                .contains(&name.as_str())
                || (name.starts_with("statement.") && name.ends_with(".html"))
        }
        _ => false,
    })
}

/// The texts of the problem's starter files.
pub(super) fn starters(problem: &Problem) -> Result<Vec<String>, Error> {
    let read = |(_, path): (_, std::path::PathBuf)| problem.decoder.read_own_source(&path).ok();
    Ok(problem.starter()?.into_iter().filter_map(read).map(|source| source.text).collect())
}

/// Drops the kit's own `starter/` if nothing in it has changed, and a copy of a starter file that
/// would keep the student's own from being graded.
pub(super) fn drop_untouched(
    files: &mut Vec<Candidate>,
    starters: &[String],
    list: Option<&FileList>,
    mut read: impl FnMut(&Candidate) -> Result<Source, Message>,
    skip: &mut dyn FnMut(String, Message),
) {
    if starters.is_empty() {
        return;
    }
    let is_untouched = |file: &&Candidate| read(file).is_ok_and(|it| starters.contains(&it.text));
    let untouched: Vec<_> = files.iter().filter(is_untouched).map(|it| it.file.clone()).collect();
    let is_in_kit =
        |file: &Candidate| file.path.contains("problems/") && file.path.contains("/starter/");
    if files.iter().filter(|file| is_in_kit(file)).all(|file| untouched.contains(&file.file)) {
        files.retain(|file| !is_in_kit(file));
    }
    let is_unlisted =
        |file: &&Candidate| list.is_none_or(|list| list.matched_end(&file.path).is_none());
    let rivals = files.iter().filter(|file| !untouched.contains(&file.file)).filter(is_unlisted);
    let kinds: Vec<_> = rivals.map(|file| extension(&file.path)).collect();
    let is_in_the_way = |file: &mut Candidate| {
        untouched.contains(&file.file) && kinds.contains(&extension(&file.path))
    };
    for file in files.extract_if(.., is_in_the_way) {
        skip(file.file, words::untouched_starter());
    }
}
