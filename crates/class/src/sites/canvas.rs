//! Canvas.

use rookery_course::{Assignment, Stamp};
use rookery_files::archive::is_archive_extension;
use rookery_files::{Error, extension};
use rookery_results::gradebook::Row;
use rookery_results::{Attachment, Site, UnjudgedWork};

use super::commented::commented;
use super::feedback::{Entries, Feedback, pack};
use super::handle::{Handle, Kind, SiteName};
use super::layout::Layout;
use crate::delivery::When;
use crate::file_name::is_number;
use crate::roster::Table;

/// The grade of one who is excused.
pub const EXCUSED: &str = "EX";
/// What it calls an answer that was typed in, and not uploaded.
const TYPED: [&str; 2] = ["text.html", "link.html"];
/// The headings of the columns that say who a row is.
const WHO: [&str; 9] = [
    "student",
    "lastname",
    "firstname",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
];

/// `name_[LATE_]USERID_FILEID_original`, or `name_USERID_text.html` for typed text.
pub(super) fn name(file: &str, is_problem: impl Fn(&str) -> bool) -> Option<SiteName<'_>> {
    let is_id = |text: &str| is_number(text) && !text.starts_with('0');
    file.match_indices('_').find_map(|(at, _)| {
        let (user, rest) = file[at + 1..].split_once('_').filter(|(user, _)| is_id(user))?;
        let name = &file[..at];
        let bare = name.strip_suffix("_LATE").or(name.strip_suffix("_late"));
        let owner = Handle { name: bare.unwrap_or(name), kind: Kind::Canvas(user) };
        // `student_7_1321_v2.cpp` has the same shape, but one of its numbers is a problem. So has
        // `class_2_17_1321.cpp`, but Canvas counts the uploads of a whole school.
        uploaded(owner, bare.is_some(), rest, |id| is_id(id) && id.len() >= 3 && !is_problem(id))
    })
}

/// `[LATE_]anon_ID_FILEID_original`. The name is `anon_ID`.
pub(super) fn anonymous_name(file: &str) -> Option<SiteName<'_>> {
    let bare = file.strip_prefix("LATE_").or(file.strip_prefix("late_"));
    let file = bare.unwrap_or(file);
    let (id, rest) = file.strip_prefix("anon_")?.split_once('_').filter(|(id, _)| id.len() == 5)?;
    let owner = Handle { name: &file[.."anon_".len() + id.len()], kind: Kind::Anonymous };
    uploaded(owner, bare.is_some(), rest, |_| true)
}

/// `rest` is what follows the owner.
fn uploaded<'a>(
    owner: Handle<'a>,
    is_late: bool,
    rest: &'a str,
    is_upload: impl Fn(&str) -> bool,
) -> Option<SiteName<'a>> {
    let (upload, original) = match TYPED.contains(&rest) {
        true => ("0", rest),
        false => rest.split_once('_').filter(|(upload, _)| is_upload(upload))?,
    };
    let (order, time) = (When::Upload(upload.parse().ok()?), Stamp::IsLate(is_late));
    Some(SiteName { owner, original, order, time })
}

/// How feedback goes back to the owner of the file or the archive called `name`.
pub(crate) fn attachment(name: &str, owner: Handle, is_packed: bool) -> Option<Attachment> {
    let Kind::Canvas(account) = owner.kind else { return None };
    // Canvas takes the first two numbers of a name for the user and the attachment.
    let is_clear = !owner.name.split('_').any(is_number);
    is_clear.then(|| Attachment { account: account.to_owned(), name: name.to_owned(), is_packed })
}

/// The migration of results that were stored without their attachments, as release 0.1.0 did:
/// the one in which this path among the submissions lies.
pub fn attachment_at(path: &str) -> Option<Attachment> {
    path.split('/').find_map(|part| {
        let is_packed = !path.ends_with(part) || is_archive_extension(&extension(part));
        attachment(part, name(part, |_| false)?.owner, is_packed)
    })
}

pub(super) fn layout<'t>(
    table: &'t Table,
    homework: &Assignment,
) -> Result<Option<Layout<'t>>, Error> {
    if table.columns.canvas_account.is_none() && table.headed(&["sisloginid", "section"]).len() < 2
    {
        return Ok(None);
    }
    let grade = table.grade_column(homework, |heading| {
        let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
        id.parse::<u64>().is_ok().then_some(title)
    })?;
    let most = table.rows.iter().find(|row| row.cell(0) == Some("Points Possible"));
    let maximum = most.and_then(|row| row.cell(grade));
    Ok(Some(Layout::new(Site::Canvas, table.headed(&WHO), grade, maximum)))
}

/// Canvas hands a file back under the name of the student's own attachment, so it must be of the
/// same kind: an archive with the page in it, or the source with the feedback as a comment.
pub(super) fn feedback(
    row: &Row,
    unjudged: Option<&UnjudgedWork>,
    account: &str,
    feedback: &dyn Feedback,
) -> Entries {
    let judged = row.cells.iter().enumerate().filter_map(|(at, cell)| {
        Some((cell.submission?.attachment.as_deref()?, cell.submission?.source(), Some(at)))
    });
    let others = unjudged.into_iter().flat_map(|it| &it.attachments);
    let all = judged.chain(others.map(|(attachment, source)| (attachment, &**source, None)));
    // A group's work must not bring one member the marks of another.
    let own = all.filter(|it| it.0.account == account);
    let entries = own.map(|(Attachment { name, is_packed, .. }, source, at)| {
        let bytes = match is_packed {
            true => pack([("feedback.html".into(), feedback.page(row).into_bytes())]),
            false => commented(name, source, &feedback.text(row, at)).into_bytes(),
        };
        (returned_name(name), bytes)
    });
    entries.collect()
}

/// Canvas drops a file whose last field starts with `link`, taking it for a typed address. The
/// student sees their own name for it whatever this one is.
fn returned_name(name: &str) -> String {
    let name = name.replace('\\', "_");
    match name.rsplit_once('_') {
        Some((head, last)) if last.starts_with("link") => {
            let (stem, kind) = last.split_at(last.find('.').unwrap_or(last.len()));
            format!("{head}_{stem}_feedback{kind}")
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::returned_name;

    #[test]
    fn no_returned_file_looks_like_a_link() {
        for (name, returned) in [
            ("a_1_901_linked-list.py", "a_1_901_linked-list_feedback.py"),
            ("a_1_901_my_links.tar.gz", "a_1_901_my_links_feedback.tar.gz"),
            ("a_1_901_linked_list.py", "a_1_901_linked_list.py"),
        ] {
            assert_eq!(returned_name(name), returned);
        }
    }
}
