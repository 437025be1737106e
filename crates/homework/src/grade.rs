//! `grade` and `run`: from the downloads, or from one program, to results.

use std::path::{Path, PathBuf};

use rookery_class::{Class, Program, Submission};
use rookery_course::{Course, Problem};
use rookery_judge::{Error, Event, GradeOptions, Judge, Listener};
use rookery_report::json::Brief;
use rookery_results::{Homework, ProblemId, Results, Similarity, Student, StudentId};

use crate::by_hand::{Marked, MarksFolder};
use crate::doubts::{about_files, about_lost_work};
use crate::inputs;
use crate::places::{check_place, check_report};
use crate::rules::{Rules, about_marks, lateness};
use crate::selection::{Selected, Selection, warn};
use crate::served::{Attempts, count_attempts, keep_share};
use crate::similar::{Detail, similarity};
use crate::stored::read_brief;
use crate::survey::survey;
use crate::trials::try_leftovers;

/// A class that has been read, and waits for a judge.
pub struct Grading<'c> {
    course: &'c Course,
    selected: Selected,
    homework: Option<Homework>,
    marked: Marked,
    /// The folder that was named for the report, and the homework's own.
    reports: [Option<PathBuf>; 2],
}

/// A class that has been graded. Nothing is written yet.
pub struct Graded {
    pub results: Results,
    /// Where its report belongs. A partial run never takes the homework's own folder unasked.
    pub report: Option<PathBuf>,
    /// For a whole homework. No mark waits on it.
    pub similar: Option<Result<Similarity, Error>>,
}

impl<'c> Grading<'c> {
    /// `report` is a folder for the report, in place of the homework's own.
    pub fn new(
        course: &'c Course,
        selection: &Selection,
        report: Option<PathBuf>,
        listener: Listener<'_>,
    ) -> Result<Self, Error> {
        let mut selected = selection.read_everyones(course)?;
        let reports = [report, course.assignment().map(|homework| homework.report.clone())];
        let (places, is_whole) = (selection.places(course), selection.is_whole(course));
        if let Some(dir) = reports.iter().flatten().next() {
            check_place("the report", dir, &places, course)?;
        }
        reports[0].iter().try_for_each(|dir| check_report(dir, course, is_whole))?;
        let (mut homework, marks) = (None, MarksFolder::default());
        if let Some(assignment) = course.assignment() {
            refuse_faults(&selected, selection.replaces_sources(course))?;
            let own = homework.insert(survey(
                (course, assignment),
                &mut selected,
                (reports[0].as_deref(), &marks),
                is_whole,
            )?);
            let earlier =
                reports.iter().flatten().filter(|_| is_whole).find_map(|dir| read_brief(dir).ok());
            let earlier = earlier.filter(|it| it.homework().is_some_and(|it| it.id == own.id));
            if let Some(earlier) = earlier {
                own.doubts.extend(about_lost_work(&selected.class, &earlier.into_marks()));
            }
        }
        let Selected { problems, class, attempts, .. } = &mut selected;
        let mut marked = marks.read(course, &class.people(course));
        if selection.replaces_sources(course) {
            // These sources may lack a student who has been marked.
            marked.faults.clear();
        }
        let may_lack_work = problems.is_empty()
            || selection.student.is_some()
            || attempts.as_ref().is_some_and(Attempts::are_in_use);
        class.warnings.extend(unanswered(course, problems, class).filter(|_| !may_lack_work));
        selection.keep_student(course, class)?;
        warn(class, listener);
        Ok(Self { course, selected, homework, marked, reports })
    }

    /// The places outside the course that no program may read.
    pub fn secrets(course: &Course, selection: &Selection, report: Option<&Path>) -> Vec<PathBuf> {
        let report = report.or(course.assignment().map(|homework| &*homework.report));
        selection.places(course).into_iter().chain(report.map(Path::to_owned)).collect()
    }

    /// Tries the skipped files, and states the lateness and the doubts of the downloads' work.
    pub(crate) fn weigh_downloads(&mut self, judge: &Judge) -> Result<(), Error> {
        let (course, Selected { problems, class, rules, .. }) = (self.course, &mut self.selected);
        if self.homework.is_some() {
            let ignored = problems.iter().map(|problem| judge.ignored_unit_tests(problem));
            let ignored = ignored.collect::<Result<Vec<_>, _>>()?;
            refuse(ignored.iter().flatten().map(ToString::to_string).collect())?;
        }
        let scores = try_leftovers(judge, course, problems, class)?;
        if let (Some(homework), Some(assignment), Some(calendar)) =
            (&mut self.homework, course.assignment(), &class.calendar)
        {
            let Homework { doubts, by_hand, .. } = homework;
            let is_graded =
                |id: &StudentId| class.students.binary_search_by(|it| it.id.cmp(id)).is_ok();
            doubts.retain(|it| is_graded(&it.student));
            by_hand.work.retain(|id, _| is_graded(id));
            doubts.extend(about_files(assignment, class, problems, &scores));
            homework.lateness = lateness(assignment, (class, calendar), &rules.overrides, doubts);
        }
        Ok(())
    }

    pub(crate) fn into_parts(self) -> (Selected, Option<Homework>) {
        (self.selected, self.homework)
    }

    /// A homework always gets its causes and advice.
    pub fn run(
        mut self,
        judge: &Judge,
        mut options: GradeOptions,
        listener: Listener<'_>,
    ) -> Result<Graded, Error> {
        let (course, [named, own]) = (self.course, std::mem::take(&mut self.reports));
        (options.causes, options.advice) = (options.causes || own.is_some(), own.is_some());
        // The server goes on past a fault in these, so it is only now that one stops the run.
        let mut marked = std::mem::take(&mut self.marked);
        refuse(std::mem::take(&mut marked.faults))?;
        marked.warnings.iter().for_each(|text| listener(Event::Warning(text)));
        let is_compared = self.homework.as_ref().is_some_and(|it| !it.is_partial)
            && options.shard.is_none()
            && !self.selected.problems.is_empty();
        let compare = |problems: &[Problem], class: &Class| {
            let compare = || similarity(course, problems, class, &[], Detail::BRIEF);
            is_compared.then(|| judge.side_by_side(compare))
        };
        let Selected { problems, class, attempts, .. } = &self.selected;
        let mut similar = attempts.is_none().then(|| compare(problems, class)).flatten();
        self.weigh_downloads(judge)?;
        let (Selected { problems, mut class, rules, attempts, .. }, mut homework) =
            self.into_parts();
        let (mut shard, mut unread) = (None, Vec::new());
        if let (Some(attempts), Some(homework), Some(assignment)) =
            (&attempts, &mut homework, course.assignment())
        {
            if let Some(part) = options.shard.take() {
                let tests = inputs::of_problems(course, &problems)?;
                let work = inputs::of_work(assignment, &class, Some(attempts), &homework.excused);
                let job = format!("{tests} {work} {} {}", attempts.list.len(), options.explain);
                let fingerprint = blake3::hash(job.as_bytes()).to_string();
                shard = Some(keep_share((&mut class, homework), attempts, part, fingerprint));
            }
            let (own, given) = ((&mut class, homework), (attempts, &rules.overrides[..]));
            unread = count_attempts(judge, (course, &problems), own, given, listener)?;
            similar = compare(&problems, &class);
        }
        let Class { students, submissions, skipped, .. } = class;
        let mut judged = judge.grade(&problems, submissions, options, listener)?;
        judged.shard = judged.shard.or(shard);
        if !unread.is_empty() {
            judged.submissions.extend(unread);
            judged
                .submissions
                .sort_by(|a, b| (&a.student, &a.problem).cmp(&(&b.student, &b.problem)));
        }
        let mut results = rules.apply(course, &problems, (students, skipped), homework, judged);
        marked.lay_over(&mut results);
        about_marks(&results).iter().for_each(|text| listener(Event::Warning(text)));
        let similar = similar.map(|found| {
            found.map(|mut found| {
                found.add_wrong_outputs(&results);
                found
            })
        });
        let report = named.or(own.filter(|_| !results.is_partial()));
        Ok(Graded { results, report, similar })
    }
}

impl Graded {
    /// What the last run of this homework left. If that cannot be read, the run goes on without.
    pub fn baseline(&self, course: &Course, listener: Listener<'_>) -> Option<Brief> {
        let homework = course.assignment()?;
        let path = self.report.as_ref().unwrap_or(&homework.report).join("results.json");
        let warn = |error| listener(Event::Warning(&format!("no changes are listed: {error}")));
        let read = path.exists().then(|| read_brief(&path))?.map_err(warn).ok();
        read.filter(|it| it.homework().is_some_and(|own| own.id == homework.id))
    }
}

/// Judges one program. It belongs to no student, so no rule about one applies.
pub fn grade_one(
    judge: &Judge,
    course: &Course,
    problem: &Problem,
    program: Program,
    options: GradeOptions,
    listener: Listener<'_>,
) -> Result<Results, Error> {
    judge.require_language(problem, &program)?;
    let (id, problems) = (StudentId::new(&program.path), std::slice::from_ref(problem));
    let submission = Submission { student: id.clone(), problem: problem.id.clone(), program };
    let judged = judge.grade(problems, vec![submission], options, listener)?;
    Ok(Rules::default().apply(
        course,
        problems,
        (vec![Student { id, name: None }], Vec::new()),
        None,
        judged,
    ))
}

/// Stops at what is wrong in the teacher's own files, and could change marks. A rule may be for
/// someone whom `other_sources` than the homework's own do not have.
fn refuse_faults(
    Selected { problems, class, .. }: &Selected,
    other_sources: bool,
) -> Result<(), Error> {
    let mut faults: Vec<_> =
        class.faults.iter().filter(|_| !other_sources).map(|it| it.text.clone()).collect();
    for problem in problems {
        faults.extend(problem.ignored_tests()?.iter().map(ToString::to_string));
    }
    refuse(faults)
}

fn refuse(mut faults: Vec<String>) -> Result<(), Error> {
    match faults.len() {
        0 => Ok(()),
        1 => Err(Error::Usage(faults.remove(0))),
        count => Err(Error::Usage(format!(
            "nothing is graded, as these {count} faults could change marks:\n  {}",
            faults.join("\n  ")
        ))),
    }
}

/// Usually such a problem was not set this time, and would pull down every total.
fn unanswered(course: &Course, problems: &[Problem], class: &Class) -> Option<String> {
    let ids = problems.iter().map(|problem| &problem.id);
    let unanswered = ids.filter(|id| class.submissions.iter().all(|one| one.problem != **id));
    let unanswered: Vec<_> = unanswered.map(ProblemId::as_str).collect();
    let homework = course.settings().assignments.last().filter(|_| course.assignment().is_none());
    let or = homework
        .map(|it| format!(", or name a homework, as in `grade {}`", it.id))
        .unwrap_or_default();
    if class.submissions.is_empty() && course.assignment().is_some() {
        Some("no work has come yet; for a download, check the homework's `submissions`, and any skipped files".into())
    } else if class.submissions.is_empty() {
        Some(format!("no submission was found; check `--submissions`, and any skipped files{or}"))
    } else if !unanswered.is_empty() {
        let cure = match course.assignment() {
            Some(_) => "see the skipped files, or take it out of the homework's `problems`",
            None => "name the problems that were set with `--problem A,B`",
        };
        Some(format!(
            "nobody handed in {}, which counts as 0 in every total; {cure}{or}",
            unanswered.join(", ")
        ))
    } else {
        None
    }
}
