//! `hack --save`: a small set of new tests that catches everyone whom the present ones miss.

use std::collections::BTreeSet;
use std::sync::Arc;

use rookery_results::{Added, HackReport};

use super::probes::{Probe, Prober};
use super::suspect::Suspect;
use crate::error::{Abort, Error};
use crate::machine::Data;
use crate::workflows::add_test::{Placement, store};

/// A program that passes the present tests, and the input that breaks it.
pub(super) struct Missed<'j> {
    pub(super) name: String,
    pub(super) suspect: Suspect<'j>,
    pub(super) probe: Arc<Probe>,
}

/// Saves the `wanted` inputs too, which then spare the smaller ones that catch nobody else.
pub(super) fn save<'j>(
    prober: &'j Prober<'j>,
    missed: &[Missed<'j>],
    wanted: Vec<Arc<Probe>>,
    report: &mut HackReport,
) -> Result<(), Error> {
    let mut distinct: Vec<_> = missed.iter().map(|it| (Some(&it.name), &it.probe)).collect();
    distinct.sort_by_key(|(_, probe)| (probe.input.len(), &probe.input));
    distinct.dedup_by_key(|(_, probe)| &probe.input);
    distinct.extend(wanted.iter().map(|probe| (None, probe)));
    let disagreements =
        prober.builder.machine.map(&distinct, |(_, probe)| prober.disagreement(probe, ""));
    let (mut fair, mut chosen) = (Vec::new(), BTreeSet::new());
    for ((name, probe), disagreement) in distinct.into_iter().zip(disagreements) {
        match (disagreement?, name) {
            (Some(why), Some(name)) => {
                report.refused.push(format!("the input that breaks {name} was not saved: {why}"))
            }
            (Some(why), None) => {
                report.refused.push(format!("a generated input was not saved: {why}"))
            }
            (None, _) => {
                chosen.extend(name.is_none().then_some(fair.len()));
                fair.push(probe);
            }
        }
    }

    // For each missed program, the inputs that catch it; none, if a chosen one does.
    let caught_by = prober.builder.machine.map(missed, |Missed { suspect, probe: own, .. }| {
        let mut catchers = BTreeSet::new();
        for (index, probe) in fair.iter().enumerate().rev() {
            if probe.input == own.input || prober.challenge(suspect, probe)?.is_some() {
                if chosen.contains(&index) {
                    return Ok(BTreeSet::new());
                }
                catchers.insert(index);
            }
        }
        Ok(catchers)
    });
    let mut uncaught = caught_by.into_iter().collect::<Result<Vec<_>, Abort>>()?;
    uncaught.retain(|catchers| !catchers.is_empty());
    // Greedy: the input that catches most of the rest; of equals, the smallest.
    while !uncaught.is_empty() {
        let catches =
            |index: &usize| uncaught.iter().filter(|catchers| catchers.contains(index)).count();
        let Some(best) = (0..fair.len()).rev().max_by_key(catches) else { break };
        uncaught.retain(|catchers| !catchers.contains(&best));
        chosen.insert(best);
    }
    for Probe { input, answer } in chosen.into_iter().map(|index| &**fair[index]) {
        match store(prober.authoring.problem, input, Data::Bytes(answer), Placement::default())? {
            Added::Stored(name) | Added::Command(name, _) => report.saved.push(name),
            Added::Refused { reason, .. } => report.refused.push(reason),
            Added::Duplicate(twin) => {
                report.refused.push(format!("the input is test {twin} already"))
            }
        }
    }
    Ok(())
}
