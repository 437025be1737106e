//! Which of a student's files a path in a trace stands for.

/// In the paths of the system's headers, and of the sanitizers' own sources.
const FOREIGN: [&str; 5] =
    ["/include/c++/", "/usr/include/", "/include/sanitizer/", "libsanitizer/", "compiler-rt/"];

/// `own` has the path of each in the build, with its index among them. A trace may have more of a
/// path than that or, as Java's do, less.
pub(crate) fn own_file<'a>(path: &str, own: &'a [(String, usize)]) -> Option<&'a (String, usize)> {
    let is_foreign = FOREIGN.iter().any(|it| path.contains(it));
    let ends = |whole: &str, end: &str| format!("/{whole}").ends_with(&format!("/{end}"));
    let fitting =
        own.iter().filter(|(name, _)| !is_foreign && (ends(path, name) || ends(name, path)));
    fitting.max_by_key(|(name, _)| name.len())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_library_file_of_the_same_name_is_not_the_students() {
        let own = [("sanitizer/list.h".to_owned(), 0), ("alloc.c".to_owned(), 1)];
        let found = |path| super::own_file(path, &own).map(|it| it.1);
        assert_eq!(
            ["/box/sanitizer/list.h", "list.h", "./alloc.c"].map(found),
            [0, 0, 1].map(Some)
        );
        assert_eq!(
            ["/usr/include/alloc.c", "../../libsanitizer/asan/alloc.c"].map(found),
            [None; 2]
        );
    }
}
