//! The entries of `course.toml` that are about one student or file: overrides, rules and comments.

use std::collections::HashSet;

use rookery_files::Error;
use rookery_results::ProblemId;
use serde::Deserialize;
use toml::Spanned;

use crate::names::{unknown_assignment, unknown_problem};
use crate::{Assignment, TomlFile};

/// The most that an override may give, in per cent. More is surely a slip.
const MOST_CREDIT: f64 = 1000.0;

/// One of the `[[overrides]]`, whose student is not looked up yet.
#[derive(Clone, Debug)]
pub struct OverrideEntry {
    pub student: Spanned<String>,
    /// `None` for the whole homework.
    pub problem: Option<ProblemId>,
    /// Per cent.
    pub score: f64,
    pub reason: String,
    /// Whether it names the homework, and so comes before one that does not.
    pub is_particular: bool,
}

/// One of the `[[assign]]` rules.
#[derive(Clone, Debug)]
pub struct Assign {
    /// The end of a path, or a glob.
    pub file: Spanned<String>,
    pub student: Option<Spanned<String>>,
    pub problem: ProblemId,
    /// Whether it may be meant for another homework, which sets the same problem.
    pub is_shared: bool,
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
    student: Spanned<String>,
    problem: Option<Spanned<String>>,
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

impl OverrideKeys {
    fn place(&self) -> std::ops::Range<usize> {
        self.problem.as_ref().unwrap_or(&self.student).span()
    }
}

impl Scope<'_> {
    pub(super) fn problem(&self, name: &Spanned<String>) -> Result<ProblemId, Error> {
        let id = self.ids.iter().find(|id| id.as_str() == name.get_ref()).cloned();
        id.ok_or_else(|| self.file.error(name.span(), unknown_problem(name.get_ref(), self.ids)))
    }

    /// An override that names the homework comes before one that does not.
    pub(super) fn overrides(
        &self,
        mut entries: Vec<OverrideKeys>,
    ) -> Result<Vec<OverrideEntry>, Error> {
        entries.sort_by_key(|entry| entry.assignment.is_none());
        let (mut overrides, mut written, mut in_force) =
            (Vec::new(), HashSet::new(), HashSet::new());
        for entry in &entries {
            let problem = entry.problem.as_ref().map(|name| self.problem(name)).transpose()?;
            let applies = self.applies(entry.assignment.as_ref(), problem.as_ref())?
                && (problem.is_some() || self.chosen.is_some());
            let (student, score) = (entry.student.get_ref().trim(), self.score(entry)?);
            if !written.insert((student, problem.clone(), &entry.assignment)) {
                let what = problem.as_ref().map_or("the homework", ProblemId::as_str);
                let message = format!("{student} has two overrides for {what}; keep one");
                return Err(self.file.error(entry.place(), message));
            }
            if applies && in_force.insert((student, problem.clone())) {
                let (student, reason) = (entry.student.clone(), entry.reason.clone());
                let is_particular = entry.assignment.is_some();
                overrides.push(OverrideEntry { student, problem, score, reason, is_particular });
            }
        }
        Ok(overrides)
    }

    /// Per cent, however the override gives it.
    fn score(&self, entry: &OverrideKeys) -> Result<f64, Error> {
        let name = entry.assignment.as_ref().map(Spanned::get_ref);
        let named = self.assignments.iter().find(|it| Some(&it.id) == name);
        let worth = match (&entry.problem, named, self.assignments) {
            (Some(problem), ..) => {
                named.and_then(|it| it.problems.get(problem.get_ref().as_str()).copied())
            }
            (None, Some(homework), _) | (None, _, [homework]) => Some(homework.points()),
            (None, ..) => {
                let message =
                    "give an override a `problem`; or to set a whole homework, its `assignment`";
                return Err(self.file.error(entry.place(), message));
            }
        };
        match (&entry.score, &entry.points) {
            (Some(score), None) => super::within(self.file, score, MOST_CREDIT, "`score`"),
            (None, Some(points)) => {
                let Some(worth) = worth.filter(|&worth| worth > 0.0) else {
                    let message = "`points` needs an `assignment` in which the problem has points; \
                                   name one, or give a `score` in per cent";
                    return Err(self.file.error(points.span(), message));
                };
                let most = worth * MOST_CREDIT / 100.0;
                Ok(super::within(self.file, points, most, "`points`")? / worth * 100.0)
            }
            _ => {
                let message = "give an override either a `score`, in per cent, or `points`";
                Err(self.file.error(entry.place(), message))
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
            let homeworks = self.assignments.iter().filter(|it| it.has(problem.as_str()));
            let is_shared = assignment.is_none() && homeworks.count() > 1;
            Ok(applies.then_some(Assign { file, student, problem, is_shared }))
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

/// An entry whose name matches nothing is left out, and told of.
fn sound<T>(
    read: impl Iterator<Item = Result<Option<T>, Error>>,
    doubts: &mut Vec<String>,
) -> Vec<T> {
    read.filter_map(|it| it.map_err(|error| doubts.push(error.to_string())).ok()?).collect()
}
