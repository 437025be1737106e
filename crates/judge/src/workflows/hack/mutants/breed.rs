//! Choosing which mutants to make. The work is counted and not timed, so a seed repeats.

use std::collections::HashMap;

use rookery_class::Program;
use rookery_results::{Change, MutantCounts};
use rookery_syntax::{Grammar, mutations};

use crate::event::{Event, Listener};
use crate::machine::cache::Key;
use crate::problem::Exercise;
use crate::run::Runner;
use crate::workflows::hack::options::HackOptions;

/// For each of `--seconds`: the cost of all mutants, and that of the inputs for one.
const WHOLE_COST: f64 = 48.0;
const HUNT_COST: f64 = 30.0;

/// `O` is what goes with the solution that it was made of.
pub(super) struct Mutant<'j, O = Runner<'j>> {
    /// Its solution and line.
    pub(super) name: String,
    pub(super) change: Change,
    pub(super) program: Program,
    pub(super) original: &'j O,
    /// How many inputs it is tried on.
    pub(super) inputs: usize,
}

/// Roughly what a mutant costs to build and to run, against one in C.
pub(super) fn cost(exercise: &Exercise<'_>, model: &Program) -> Option<[usize; 2]> {
    match exercise.language_of(model).ok()?.grammar? {
        Grammar::C => Some([1, 1]),
        Grammar::Python => Some([3, 6]),
        Grammar::Rust => Some([4, 1]),
        Grammar::Cpp => Some([5, 1]),
        Grammar::Java => Some([10, 8]),
        _ => None,
    }
}

/// Each solution gets an equal share of the cost, and each kind of change its turn. They are in
/// that order too, so that a run which is cut short has tried some of each.
pub(super) fn all<'j, O>(
    exercise: &Exercise<'_>,
    originals: &'j [(Program, O)],
    options: HackOptions,
) -> Vec<Mutant<'j, O>> {
    let seconds = options.budget.as_secs_f64().max(5.0);
    let mut all = Vec::new();
    for (program, original) in originals {
        let Some((language, [build, run])) =
            exercise.language_of(program).ok().zip(cost(exercise, program))
        else {
            continue;
        };
        let has_names = program.has_names(exercise.problem);
        let files = program.files.iter().enumerate().filter(|(_, it)| language.is_code(&it.name));
        let files = files.map(|(at, it)| {
            (at, if has_names { &it.name } else { &program.path }, &it.source.text)
        });
        let mut own: Vec<_> = files
            .flat_map(|file| {
                mutations(language.dialect(), file.2).into_iter().map(move |it| (file, it))
            })
            .collect();
        own.sort_by_cached_key(|(file, it)| {
            Key::of(&(options.seed, file.1, &it.range, &it.new)).number()
        });
        let mut turns = HashMap::new();
        let mut own: Vec<_> = own
            .into_iter()
            .map(|it| (*turns.entry(it.1.kind).and_modify(|turn| *turn += 1).or_insert(0), it))
            .collect();
        own.sort_by_key(|(turn, _)| *turn);

        for (place, (_, ((index, name, text), mutation))) in own.into_iter().enumerate().take(2000)
        {
            let (changed, mut program) = (mutation.applied_to(text), program.clone());
            let line = mutation.line(text);
            let shown =
                |text: &str| text.lines().nth(line - 1).unwrap_or_default().trim().to_owned();
            let change = Change { line, before: shown(text), after: shown(&changed) };
            program.files[index].source.text = changed;
            let name = match program.files.len() {
                1 => format!("{}:{line}", program.path),
                _ => format!("{}/{name}:{line}", program.path),
            };
            let inputs = (seconds * HUNT_COST) as usize / run;
            all.push((
                (place + 1) * build,
                build,
                Mutant { name, change, program, original, inputs },
            ));
        }
    }
    all.sort_by_key(|(turn, ..)| *turn);
    let mut spent = 0;
    let affordable = all.into_iter().take_while(|(_, cost, _)| {
        spent += cost;
        spent as f64 <= seconds * WHOLE_COST
    });
    affordable.map(|(.., mutant)| mutant).collect()
}

pub(super) fn warn_of_untried(counts: MutantCounts, listener: Listener<'_>) {
    if counts.untried > 0 {
        listener(Event::Warning(&format!(
            "time ran out before {} of the mutants; run it again, which goes on from the cache",
            counts.untried
        )));
    }
}
