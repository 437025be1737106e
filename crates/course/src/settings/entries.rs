//! The entries of `course.toml` that are about one student or file: overrides, rules and comments.

use rookery_files::Error;
use rookery_results::{Override, ProblemId, StudentId};
use serde::Deserialize;
use toml::Spanned;

use crate::names::{unknown_assignment, unknown_problem};
use crate::{Assignment, TomlFile};

/// One of the `[[assign]]` rules.
#[derive(Clone, Debug)]
pub struct Assign {
    /// The end of a path, or a glob.
    pub file: Spanned<String>,
    pub student: Option<Spanned<String>>,
    pub problem: ProblemId,
}

/// One of the `[[comments]]`, whose student is not looked up yet.
#[derive(Clone, Debug)]
pub struct Remark {
    pub student: Spanned<String>,
    pub problem: Option<ProblemId>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OverrideKeys {
    student: String,
    problem: Spanned<String>,
    score: Option<Spanned<f64>>,
    points: Option<Spanned<f64>>,
    reason: String,
    assignment: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AssignKeys {
    file: Spanned<String>,
    student: Option<Spanned<String>>,
    assignment: Option<Spanned<String>>,
    problem: Spanned<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CommentKeys {
    student: Spanned<String>,
    assignment: Option<Spanned<String>>,
    problem: Option<Spanned<String>>,
    text: String,
}

/// What an entry may name, and the homework for which entries are wanted.
pub(super) struct Scope<'a> {
    pub(super) file: &'a TomlFile,
    pub(super) ids: &'a [ProblemId],
    pub(super) assignments: &'a [Assignment],
    pub(super) chosen: Option<&'a Assignment>,
}

impl Scope<'_> {
    pub(super) fn problem(&self, name: &Spanned<String>) -> Result<ProblemId, Error> {
        let id = self.ids.iter().find(|id| id.as_str() == name.get_ref()).cloned();
        id.ok_or_else(|| self.file.error(name.span(), unknown_problem(name.get_ref(), self.ids)))
    }

    /// An override that names the homework comes before one that does not.
    pub(super) fn overrides(&self, mut entries: Vec<OverrideKeys>) -> Result<Vec<Override>, Error> {
        entries.sort_by_key(|entry| entry.assignment.is_none());
        let mut overrides: Vec<Override> = Vec::new();
        for (at, entry) in entries.iter().enumerate() {
            let problem = self.problem(&entry.problem)?;
            let applies = self.applies(entry.assignment.as_ref(), Some(&problem))?;
            let new = Override {
                student: StudentId::new(entry.student.trim()),
                problem,
                score: self.score(entry)?,
                reason: entry.reason.clone(),
            };
            let target = |it: &'_ OverrideKeys| {
                (it.student.trim().to_owned(), it.problem.clone(), it.assignment.clone())
            };
            if entries[..at].iter().any(|old| target(old) == target(entry)) {
                let (student, problem) = (new.student, new.problem);
                let message = format!("{student} has two overrides for {problem}; keep one");
                return Err(self.file.error(entry.problem.span(), message));
            }
            let is_shadowed = overrides
                .iter()
                .any(|old| old.student == new.student && old.problem == new.problem);
            if applies && !is_shadowed {
                overrides.push(new);
            }
        }
        Ok(overrides)
    }

    /// Per cent, however the override gives it.
    fn score(&self, entry: &OverrideKeys) -> Result<f64, Error> {
        match (&entry.score, &entry.points) {
            (Some(score), None) => super::within(self.file, score, 100.0, "`score`"),
            (None, Some(points)) => {
                let name = entry.assignment.as_ref().map(Spanned::get_ref);
                let named = self.assignments.iter().find(|it| Some(&it.id) == name);
                let worth = named.and_then(|it| it.problems.get(entry.problem.get_ref().as_str()));
                let Some(&worth) = worth.filter(|&&worth| worth > 0.0) else {
                    let message = "`points` needs an `assignment` in which the problem has points; \
                                   name one, or give a `score` in per cent";
                    return Err(self.file.error(points.span(), message));
                };
                Ok(super::within(self.file, points, worth, "`points`")? / worth * 100.0)
            }
            _ => {
                let message = "give an override either a `score`, in per cent, or `points`";
                Err(self.file.error(entry.problem.span(), message))
            }
        }
    }

    pub(super) fn assigns(
        &self,
        entries: Vec<AssignKeys>,
        doubts: &mut Vec<String>,
    ) -> Vec<Assign> {
        let read = entries.into_iter().map(|AssignKeys { file, student, assignment, problem }| {
            let problem = self.problem(&problem)?;
            let applies = self.applies(assignment.as_ref(), Some(&problem))?;
            Ok(applies.then_some(Assign { file, student, problem }))
        });
        sound(read, doubts)
    }

    pub(super) fn comments(
        &self,
        entries: Vec<CommentKeys>,
        doubts: &mut Vec<String>,
    ) -> Vec<Remark> {
        let read = entries.into_iter().map(|CommentKeys { student, assignment, problem, text }| {
            let problem = problem.map(|name| self.problem(&name)).transpose()?;
            let applies = self.applies(assignment.as_ref(), problem.as_ref())?;
            Ok(applies.then_some(Remark { student, problem, text }))
        });
        sound(read, doubts)
    }

    /// Whether an entry with these keys bears on what is being graded.
    fn applies(
        &self,
        assignment: Option<&Spanned<String>>,
        problem: Option<&ProblemId>,
    ) -> Result<bool, Error> {
        let has_it = |assignment: &Assignment| problem.is_none_or(|id| assignment.has(id.as_str()));
        let Some(name) = assignment else { return Ok(self.chosen.is_none_or(has_it)) };
        let message = match self.assignments.iter().find(|it| it.id == *name.get_ref()) {
            Some(named) if has_it(named) => {
                return Ok(self.chosen.is_some_and(|it| it.id == named.id));
            }
            Some(_) => format!("{name} does not have this problem; mend `assignment` or `problem`"),
            None => unknown_assignment(name.get_ref(), self.assignments.iter().map(|it| &*it.id)),
        };
        Err(self.file.error(name.span(), message))
    }
}

/// An entry whose name matches nothing is left out, with a warning.
fn sound<T>(
    read: impl Iterator<Item = Result<Option<T>, Error>>,
    doubts: &mut Vec<String>,
) -> Vec<T> {
    read.filter_map(|it| it.map_err(|error| doubts.push(error.to_string())).ok()?).collect()
}
