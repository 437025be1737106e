//! Brightspace.

use rookery_course::{Assignment, Stamp, spoken};
use rookery_files::Error;
use rookery_results::Site;

use super::handle::{Handle, Kind, SiteName};
use super::layout::Layout;
use crate::delivery::When;
use crate::file_name::is_number;
use crate::roster::Table;

/// `USERID-FOLDERID - Full Name - Mar 29, 2018 1205 PM[ - original]`.
pub(super) fn name(file: &str) -> Option<SiteName<'_>> {
    let (numbers, rest) = file.split_once(" - ")?;
    let (user, _) = numbers.split_once('-').filter(|(a, b)| is_number(a) && is_number(b))?;
    // A name may have ` - ` in it too, but no year and time.
    rest.match_indices(" - ").find_map(|(at, mark)| {
        let after = &rest[at + mark.len()..];
        let (date, original) = after.split_once(" - ").unwrap_or((after, ""));
        let numbers = date.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let is_date = numbers.clone().count() >= 3 && numbers.clone().any(|it| it.len() == 4);
        let (owner, time) =
            (Handle { name: &rest[..at], kind: Kind::Brightspace(user) }, spoken(date));
        let (order, time) = (
            time.map_or(When::Unknown, When::Attempt),
            time.map_or(Stamp::Unreadable, Stamp::Clock),
        );
        is_date.then_some(SiteName { owner, original, order, time })
    })
}

pub(super) fn layout<'t>(
    table: &'t Table,
    homework: &Assignment,
) -> Result<Option<Layout<'t>>, Error> {
    if table.headed(&["endoflineindicator"]).is_empty() {
        return Ok(None);
    }
    let grade = table.grade_column(homework, |it| Some(it.rsplit_once(" Points Grade")?.0))?;
    let kept = table.headed(&["orgdefinedid", "username", "endoflineindicator"]);
    let maximum = table.figure_after(grade, "MaxPoints:");
    Ok(Some(Layout::new(Site::Brightspace, kept, grade, maximum)))
}
