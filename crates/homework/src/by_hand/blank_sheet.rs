//! `unmarked.csv` in a report's folder, which a marker may have filled in where it lies.

use std::fs;
use std::path::{Path, PathBuf};

use rookery_class::read_rows;
use rookery_course::Course;
use rookery_files::{Decoder, Error, Staging, files_under, shown, writing};
use rookery_report::{ALREADY_MARKED, unmarked};
use rookery_results::Results;

const NAME: &str = "unmarked.csv";

/// Writes it, or removes it if all is marked. Gives its path, or a warning if it had to stay as it is.
pub(crate) fn write_blank_sheet(
    results: &Results,
    dir: &Path,
    course: Option<&Course>,
) -> Result<Result<Option<PathBuf>, String>, Error> {
    let Some(homework) = results.homework.as_ref().filter(|_| !results.rubric().is_empty()) else {
        return Ok(Ok(None));
    };
    let (mut staging, path) = (Staging::new(dir)?, dir.join(NAME));
    if let Ok(earlier) = fs::read(&path) {
        let marks = course.map(|it| it.root().join("marks").join(&homework.id));
        let marks = marks.map(|it| files_under(&it)).transpose()?.unwrap_or_default();
        let is_copy = |it: &PathBuf| fs::read(it).is_ok_and(|own| own == earlier);
        if is_filled(&path) && !marks.iter().any(is_copy) {
            return Ok(Err(format!(
                "{} has marks, which are not read there; move it to marks/{}/, or delete it if they are there",
                shown(&path),
                homework.id
            )));
        }
    }
    match unmarked(results) {
        Some(text) => {
            staging.add(NAME, text).and_then(|()| staging.publish()).map(|()| Ok(Some(path)))
        }
        None if path.exists() => fs::remove_file(&path).map(|()| Ok(None)).map_err(writing(&path)),
        None => Ok(Ok(None)),
    }
}

/// One that cannot be read may be.
fn is_filled(path: &Path) -> bool {
    let Ok(rows) = read_rows(path, &Decoder::default(), &mut Vec::new()) else { return true };
    let is_ours =
        |at: usize| rows[0].cell(at).is_some_and(|it| ["student", "name", "work"].contains(&it));
    rows.iter().skip(1).any(|row| {
        (0..row.cells.len())
            .any(|at| !is_ours(at) && row.cell(at).is_some_and(|it| it != ALREADY_MARKED))
    })
}
