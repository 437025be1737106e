//! Where a command may write.

use std::path::{Component, Path, PathBuf};

use rookery_course::Course;
use rookery_files::Error;

/// `what` is such as `the report`.
pub(crate) fn check_place(
    what: &str,
    dir: &Path,
    submissions: &[PathBuf],
    course: &Course,
) -> Result<(), Error> {
    let real = resolved(dir)?;
    for place in submissions {
        if real.starts_with(resolved(place)?) {
            let why = "this would be read as a student next time";
            return Err(Error::new(dir, format!("{why}; put {what} outside the submissions")));
        }
    }
    if real.starts_with(resolved(&course.root().join("problems"))?) {
        let why = "this would be read as part of the problems next time";
        return Err(Error::new(dir, format!("{why}; put {what} outside them")));
    }
    Ok(())
}

/// The path without links and `..`, although its end may not exist yet.
pub(crate) fn resolved(path: &Path) -> Result<PathBuf, Error> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).map_err(Error::io(path, "find it"))?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}
