//! Finding the students whom `course.toml` names.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use rookery_course::{Course, nearest};
use rookery_results::{Student, StudentId};
use toml::Spanned;

use super::file_name::is_number;
use super::roster::{Roster, key};

/// Each guess at a misspelt name goes through the whole class, and nobody reads thousands of them.
const MOST_GUESSES: usize = 100;

/// Everyone in a class, with the roster that knows their logins.
pub struct People<'a> {
    course: &'a Course,
    roster: &'a Roster,
    /// Sorted by ID.
    students: &'a [Student],
    by_name: OnceCell<HashMap<String, Vec<&'a Student>>>,
    guesses: Cell<usize>,
}

/// What is wrong in one of the teacher's own files, with its place and its cure.
#[derive(Clone, Debug)]
pub struct Fault {
    pub text: String,
    /// The name, if the fault is that it is nobody's.
    pub name: Option<String>,
}

impl From<String> for Fault {
    fn from(text: String) -> Self {
        Self { text, name: None }
    }
}

impl<'a> People<'a> {
    pub(crate) fn new(course: &'a Course, roster: &'a Roster, students: &'a [Student]) -> Self {
        Self { course, roster, students, by_name: OnceCell::new(), guesses: Cell::new(0) }
    }

    /// By ID; else by a login or a name that only one student has.
    pub fn only(&self, text: &str) -> Option<StudentId> {
        let id = StudentId::new(text);
        if self.students.binary_search_by(|it| it.id.cmp(&id)).is_ok() {
            return Some(id);
        }
        let listed = self.roster.exactly(text).into_iter().map(|row| &self.roster.students()[row]);
        let ways = [listed.collect(), self.named(text)];
        let [only] = ways.iter().find(|found| !found.is_empty())?[..] else { return None };
        Some(only.id.clone())
    }

    fn named(&self, text: &str) -> Vec<&'a Student> {
        let all = self.by_name.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::new();
            for student in self.students {
                all.entry(key(student.name.as_deref().unwrap_or_default()))
                    .or_default()
                    .push(student);
            }
            all.remove("");
            all
        });
        all.get(&key(text)).cloned().unwrap_or_default()
    }

    /// As [`Self::only`], for a name in `course.toml`.
    pub fn find(&self, name: &Spanned<String>) -> Result<StudentId, Fault> {
        let text = name.get_ref().trim();
        self.look_up(text).map_err(|message| {
            let error = self.course.settings_file().error(name.span(), message);
            Fault { text: error.to_string(), name: Some(text.to_owned()) }
        })
    }

    /// As [`Self::only`], for a cell of a spreadsheet, which drops the zeros before a number. The
    /// error has the cure, and no place.
    pub fn in_a_cell(&self, text: &str) -> Result<StudentId, String> {
        let text = text.strip_prefix('\'').filter(|it| self.only(it).is_some()).unwrap_or(text);
        self.look_up(text).or_else(|cure| {
            let is_it =
                |it: &&Student| is_number(text) && it.id.as_str().trim_start_matches('0') == text;
            let mut found = self.students.iter().filter(is_it);
            found.next().filter(|_| found.next().is_none()).map(|it| it.id.clone()).ok_or(cure)
        })
    }

    fn look_up(&self, text: &str) -> Result<StudentId, String> {
        self.only(text).ok_or_else(|| {
            let may_guess = self.guesses.replace(self.guesses.get() + 1) < MOST_GUESSES;
            let ids = self.students.iter().map(|student| student.id.as_str());
            let near = may_guess.then(|| nearest(text, ids)).flatten();
            let mut cure = near
                .map_or("give an ID as the class table shows it".to_owned(), |near| {
                    format!("did you mean `{near}`?")
                });
            if self.roster.students().is_empty() {
                cure += " (one who hands in nothing needs a `roster`, or an empty folder)";
            }
            format!("`{text}` is not one student of this class; {cure}")
        })
    }

    /// Those that can be found, each with its value.
    pub fn each<'v, V>(
        &self,
        named: impl IntoIterator<Item = (&'v Spanned<String>, V)>,
        faults: &mut Vec<Fault>,
    ) -> Vec<(StudentId, V)> {
        let found = named.into_iter().map(|(name, value)| Ok((self.find(name)?, value)));
        found.filter_map(|it| it.map_err(|fault| faults.push(fault)).ok()).collect()
    }
}
