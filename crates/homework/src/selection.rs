//! Which work a command is about.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use rookery_class::{Class, Program, Served, read_program, read_served_class};
use rookery_course::{Course, Problem};
use rookery_judge::{Error, Event, Listener};
use rookery_results::{ProblemId, Skipped, StudentId, words};

use crate::places::resolved;
use crate::rules::Rules;
use crate::served::{Attempts, Store, take_likeliest};

/// By default, everyone's work on every problem, from the homework's own sources.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Folders or archives. For one student and problem, the later wins.
    pub submissions: Vec<PathBuf>,
    /// Only this one, by any name that a rule may use.
    pub student: Option<String>,
    /// Only these, by ID or alias. With just one, a file that names no problem is taken to answer it.
    pub problems: Vec<String>,
    /// The server's, whose attempts are among a homework's own sources.
    pub store: Option<Store>,
}

/// The work that a [`Selection`] takes.
pub(crate) struct Selected {
    pub(crate) problems: Vec<Problem>,
    pub(crate) class: Class,
    pub(crate) rules: Rules,
    /// Set if the server takes the homework. They are not among the class's submissions yet.
    pub(crate) attempts: Option<Attempts>,
    /// The earlier IDs under which some of those were made, each with the present one.
    pub(crate) renamed: BTreeMap<StudentId, StudentId>,
}

impl Selected {
    fn take_likeliest(&mut self, course: &Course) -> Result<(), Error> {
        let Self { problems, class, attempts, .. } = self;
        attempts.iter().try_for_each(|it| take_likeliest(course, problems, class, it))
    }
}

impl Selection {
    /// Where the work is.
    pub fn places(&self, course: &Course) -> Vec<PathBuf> {
        match (&self.submissions[..], course.assignment()) {
            ([], Some(homework)) => homework.submissions.clone(),
            ([], None) => vec![course.root().join("submissions")],
            (named, _) => named.to_vec(),
        }
    }

    /// The places, for a message.
    pub fn shown(&self, course: &Course) -> String {
        let places = self.places(course).into_iter().map(|place| place.display().to_string());
        places.collect::<Vec<_>>().join(", ")
    }

    /// Whether it takes a homework's work from other places than its own.
    pub(crate) fn replaces_sources(&self, course: &Course) -> bool {
        let real = |places: &[PathBuf]| Vec::from_iter(places.iter().map(|it| resolved(it).ok()));
        course.assignment().is_some_and(|it| real(&it.submissions) != real(&self.places(course)))
    }

    pub(crate) fn is_whole(&self, course: &Course) -> bool {
        self.student.is_none() && self.problems.is_empty() && !self.replaces_sources(course)
    }

    /// For a command that gives no marks, to which a fault in the teacher's rules is a warning.
    pub(crate) fn read(&self, course: &Course, listener: Listener<'_>) -> Result<Selected, Error> {
        let mut selected = self.read_everyones(course)?;
        self.keep_student(course, &mut selected.class)?;
        selected.take_likeliest(course)?;
        warn(&selected.class, listener);
        Ok(selected)
    }

    /// The chosen problems, and the work of the whole class on them.
    pub(crate) fn read_everyones(&self, course: &Course) -> Result<Selected, Error> {
        let chosen = self.problems.iter().map(|name| course.problem(name).map(|it| it.id));
        let chosen = chosen.collect::<Result<BTreeSet<_>, _>>()?;
        let is_chosen = |id: &ProblemId| chosen.is_empty() || chosen.contains(id);
        let mut selected = self.read_all(course, chosen.first().filter(|_| chosen.len() == 1))?;
        let Selected { problems, class, .. } = &mut selected;
        problems.retain(|problem| is_chosen(&problem.id));
        for other in class.submissions.extract_if(.., |one| !is_chosen(&one.problem)) {
            let reason = words::not_being_graded(other.problem);
            class.skipped.push(Skipped::new(other.program.path, Some(other.student), reason));
        }
        Ok(selected)
    }

    /// The files that `grade` would judge for this problem. One that names no problem is taken
    /// to answer it only if the download holds no answer to another.
    pub fn read_for(
        &self,
        course: &Course,
        problem: &ProblemId,
        listener: Listener<'_>,
    ) -> Result<Class, Error> {
        let read = |only| -> Result<_, Error> {
            let mut selected = self.read_all(course, only)?;
            self.keep_student(course, &mut selected.class)?;
            selected.take_likeliest(course).map(|()| selected.class)
        };
        let mut class = read(None)?;
        if course.assignment().is_none()
            && class.submissions.iter().all(|it| it.problem == *problem)
        {
            class = read(Some(problem))?;
        }
        class.submissions.retain(|one| one.problem == *problem);
        warn(&class, listener);
        Ok(class)
    }

    fn read_all(&self, course: &Course, only: Option<&ProblemId>) -> Result<Selected, Error> {
        let problems = course.problems()?;
        let (mut places, mut attempts) = (self.places(course), None);
        if let (Some(store), Some(homework)) = (self.store, course.assignment())
            && !self.replaces_sources(course)
        {
            attempts =
                store(course)?.filter(|it| homework.serving.opens.is_some() || !it.list.is_empty());
            // With a server, there need be no download.
            if attempts.as_ref().is_some_and(|it| it.is_live || !homework.names_its_sources) {
                places.retain(|place| place.exists());
            }
        }
        // Nor need there be one for a talk.
        if course.assignment().is_some_and(|it| it.problems.is_empty() && !it.names_its_sources)
            && !self.replaces_sources(course)
        {
            places.retain(|place| place.exists());
        }
        let served =
            attempts.as_ref().map(|it| Served { members: &it.members, owners: it.owners() });
        let mut class =
            read_served_class(course, &places, &problems, only, served.unwrap_or_default())?;
        let renamed = attempts.as_mut().map(|it| it.enrol(&class)).unwrap_or_default();
        let rules = Rules::new(course, &mut class);
        Ok(Selected { problems, class, rules, attempts, renamed })
    }

    pub(crate) fn keep_student(&self, course: &Course, class: &mut Class) -> Result<(), Error> {
        let Some(wanted) = &self.student else { return Ok(()) };
        let Some(id) = class.people(course).only(wanted.trim().trim_end_matches('/')) else {
            let first = class.students.first().map(|student| format!(", such as `{}`", student.id));
            return Err(Error::Usage(format!(
                "{}: there is no student `{wanted}`, or there are several; give an ID as the class table shows it{}",
                self.shown(course),
                first.unwrap_or_default()
            )));
        };
        class.students.retain(|student| student.id == id);
        class.submissions.retain(|submission| submission.student == id);
        class.skipped.retain(|skipped| skipped.student.as_ref() == Some(&id));
        class.leftovers.retain(|file| file.student.as_ref() == Some(&id));
        Ok(())
    }
}

pub(crate) fn warn(class: &Class, listener: Listener<'_>) {
    let faults = class.faults.iter().map(|fault| &fault.text);
    class.warnings.iter().chain(faults).for_each(|text| listener(Event::Warning(text)));
}

/// The course as the problem's homework has it, if just one homework does.
pub fn narrowed(course: Course, problem: &ProblemId) -> Result<Course, Error> {
    let mut homeworks = course.settings().assignments.iter().filter(|it| it.has(problem.as_str()));
    Ok(match (homeworks.next(), homeworks.next()) {
        (Some(only), None) => course.for_assignment(&only.id)?,
        _ => course,
    })
}

/// One program that the user names by its paths.
pub fn read_named(
    course: &Course,
    problem: &Problem,
    paths: &[PathBuf],
    listener: Listener<'_>,
) -> Result<Program, Error> {
    let (program, left_out) = read_program(problem, course.languages(), paths)?;
    left_out.iter().for_each(|line| listener(Event::Warning(&format!("left out {line}"))));
    if problem.rules.files.is_none() && program.files.len() > 1 {
        listener(Event::Warning(&format!(
            "`grade` takes one source for {}; to have it take several, set `files` in its problem.toml",
            problem.id
        )));
    }
    let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    Ok(Program { path: names.join(" "), ..program })
}
