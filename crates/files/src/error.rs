//! A file that cannot be used, why, and the cure.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

/// A fault in one of the user's files. It prints as `path:line: what is wrong; the cure`.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    path: PathBuf,
    line: Option<usize>,
    message: String,
}

impl Error {
    pub fn new(path: &Path, message: impl Into<String>) -> Self {
        let message = message.into().split('\n').map(excerpt).collect::<Vec<_>>().join("\n");
        Self { path: path.to_owned(), line: None, message }
    }

    pub fn at_line(path: &Path, line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(path, message) }
    }

    /// For `map_err`: `action` completes "cannot …", as in "read it".
    pub fn io<'a>(path: &'a Path, action: &'a str) -> impl Fn(io::Error) -> Self + 'a {
        move |error| Self::new(path, format!("cannot {action}: {error}"))
    }

    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong and how to mend it, without the path.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// A message may quote a value of any length. What is wrong is at its start, and the cure at its end.
fn excerpt(line: &str) -> String {
    const KEPT: usize = 600;
    if line.len() <= 3 * KEPT {
        return line.to_owned();
    }
    let (head, tail) = (line.floor_char_boundary(KEPT), line.ceil_char_boundary(line.len() - KEPT));
    format!("{}…{}", &line[..head], &line[tail..])
}

impl From<walkdir::Error> for Error {
    fn from(error: walkdir::Error) -> Self {
        let path = error.path().unwrap_or(Path::new(".")).to_owned();
        match error.into_io_error() {
            Some(error) => Self::io(&path, "read it")(error),
            None => Self::new(&path, "this link leads in a circle; remove it"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shown(&self.path))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

/// A path as messages give it: from the working folder, if it is inside.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(&here).ok().filter(|path| *path != Path::new(""));
    short.unwrap_or(path).display().to_string()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_value_is_quoted_by_its_ends() {
        let error =
            super::Error::new("a".as_ref(), format!("`{}` is wrong; mend it", "棋".repeat(9999)));
        assert!(error.message().len() < 1300 && error.message().ends_with("棋` is wrong; mend it"));
    }
}
