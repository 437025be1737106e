//! A small failing input for a student to learn from, never a secret test.

use rookery_class::Program;
use rookery_results::{Cause, CauseKind, Counterexample, SubmissionResult, Verdict};

use super::options::HackOptions;
use super::probes::Prober;
use super::search::{Effort, Fate, Search};
use super::stale::is_right_without_the_start;
use crate::error::{Abort, Error};
use crate::event::{Event, Listener};
use crate::machine::cache::Key;
use crate::problem::TestSet;
use crate::program::Builder;
use crate::schedule::{Request, equals};
use crate::workflows::progress::each_with_progress;

/// Gives each result a counterexample, if one is found. The marks stand whatever happens
/// here, so a missing or broken generator is only a warning, and that only if this `is_asked_for`.
pub(crate) fn explain(
    builder: &Builder,
    test_set: &TestSet<'_>,
    mut wrong: Vec<(&Request<'_>, &mut SubmissionResult)>,
    is_asked_for: bool,
    listener: Listener<'_>,
) -> Result<(), Error> {
    // A failed sample is an input already, and each try of a slow program takes its whole time.
    let is_cheap_and_needed = |result: &SubmissionResult| {
        let is_secret = result.deciding_test().is_some_and(|test| !test.name.is_sample());
        is_secret && result.tests.iter().all(|test| test.verdict != Verdict::TimeLimitExceeded)
    };
    let has_inputs = test_set.problem.generator.is_some();
    wrong.retain(|(_, result)| is_asked_for || (has_inputs && is_cheap_and_needed(result)));
    if wrong.is_empty() {
        return Ok(());
    }
    let warn = |why: &dyn std::fmt::Display| {
        if is_asked_for {
            listener(Event::Warning(&format!("no small input is looked for: {why}")));
        }
    };
    let mut prober = match Prober::new(test_set, HackOptions::default()) {
        Ok(prober) => prober,
        Err(error) => {
            warn(&error);
            return Ok(());
        }
    };
    for test in test_set.tests.iter().filter(|test| !test.files.name.is_sample()) {
        prober.forbidden.insert(test.case().input.words(u64::MAX).map_err(Abort::from)?);
    }
    let sets = equals(wrong.iter().map(|(request, _)| *request));
    let sources: Vec<&Program> = sets.iter().map(|set| wrong[set[0]].0.program).collect();
    let searches = each_with_progress(&builder.machine, &sources, listener, |program| {
        let effort = if is_asked_for {
            Effort::full(&prober, sources.len())
        } else {
            Effort::slight(&prober)
        };
        remembered_search(&prober, program, effort)
    })?;
    let each = sets
        .iter()
        .zip(&searches)
        .flat_map(|(set, search)| set.iter().map(move |at| (*at, search)));
    for (at, search) in each {
        let result = &mut wrong[at].1;
        match search {
            Ok(Some((found, is_stale))) => {
                let stale = is_stale.then(|| Cause::of(CauseKind::StaleState, None));
                result.cause = result.cause.take().or(stale);
                result.counterexample = Some(found.clone());
            }
            Ok(None) => {}
            Err(abort) => warn(&format!("{}: {abort}", result.file)),
        }
    }
    Ok(())
}

/// The input, and whether it shows state that is left from the block before.
fn remembered_search<'j>(
    prober: &'j Prober<'j>,
    program: &Program,
    effort: Effort,
) -> Result<Option<(Counterexample, bool)>, Abort> {
    let test_set = prober.test_set;
    let journal = test_set.exercise.plan(program)?.journal(&prober.builder.machine);
    let names = test_set.names();
    let key = Key::of(&("search", test_set.verdict_keys(program), names, prober.authoring.key()));
    let key = Key::of(&(key, effort.inputs));
    if let Some(known) = journal.get(key) {
        return Ok(known);
    }
    let mut search = Search::new(prober, prober.build(program)?);
    // No search starts from a failed test: what is left of a secret test is still secret.
    let found = match search.run(None, effort)? {
        Fate::Broken { probe, shown, student_reason, .. } => {
            let is_stale =
                is_right_without_the_start(prober, &search.suspect, &probe, &shown.actual)?;
            let message = student_reason.unwrap_or(shown.message);
            Some((Counterexample { message, ..shown }, is_stale))
        }
        Fate::Survived { .. } => None,
    };
    journal.put(key, &found);
    Ok(found)
}
