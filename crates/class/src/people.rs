//! Finding the students whom `course.toml` names.

use rookery_course::{Course, nearest};
use rookery_results::{Student, StudentId};
use toml::Spanned;

use super::roster::{Roster, key};

/// Everyone in a class, with the roster that knows their logins.
pub struct People<'a> {
    pub(super) course: &'a Course,
    pub(super) roster: &'a Roster,
    pub(super) students: &'a [Student],
}

impl People<'_> {
    /// By ID; else by a login or a name that only one student has.
    pub fn only(&self, text: &str) -> Option<StudentId> {
        let listed = self.roster.exactly(text).into_iter().map(|row| &self.roster.students()[row]);
        let is_named = |it: &&Student| it.name.as_deref().is_some_and(|own| key(own) == key(text));
        let ways = [
            self.students.iter().filter(|it| it.id.as_str() == text).collect::<Vec<_>>(),
            listed.collect(),
            self.students.iter().filter(is_named).collect(),
        ];
        let [only] = ways.iter().find(|found| !found.is_empty())?[..] else { return None };
        Some(only.id.clone())
    }

    /// As [`Self::only`]. The error is a warning.
    pub fn find(&self, name: &Spanned<String>) -> Result<StudentId, String> {
        let text = name.get_ref().trim();
        if let Some(id) = self.only(text) {
            return Ok(id);
        }
        let near = nearest(text, self.students.iter().map(|student| student.id.as_str()));
        let cure = near.map_or("give an ID as the class table shows it".to_owned(), |near| {
            format!("did you mean `{near}`?")
        });
        let message = format!("`{text}` is not one student of this class; {cure}");
        Err(self.course.settings_file().error(name.span(), message).to_string())
    }

    /// Those that can be found, each with its value. The others get a warning.
    pub fn each<'v, V>(
        &self,
        named: impl IntoIterator<Item = (&'v Spanned<String>, V)>,
        warnings: &mut Vec<String>,
    ) -> Vec<(StudentId, V)> {
        let found = named.into_iter().map(|(name, value)| Ok((self.find(name)?, value)));
        found.filter_map(|it| it.map_err(|warning| warnings.push(warning)).ok()).collect()
    }
}
