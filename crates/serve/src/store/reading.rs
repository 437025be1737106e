//! The store as `homework` reads it.

use rookery_course::Course;
use rookery_files::Error;
use rookery_homework::Attempts;

use super::database::Store;

/// The students' attempts at [a homework](Course::for_assignment); `None` if no server has run on
/// the course. One may be running.
pub fn attempts(course: &Course) -> Result<Option<Attempts>, Error> {
    let (Some(homework), Some(store)) = (course.assignment(), Store::open(course.root())?) else {
        return Ok(None);
    };
    let entries = store.entries(&homework.id)?.into_iter().filter(|it| !it.is_trial);
    Ok(Some(Attempts {
        members: store.members()?,
        list: entries.map(|it| it.attempt).collect(),
        files: Box::new(move |number| Ok(store.files(number)?)),
        is_live: false,
    }))
}

/// The same, for the server itself.
pub(crate) fn live_attempts(course: &Course) -> Result<Option<Attempts>, Error> {
    Ok(attempts(course)?.map(|it| Attempts { is_live: true, ..it }))
}
