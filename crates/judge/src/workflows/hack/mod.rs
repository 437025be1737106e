//! `hack`: finding an input that breaks a program, and shrinking it.

mod cuts;
mod examiner;
mod explain;
mod mutants;
mod options;
mod probes;
mod save;
mod search;
mod shrink;
mod stale;
mod suspect;

use rookery_class::Program;
use rookery_course::Problem;
use rookery_results::{Hack, HackReport, Message, Skipped, Survivor, Verdict};

pub(super) use self::examiner::Examiner;
pub(super) use self::explain::explain;
pub use self::options::HackOptions;
use self::probes::Prober;
use self::save::Missed;
use self::search::{Effort, Fate, Search};
use super::progress::each_with_progress;
use crate::error::Error;
use crate::event::Listener;
use crate::problem::{Test, TestSet};
use crate::schedule::judge_files;
use crate::workflows::judge::Judge;

impl Judge<'_> {
    /// Tries to break each target.
    pub fn hack(
        &self,
        problem: &Problem,
        targets: &[Program],
        options: HackOptions,
        listener: Listener<'_>,
    ) -> Result<HackReport, Error> {
        if problem.rules.suite.is_some() {
            let why = format!(
                "unit tests have no input to vary; see which bugs they miss with `grader hack {} --mutants`",
                problem.id
            );
            return Err(problem.error_at("suite", why).into());
        }
        let test_set = tests_that_count(self, problem)?;
        let prober = Prober::new(&test_set, options)?;
        targets.iter().try_for_each(|it| test_set.exercise.require_language(it))?;
        let graded = judge_files(&test_set, targets, listener)?;

        let pairs: Vec<_> = targets.iter().zip(&graded).collect();
        let (machine, effort) = (&self.builder.machine, Effort::full(&prober, pairs.len()));
        let searches = each_with_progress(machine, &pairs, listener, |(target, graded)| {
            let known = graded.deciding_test().and_then(|failed| test_set.test(&failed.name));
            let is_runnable =
                !matches!(graded.verdict, Verdict::CompileError | Verdict::JudgeError);
            is_runnable.then(|| {
                Search::new(&prober, prober.build(target)?).run(known.map(Test::input), effort)
            })
        })?;

        let (mut report, mut missed) = (prober.report(), Vec::new());
        for ((target, graded), search) in pairs.iter().zip(searches) {
            let (file, passes_tests) = (target.path.clone(), graded.verdict == Verdict::Accepted);
            let left_out =
                |reason| Skipped::new(target.path.clone(), None, Message::verbatim(reason));
            match search {
                None if graded.verdict == Verdict::CompileError => {
                    report.skipped.push(left_out(format!("it does not build: {}", graded.message)));
                }
                None => report.errors.push(left_out(graded.message.to_string())),
                Some(Err(abort)) => report.errors.push(left_out(abort.to_string())),
                Some(Ok(Fate::Survived { inputs, .. })) => {
                    report.survived.push(Survivor { file, inputs, passes_tests, change: None })
                }
                Some(Ok(Fate::Broken { to_save, shown, .. })) => {
                    if passes_tests && options.save {
                        missed.push(Missed {
                            name: file.clone(),
                            suspect: prober.build(target)?,
                            probe: to_save,
                        });
                    }
                    report.hacks.push(Hack { file, passes_tests, found: shown, change: None });
                }
            }
        }
        if options.save {
            save::save(&prober, &missed, Vec::new(), &mut report)?;
        }
        Ok(report)
    }
}

fn tests_that_count<'j>(judge: &'j Judge, problem: &'j Problem) -> Result<TestSet<'j>, Error> {
    // A file is missed if it loses no points, whatever it does on the other tests.
    let choose = |names: &mut Vec<_>| {
        if names.iter().any(|name| problem.counts(name)) {
            names.retain(|name| problem.counts(name));
        }
    };
    Ok(judge.test_set(problem, choose)?.fail_fast(true))
}
