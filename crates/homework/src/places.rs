//! Where a command may write.

use std::path::{Component, Path, PathBuf};

use rookery_course::Course;
use rookery_files::Error;
use rookery_report::check_replaceable;
use rookery_report::json::Brief;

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

/// Refuses, before anything is judged, a folder that has or is to have another run's marks.
pub(crate) fn check_report(dir: &Path, course: &Course, is_whole: bool) -> Result<(), Error> {
    let (own, real) = (course.assignment().map(|it| &*it.id), resolved(dir)?);
    let mut others =
        course.settings().assignments.iter().filter(|it| own.is_some_and(|own| own != it.id));
    if let Some(other) = others.find(|it| resolved(&it.report).is_ok_and(|it| it == real)) {
        let message =
            format!("this is the folder of {}; drop `--report`, or name another", other.id);
        return Err(Error::new(dir, message));
    }
    let earlier = Brief::read(&dir.join("results.json")).ok().and_then(Result::ok);
    check_replaceable(dir, earlier.as_ref(), own.filter(|_| is_whole))
}

/// The relative path that leads to `place` from the folder `from`.
pub(crate) fn way_to(place: &Path, from: &Path) -> Result<PathBuf, Error> {
    let (place, from) = (resolved(place)?, resolved(from)?);
    let shared = place.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    Ok(up.chain(place.components().skip(shared)).collect())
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
