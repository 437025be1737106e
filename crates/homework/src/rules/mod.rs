//! The teacher's rules for a class: points, overrides, comments, deadlines and excuses. They are laid
//! over what was judged, so changing one judges nothing again.

mod lateness;
mod sheet_checks;
mod warnings;

use std::collections::BTreeSet;

use rookery_class::{Class, People};
use rookery_course::{Course, Problem, nearest};
use rookery_judge::Judged;
use rookery_results::{
    Comment, Homework, Override, ProblemId, ProblemInfo, Results, ScoringPlan, Skipped, Student,
    StudentId,
};

pub(crate) use self::warnings::about_marks;

/// What `course.toml` says of the students, with its names looked up.
#[derive(Default)]
pub(crate) struct Rules {
    overrides: Vec<Override>,
    comments: Vec<Comment>,
    homework: Option<Homework>,
}

impl Rules {
    /// Also gives a warning for each rule that may not do what is meant. `is_whole` says that all
    /// students and problems are asked for.
    pub(crate) fn new(course: &Course, class: &Class, is_whole: bool) -> (Self, Vec<String>) {
        let (settings, people) = (course.settings(), class.people(course));
        let mut warnings = idle_overrides(&settings.overrides, class, &people);
        warnings.extend_from_slice(&settings.doubts);
        let comments =
            people.each(settings.comments.iter().map(|it| (&it.student, it)), &mut warnings);
        let comments = comments.into_iter().map(|(student, it)| Comment {
            student,
            problem: it.problem.clone(),
            text: it.text.clone(),
        });
        let homework = course.assignment().map(|assignment| {
            let excused = assignment.excused.iter().map(|name| {
                people.find(name).unwrap_or_else(|warning| {
                    warnings.push(warning);
                    // The term may know them from another homework.
                    StudentId::new(name.get_ref().trim())
                })
            });
            let excused: BTreeSet<_> = excused.collect();
            let lateness = lateness::of(course, assignment, class, &excused, &mut warnings);
            warnings.extend(
                class.sheet.iter().flat_map(|it| sheet_checks::doubts(course, it, class, &excused)),
            );
            Homework {
                id: assignment.id.clone(),
                definition: course.definition(),
                is_partial: !is_whole,
                lateness,
                excused,
                sheet: class.sheet.as_ref().filter(|_| is_whole).map(|site| site.sheet.clone()),
            }
        });
        let overrides = settings.overrides.clone();
        (Self { overrides, comments: comments.collect(), homework }, warnings)
    }

    /// The results of these students on these problems, from which the gradebook is computed.
    pub(crate) fn apply(
        mut self,
        course: &Course,
        problems: &[Problem],
        students: Vec<Student>,
        skipped: Vec<Skipped>,
        judged: Judged,
    ) -> Results {
        let (settings, ids) =
            (course.settings(), BTreeSet::from_iter(students.iter().map(|it| &it.id)));
        let is_set = |id: &ProblemId| problems.iter().any(|problem| problem.id == *id);
        self.overrides.retain(|it| ids.contains(&it.student) && is_set(&it.problem));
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
        let Self { overrides, comments, homework } = self;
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

/// A warning for each override whose student is not in the class.
fn idle_overrides(overrides: &[Override], class: &Class, people: &People) -> Vec<String> {
    let ids = || class.students.iter().map(|student| student.id.as_str());
    let idle = overrides.iter().filter(|entry| ids().all(|id| id != entry.student.as_str()));
    let warning = |Override { student, problem, .. }: &Override| {
        let cure = match (people.only(student.as_str()), nearest(student.as_str(), ids())) {
            (Some(id), _) => format!("an override takes the ID, so write `{id}`"),
            (None, Some(near)) => format!("add them to the roster, or did you mean `{near}`?"),
            (None, None) => "add them to the roster".to_owned(),
        };
        format!(
            "course.toml: the override for {problem} names `{student}`, who is not in the class; {cure}"
        )
    };
    idle.map(warning).collect()
}
