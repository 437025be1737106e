//! Each student's files for each problem, from every source, and the submission that they make.

use std::collections::BTreeMap;

use rookery_course::Languages;
use rookery_files::base;
use rookery_results::{Message, ProblemId, Skipped, StudentId, words};

use super::layout::Rank;
use super::placing::Placed;
use crate::program::{Candidate, Choice, Evidence, Wanted, choose};
use crate::{Class, Program, Submission, Unplaced};

/// Of one student's files for one problem, only those of the highest precedence are considered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence {
    /// The index of its [`Intake`].
    pub(super) source: usize,
    pub(super) rank: Rank,
}

type Pile<'a> = BTreeMap<Precedence, Vec<Candidate<'a>>>;

#[derive(Default)]
pub(super) struct Piles<'a> {
    piles: BTreeMap<&'a StudentId, BTreeMap<&'a ProblemId, Pile<'a>>>,
    spares: Vec<(&'a StudentId, Precedence, Candidate<'a>, Message)>,
}

impl<'a> Piles<'a> {
    pub(super) fn add(
        &mut self,
        student: &'a StudentId,
        precedence: Precedence,
        placed: &Placed<'a>,
    ) {
        match placed {
            Placed::Nothing => {}
            Placed::Spare(file, reason) => {
                self.spares.push((student, precedence, file.clone(), reason.clone()))
            }
            Placed::Answer(problems, file) => {
                for problem in problems {
                    let pile = self.piles.entry(student).or_default().entry(problem).or_default();
                    pile.entry(precedence).or_default().push(file.clone());
                }
            }
        }
    }

    /// Adds the submissions to the class, and lists every other file as skipped.
    pub(super) fn settle(
        mut self,
        wanted: &BTreeMap<&ProblemId, Wanted>,
        languages: &Languages,
        class: &mut Class,
    ) {
        // A file that names no problem joins the only program of several files that can take it.
        for (student, precedence, file, reason) in self.spares {
            let own = self.piles.get_mut(student).into_iter().flatten();
            let takers = own.filter_map(|(problem, pile)| {
                wanted[problem].list?.matched_end(&file.path)?;
                pile.get_mut(&precedence)
            });
            match &mut takers.collect::<Vec<_>>()[..] {
                [only] if file.evidence == Evidence::Assumed => only.push(file),
                _ if languages.is_source(&file.path) => {
                    let program =
                        (file.read)().ok().map(|it| Program::single(file.file.clone(), it));
                    list_unplaced(student, file.file, program, reason, class);
                }
                _ => class.skipped.push(Skipped::new(file.file, Some(student.clone()), reason)),
            }
        }
        for (student, piles) in self.piles {
            let strays = piles
                .into_iter()
                .flat_map(|(id, pile)| settle_one(student, id, &wanted[id], pile, class));
            let strays: BTreeMap<_, _> = strays.map(|it| (it.path.clone(), it)).collect();
            for (file, program) in strays {
                class.warnings.push(format!(
                    "{student} handed in different files of one name, and nothing tells which problem \
                     {file} answers; settle it as the skipped files say"
                ));
                list_unplaced(student, file, Some(program), words::stray_twin(), class);
            }
        }
    }
}

/// For a student's source whose problem is not known.
fn list_unplaced(
    student: &StudentId,
    file: String,
    program: Option<Program>,
    reason: Message,
    class: &mut Class,
) {
    let student = Some(student.clone());
    class.skipped.push(Skipped::new(file.clone(), student.clone(), reason));
    class.unplaced.push(Unplaced { file, student, problem: None, program });
}

/// An earlier file that the later ones lack, unless they look like a whole program under new names.
fn left_out<'a>(later: &[Candidate], earlier: &'a [Candidate]) -> Option<&'a str> {
    let is_kept = |old: &Candidate| later.iter().any(|it| base(&it.path) == base(&old.path));
    let lost = earlier.iter().find(|it| !is_kept(it))?;
    (later.len() < earlier.len() || earlier.iter().any(is_kept)).then_some(&lost.file)
}

/// Gives the strays: see [`Choice`].
fn settle_one(
    student: &StudentId,
    problem: &ProblemId,
    wanted: &Wanted,
    pile: Pile,
    class: &mut Class,
) -> Vec<Program> {
    let is_assumed = |files: &[Candidate]| files.iter().all(|it| it.evidence == Evidence::Assumed);
    let mut chosen: Option<(Precedence, Vec<Candidate>, Program)> = None;
    let Choice { left_out: mut skipped, mut torn, mut strays, .. } = Choice::default();
    for (precedence, files) in pile.into_iter().rev() {
        let Some((winner, later, program)) = &chosen else {
            let choice = choose(wanted, files.clone());
            skipped.extend(choice.left_out);
            torn.extend(choice.torn);
            strays.extend(choice.strays);
            chosen = choice.program.map(|program| (precedence, files, program));
            continue;
        };
        // That a later source wins is the rule, unless its file looks like no answer.
        let (is_later, graded) = (winner.source > precedence.source, &program.path);
        let is_empty = program.main().source.text.trim().is_empty();
        if !is_later || is_empty || (is_assumed(later) && !is_assumed(&files)) {
            class.warnings.push(format!(
                "{student} has work on {problem} in two places; {graded} is graded, and {} is not",
                files[0].file
            ));
        } else if let Some(left_out) = left_out(later, &files).filter(|_| wanted.list.is_some()) {
            class.warnings.push(format!(
                "{graded} replaces all of {student}'s earlier files for {problem}, so {left_out} is \
                 not graded; if it belongs to the program, put it beside the later files"
            ));
        }
        let reason =
            if is_later { words::later_source(graded) } else { words::graded_instead(graded) };
        skipped.extend(files.into_iter().map(|file| (file.file, reason.clone())));
    }
    if !torn.is_empty() {
        let graded = chosen.as_ref().map_or("none", |(.., program)| &program.path);
        class.warnings.push(format!(
            "{student} has several files for {problem} that differ, so {graded} is graded; keep one"
        ));
    }
    let ids = || (Some(student.clone()), Some(problem.clone()));
    for (file, reason) in skipped {
        let (student, problem) = ids();
        class.skipped.push(Skipped { problem, ..Skipped::new(file, student, reason) });
    }
    for file in torn {
        let (student, problem) = ids();
        class.unplaced.push(Unplaced { file, student, problem, program: None });
    }
    let (student, problem) = (student.clone(), problem.clone());
    class.submissions.extend(chosen.map(|(.., program)| Submission { student, problem, program }));
    strays
}
