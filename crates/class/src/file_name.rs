//! The parts of a file's name.

/// Drops the ` (1)` that a browser adds to a second download.
pub(crate) fn without_copy_mark(name: &str) -> &str {
    let marked = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
    marked.filter(|(_, count)| is_number(count)).map_or(name, |(name, _)| name.trim_end())
}

/// The `v2` that ends a name such as `1321_v2`.
pub(crate) fn version(stem: &str) -> Option<&str> {
    let last = stem.rsplit(['-', '_', ' ']).next()?;
    last.strip_prefix(['v', 'V']).is_some_and(is_number).then_some(last)
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
