//! `hack --mutants` for unit tests: the mutants that pass them all.

use std::time::Instant;

use rookery_results::{HackReport, MutantCounts, Skipped, Survivor, Verdict};

use super::{breed, originals};
use crate::error::Error;
use crate::event::{Event, Listener};
use crate::problem::TestSet;
use crate::schedule::judge_files;
use crate::workflows::hack::options::HackOptions;

pub(super) fn hack(
    test_set: &TestSet<'_>,
    options: HackOptions,
    deadline: Instant,
    listener: Listener<'_>,
) -> Result<HackReport, Error> {
    let (problem, machine) = (test_set.problem, &test_set.exercise.builder.machine);
    if options.save {
        let why = "nothing can write a unit test for you; drop `--save`, and add one for each bug that is missed";
        return Err(problem.error_at("suite", why).into());
    }
    let (problem, isolation) = (problem.id.clone(), machine.isolation());
    let mut report = HackReport { problem, isolation, is_of_a_suite: true, ..Default::default() };
    let originals = originals::all(test_set, |_| Ok(()), &mut report, &|_| ())?;
    let mutants = breed::all(&test_set.exercise, &originals, options);
    let mut counts = MutantCounts { untried: mutants.len(), ..Default::default() };
    for batch in mutants.chunks(4 * machine.jobs()).take_while(|_| Instant::now() < deadline) {
        listener(Event::Progress { done: mutants.len() - counts.untried, total: mutants.len() });
        let results = judge_files(test_set, batch.iter().map(|it| &it.program), &|_| ())?;
        counts.untried -= batch.len();
        for (mutant, result) in batch.iter().zip(results) {
            let (file, change) = (mutant.name.clone(), Some(mutant.change.clone()));
            match result.verdict {
                Verdict::Accepted => {
                    report.survived.push(Survivor { file, inputs: 0, passes_tests: true, change })
                }
                Verdict::CompileError => {}
                Verdict::JudgeError => report.errors.push(Skipped::new(file, None, result.message)),
                _ => counts.caught += 1,
            }
        }
    }
    breed::warn_of_untried(counts, listener);
    Ok(HackReport { mutants: Some(counts), ..report })
}
