//! Where a site's sheet and the download disagree, an upload could spoil a grade.

use std::collections::BTreeSet;

use rookery_class::{Class, SiteSheet};
use rookery_course::Course;
use rookery_results::StudentId;

pub(super) fn doubts(
    course: &Course,
    site: &SiteSheet,
    class: &Class,
    excused: &BTreeSet<StudentId>,
) -> Vec<String> {
    let workers: BTreeSet<_> = class.submissions.iter().map(|it| &it.student).collect();

    let gets_nothing = |id: &StudentId| {
        let is_overridden = course.settings().overrides.iter().any(|it| it.student == *id);
        !workers.contains(id) && !is_overridden && !excused.contains(id)
    };
    let listed: BTreeSet<_> = site.sheet.rows.iter().map(|(id, _)| id).collect();
    let unlisted = workers.difference(&listed).map(|id| id.to_string());
    let lost = site.grades.iter().filter(|(id, grade)| match grade.eq_ignore_ascii_case("EX") {
        true => !excused.contains(id),
        false => gets_nothing(id) && grade.contains(|c| !"0.,-".contains(c)),
    });
    let has_files = |id: &StudentId| class.skipped.iter().any(|it| it.student.as_ref() == Some(id));
    let absent = site.times.iter().filter(|(id, _)| gets_nothing(id) && !has_files(id));
    let doubts: [(&str, Vec<String>, &str); 3] = [
        (
            "has no row for",
            unlisted.collect(),
            "so their points are in no upload; export it again, or give their work to a student of it with [[assign]]",
        ),
        (
            "has a grade for",
            lost.map(|(id, grade)| format!("{id} ({grade})")).collect(),
            "which the upload would replace; to keep it, list them as `excused`, or add an override",
        ),
        (
            "has a time of handing in for",
            absent.map(|(id, _)| id.to_string()).collect(),
            "who get 0, as the download has nothing of theirs; download the submissions again",
        ),
    ];
    let doubts = doubts.into_iter().filter(|(_, students, _)| !students.is_empty());
    doubts
        .map(|(what, students, so)| format!("the sheet {what} {}, {so}", students.join(", ")))
        .collect()
}
