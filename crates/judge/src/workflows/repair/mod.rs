//! Finding the line of a bug of logic: the smallest change that makes a program pass every test.
//! Nothing here changes a verdict or a score.
//!
//! `rookery_syntax::repair` proposes the changes. `bench` runs them cheaply on a few small tests,
//! within a `budget`; `search` has each that passes there judged in full, and looks for a rival.
//! Generated inputs, or else `variations` of the tests, weed out those that pass by luck.

mod bench;
mod budget;
mod search;
mod variations;

use rookery_class::Program;
use rookery_results::{Cause, CauseKind, SubmissionResult, Verdict};
use rookery_syntax::repair::can_repair;

use self::search::{Found, Search, Trial};
use self::variations::Variations;
use super::hack::Examiner;
use super::progress::each_with_progress;
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::machine::cache::Key;
use crate::problem::TestSet;
use crate::schedule::{Request, equals};

/// Of more right programs than this, the rest are not looked at.
const MOST_LENDERS: usize = 100;

/// Gives a place to each of these results that lacks one, where a change there mends it. All answer
/// the problem of `test_set`. Those that pass lend their statements, and so do `others`.
pub(super) fn find(
    test_set: &TestSet<'_>,
    mut all: Vec<(&Request<'_>, &mut SubmissionResult)>,
    others: &[Program],
    listener: Listener<'_>,
) -> Result<(), Error> {
    let exercise = &test_set.exercise;
    let accepted = all.iter().filter(|it| it.1.verdict == Verdict::Accepted).map(|it| it.0.program);
    let accepted: Vec<_> = accepted.collect();
    all.retain(|(request, result)| {
        // A variable that is never set need not be why the program fails.
        let is_open = result.cause.as_ref().is_none_or(|it| match it.kind {
            CauseKind::PrintedAnswers => false,
            kind => it.place.is_none() || kind == CauseKind::UnsetValue,
        });
        let is_readable =
            || exercise.language_of(request.program).is_ok_and(|it| can_repair(it.dialect()));
        result.has_failed_a_test() && is_open && exercise.interactor.is_none() && is_readable()
    });
    if all.is_empty() {
        return Ok(());
    }
    let models = exercise.models().unwrap_or_default();
    let right = Vec::from_iter(models.iter().chain(accepted).chain(others));
    let trial = Examiner::new(test_set)
        .map(Box::new)
        .map_or_else(|| Trial::Varied(Variations::new(test_set, &right)), Trial::Generated);
    let sets = equals(all.iter().map(|it| it.0));
    let found = each_with_progress(&exercise.builder.machine, &sets, listener, |set| {
        let (request, result) = &all[set[0]];
        remembered(test_set, (request.program, result), &right, &trial)
    })?;
    // A step that fails here costs a line and no more.
    for (set, found) in sets.iter().zip(found).filter_map(|(set, it)| Some((set, it.ok()??))) {
        for &at in set {
            let (request, result) = &mut all[at];
            let kind = if found.sets_a_variable { CauseKind::UnsetValue } else { CauseKind::Logic };
            let file = &request.program.files[found.file].name;
            let is_elsewhere =
                |it: &(String, u32)| it.0 != *file || !found.repair.lines.contains(&it.1);
            result
                .cause
                .take_if(|it| it.kind != kind && it.place.as_ref().is_some_and(is_elsewhere));
            let cause = result.cause.get_or_insert_with(|| Cause::of(kind, None));
            cause.place = Some((file.clone(), found.repair.lines[0]));
            cause.repair = Some(Box::new(found.repair.clone()));
        }
    }
    Ok(())
}

/// A repair holds whoever lent it. That there is none holds only until other right programs come.
fn remembered<'j>(
    test_set: &'j TestSet<'j>,
    (program, result): (&'j Program, &SubmissionResult),
    right: &[&Program],
    trial: &'j Trial<'j>,
) -> Result<Option<Found>, Abort> {
    let exercise = &test_set.exercise;
    let (language, machine) = (exercise.language_of(program)?, &exercise.builder.machine);
    let is_akin =
        |it: &&&Program| exercise.language_of(it).is_ok_and(|own| own.grammar == language.grammar);
    let mut seen = std::collections::HashSet::new();
    let texts = right.iter().filter(is_akin).flat_map(|it| it.texts());
    let texts: Vec<_> = texts.filter(|&it| seen.insert(it)).take(MOST_LENDERS).collect();
    let journal = exercise.plan(program)?.journal(machine);
    let key =
        Key::of(&("repair", test_set.verdict_keys(program), exercise.build_key(), trial.key()));
    // A few more of them seldom help, so a late student does not bring every search again.
    let in_vain = Key::of(&(key, (texts.len() + 1).ilog2()));
    if let Some(known) = journal.get(key).or_else(|| journal.get(in_vain)) {
        return Ok(known);
    }
    let found = Search::new(test_set, (program, result), trial)?.run(&texts)?;
    machine.still_wanted()?;
    if test_set.changed_file().is_none() {
        journal.put(if found.is_some() { key } else { in_vain }, &found);
    }
    Ok(found)
}
