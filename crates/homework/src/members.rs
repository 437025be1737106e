//! Who is in the class of a whole course.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use rookery_class::read_class;
use rookery_course::Course;
use rookery_files::Error;
use rookery_results::Student;
use rookery_results::gradebook::term::may_be_one;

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
            "two homeworks name their students in different ways, such as {} and {}, so each would get two \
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

/// Two who may be one, from lists that have no ID in common, as when two sites name a class.
fn twins(lists: &[Vec<Student>]) -> Option<[&Student; 2]> {
    let ids = Vec::from_iter(
        lists.iter().map(|list| HashSet::<_>::from_iter(list.iter().map(|it| &it.id))),
    );
    let pairs = (0..lists.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    // A third list may link two, of which each has a part of the class.
    let are_linked = |a: usize, b: usize| {
        ids.iter().any(|it| !it.is_disjoint(&ids[a]) && !it.is_disjoint(&ids[b]))
    };
    pairs.filter(|&(a, b)| !are_linked(a, b)).find_map(|(a, b)| {
        let mut all =
            lists[a].iter().flat_map(|one| lists[b].iter().map(move |other| [one, other]));
        all.find(|[one, other]| may_be_one(one, other))
    })
}

fn owners(course: &Course, places: &[PathBuf]) -> Result<Vec<Student>, Error> {
    let places: Vec<_> = places.iter().filter(|it| it.exists()).cloned().collect();
    Ok(read_class(course, &places, &course.problems().unwrap_or_default(), None)?.students)
}
