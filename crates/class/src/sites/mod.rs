//! The course sites. A module each holds the names in its download, the layout of its grade sheet,
//! and what it takes as an upload.

mod blackboard;
mod brightspace;
mod canvas;
mod commented;
mod feedback;
pub(crate) mod gradescope;
mod handle;
mod layout;
mod moodle;
mod moodle_status;
mod sheet;
mod upload;

pub(crate) use self::canvas::attachment;
pub use self::canvas::{EXCUSED, attachment_at};
pub use self::feedback::Feedback;
pub(crate) use self::handle::{Handle, Kind, SiteName};
pub use self::layout::{Handed, SiteRow};
pub use self::sheet::SiteSheet;
pub use self::upload::{Upload, grades_in, upload};

/// What a name says, if a site gave it.
pub(crate) fn site_name(name: &str, is_problem: impl Fn(&str) -> bool) -> Option<SiteName<'_>> {
    let readings = [
        moodle::name(name),
        blackboard::name(name),
        canvas::name(name, is_problem),
        canvas::anonymous_name(name),
        brightspace::name(name),
    ];
    // The student chose the end of the name, and may have made it look like another site's.
    readings.into_iter().flatten().max_by_key(|reading| reading.original.len())
}

/// Splits Chaoxing's `学号-姓名`: a student number of at least four digits, then a name.
pub(crate) fn number_and_name(label: &str) -> Option<(&str, &str)> {
    let end = label.find(|c: char| !c.is_ascii_alphanumeric())?;
    let (number, name) = (&label[..end], label[end..].trim_start_matches(['-', '_', ' ', '+']));
    let digits = number.bytes().filter(u8::is_ascii_digit).count();
    (digits >= 4 && name.starts_with(char::is_alphabetic)).then_some((number, name))
}

#[cfg(test)]
mod tests {
    use rookery_course::Stamp;

    use super::*;
    use crate::delivery::When;

    fn parse(name: &str) -> Option<SiteName<'_>> {
        site_name(name, |text| text == "1321")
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
        let site = SiteName {
            owner: Handle { name: "one", kind: Kind::Canvas("7") },
            original,
            order: When::Upload(800),
            time: Stamp::IsLate(true),
        };
        assert_eq!(parse(&format!("one_LATE_7_800_{original}")), Some(site));
    }
}
