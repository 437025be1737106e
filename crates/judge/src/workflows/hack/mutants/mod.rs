//! `hack --mutants`: attacking faulty variations of the teacher's own solutions.

mod breed;
mod of_a_suite;
mod originals;
mod robust;

use std::time::{Duration, Instant};

use rookery_class::Program;
use rookery_course::Problem;
use rookery_results::{Counterexample, Hack, HackReport, Message, MutantCounts, Skipped, Survivor};
use serde::{Deserialize, Serialize};

use self::breed::Mutant;
use super::options::HackOptions;
use super::probes::Prober;
use super::save::{self, Missed};
use super::search::{self, Effort, Search};
use super::suspect::Suspect;
use crate::error::{Abort, Error};
use crate::event::{Event, Listener};
use crate::machine::cache::Key;
use crate::run::Runner;
use crate::workflows::judge::Judge;
use crate::workflows::progress::each_with_progress;

/// No mutant is begun after this many times `--seconds`.
const WHOLE_TIME: u32 = 9;
const LEAST_TIME: Duration = Duration::from_secs(60);
/// A hunt ends early after this part of the whole time, or `--seconds` after the whole.
const ONE_HUNT: u32 = 3;
const CUTS: usize = 60;
/// A larger input is hunted again, and not remembered.
const LARGEST_REMEMBERED: usize = 64 << 10;

#[derive(Serialize, Deserialize)]
enum Fate {
    DoesNotBuild,
    Caught,
    Broken { input: Vec<u8>, shown: Counterexample },
    Survived { inputs: usize, is_cut_short: bool },
}

impl Judge<'_> {
    /// Makes faulty variations of the accepted solutions, and tries to break those that pass the tests.
    pub fn hack_mutants(
        &self,
        problem: &Problem,
        options: HackOptions,
        listener: Listener<'_>,
    ) -> Result<HackReport, Error> {
        let builder = &self.builder;
        let deadline = Instant::now() + whole_time(options);
        let test_set = super::tests_that_count(self, problem)?;
        if problem.rules.suite.is_some() {
            return of_a_suite::hack(&test_set, options, deadline, listener);
        }
        let prober = Prober::new(&test_set, options)?;
        let mut report = prober.report();
        let build = |model: &Program| Runner::build(&test_set.exercise, model);
        let originals = originals::all(&test_set, build, &mut report, listener)?;
        let mutants = breed::all(&test_set.exercise, &originals, options);
        for plan in mutants.iter().flat_map(|it| test_set.exercise.plan(&it.program)) {
            builder.speedups.announce(&plan);
        }
        let fates = each_with_progress(&builder.machine, &mutants, listener, |mutant| {
            (Instant::now() < deadline).then(|| fate(&prober, mutant, deadline))
        })?;

        let (mut counts, mut missed, mut cut_short) = (MutantCounts::default(), Vec::new(), 0);
        for (mutant, fate) in mutants.iter().zip(fates) {
            let (file, change) = (mutant.name.clone(), Some(mutant.change.clone()));
            let fate = match fate.transpose() {
                Ok(fate) => fate,
                // A checker may crash on one mutant's output; a broken generator fails them all alike.
                Err(abort) => {
                    let reason = Message::verbatim(abort);
                    if report.errors.iter().all(|known| known.reason != reason) {
                        report.errors.push(Skipped::new(file, None, reason));
                    }
                    continue;
                }
            };
            match fate {
                None => counts.untried += 1,
                Some(Fate::DoesNotBuild) => {}
                Some(Fate::Caught) => counts.caught += 1,
                Some(Fate::Survived { inputs, is_cut_short }) => {
                    cut_short += usize::from(is_cut_short);
                    report.survived.push(Survivor { file, inputs, passes_tests: true, change })
                }
                Some(Fate::Broken { input, shown }) => {
                    if options.save {
                        let probe = prober.probe(input)?.zip(suspect(&prober, mutant)?);
                        missed.extend(probe.map(|(probe, suspect)| Missed {
                            name: file.clone(),
                            suspect,
                            probe,
                        }));
                    }
                    report.hacks.push(Hack { file, passes_tests: true, found: shown, change });
                }
            }
        }
        breed::warn_of_untried(counts, listener);
        if cut_short > 0 {
            listener(Event::Warning(&format!(
                "time ran out in the hunt for {cut_short} of the survivors, so another run may differ; \
             a faster generator or reference helps"
            )));
        }
        report.mutants = Some(counts);
        if !missed.is_empty() {
            save::save(&prober, &missed, robust::inputs(&prober, &missed)?, &mut report)?;
        }
        Ok(report)
    }
}

fn whole_time(options: HackOptions) -> Duration {
    (options.budget * WHOLE_TIME).max(LEAST_TIME)
}

/// `None` if it does not build.
fn suspect<'j>(prober: &'j Prober<'j>, mutant: &Mutant<'j>) -> Result<Option<Suspect<'j>>, Abort> {
    let exercise = &prober.authoring.exercise;
    let built = prober.builder.executable(&exercise.plan(&mutant.program)?)?;
    Ok(built.ok().map(|executable| Suspect {
        runner: Runner::informal(exercise, executable),
        hash: String::new(),
        original: Some(mutant.original),
    }))
}

fn fate<'j>(prober: &'j Prober<'j>, mutant: &Mutant<'j>, deadline: Instant) -> Result<Fate, Abort> {
    let test_set = prober.test_set;
    // A change may bring in a name that the problem forbids.
    let Ok(sources) = test_set.exercise.assemble(&mutant.program)? else {
        return Ok(Fate::DoesNotBuild);
    };
    let journal = prober.builder.plan(sources)?.journal(&prober.builder.machine);
    let group = prober.new_test.as_ref().map(|name| test_set.problem.validator_args(name));
    let hunt = (prober.options.seed, mutant.inputs, group);
    let key =
        Key::of(&("mutant", test_set.verdict_keys(&mutant.program), prober.authoring.key(), hunt));
    if let Some(known) = journal.get(key) {
        return Ok(known);
    }
    let fate = attack(prober, mutant, deadline)?;
    let is_kept = match &fate {
        Fate::Broken { input, .. } => input.len() <= LARGEST_REMEMBERED,
        fate => !matches!(fate, Fate::Survived { is_cut_short: true, .. }),
    };
    if is_kept {
        journal.put(key, &fate);
    }
    Ok(fate)
}

fn attack<'j>(
    prober: &'j Prober<'j>,
    mutant: &Mutant<'j>,
    deadline: Instant,
) -> Result<Fate, Abort> {
    let left = deadline.saturating_duration_since(Instant::now()) + prober.options.budget;
    let time = left.min(whole_time(prober.options) / ONE_HUNT);
    let Some(suspect) = suspect(prober, mutant)? else { return Ok(Fate::DoesNotBuild) };
    for test in &prober.test_set.tests {
        if suspect.fails(test.case(), prober.test_set.problem.rules.limits)?.is_some() {
            return Ok(Fate::Caught);
        }
    }
    let effort = Effort { time, inputs: mutant.inputs, cuts: CUTS, jobs: 1 };
    Ok(match Search::new(prober, suspect).run(None, effort)? {
        search::Fate::Broken { to_save, shown, .. } => {
            Fate::Broken { input: to_save.input.clone(), shown }
        }
        search::Fate::Survived { inputs, steps } => {
            Fate::Survived { inputs, is_cut_short: steps < mutant.inputs }
        }
    })
}
