//! The names that course sites give to the files of a download.

use jiff::civil::DateTime;
use rookery_course::spoken;

use super::file_name::is_number;

/// What Canvas calls an answer that was typed in, and not uploaded.
const TYPED: [&str; 2] = ["text.html", "link.html"];

/// What a site's name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SiteName<'a> {
    /// `name_[LATE_]USERID_FILEID_original`, or `name_USERID_text.html` for typed text.
    Canvas { name: &'a str, user: &'a str, is_late: bool, upload: u64, original: &'a str },
    /// `[LATE_]anon_ID_FILEID_original`. The name is `anon_ID`.
    Anonymous { name: &'a str, is_late: bool, upload: u64, original: &'a str },
    /// `USERID-FOLDERID - Full Name - Mar 29, 2018 1205 PM[ - original]`.
    Brightspace { name: &'a str, user: &'a str, time: Option<DateTime>, original: &'a str },
    /// `Full Name_ID_assignsubmission_file[_original]`.
    Moodle { name: &'a str, participant: &'a str, original: &'a str },
    /// `TITLE_USER_attempt_YYYY-MM-DD-hh-mm-ss[_original]`. A receipt has no original.
    Blackboard { title_and_user: &'a str, time: DateTime, original: &'a str },
}

impl<'a> SiteName<'a> {
    pub(super) fn parse(name: &'a str, is_problem: impl Fn(&str) -> bool) -> Option<Self> {
        let site = [
            moodle(name),
            blackboard(name),
            canvas(name, is_problem),
            anonymous(name),
            brightspace(name),
        ];
        // The student chose the end of the name, and may have made it look like another site's.
        site.into_iter().flatten().max_by_key(|site| site.original().len())
    }

    /// The name that the student gave the file.
    pub(super) fn original(self) -> &'a str {
        let (Self::Canvas { original, .. }
        | Self::Anonymous { original, .. }
        | Self::Brightspace { original, .. }
        | Self::Moodle { original, .. }
        | Self::Blackboard { original, .. }) = self;
        original
    }
}

fn moodle(name: &str) -> Option<SiteName<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, participant) = owner.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let original = rest.split_once('_').map_or("", |(_plugin, original)| original);
    Some(SiteName::Moodle { name, participant, original })
}

fn blackboard(name: &str) -> Option<SiteName<'_>> {
    name.match_indices("_attempt_").find_map(|(at, mark)| {
        let (stamp, rest) = name[at + mark.len()..].split_at_checked(19)?;
        let time = spoken(stamp).filter(|_| stamp.split('-').count() == 6)?;
        let original = rest.strip_prefix('_').unwrap_or_default();
        let title_and_user = Some(&name[..at]).filter(|both| both.ends_with(|c| c != '_'))?;
        Some(SiteName::Blackboard { title_and_user, time, original })
    })
}

fn anonymous(file: &str) -> Option<SiteName<'_>> {
    let bare = file.strip_prefix("LATE_").or(file.strip_prefix("late_"));
    let (file, is_late) = (bare.unwrap_or(file), bare.is_some());
    let (id, rest) = file.strip_prefix("anon_")?.split_once('_').filter(|(id, _)| id.len() == 5)?;
    let name = &file[.."anon_".len() + id.len()];
    if TYPED.contains(&rest) {
        return Some(SiteName::Anonymous { name, is_late, upload: 0, original: rest });
    }
    let (upload, original) = rest.split_once('_')?;
    Some(SiteName::Anonymous { name, is_late, upload: upload.parse().ok()?, original })
}

fn brightspace(file: &str) -> Option<SiteName<'_>> {
    let (numbers, rest) = file.split_once(" - ")?;
    let (user, _) = numbers.split_once('-').filter(|(a, b)| is_number(a) && is_number(b))?;
    // A name may have ` - ` in it too, but no year and time.
    rest.match_indices(" - ").find_map(|(at, mark)| {
        let after = &rest[at + mark.len()..];
        let (date, original) = after.split_once(" - ").unwrap_or((after, ""));
        let numbers = date.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let is_date = numbers.clone().count() >= 3 && numbers.clone().any(|it| it.len() == 4);
        let (name, time) = (&rest[..at], spoken(date));
        is_date.then_some(SiteName::Brightspace { name, user, time, original })
    })
}

fn canvas(file: &str, is_problem: impl Fn(&str) -> bool) -> Option<SiteName<'_>> {
    let is_id = |text: &str| is_number(text) && !text.starts_with('0');
    file.match_indices('_').find_map(|(at, _)| {
        let (user, rest) = file[at + 1..].split_once('_').filter(|(user, _)| is_id(user))?;
        let name = &file[..at];
        let bare = name.strip_suffix("_LATE").or(name.strip_suffix("_late"));
        let (name, is_late) = (bare.unwrap_or(name), bare.is_some());
        if TYPED.contains(&rest) {
            return Some(SiteName::Canvas { name, user, is_late, upload: 0, original: rest });
        }
        // `student_7_1321_v2.cpp` has the same shape, but one of its numbers is a problem. So has
        // `class_2_17_1321.cpp`, but Canvas counts the uploads of a whole school.
        let (upload, original) =
            rest.split_once('_').filter(|(id, _)| is_id(id) && id.len() >= 3)?;
        let upload = upload.parse().ok().filter(|_| !is_problem(upload))?;
        Some(SiteName::Canvas { name, user, is_late, upload, original })
    })
}

/// Splits Chaoxing's `学号-姓名`: a student number of at least four digits, then a name.
pub(super) fn number_and_name(label: &str) -> Option<(&str, &str)> {
    let end = label.find(|c: char| !c.is_ascii_alphanumeric())?;
    let (number, name) = (&label[..end], label[end..].trim_start_matches(['-', '_', ' ', '+']));
    let digits = number.bytes().filter(u8::is_ascii_digit).count();
    (digits >= 4 && name.starts_with(char::is_alphabetic)).then_some((number, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(name: &str) -> Option<SiteName<'_>> {
        SiteName::parse(name, |text| text == "1321")
    }

    #[test]
    fn ordinary_names_are_no_sites() {
        for name in
            ["student_01_1321.cpp", "student_7_1321_v2.cpp", "a_attempt_2.c", "class_2_17_a.c"]
        {
            assert_eq!(parse(name), None, "{name}");
        }
    }

    #[test]
    fn the_students_part_of_a_name_cannot_change_its_owner() {
        let original = "other_9_assignsubmission_file_a.c";
        let site =
            SiteName::Canvas { name: "one", user: "7", is_late: true, upload: 800, original };
        assert_eq!(parse(&format!("one_LATE_7_800_{original}")), Some(site));
    }
}
