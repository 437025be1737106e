//! Each student's files for each problem, from every source, and the submission that they make.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rookery_course::{Course, LITTER, Stamp};
use rookery_results::{Message, ProblemId, Skipped, StudentId, words};

use super::placing::Placed;
use super::rounds::{self, Round};
use crate::program::{Bearing, Candidate, Evidence, LeftOut, Wanted};
use crate::{Class, Leftover, Program, Submission};

type Pile<'a> = BTreeMap<Round, Vec<Candidate<'a>>>;

#[derive(Default)]
pub(super) struct Piles<'a> {
    piles: BTreeMap<&'a StudentId, BTreeMap<&'a ProblemId, Pile<'a>>>,
    spares: Vec<(&'a StudentId, Round, Candidate<'a>, Message)>,
}

impl<'a> Piles<'a> {
    pub(super) fn add(&mut self, student: &'a StudentId, round: Round, placed: &Placed<'a>) {
        match placed {
            Placed::Nothing => {}
            Placed::Spare(file, reason) => {
                self.spares.push((student, round, file.clone(), reason.clone()))
            }
            Placed::Answer(problems, file) => {
                for problem in problems {
                    let pile = self.piles.entry(student).or_default().entry(problem).or_default();
                    pile.entry(round).or_default().push(file.clone());
                }
            }
        }
    }

    /// Those of whom some sources came with no time.
    pub(super) fn untimed(&self) -> BTreeSet<StudentId> {
        let placed = self.piles.iter().flat_map(|(&student, piles)| {
            piles.values().flat_map(Pile::values).flatten().map(move |file| (student, file))
        });
        let files = placed.chain(self.spares.iter().map(|it| (it.0, &it.2)));
        files
            .filter(|(_, file)| file.delivery.time == Stamp::Nothing)
            .map(|it| it.0.clone())
            .collect()
    }

    /// Adds the submissions to the class, and lists every other file as skipped.
    pub(super) fn settle(
        mut self,
        wanted: &BTreeMap<&ProblemId, Wanted>,
        course: &Course,
        class: &mut Class,
    ) {
        let mut unplaced = BTreeMap::<_, Vec<_>>::new();
        // A file that names no problem joins the only program of several files that can take it.
        for (student, round, file, reason) in self.spares {
            let own = self.piles.get_mut(student).into_iter().flatten();
            let takers = own.filter_map(|(problem, pile)| {
                wanted[problem].list?.matched_end(&file.path)?;
                pile.get_mut(&round)
            });
            let bearing = match &mut takers.collect::<Vec<_>>()[..] {
                [only] if file.evidence == Evidence::Assumed => {
                    only.push(file);
                    continue;
                }
                _ if course.languages().is_source(&file.path) => Bearing::Stray,
                _ if LITTER.is_aside(&file.path) => Bearing::Aside,
                _ => Bearing::Foreign,
            };
            self.piles.entry(student).or_default();
            unplaced
                .entry(student)
                .or_default()
                .push((round, file.left_out(reason, Some(bearing))));
        }
        let is_in_time = |it: &&Leftover| {
            let own = class.calendar.as_ref().zip(it.student.as_ref());
            it.bearing != Bearing::Aside
                && own.is_some_and(|(calendar, id)| !calendar.is_too_late(id, &it.delivery))
        };
        let sooner: HashSet<_> =
            class.leftovers.iter().filter(is_in_time).flat_map(|it| it.student.clone()).collect();
        for (student, mut piles) in self.piles {
            let (unplaced, mut spares) =
                (unplaced.remove(student).unwrap_or_default(), Pile::new());
            let mut has_sooner = sooner.contains(student);
            for (round, LeftOut { file, bearing, .. }) in &unplaced {
                if class.calendar.as_ref().is_none_or(|it| !it.is_too_late(student, &file.delivery))
                {
                    has_sooner |= *bearing != Some(Bearing::Aside);
                    spares.entry(*round).or_default().push(file.clone());
                }
            }
            set_aside(student, &mut piles, has_sooner, class);
            let (mut strays, mut work) = (HashSet::new(), Vec::new());
            for (&problem, pile) in &piles {
                // One answer may import another.
                let mut spares = spares.clone();
                for (round, files) in piles.iter().filter(|it| *it.0 != problem).flat_map(|it| it.1)
                {
                    let named = files.iter().filter(|file| file.evidence == Evidence::Named);
                    spares.entry(*round).or_default().extend(named.cloned());
                }
                let settled =
                    rounds::settle(&wanted[problem], pile.clone().into_iter().collect(), &spares);
                for (left, other) in settled.left_out {
                    // It may be on the pile of each problem that asks for its name.
                    let is_stray = left.bearing == Some(Bearing::Stray);
                    if is_stray && !strays.insert(left.file.file.clone()) {
                        continue;
                    }
                    if course.assignment().is_none() {
                        class.warnings.extend(warning(
                            student,
                            problem,
                            &left,
                            settled.program.as_ref(),
                        ));
                    }
                    let is_a_helper = settled.program.iter().any(|it| has(it, &left.file));
                    list(
                        student,
                        Some(problem).filter(|_| !is_stray),
                        (left, is_a_helper),
                        other,
                        class,
                    );
                }
                let (student, problem) = (student.clone(), problem.clone());
                work.extend(settled.program.map(|program| Submission {
                    student,
                    problem,
                    program,
                }));
            }
            for (_, left) in unplaced {
                let is_a_helper = work.iter().any(|it| has(&it.program, &left.file));
                // With no problem to answer, it is kept for a marker, under its author's name for it.
                let text = wanted.is_empty().then(|| (left.file.read)().ok()).flatten();
                let shown = text.map(|source| {
                    let mut program = Program::single(left.file.file.clone(), source);
                    program.files[0].name.clone_from(&left.file.path);
                    program
                });
                list(student, None, (left, is_a_helper), shown, class);
            }
            add_work(work, class);
        }
    }
}

/// An empty file that came after their other work is not graded, and so cannot make that late.
fn add_work(work: Vec<Submission>, class: &mut Class) {
    let is_blank = |it: &Submission| it.program.texts().all(|text| text.trim().is_empty());
    let real: Vec<_> = work
        .iter()
        .filter(|it| !is_blank(it))
        .map(|it| it.program.main().delivery.clone())
        .collect();
    for submission in work {
        let delivery = submission.program.main().delivery.clone();
        if !is_blank(&submission) || real.is_empty() || !real.iter().all(|it| delivery.is_after(it))
        {
            class.submissions.push(submission);
            continue;
        }
        let (student, problem) = (Some(submission.student), Some(submission.problem));
        for file in submission.program.files.into_iter().map(|it| it.origin) {
            class.skipped.push(Skipped {
                problem: problem.clone(),
                ..Skipped::new(file.clone(), student.clone(), words::empty_file())
            });
            let (student, problem, delivery) = (student.clone(), problem.clone(), delivery.clone());
            class.leftovers.push(Leftover {
                file,
                student,
                problem,
                delivery,
                bearing: Bearing::Blank,
                program: None,
                size: None,
                is_a_helper: false,
            });
        }
    }
}

/// Takes out the work that came after `max_days`, if the student has any that came sooner.
/// `has_sooner` says that they have some outside these piles.
fn set_aside(
    student: &StudentId,
    piles: &mut BTreeMap<&ProblemId, Pile>,
    has_sooner: bool,
    class: &mut Class,
) {
    let Some(calendar) = &class.calendar else { return };
    let is_too_late = |file: &Candidate| calendar.is_too_late(student, &file.delivery);
    if !has_sooner && piles.values().flat_map(Pile::values).flatten().all(is_too_late) {
        return;
    }
    for (&problem, pile) in piles {
        let late = pile.values_mut().flat_map(|files| files.extract_if(.., |it| is_too_late(it)));
        class.skipped.extend(late.map(|file| Skipped {
            problem: Some(problem.clone()),
            ..Skipped::new(file.file, Some(student.clone()), words::too_late())
        }));
        pile.retain(|_, files| !files.is_empty());
    }
}

fn has(program: &Program, file: &Candidate) -> bool {
    program
        .files
        .iter()
        .any(|it| it.origin == file.file && it.delivery.source == file.delivery.source)
}

/// A helper is graded with the program that reaches it, and in doubt only as an answer of its own.
fn list(
    student: &StudentId,
    problem: Option<&ProblemId>,
    (LeftOut { file, reason, bearing }, is_a_helper): (LeftOut, bool),
    other: Option<Program>,
    class: &mut Class,
) {
    let alone = (bearing == Some(Bearing::Stray)).then(|| (file.read)().ok()).flatten();
    let program = other.or(alone.map(|source| Program::single(file.file.clone(), source)));
    let (student, problem) = (Some(student.clone()), problem.cloned());
    let Candidate { file, delivery, .. } = file;
    if !is_a_helper {
        class.skipped.push(Skipped {
            problem: problem.clone(),
            ..Skipped::new(file.clone(), student.clone(), reason)
        });
    }
    class.leftovers.extend(bearing.map(|bearing| Leftover {
        file,
        student,
        problem,
        delivery,
        bearing,
        program,
        size: None,
        is_a_helper,
    }));
}

/// Outside a homework no mark is held, so the teacher is told what was taken.
fn warning(
    student: &StudentId,
    problem: &ProblemId,
    left: &LeftOut,
    graded: Option<&Program>,
) -> Option<String> {
    let (file, graded) = (&left.file.file, graded.map(|program| &program.path));
    Some(match (left.bearing?, graded) {
        (Bearing::Stray, _) => format!(
            "{student} handed in different files of one name, and nothing tells which problem {file} \
             answers; settle it as the skipped files say"
        ),
        (Bearing::Rival, None) => {
            format!(
                "{student} has several files for {problem} that differ, so none is graded; keep one"
            )
        }
        (Bearing::Rival | Bearing::Blank, Some(graded)) => {
            format!(
                "{student} has work on {problem} in two places; {graded} is graded, and {file} is not"
            )
        }
        (Bearing::Lacking, Some(graded)) => format!(
            "{graded} replaces all of {student}'s earlier files for {problem}, so {file} is not graded; \
             if it belongs to the program, put it beside the later files"
        ),
        _ => return None,
    })
}
