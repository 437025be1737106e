//! A student may hand in the whole kit with their work in it. What they were given is not theirs.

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
