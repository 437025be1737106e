//! Who is in the class of a whole course.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rookery_class::read_class;
use rookery_course::Course;
use rookery_files::Error;
use rookery_results::Student;

/// Those on the roster. With none, the owners of the work in the course's submissions, and those on
/// its sheets. They are sorted by ID.
pub fn members(course: &Course) -> Result<Vec<Student>, Error> {
    let mut students = Vec::new();
    if course.settings().roster.is_some() {
        students = read_class(course, &[], &[], None)?.students;
    } else {
        let (all, homeworks) = (course.root().join("submissions"), &course.settings().assignments);
        for homework in homeworks {
            // One that is still to come may lack its problems, its sheet and its download.
            let has_sheet = homework.sheet.as_ref().is_none_or(|it| it.exists());
            let own = course.for_assignment(&homework.id).ok().filter(|_| has_sheet);
            students.extend(owners(own.as_ref().unwrap_or(course), &homework.submissions)?);
        }
        if !homeworks.iter().flat_map(|it| &it.submissions).any(|it| it.starts_with(&all)) {
            students.extend(owners(course, &[all])?);
        }
    }
    let mut by_id = BTreeMap::new();
    for Student { id, name } in students {
        let known: &mut Option<_> = by_id.entry(id).or_default();
        *known = known.take().or(name);
    }
    Ok(by_id.into_iter().map(|(id, name)| Student { id, name }).collect())
}

fn owners(course: &Course, places: &[PathBuf]) -> Result<Vec<Student>, Error> {
    let places: Vec<_> = places.iter().filter(|it| it.exists()).cloned().collect();
    Ok(read_class(course, &places, &course.problems().unwrap_or_default(), None)?.students)
}
