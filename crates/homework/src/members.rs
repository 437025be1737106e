//! Who is in the class of a whole course.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rookery_class::read_class;
use rookery_course::Course;
use rookery_files::Error;
use rookery_results::Student;

/// Those on the roster. With none, the owners of the work in the course's submissions, and those on
/// its sheets. They are sorted by ID.
pub fn members(course: &Course) -> Result<Vec<Student>, Error> {
    let mut lists = Vec::new();
    if course.settings().roster.is_some() {
        lists.push(read_class(course, &[], &[], None)?.students);
    } else {
        let (all, homeworks) = (course.root().join("submissions"), &course.settings().assignments);
        for homework in homeworks {
            // One that is still to come may lack its problems, its sheet and its download.
            let has_sheet = homework.sheet.as_ref().is_none_or(|it| it.exists());
            let own = course.for_assignment(&homework.id).ok().filter(|_| has_sheet);
            lists.push(owners(own.as_ref().unwrap_or(course), &homework.submissions)?);
        }
        if !homeworks.iter().flat_map(|it| &it.submissions).any(|it| it.starts_with(&all)) {
            lists.push(owners(course, &[all])?);
        }
    }
    if let Some([one, other]) = twins(&lists) {
        let why = format!(
            "{} and {} have one name in different homeworks, and one student must not get two \
             accounts; set a `roster` that has a row for each student, with all their IDs",
            one.id, other.id
        );
        return Err(Error::new(&course.root().join("course.toml"), why));
    }
    let mut by_id = BTreeMap::new();
    for Student { id, name } in lists.into_iter().flatten() {
        let known: &mut Option<_> = by_id.entry(id).or_default();
        *known = known.take().or(name);
    }
    Ok(by_id.into_iter().map(|(id, name)| Student { id, name }).collect())
}

/// Two IDs of one name that no list has both of, as when two sites know a student.
fn twins(lists: &[Vec<Student>]) -> Option<[&Student; 2]> {
    let mut by_name = BTreeMap::<_, BTreeMap<_, _>>::new();
    for student in lists.iter().flatten() {
        // Canvas puts the family name first.
        let name =
            student.name.as_deref().unwrap_or(student.id.as_str()).to_lowercase().replace(',', " ");
        let words = BTreeSet::from_iter(name.split_whitespace().map(str::to_owned));
        by_name.entry(words).or_default().insert(&student.id, student);
    }
    let has = |list: &[Student], one: &Student| list.iter().any(|it| it.id == one.id);
    by_name.into_values().find_map(|namesakes| {
        let all = Vec::from_iter(namesakes.into_values());
        let mut pairs = all.iter().flat_map(|&one| all.iter().map(move |&other| [one, other]));
        pairs.find(|[one, other]| {
            one.id < other.id && !lists.iter().any(|list| has(list, one) && has(list, other))
        })
    })
}

fn owners(course: &Course, places: &[PathBuf]) -> Result<Vec<Student>, Error> {
    let places: Vec<_> = places.iter().filter(|it| it.exists()).cloned().collect();
    Ok(read_class(course, &places, &course.problems().unwrap_or_default(), None)?.students)
}
