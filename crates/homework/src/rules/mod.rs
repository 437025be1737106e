//! The teacher's rules for a class: points, overrides, comments, deadlines and excuses. They are laid
//! over what was judged, so changing one judges nothing again.

mod lateness;
mod warnings;

use std::collections::{BTreeSet, HashMap};

use rookery_class::{Class, Fault, People};
use rookery_course::{Course, OverrideEntry, Problem};
use rookery_judge::Judged;
use rookery_results::{
    Comment, Homework, Override, ProblemId, ProblemInfo, Results, ScoringPlan, Skipped, Student,
    StudentId,
};

pub(crate) use self::lateness::{lateness, lateness_of};
pub(crate) use self::warnings::about_marks;
use crate::stored::others_students;

/// What `course.toml` says of the students, with its names looked up.
#[derive(Default)]
pub(crate) struct Rules {
    pub(crate) overrides: Vec<Override>,
    comments: Vec<Comment>,
    pub(crate) excused: BTreeSet<StudentId>,
    pub(crate) release: BTreeSet<StudentId>,
}

impl Rules {
    /// Adds what is wrong with them to the class's faults, or to its warnings if no mark is at stake.
    pub(crate) fn new(course: &Course, class: &mut Class) -> Self {
        let (mut rules, mut faults, mut idle) = Self::read(course, &class.people(course));
        faults.append(&mut class.faults);
        // With no list of the class, one who handed in nothing is known from the other homeworks.
        let unknown: BTreeSet<_> = faults.iter().filter_map(|it| it.name.as_deref()).collect();
        if !unknown.is_empty() && !class.is_listed() && course.assignment().is_some() {
            let mut absent = others_students(course);
            absent.retain(|it| unknown.contains(it.id.as_str()));
            let is_found = |name: &String| absent.iter().any(|it| it.id.as_str() == name);
            faults.retain(|fault| !fault.name.as_ref().is_some_and(is_found));
            class.students.extend(absent);
            class.students.sort_by(|a, b| a.id.cmp(&b.id));
            (rules, _, idle) = Self::read(course, &class.people(course));
        }
        let settings = course.settings();
        class.faults = faults;
        class.faults.extend(settings.idle_assigns.iter().cloned().map(Fault::from));
        class
            .warnings
            .extend(idle.into_iter().map(|it| it.text).chain(settings.idle_comments.clone()));
        rules
    }

    /// Also gives the faults, and apart from them those of the comments.
    fn read(course: &Course, people: &People) -> (Self, Vec<Fault>, Vec<Fault>) {
        let (settings, mut faults, mut idle) = (course.settings(), Vec::new(), Vec::new());
        let comments = people.each(settings.comments.iter().map(|it| (&it.student, it)), &mut idle);
        let comments = comments.into_iter().map(|(student, it)| Comment {
            student,
            problem: it.problem.clone(),
            text: it.text.clone(),
        });
        let lists = course.assignment().map_or([&[][..]; 2], |it| [&it.excused, &it.release]);
        let [excused, release] = lists.map(|names| {
            let found = people.each(names.iter().map(|name| (name, ())), &mut faults);
            found.into_iter().map(|(id, ())| id).collect()
        });
        let overrides = overrides(course, people, &mut faults);
        (Self { overrides, comments: comments.collect(), excused, release }, faults, idle)
    }

    /// The results of these students on these problems, from which the gradebook is computed.
    pub(crate) fn apply(
        mut self,
        course: &Course,
        problems: &[Problem],
        (students, skipped): (Vec<Student>, Vec<Skipped>),
        homework: Option<Homework>,
        judged: Judged,
    ) -> Results {
        let (settings, ids) =
            (course.settings(), BTreeSet::from_iter(students.iter().map(|it| &it.id)));
        let is_set = |id: &ProblemId| problems.iter().any(|problem| problem.id == *id);
        let has_all = course.problem_ids().iter().all(is_set);
        self.overrides
            .retain(|it| ids.contains(&it.student) && it.problem.as_ref().map_or(has_all, is_set));
        self.comments
            .retain(|it| ids.contains(&it.student) && it.problem.as_ref().is_none_or(is_set));
        let info = |(problem, plan): (&Problem, &ScoringPlan)| ProblemInfo {
            id: problem.id.clone(),
            title: problem.title.clone(),
            weight: settings.weight(&problem.id),
            tests: plan.tests().to_vec(),
            groups: plan.groups().iter().map(|group| group.name.clone()).collect(),
        };
        let Judged { isolation, fail_fast, plans, submissions, shard } = judged;
        let Self { overrides, comments, .. } = self;
        let (title, locale) = (settings.title.clone(), settings.locale);
        let problems = problems.iter().zip(&plans).map(info).collect();
        Results {
            title,
            locale,
            isolation,
            fail_fast,
            problems,
            students,
            submissions,
            skipped,
            overrides,
            shard,
            comments,
            homework,
        }
    }
}

/// One student may have two under different names. The one that names the homework counts.
fn overrides(course: &Course, people: &People, faults: &mut Vec<Fault>) -> Vec<Override> {
    let entries = course.settings().overrides.iter().map(|it| (&it.student, it));
    let (mut all, mut first) = (Vec::new(), HashMap::<_, &OverrideEntry>::new());
    for (student, entry @ OverrideEntry { problem, score, reason, .. }) in
        people.each(entries, faults)
    {
        match first.insert((student.clone(), problem), entry) {
            None => all.push(Override {
                student,
                problem: problem.clone(),
                score: *score,
                reason: reason.clone(),
            }),
            Some(other) if other.is_particular == entry.is_particular => {
                let message = format!(
                    "`{}` has this override too, and is the same student; keep one",
                    other.student
                );
                faults.push(
                    course.settings_file().error(entry.student.span(), message).to_string().into(),
                );
            }
            Some(_) => {}
        }
    }
    all
}
