//! Rules for the names of files.

/// Whether a name can be a file's name on every system that a course may be checked out on.
pub fn is_plain(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && !name.ends_with('.')
        && name.len() <= 200
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// Whether a file or folder is hidden, or was left by a system.
pub fn is_litter(name: &str) -> bool {
    // Office keeps a `~$` file beside a document that is open.
    name.starts_with('.')
        || name.starts_with("~$")
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The extensions of C's and C++'s headers.
pub const HEADERS: [&str; 9] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tcc", "tpp"];

/// The last part of a path.
pub fn base(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A name without the `.txt` that Notepad puts, unseen, after a source's own extension.
pub fn without_txt(name: &str) -> &str {
    const SOURCES: [&str; 12] =
        ["c", "cc", "cpp", "cs", "go", "h", "hpp", "java", "js", "pas", "py", "rs"];
    let ends_in = |name: &'_ str, known: &[&str]| {
        name.rsplit_once('.').is_some_and(|(_, own)| known.contains(&&*own.to_lowercase()))
    };
    let bare = name.rsplit_once('.').map_or(name, |(bare, _)| bare);
    let is_known = ends_in(bare, &SOURCES)
        || ["makefile", "cmakelists.txt"].iter().any(|it| base(bare).eq_ignore_ascii_case(it));
    if ends_in(name, &["txt"]) && is_known { bare } else { name }
}

/// `Makefile` or `CMakeLists.txt`, if the file is one, whatever a site has added to its name.
pub fn build_file(path: &str) -> Option<&'static str> {
    let name = base(path).to_lowercase();
    match &*extension(&name) {
        "" | "txt" if name.contains("makefile") => Some("Makefile"),
        "txt" if name.contains("cmakelists") => Some("CMakeLists.txt"),
        _ => None,
    }
}

/// What files have in common that can stand in for each other: mostly, their extension.
pub fn kind(path: &str) -> String {
    build_file(path).map_or_else(|| extension(base(path)), str::to_owned)
}

/// A name's extension in lower case, or nothing.
pub fn extension(name: &str) -> String {
    without_txt(name)
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase())
        .unwrap_or_default()
}

/// A name without its extension.
pub fn stem(name: &str) -> &str {
    let name = without_txt(name);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}
