//! `hack`: finding an input that breaks a program, and shrinking it.

mod arena;
mod cuts;
mod explain;
mod save;
mod search;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rookery_course::{Problem, Source};

use self::arena::Arena;
use self::search::{Fate, Search};
use crate::grading::Suite;
use crate::{
    Error, Event, Hack, HackReport, Judge, Listener, Skipped, Survivor, Verdict, parallel,
};

/// A file to break.
#[derive(Clone, Debug)]
pub struct Target {
    /// Its name in the report.
    pub file: String,
    /// Its text.
    pub source: Source,
}

/// How to hack.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HackOptions {
    /// How long to search for each file. Shrinking may take three times as long, or 30 s.
    pub budget: Duration,
    /// Chooses the inputs.
    pub seed: u64,
    /// Whether to add tests that catch the files which the present tests miss.
    pub save: bool,
}

impl Default for HackOptions {
    fn default() -> Self {
        Self { budget: Duration::from_secs(10), seed: 1, save: false }
    }
}

impl Judge<'_> {
    /// Tries to break each target.
    pub fn hack(
        &self,
        problem: &Problem,
        targets: &[Target],
        options: HackOptions,
        listener: Listener<'_>,
    ) -> Result<HackReport, Error> {
        let suite = Suite::new(self, problem, &problem.tests()?)?;
        let arena = Arena::new(self, &suite, options)?;
        for Target { file, source } in targets {
            self.require_language(file, source)?;
        }
        let entries = targets.iter().map(|Target { file, source }| suite.entry(file, source));
        let graded = self.judge_all(&entries.collect::<Vec<_>>(), true, listener)?;

        let pairs: Vec<_> = targets.iter().zip(&graded).collect();
        let searches = self.each_with_progress(&pairs, listener, |(target, graded)| {
            let failed = graded.tests.last().filter(|test| test.verdict != Verdict::Accepted);
            let known = suite
                .tests
                .iter()
                .find(|test| failed.is_some_and(|failed| failed.name == test.files.name));
            let is_runnable =
                !matches!(graded.verdict, Verdict::CompileError | Verdict::JudgeError);
            is_runnable.then(|| {
                Search::new(&arena, &target.source)?.run(known.map(|test| &*test.files.input))
            })
        })?;

        let mut report = HackReport {
            problem: problem.id.clone(),
            isolation: self.isolation(),
            hacks: Vec::new(),
            survived: Vec::new(),
            skipped: Vec::new(),
            errors: Vec::new(),
            saved: Vec::new(),
            refused: Vec::new(),
        };
        let mut missed = Vec::new();
        for ((target, graded), search) in pairs.into_iter().zip(searches) {
            let (file, passes) = (target.file.clone(), graded.verdict == Verdict::Accepted);
            let left_out = |reason| Skipped { file: target.file.clone(), student: None, reason };
            match search {
                None if graded.verdict == Verdict::CompileError => {
                    report.skipped.push(left_out(format!("it does not build: {}", graded.message)));
                }
                None => report.errors.push(left_out(graded.message.clone())),
                Some(Err(fault)) => report.errors.push(left_out(fault.0)),
                Some(Ok(Fate::Survived { inputs })) => {
                    report.survived.push(Survivor { file, inputs, passes_tests: passes })
                }
                Some(Ok(Fate::Broken { probe, shown })) => {
                    if passes {
                        missed.push((target, probe));
                    }
                    report.hacks.push(Hack { file, passes_tests: passes, found: shown });
                }
            }
        }
        if options.save {
            let saved = save::save(&arena, &missed, &mut report);
            self.still_wanted().and(saved)?;
        }
        Ok(report)
    }

    fn each_with_progress<T: Sync, R: Send>(
        &self,
        items: &[T],
        listener: Listener<'_>,
        work: impl Fn(&T) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let (done, total) = (AtomicUsize::new(0), items.len());
        listener(Event::Progress { done: 0, total });
        let results = parallel::map(items, self.jobs(), |item| {
            let result = work(item);
            listener(Event::Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            result
        });
        self.still_wanted().map(|()| results)
    }
}
