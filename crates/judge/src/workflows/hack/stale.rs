//! Telling whether a failure comes of state that is left from an earlier block of the input.

use super::cuts::{Shape, Sort};
use super::probes::{Probe, Prober};
use super::suspect::Suspect;
use crate::error::Abort;
use crate::problem::authoring;

const MOST_CUTS: usize = 2000;

/// Whether the program answers the start of this input rightly, and the rest too once the start
/// is cut away. `output` is what it prints for the whole.
pub(super) fn is_right_without_the_start(
    prober: &Prober<'_>,
    suspect: &Suspect<'_>,
    whole: &Probe,
    output: &str,
) -> Result<bool, Abort> {
    let lines = |bytes: &[u8]| -> Vec<String> {
        String::from_utf8_lossy(bytes)
            .trim_end()
            .lines()
            .map(|it| it.trim_end().to_owned())
            .collect()
    };
    let (input, answer, output) =
        (lines(&whole.input), lines(&whole.answer), lines(output.as_bytes()));
    let right = answer.iter().zip(&output).take_while(|(wanted, got)| wanted == got).count();
    if right == 0 || right == answer.len() || output.len() != answer.len() {
        return Ok(false);
    }
    let shape = Shape::new(&whole.input, prober.can_validate());
    let cuts: Vec<_> = match &prober.authoring.shrinker {
        Some(shrinker) => authoring::smaller(shrinker, &whole.input)?,
        None => [Sort::Cases, Sort::Blind]
            .iter()
            .flat_map(|it| it.families(&shape))
            .flatten()
            .take(MOST_CUTS)
            .collect(),
    };
    for smaller in cuts {
        // The first line may be a count of the blocks.
        let own = lines(&smaller);
        let is_the_end =
            own.len() < input.len() && own.get(1..).is_some_and(|it| input.ends_with(it));
        let Some(probe) = is_the_end.then(|| prober.cut(smaller)).transpose()?.flatten() else {
            continue;
        };
        let rest = lines(&probe.answer);
        let has_the_failure =
            (answer.len() - right..answer.len()).contains(&rest.len()) && answer.ends_with(&rest);
        if has_the_failure && prober.challenge(suspect, &probe)?.is_none() {
            return Ok(true);
        }
    }
    Ok(false)
}
