//! `hack --save`: a small set of new tests that catches everyone whom the present ones miss.

use std::collections::BTreeSet;
use std::sync::Arc;

use rookery_course::Expectation;

use super::Target;
use super::arena::{Arena, Probe};
use crate::add_test::store;
use crate::error::Fault;
use crate::own_files::read_own;
use crate::trial::Contestant;
use crate::{Added, Error, HackReport, Placement, Verdict, parallel};

/// `missed` has each file that passes the present tests, with the input that breaks it.
pub(super) fn save(
    arena: &Arena<'_>,
    missed: &[(&Target, Arc<Probe>)],
    report: &mut HackReport,
) -> Result<(), Error> {
    if missed.is_empty() {
        return Ok(());
    }
    let jobs = arena.judge.jobs();
    let accepted = accepted_solutions(arena)?;
    let mut distinct: Vec<_> = missed.iter().collect();
    distinct.sort_by_key(|(_, probe)| (probe.input.len(), &probe.input));
    distinct.dedup_by_key(|(_, probe)| &probe.input);

    let mut fair = Vec::new();
    for (target, probe) in distinct {
        let failures = parallel::map(&accepted, jobs, |(name, solution)| {
            let limits = solution.limits(arena.oracle.problem.limits);
            let (trial, _) = solution.try_case(&arena.oracle.checker, probe.case(), limits)?;
            Ok((trial.verdict != Verdict::Accepted)
                .then(|| format!("{name} gets {} on it: {}", trial.verdict, trial.message)))
        });
        match failures.into_iter().collect::<Result<Vec<_>, Fault>>()?.into_iter().flatten().next()
        {
            Some(why) => report
                .refused
                .push(format!("the input that breaks {} was not saved: {why}", target.file)),
            None => fair.push(probe),
        }
    }

    // For each missed file, the inputs that catch it.
    let caught_by = parallel::map(missed, jobs, |(target, own)| {
        let contestant = arena.enter(&target.source)?;
        let mut catchers = BTreeSet::new();
        for (index, probe) in fair.iter().enumerate() {
            if probe.input == own.input || arena.challenge(&contestant, probe)?.is_some() {
                catchers.insert(index);
            }
        }
        Ok(catchers)
    });
    let mut uncaught = caught_by.into_iter().collect::<Result<Vec<_>, Fault>>()?;
    uncaught.retain(|catchers| !catchers.is_empty());
    // Greedy: the input that catches most of the rest; of equals, the smallest.
    while !uncaught.is_empty() {
        let catches =
            |index: &usize| uncaught.iter().filter(|catchers| catchers.contains(index)).count();
        let Some(best) = (0..fair.len()).rev().max_by_key(catches) else { break };
        uncaught.retain(|catchers| !catchers.contains(&best));
        let Probe { input, answer } = &**fair[best];
        if let Added::Stored(name) =
            store(arena.oracle.problem, input, answer, Placement::default())?
        {
            report.saved.push(name);
        }
    }
    Ok(())
}

/// Those whose toolchain is missing are left out, as `verify` leaves them out.
fn accepted_solutions<'j>(arena: &Arena<'j>) -> Result<Vec<(String, Contestant<'j>)>, Error> {
    let (judge, problem) = (arena.judge, arena.oracle.problem);
    let (mut solutions, _) = problem.solutions()?;
    solutions.retain(|solution| solution.expected == Expectation::Accepted);
    let entered = parallel::map(&solutions, judge.jobs(), |solution| {
        let name = solution
            .path
            .strip_prefix(&problem.dir)
            .unwrap_or(&solution.path)
            .display()
            .to_string();
        let named = |fault| Fault(format!("{name}: {fault}"));
        let source = read_own(&solution.path).map_err(named)?;
        if judge.language(&source.extension).and_then(|language| judge.toolchain(language)).is_err()
        {
            return Ok(None);
        }
        let contestant = arena.enter(&source).map_err(named)?;
        Ok(Some((name, contestant)))
    });
    Ok(entered.into_iter().filter_map(Result::transpose).collect::<Result<_, Fault>>()?)
}
