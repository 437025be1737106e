//! Blackboard.

use rookery_course::{Assignment, Stamp, spoken};
use rookery_files::Error;
use rookery_results::Site;

use super::handle::{Handle, Kind, SiteName};
use super::layout::{Handed, Layout, SiteRow};
use crate::delivery::When;
use crate::roster::{Row, Table};

const MARK: &str = " [Total Pts:";

/// `TITLE_USER_attempt_YYYY-MM-DD-hh-mm-ss[_original]`. A receipt has no original.
///
/// The owner's name is the title and the login together: each may have a `_` in it, so only the
/// other names and the roster can part them.
pub(super) fn name(file: &str) -> Option<SiteName<'_>> {
    file.match_indices("_attempt_").find_map(|(at, mark)| {
        let (stamp, rest) = file[at + mark.len()..].split_at_checked(19)?;
        let time = spoken(stamp).filter(|_| stamp.split('-').count() == 6)?;
        let original = rest.strip_prefix('_').unwrap_or_default();
        let name = Some(&file[..at]).filter(|both| both.ends_with(|c| c != '_'))?;
        let owner = Handle { name, kind: Kind::Login };
        Some(SiteName { owner, original, order: When::Attempt(time), time: Stamp::Clock(time) })
    })
}

pub(super) fn layout<'t>(
    table: &'t Table,
    homework: &Assignment,
) -> Result<Option<Layout<'t>>, Error> {
    if table.headed(&["username"]).is_empty()
        || !table.columns.headings.iter().any(|it| it.contains(MARK))
    {
        return Ok(None);
    }
    let grade = table.grade_column(homework, |it| Some(it.rsplit_once(MARK)?.0))?;
    let (kept, maximum) =
        (table.headed(&["lastname", "firstname", "username"]), table.figure_after(grade, MARK));
    Ok(Some(Layout { site: Site::Blackboard, kept, grade, maximum, read: Box::new(read) }))
}

/// An attempt's state stands in the grade's place, with any earlier grade in brackets.
fn read(_: &Row, said: &mut SiteRow) {
    let Some(cell) = said.grade.take() else { return };
    let (state, earlier) = cell.split_once('(').map_or((&*cell, ""), |it| (it.0.trim(), it.1));
    let earlier = Some(earlier.trim_end_matches(')').to_owned()).filter(|it| !it.is_empty());
    (said.handed, said.grade) = match state {
        "Needs Grading" => (Handed::In, earlier),
        "In Progress" => (Handed::Unfinished(state.into()), earlier),
        _ => (Handed::Untold, Some(cell)),
    };
}
