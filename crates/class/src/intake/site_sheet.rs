//! Reading the roster with a homework's sheet, and holding that to the download.

use rookery_course::Course;
use rookery_files::Error;
use rookery_results::Site;

use crate::roster::{Roster, Table};
use crate::sites::{Handle, Kind, SiteSheet};

pub(super) fn roster_and_sheet(
    course: &Course,
    warnings: &mut Vec<String>,
) -> Result<(Roster, Option<SiteSheet>), Error> {
    let decoder = &course.settings().decoder;
    let mut roster = match &course.settings().roster {
        Some(path) => Roster::new(&Table::read(path, false, decoder, warnings)?),
        None => Roster::default(),
    };
    let Some((assignment, path)) =
        course.assignment().and_then(|it| Some((it, it.sheet.as_ref()?)))
    else {
        return Ok((roster, None));
    };
    let table = Table::read(path, true, decoder, warnings)?;
    let sheet = table.as_sheet(assignment, &roster.join(&table), warnings)?;
    Ok((roster, Some(sheet)))
}

/// Refuses a sheet whose own IDs are not those of the download, as its upload would miss.
pub(super) fn check_sheet_fits<'h>(
    course: &Course,
    site: &SiteSheet,
    roster: &Roster,
    handles: impl Iterator<Item = Handle<'h>>,
) -> Result<(), Error> {
    let (mut agreed, mut stripped) = (Vec::new(), None);
    for Handle { name, kind } in handles {
        match (site.sheet.site, kind) {
            (Site::Moodle, Kind::Moodle(number)) if !roster.named(name).is_empty() => {
                agreed.push(!roster.participant(number).is_empty());
            }
            (Site::Blackboard, Kind::Login) if name.starts_with('0') => {
                let mut cells = site.sheet.rows.iter().flat_map(|row| &row.1[..site.sheet.column]);
                let is_bare = cells.any(|cell| cell == name.trim_start_matches('0'));
                stripped = stripped.or(is_bare.then_some(name));
            }
            _ => {}
        }
    }
    let message = match stripped {
            Some(name) => format!("a spreadsheet has dropped the zeros of `{name}`; name the file as the site exported it"),
            None if !agreed.is_empty() && !agreed.contains(&true) => {
                "its participants' numbers are not those of the download; download this assignment's own worksheet".to_owned()
            }
            None => return Ok(()),
        };
    let path = course.assignment().and_then(|it| it.sheet.as_deref());
    Err(Error::new(path.unwrap_or(course.root()), message))
}
