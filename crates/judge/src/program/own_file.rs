//! Which of a student's files a path in a trace stands for.

/// `own` has the path of each in the build, with its index among them. A trace may have more of a
/// path than that or, as Java's do, less.
pub(crate) fn own_file<'a>(path: &str, own: &'a [(String, usize)]) -> Option<&'a (String, usize)> {
    let is_foreign =
        ["/include/c++/", "/usr/include/", "sanitizer/"].iter().any(|it| path.contains(it));
    let ends = |whole: &str, end: &str| format!("/{whole}").ends_with(&format!("/{end}"));
    let fitting =
        own.iter().filter(|(name, _)| !is_foreign && (ends(path, name) || ends(name, path)));
    fitting.max_by_key(|(name, _)| name.len())
}
