//! The solutions of which mutants are made.

use rookery_class::Program;
use rookery_results::{HackReport, Message, Skipped};

use super::breed;
use crate::error::{Abort, Error};
use crate::event::Listener;
use crate::problem::TestSet;
use crate::schedule::judge_files;

/// The accepted solutions and the reference, as far as they can be mutated and pass the tests, each
/// with its `companion`.
pub(super) fn all<O>(
    test_set: &TestSet<'_>,
    companion: impl Fn(&Program) -> Result<O, Abort>,
    report: &mut HackReport,
    listener: Listener<'_>,
) -> Result<Vec<(Program, O)>, Error> {
    let (exercise, mut originals) = (&test_set.exercise, Vec::new());
    let models = exercise.models()?;
    for (model, result) in models.iter().zip(judge_files(test_set, &models, listener)?) {
        let reason = if breed::cost(exercise, model).is_none() {
            "only C, C++, Python, Java and Rust are mutated".to_owned()
        } else if result.verdict != rookery_results::Verdict::Accepted {
            format!("it gets {} itself: {}", result.verdict.name(), result.message)
        } else {
            originals.push((model.clone(), companion(model)?));
            continue;
        };
        report.skipped.push(Skipped::new(model.path.clone(), None, Message::verbatim(reason)));
    }
    if originals.is_empty() {
        let reasons = report.skipped.iter().map(|it| format!("\n  {}: {}", it.file, it.reason));
        return Err(Error::Usage(format!(
            "{}: there is no solution to make mutants of; add one in C, C++, Python, Java or Rust{}",
            test_set.problem.dir.join("solutions/accepted").display(),
            reasons.collect::<String>()
        )));
    }
    Ok(originals)
}
