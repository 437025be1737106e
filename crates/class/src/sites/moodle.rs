//! Moodle.

use rookery_course::{Assignment, Stamp};
use rookery_files::Error;
use rookery_results::gradebook::Row;
use rookery_results::{Site, Team};

use super::feedback::{Entries, Feedback};
use super::handle::{Handle, Kind, SiteName};
use super::layout::{Layout, number};
use super::moodle_status::Statuses;
use crate::delivery::When;
use crate::file_name::is_number;
use crate::roster::{Table, key};

/// What an upload says under `Last modified (grade)`. Moodle passes over a row if its own record
/// is newer, and an earlier upload or the feedback zip makes it so.
pub(super) const FAR_AHEAD: &str = "2099-12-31 00:00";

/// `Full Name_ID_assignsubmission_file[_original]`. The time is in the worksheet. The folder of
/// those in no team has no ID.
pub(super) fn name(file: &str) -> Option<SiteName<'_>> {
    let (owner, rest) = file.split_once("_assignsubmission_")?;
    let (name, participant) =
        owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
    let original = rest.split_once('_').map_or("", |(_plugin, original)| original);
    let owner = Handle { name, kind: Kind::Moodle(participant) };
    Some(SiteName { owner, original, order: When::Unknown, time: Stamp::InSheet })
}

/// The headings are in the teacher's language, but their order is fixed: the grade, its maximum,
/// and later two that end in brackets, on when the work and the grade last changed.
pub(super) fn layout<'t>(
    table: &'t Table,
    homework: &Assignment,
) -> Result<Option<Layout<'t>>, Error> {
    if table.columns.participant.is_none() {
        return Ok(None);
    }
    let headings = &table.columns.headings;
    let headed = |name: &str| headings.iter().position(|heading| key(heading) == name);
    let cells = |at: usize| table.students.iter().map(move |(row, _)| table.rows[*row].cell(at));
    let bracketed: Vec<_> =
        (2..headings.len()).filter(|&at| headings[at].ends_with([')', '）'])).collect();
    let (time, changed) = match (headed("lastmodifiedgrade"), &bracketed[..]) {
        (Some(changed), _) => (headed("lastmodifiedsubmission"), Some(changed)),
        (None, &[.., time, changed]) => (Some(time), Some(changed)),
        _ => (None, None),
    };
    let is_constant = |&at: &usize| {
        let first = cells(at).next().flatten();
        first.and_then(number).is_some() && cells(at).all(|cell| cell == first)
    };
    let most = headed("maximumgrade").or_else(|| (3..time?).rfind(is_constant));
    let grade = headed("grade").filter(|_| headed("scale").is_none()).or(most.map(|at| at - 1));
    let (Some(grade), Some(changed)) = (grade, changed) else {
        return Err(table.error(
            "this worksheet lacks a grade in points or `Last modified (grade)`; have Moodle grade \
                 the assignment in points, and download the worksheet again"
                .into(),
        ));
    };
    let maximum = most.and_then(|at| cells(at).flatten().next());
    let kept = [0, 1, changed].into_iter().filter(|&at| at != grade).collect();
    let statuses = Statuses::new(table, homework, grade, time);
    let read = Box::new(move |row: &_, said: &mut _| statuses.read(row, said));
    Ok(Some(Layout { site: Site::Moodle, kept, grade, maximum, read }))
}

pub(super) fn feedback(row: &Row, identifier: &str, feedback: &dyn Feedback) -> Entries {
    let name = row.student.name.as_deref().unwrap_or(row.student.id.as_str());
    let number = identifier.rsplit(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    entry(name, number, feedback.page(row))
}

/// In a team assignment the number is read as a group's, and every member gets the page.
pub(super) fn team_feedback(team: &Team, members: &[&Row], feedback: &dyn Feedback) -> Entries {
    entry(&team.name, &team.number, feedback.team_page(&team.name, members))
}

/// Moodle splits the folder's name at each `_`, and goes by the number alone.
fn entry(name: &str, number: &str, page: String) -> Entries {
    let name: String =
        name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
    let path = format!("{}_{number}_assignsubmission_file_/feedback.html", name.trim());
    Entries::from([(path, page.into_bytes())])
}
