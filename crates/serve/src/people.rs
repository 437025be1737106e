//! Who may come in. The course says so, and the store only knows their passwords.

use std::collections::BTreeMap;

use rookery_course::Course;
use rookery_files::Error;
use rookery_results::{Student, StudentId};

#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub(crate) id: StudentId,
    pub(crate) name: Option<String>,
    pub(crate) is_staff: bool,
}

pub(crate) struct People {
    /// The staff first.
    all: Vec<Person>,
    places: BTreeMap<String, usize>,
}

impl Person {
    /// The ID, and the name if there is one.
    pub(crate) fn label(&self) -> String {
        self.name.as_ref().map_or(self.id.to_string(), |name| format!("{} {name}", self.id))
    }
}

impl People {
    pub(crate) fn of(course: &Course) -> Result<Self, Error> {
        Ok(Self::with(course, &rookery_homework::members(course)?))
    }

    pub(crate) fn with(course: &Course, members: &[Student]) -> Self {
        let staff = course.settings().staff.iter().map(|id| {
            let name =
                members.iter().find(|it| it.id.as_str() == id).and_then(|it| it.name.clone());
            Person { id: StudentId::new(id), name, is_staff: true }
        });
        let students = members.iter().cloned().map(|Student { id, name }| Person {
            id,
            name,
            is_staff: false,
        });
        let mut people = Self { all: Vec::new(), places: BTreeMap::new() };
        for person in staff.chain(students) {
            if *people.places.entry(person.id.to_string()).or_insert(people.all.len())
                == people.all.len()
            {
                people.all.push(person);
            }
        }
        people
    }

    pub(crate) fn all(&self) -> &[Person] {
        &self.all
    }

    pub(crate) fn students(&self) -> Vec<Student> {
        let students = self.all.iter().filter(|it| !it.is_staff);
        students.map(|it| Student { id: it.id.clone(), name: it.name.clone() }).collect()
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Person> {
        self.places.get(id).map(|&at| &self.all[at])
    }

    /// By an ID as someone types it: a phone adds a space, and a capital.
    pub(crate) fn typed(&self, text: &str) -> Option<&Person> {
        let text = text.trim();
        self.get(text).or_else(|| self.only(|it| it.id.as_str().eq_ignore_ascii_case(text)))
    }

    /// The same, or by a name that only one has.
    pub(crate) fn named(&self, text: &str) -> Option<&Person> {
        self.typed(text).or_else(|| self.only(|it| it.name.as_deref() == Some(text.trim())))
    }

    fn only(&self, fits: impl Fn(&Person) -> bool) -> Option<&Person> {
        let mut found = self.all.iter().filter(|it| fits(it));
        found.next().filter(|_| found.next().is_none())
    }
}
