//! Reading the submissions that a command is given.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use rookery_class::{Class, Intake};
use rookery_course::{Course, Problem};
use rookery_files::Source;
use rookery_results::ProblemId;

use crate::console;

// The flags of `grade`, `run` and `hack` that choose the class.
#[derive(Args)]
pub(crate) struct ClassFlags {
    /// A folder or an archive of submissions. Repeat it for several; the later one wins
    /// [default: the homework's, or the course's submissions/]
    #[arg(long, value_name = "DIR_OR_ZIP")]
    submissions: Vec<PathBuf>,
    /// Only this student, by ID or name
    #[arg(long, value_name = "NAME")]
    student: Option<String>,
}

impl ClassFlags {
    pub(crate) fn of_everyone(submissions: Vec<PathBuf>) -> Self {
        Self { submissions, student: None }
    }

    pub(crate) fn places(&self, course: &Course) -> Vec<PathBuf> {
        match (&self.submissions[..], course.assignment()) {
            ([], Some(homework)) => homework.submissions.clone(),
            ([], None) => vec![course.root().join("submissions")],
            (named, _) => named.to_vec(),
        }
    }

    /// The places, for a message.
    pub(crate) fn shown(&self, course: &Course) -> String {
        let places = self.places(course).into_iter().map(|place| place.display().to_string());
        places.collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn is_one_student(&self) -> bool {
        self.student.is_some()
    }

    pub(crate) fn read(
        &self,
        course: &Course,
        problems: &[Problem],
        only: Option<&ProblemId>,
    ) -> anyhow::Result<Class> {
        let (places, extensions) = (self.places(course), course.languages().extensions());
        let intakes = places.iter().map(|from| Intake { from, problems, only, extensions });
        let mut class = rookery_class::read_class(course, &intakes.collect::<Vec<_>>())?;
        if let Some(wanted) = &self.student {
            let is_wanted = |name: &str| name == wanted.trim_end_matches('/');
            let first = class.students.first().map(|student| format!(", such as `{}`", student.id));
            class.students.retain(|student| {
                is_wanted(student.id.as_str()) || student.name.as_deref().is_some_and(is_wanted)
            });
            anyhow::ensure!(
                !class.students.is_empty(),
                "{}: there is no student `{wanted}`; give a name as the class table shows it{}",
                self.shown(course),
                first.unwrap_or_default()
            );
            let is_kept = |id: &_| class.students.iter().any(|student| student.id == *id);
            class.submissions.retain(|submission| is_kept(&submission.student));
            class.skipped.retain(|skipped| skipped.student.as_ref().is_some_and(is_kept));
        }
        Ok(class)
    }

    /// The files that `grade` would judge for this problem. One that names no problem is taken
    /// to answer it only if the download holds no answer to another.
    pub(crate) fn read_for(&self, course: &Course, problem: &ProblemId) -> anyhow::Result<Class> {
        let problems = course.problems()?;
        let mut class = self.read(course, &problems, None)?;
        if course.assignment().is_none()
            && class.submissions.iter().all(|one| one.problem == *problem)
        {
            class = self.read(course, &problems, Some(problem))?;
        }
        class.submissions.retain(|one| one.problem == *problem);
        class.warnings.iter().for_each(console::warn);
        Ok(class)
    }
}

/// The course as the problem's homework has it, if just one homework does.
pub(crate) fn narrowed(course: Course, problem: &ProblemId) -> anyhow::Result<Course> {
    let mut homeworks = course.settings().assignments.iter().filter(|it| it.has(problem.as_str()));
    Ok(match (homeworks.next(), homeworks.next()) {
        (Some(only), None) => course.for_assignment(&only.id)?,
        _ => course,
    })
}

/// The problems that `--problem` names, by ID or alias.
pub(crate) fn chosen_problems(
    course: &Course,
    names: &[String],
) -> anyhow::Result<BTreeSet<ProblemId>> {
    names.iter().map(|name| Ok(course.problem(name)?.id)).collect()
}

/// One program that was named on the command line, and what to call it.
pub(crate) fn read_program(
    course: &Course,
    problem: &Problem,
    paths: &[PathBuf],
) -> anyhow::Result<(String, Source)> {
    let (source, left_out) = rookery_class::read_program(problem, course.languages(), paths)?;
    left_out.iter().for_each(|line| console::warn(format!("left out {line}")));
    if problem.files.is_none() && source.files.len() > 1 {
        console::warn(format!(
            "`grade` takes one source for {}; to have it take several, set `files` in its problem.toml",
            problem.id
        ));
    }
    let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Ok((names.join(" "), source))
}
