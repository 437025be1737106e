//! The course as it was read at one moment. A request or a judging works from one edition throughout.

mod homework;
mod stamp;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rookery_course::{Assignment, Course};
use rookery_homework::Receipt;
use rookery_judge::{Error, Event, Inspector, Judge, Options};

pub(crate) use self::homework::Homework;
pub(crate) use self::stamp::Stamp;
use crate::locks::lock;
use crate::people::People;
use crate::store::{Store, folder};

pub(crate) struct Edition {
    pub(crate) course: Course,
    /// For its judges.
    pub(crate) options: Options,
    pub(crate) inspector: Inspector,
    pub(crate) people: People,
    /// Those that have `opens`, or work to mark by hand, in the order of the file.
    pub(crate) homeworks: Vec<Arc<Homework>>,
    /// Why a homework is as an earlier edition had it, or is left out.
    pub(crate) faults: Vec<String>,
    pub(crate) warnings: BTreeSet<String>,
}

impl Edition {
    /// With no `earlier` edition to fall back on, a fault in a homework that is open is an error.
    pub(crate) fn read(
        root: &Path,
        options: &Options,
        store: &Store,
        earlier: Option<&Self>,
    ) -> Result<Self, Error> {
        let course = Course::open(root)?;
        // Without its problems, the names in a download may be read as other people's.
        let is_unsure = course.settings().roster.is_none() && course.problems().is_err();
        let people = match earlier.filter(|_| is_unsure) {
            Some(earlier) => People::with(&course, &earlier.people.students()),
            None => People::of(&course)?,
        };
        store.set_members(&people.students())?;
        let mut options = options.clone();
        // Either may be a link that leads out of the course.
        options
            .secrets
            .extend(sources(&course).chain([folder(root)]).flat_map(|it| it.canonicalize()));
        let (judge, inspector) =
            (Judge::new(&course, options.clone())?, Inspector::new(&course, options.clone())?);
        let warnings = Mutex::new(BTreeSet::from_iter(judge.warnings()));
        let listener = |event: Event<'_>| {
            if let Event::Warning(text) = event {
                lock(&warnings).insert(text.to_owned());
            }
        };
        let (mut homeworks, mut faults, now) = (Vec::new(), Vec::new(), Receipt::now());
        for assignment in &course.settings().assignments {
            let opens = assignment.serving.opens.as_ref();
            if opens.is_none() && !has_work_to_mark(assignment) {
                continue;
            }
            let before = earlier.and_then(|it| it.homework(&assignment.id));
            match Homework::read(&course, &assignment.id, &judge, before.map(|it| &**it), &listener)
            {
                Ok(homework) => homeworks.push(Arc::new(homework)),
                Err(error)
                    if earlier.is_none() && opens.is_some_and(|it| it.at.timestamp() <= now.at) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    homeworks.extend(before.cloned());
                    faults.push(error.to_string());
                }
            }
        }
        let mut warnings = std::mem::take(&mut *lock(&warnings));
        warnings.extend(course.settings().decoder.warning());
        if homeworks.is_empty() && faults.is_empty() {
            warnings.insert("students see no homework; give one `opens` in course.toml".into());
        }
        drop(judge);
        Ok(Self { course, options, inspector, people, homeworks, faults, warnings })
    }

    pub(crate) fn homework(&self, id: &str) -> Option<&Arc<Homework>> {
        self.homeworks.iter().find(|it| it.id() == id)
    }
}

/// A later homework's download and sheet are yet to come.
fn has_work_to_mark(homework: &Assignment) -> bool {
    let has_work =
        homework.problems.is_empty() || homework.submissions.iter().any(|it| it.exists());
    !homework.rubric.is_empty() && has_work && homework.sheet.as_ref().is_none_or(|it| it.exists())
}

/// All that an edition of `course` is read from.
pub(crate) fn watched(course: &Course) -> Vec<PathBuf> {
    let own = ["course.toml", "problems", "include", "lib", "submissions", "uploaded"];
    let mut all = BTreeSet::from(own.map(|name| course.root().join(name)));
    all.extend(sources(course));
    all.extend(course.settings().assignments.iter().map(|it| it.report.join("results.json")));
    all.into_iter().collect()
}

/// The files about students, which may lie anywhere.
fn sources(course: &Course) -> impl Iterator<Item = PathBuf> {
    let homeworks = course.settings().assignments.iter();
    let own = homeworks.flat_map(|it| it.submissions.iter().chain(&it.sheet));
    own.chain(&course.settings().roster).cloned()
}
