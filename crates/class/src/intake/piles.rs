//! Each student's files for each problem, from every source, and the submission that they make.

use std::collections::BTreeMap;

use rookery_files::{Decoder, Error, Source, base};
use rookery_results::{Message, ProblemId, Skipped, StudentId, words};

use super::assign::Unplaced;
use super::candidate::{Candidate, Choice, Evidence, drop_unless_all};
use super::gather::{Wanted, gather, take_strays};
use super::layout::Rank;
use super::listing::Store;
use super::placing::{Intake, Placed};
use super::{attempts, kit_files};
use crate::homework::Stamps;
use crate::{Class, Submission};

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
        placed: &Placed<'a, 'a>,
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

    /// Adds the submissions to the class, and lists every other file as skipped. Says when the graded
    /// files came.
    pub(super) fn settle(
        mut self,
        intakes: &[Intake<'a>],
        stores: &mut [Store],
        decoder: &Decoder,
        class: &mut Class,
    ) -> Result<Stamps, Error> {
        // A file that names no problem joins the only program of several files that can take it.
        for (student, precedence, file, reason) in self.spares {
            let own = self.piles.get_mut(student).into_iter().flatten();
            let takers = own.filter_map(|(problem, pile)| {
                intakes[precedence.source].list_of(problem)?.matched_end(&file.path)?;
                pile.get_mut(&precedence)
            });
            match &mut takers.collect::<Vec<_>>()[..] {
                [only] if file.evidence == Evidence::Assumed => only.push(file),
                _ => {
                    let (student, source) = (Some(student.clone()), precedence.source);
                    if intakes[source].is_source(&file.path) {
                        let source = stores[source].read(file.place, &file.file, decoder).ok();
                        let (file, student) = (file.file.clone(), student.clone());
                        class.unplaced.push(Unplaced { file, student, problem: None, source });
                    }
                    class.skipped.push(Skipped::new(file.file, student, reason));
                }
            }
        }
        let (mut provided, mut starters, mut stamps) =
            (BTreeMap::new(), BTreeMap::new(), Stamps::new());
        for problem in intakes.iter().flat_map(|intake| intake.problems) {
            provided.insert(&problem.id, super::named_paths::provided_names(problem)?);
            starters.insert(&problem.id, kit_files::starters(problem)?);
        }
        for (student, piles) in self.piles {
            let mut strays = BTreeMap::new();
            for (problem, pile) in piles {
                let mut own_strays = Vec::new();
                let provided = provided.get(problem).map_or(&[][..], Vec::as_slice);
                let choose = |source: usize,
                              mut files: Vec<Candidate>,
                              skip: &mut dyn FnMut(String, Message)| {
                    let (intake, store) = (&intakes[source], &mut stores[source]);
                    let mut read = |file: &Candidate| store.read(file.place, &file.file, decoder);
                    let starters = starters.get(problem).map_or(&[][..], Vec::as_slice);
                    kit_files::drop_untouched(
                        &mut files,
                        starters,
                        intake.list_of(problem),
                        &mut read,
                        skip,
                    );
                    let Some(list) = intake.list_of(problem) else {
                        drop_provided(&mut files, provided, skip);
                        return attempts::choose(files, read, skip);
                    };
                    own_strays.extend(take_strays(list, &mut files, &mut read));
                    gather(
                        &Wanted { list, extensions: intake.extensions, provided },
                        files,
                        read,
                        skip,
                    )
                };
                let all: Vec<_> =
                    pile.values().flatten().map(|it| (it.file.clone(), it.stamp)).collect();
                let before = class.skipped.len();
                settle_one(student, problem, pile, choose, class);
                let is_graded = |file: &String| {
                    class.skipped[before..].iter().all(|it| it.file != *file)
                        && own_strays.iter().all(|it| it.0 != *file)
                };
                for (_, stamp) in all.into_iter().filter(|(file, _)| is_graded(file)) {
                    stamps.entry(student.clone()).or_default().push(stamp);
                }
                strays.extend(own_strays);
            }
            list_strays(student, strays, class);
        }
        Ok(stamps)
    }
}

fn list_strays(student: &StudentId, strays: BTreeMap<String, Source>, class: &mut Class) {
    for (file, source) in strays {
        class.warnings.push(format!(
            "{student} handed in different files of one name, and nothing tells which problem \
             {file} answers; settle it as the skipped files say"
        ));
        let reason = words::stray_twin();
        let student = Some(student.clone());
        class.skipped.push(Skipped::new(file.clone(), student.clone(), reason));
        class.unplaced.push(Unplaced { file, student, problem: None, source: Some(source) });
    }
}

/// Students often hand in the teacher's driver beside their own file.
fn drop_provided(
    files: &mut Vec<Candidate>,
    provided: &[String],
    skip: &mut dyn FnMut(String, Message),
) {
    let is_provided = |file: &Candidate| {
        file.evidence != Evidence::Assigned && provided.contains(&base(&file.path).to_lowercase())
    };
    drop_unless_all(files, is_provided, words::provided_file(), skip);
}

/// An earlier file that the later ones lack, unless they look like a whole program under new names.
fn left_out<'a>(later: &[Candidate], earlier: &'a [Candidate]) -> Option<&'a str> {
    let is_kept = |old: &Candidate| later.iter().any(|it| base(&it.path) == base(&old.path));
    let lost = earlier.iter().find(|it| !is_kept(it))?;
    (later.len() < earlier.len() || earlier.iter().any(is_kept)).then_some(&lost.file)
}

fn settle_one(
    student: &StudentId,
    problem: &ProblemId,
    pile: Pile,
    mut choose: impl FnMut(usize, Vec<Candidate>, &mut dyn FnMut(String, Message)) -> Choice,
    class: &mut Class,
) {
    let mut skip = |file, reason| {
        let skipped = Skipped::new(file, Some(student.clone()), reason);
        class.skipped.push(Skipped { problem: Some(problem.clone()), ..skipped });
    };
    let is_assumed = |files: &[Candidate]| files.iter().all(|it| it.evidence == Evidence::Assumed);
    let mut chosen: Option<(Precedence, Vec<Candidate>, Submission)> = None;
    let mut torn = Vec::new();
    for (precedence, files) in pile.into_iter().rev() {
        let Some((winner, later, Submission { file: graded, source, .. })) = &chosen else {
            match choose(precedence.source, files.clone(), &mut skip) {
                Choice::Graded(file, source) => {
                    let (student, problem) = (student.clone(), problem.clone());
                    chosen =
                        Some((precedence, files, Submission { student, problem, file, source }));
                }
                Choice::Torn(files) => torn.extend(files),
                Choice::Unreadable => {}
            }
            continue;
        };
        // That a later source wins is the rule, unless its file looks like no answer.
        let is_later = winner.source > precedence.source;
        if !is_later || source.text.trim().is_empty() || (is_assumed(later) && !is_assumed(&files))
        {
            class.warnings.push(format!(
                "{student} has work on {problem} in two places; {graded} is graded, and {} is not",
                files[0].file
            ));
        } else if let Some(left_out) = left_out(later, &files).filter(|_| !source.files.is_empty())
        {
            class.warnings.push(format!(
                "{graded} replaces all of {student}'s earlier files for {problem}, so {left_out} is \
                 not graded; if it belongs to the program, put it beside the later files"
            ));
        }
        let reason = match is_later {
            true => words::later_source(graded),
            false => words::graded_instead(graded),
        };
        files.into_iter().for_each(|file| skip(file.file, reason.clone()));
    }
    if !torn.is_empty() {
        let graded = chosen.as_ref().map_or("none", |(.., submission)| &submission.file);
        class.warnings.push(format!(
            "{student} has several files for {problem} that differ, so {graded} is graded; keep one"
        ));
    }
    class.unplaced.extend(torn.into_iter().map(|file| Unplaced {
        file,
        student: Some(student.clone()),
        problem: Some(problem.clone()),
        source: None,
    }));
    class.submissions.extend(chosen.map(|(.., submission)| submission));
}
