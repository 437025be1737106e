//! One student's files for one problem may come in several rounds: sources, places and attempts.
//! One round is graded, whole.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;
use rookery_course::{LITTER, Stamp};
use rookery_files::base;
use rookery_results::words;

use super::layout::Rank;
use crate::program::{Bearing, Candidate, Evidence, LeftOut, Program, Wanted, choose};

/// More candidates than this are not tried one by one.
const MOST_TRIED: usize = 8;

/// The highest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Round {
    /// The index of its source of submissions.
    pub(super) source: usize,
    pub(super) rank: Rank,
    pub(super) attempt: Option<DateTime>,
}

/// What became of the files of every round.
#[derive(Default)]
pub(super) struct Settled<'a> {
    pub(super) program: Option<Program>,
    /// Each with what would be graded if a rule chose it.
    pub(super) left_out: Vec<(LeftOut<'a>, Option<Program>)>,
}

/// `spares` are the student's files that are on no pile.
pub(super) fn settle<'a>(
    wanted: &Wanted,
    mut rounds: Vec<(Round, Vec<Candidate<'a>>)>,
    spares: &BTreeMap<Round, Vec<Candidate<'a>>>,
) -> Settled<'a> {
    let mut settled = Settled::default();
    let is_assigned = |files: &[Candidate]| {
        wanted.list.is_none() && files.iter().any(|it| it.evidence == Evidence::Assigned)
    };
    let has_rule = rounds.iter().any(|(_, files)| is_assigned(files));
    rounds.sort_by_key(|(round, files)| {
        (!(has_rule && is_assumed(files)), round.source, is_assigned(files), *round)
    });
    if rounds.len() > 1 {
        settled.drop_blanks(&mut rounds);
        settled.drop_copy(&mut rounds);
    }

    let (mut chosen, mut failed): (Option<(Round, Vec<Candidate>)>, Option<Round>) = (None, None);
    for (round, files) in rounds.into_iter().rev() {
        let spares = spares.get(&round).map_or(&[][..], Vec::as_slice);
        let is_earlier_attempt = |later: &Round| {
            round.attempt.is_some() && Round { attempt: round.attempt, ..*later } == round
        };
        let Some(((winner, later), graded)) = chosen.as_ref().zip(settled.program.as_ref()) else {
            if failed.as_ref().is_some_and(is_earlier_attempt) {
                settled.drop_all(files, |file| file.left_out(words::later_attempt(), None));
            } else if settled.choose(wanted, &files, spares) {
                chosen = Some((round, files));
            } else {
                failed = Some(round);
            }
            continue;
        };
        let is_later = winner.source > round.source || is_earlier_attempt(winner);
        let reason = match is_earlier_attempt(winner) {
            _ if is_assigned(later) && winner.source <= round.source => {
                words::another_is_assigned()
            }
            true => words::later_attempt(),
            false if is_later => words::later_source(&graded.path),
            false => words::graded_instead(&graded.path),
        };
        // That a later source wins is the rule, unless its file looks like no answer.
        let is_unlike = winner.source > round.source && is_assumed(later) && !is_assumed(&files);
        let lost = lacking(later, &files).filter(|_| wanted.list.is_some() && is_later);
        let (doubted, bearing, other) =
            if lost.is_none() && !is_assigned(later) && (!is_later || is_unlike) {
                let other = choose(wanted, files.clone(), spares).program;
                let first = other.as_ref().map_or(&files[0].file, |it| &it.main().origin);
                (Some(first.clone()), Bearing::Rival, other)
            } else {
                (lost, Bearing::Lacking, None)
            };
        for file in files {
            let is_it = doubted.as_ref() == Some(&file.file);
            let left = file.left_out(reason.clone(), is_it.then_some(bearing));
            settled.left_out.push((left, other.clone().filter(|_| is_it)));
        }
    }
    settled
}

impl<'a> Settled<'a> {
    /// Says whether these files make a program.
    fn choose(
        &mut self,
        wanted: &Wanted,
        files: &[Candidate<'a>],
        spares: &[Candidate<'a>],
    ) -> bool {
        let choice = choose(wanted, files.to_vec(), spares);
        let is_tried = |it: &&LeftOut| matches!(it.bearing, Some(Bearing::Rival | Bearing::Lesser));
        let are_few = choice.left_out.iter().filter(is_tried).count() <= MOST_TRIED;
        for left in choice.left_out {
            let assigned = files.iter().map(|file| match file.file == left.file.file {
                true => Candidate { evidence: Evidence::Assigned, ..file.clone() },
                false => file.clone(),
            });
            let other = (are_few && is_tried(&&left))
                .then(|| choose(wanted, assigned.collect(), spares).program);
            self.left_out.push((left, other.flatten()));
        }
        self.program = choice.program;
        self.program.is_some()
    }

    /// Rounds of empty files give way to an earlier one that has something in it.
    fn drop_blanks(&mut self, rounds: &mut Vec<(Round, Vec<Candidate<'a>>)>) {
        let Some(last) = rounds.iter().rposition(|(_, files)| !files.iter().all(is_blank)) else {
            return;
        };
        for (_, files) in rounds.split_off(last + 1) {
            self.drop_all(files, |file| file.left_out(words::empty_file(), Some(Bearing::Blank)));
        }
    }

    /// An e-mail that only repeats what the site has is no later work, whenever it came.
    fn drop_copy(&mut self, rounds: &mut Vec<(Round, Vec<Candidate<'a>>)>) {
        let [.., (_, earlier), (_, later)] = &rounds[..] else { return };
        let is_timed = |files: &[Candidate]| files[0].delivery.time != Stamp::Nothing;
        let texts = |files: &[Candidate]| -> Option<BTreeSet<_>> {
            files
                .iter()
                .map(|it| Some((base(&it.path).to_owned(), (it.read)().ok()?.text)))
                .collect()
        };
        if is_timed(earlier)
            && !is_timed(later)
            && texts(later).is_some_and(|own| Some(own) == texts(earlier))
        {
            let reason = words::copy_of(&earlier[0].file);
            let (_, copies) = rounds.remove(rounds.len() - 1);
            self.drop_all(copies, |file| file.left_out(reason.clone(), None));
        }
    }

    fn drop_all(&mut self, files: Vec<Candidate<'a>>, why: impl Fn(Candidate<'a>) -> LeftOut<'a>) {
        self.left_out.extend(files.into_iter().map(|file| (why(file), None)));
    }
}

fn is_blank(file: &Candidate) -> bool {
    (file.read)().is_ok_and(|it| it.text.trim().is_empty())
}

fn is_assumed(files: &[Candidate]) -> bool {
    files.iter().all(|it| it.evidence == Evidence::Assumed)
}

/// An earlier file that the later ones lack or have empty, unless they look like a whole program
/// under new names.
fn lacking(later: &[Candidate], earlier: &[Candidate]) -> Option<String> {
    let again = |old: &Candidate| later.iter().find(|it| base(&it.path) == base(&old.path));
    let is_lost = |old: &&Candidate| {
        again(old).is_none_or(is_blank) && !is_blank(old) && !LITTER.is_at(&old.path)
    };
    let lost = earlier.iter().find(is_lost)?;
    (later.len() < earlier.len() || earlier.iter().any(|it| again(it).is_some()))
        .then(|| lost.file.clone())
}
