//! The inputs that are saved for their own sake: the hardest and the smallest.
//!
//! A shrunk input catches its own mutant and little else, while students' bugs are not mutants.
//! An input of full size that catches the mutants which few others catch is a hard one for all,
//! and the very smallest are where special cases go wrong.

use std::sync::Arc;
use std::time::Instant;

use crate::error::Abort;
use crate::problem::authoring::LARGEST_SIZE;
use crate::workflows::hack::probes::{Probe, Prober};
use crate::workflows::hack::save::Missed;

const CANDIDATES: usize = 36;
const HARDEST: usize = 7;
const SMALLEST: usize = 3;
/// The most bytes of candidates that are held.
const MEMORY: usize = 48 << 20;

/// They are never more than the mutants that were missed.
pub(super) fn inputs<'j>(
    prober: &'j Prober<'j>,
    missed: &[Missed<'j>],
) -> Result<Vec<Arc<Probe>>, Abort> {
    let steps: Vec<_> = (0..CANDIDATES).collect();
    let tiny = prober.builder.machine.map(&steps, |&step| prober.generated(step, 1));
    let tiny = tiny.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
    let mut chosen: Vec<_> = tiny.chain(missed.iter().map(|it| Arc::clone(&it.probe))).collect();
    chosen.sort_by(|a, b| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
    chosen.dedup_by(|a, b| a.input == b.input);
    chosen
        .retain(|probe| matches!(prober.authoring.problem.test_with_input(&probe.input), Ok(None)));
    chosen.truncate(SMALLEST.min(missed.len() / 3));
    let hardest = hardest(prober, missed, HARDEST.min(missed.len() - chosen.len()))?;
    let is_new = |probe: &Arc<Probe>| chosen.iter().all(|it| it.input != probe.input);
    let hardest: Vec<_> = hardest.into_iter().filter(is_new).collect();
    Ok([chosen, hardest].concat())
}

fn hardest<'j>(
    prober: &'j Prober<'j>,
    missed: &[Missed<'j>],
    most: usize,
) -> Result<Vec<Arc<Probe>>, Abort> {
    let deadline = Instant::now() + prober.options.budget * 2;
    let (mut candidates, mut bytes) = (Vec::<(Arc<Probe>, Vec<bool>)>::new(), 0);
    for step in (0..CANDIDATES).take_while(|&step| step < most || Instant::now() < deadline) {
        let Some(probe) = prober.generated(step, LARGEST_SIZE)? else { continue };
        bytes += probe.input.len() + probe.answer.len();
        if bytes > MEMORY {
            break;
        }
        if candidates.iter().all(|(other, _)| other.input != probe.input) {
            let caught = prober
                .builder
                .machine
                .map(missed, |it| Ok(prober.challenge(&it.suspect, &probe)?.is_some()));
            candidates.push((probe, caught.into_iter().collect::<Result<_, Abort>>()?));
        }
    }
    // A mutant is worth more the fewer inputs catch it, and half as much each time that it is caught.
    let catchers = |at: usize| candidates.iter().filter(|(_, caught)| caught[at]).count();
    let mut worth: Vec<_> =
        (0..missed.len()).map(|at| 1.0 / (catchers(at).max(1) as f64).sqrt()).collect();
    let mut chosen = Vec::new();
    while chosen.len() < most {
        let gain = |caught: &[bool]| -> f64 {
            worth.iter().zip(caught).filter(|it| *it.1).map(|it| it.0).sum()
        };
        let gains =
            candidates.iter().map(|(_, caught)| gain(caught)).enumerate().filter(|it| it.1 > 0.0);
        let Some((best, _)) = gains.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let (probe, caught) = candidates.remove(best);
        worth.iter_mut().zip(caught).filter(|it| it.1).for_each(|(worth, _)| *worth /= 2.0);
        chosen.push(probe);
    }
    Ok(chosen)
}
