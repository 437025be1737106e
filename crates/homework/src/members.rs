//! Who is in the class of a whole course.

use std::collections::BTreeMap;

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
        // A homework that cannot be read yet has its own message, when it is used.
        for own in homeworks.iter().flat_map(|it| course.for_assignment(&it.id)) {
            let mut places = own.assignment().map(|it| it.submissions.clone()).unwrap_or_default();
            places.retain(|place| place.exists());
            let class = own.problems().and_then(|it| read_class(&own, &places, &it, None));
            students.extend(class.into_iter().flat_map(|class| class.students));
        }
        let is_taken =
            homeworks.iter().flat_map(|it| &it.submissions).any(|it| it.starts_with(&all));
        if all.exists()
            && (!is_taken
                || students.is_empty() && homeworks.iter().any(|it| it.submissions.contains(&all)))
        {
            let problems = course.problems().unwrap_or_default();
            students.extend(read_class(course, &[all], &problems, None)?.students);
        }
    }
    let mut by_id = BTreeMap::new();
    for Student { id, name } in students {
        let known: &mut Option<_> = by_id.entry(id).or_default();
        *known = known.take().or(name);
    }
    Ok(by_id.into_iter().map(|(id, name)| Student { id, name }).collect())
}
