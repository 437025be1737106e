//! Judging many sources on their problems' tests: the one function behind every command.

mod agenda;
mod equals;
mod patience;
mod task;
mod workers;

use std::collections::HashMap;
use std::sync::OnceLock;

use rookery_class::Program;
use rookery_results::{StudentId, SubmissionResult};

pub(crate) use self::equals::{batches, equals};
pub(crate) use self::task::Request;
use self::task::Task;
use crate::error::Error;
use crate::event::Listener;
use crate::problem::TestSet;
use crate::program::Builder;

/// One result for each request, in their order, without a copy of its text. Equal programs are
/// judged once, and what the cache knows is not done again.
pub(crate) fn judge_all(
    builder: &Builder,
    requests: &[Request<'_>],
    listener: Listener<'_>,
) -> Result<Vec<SubmissionResult>, Error> {
    let languages = requests.iter().flat_map(|it| it.test_set.exercise.language_of(it.program));
    let languages: HashMap<_, _> = languages.map(|language| (&language.id, language)).collect();
    // A version manager can take a tenth of a second to answer, so ask them side by side.
    builder
        .machine
        .map(&Vec::from_iter(languages.into_values()), |it| builder.toolchain(it).is_ok());
    let (sets, results) = (equals(requests), vec![OnceLock::new(); requests.len()]);
    for (batch, listener) in batches(&sets, listener) {
        let planned = builder.machine.map(batch, |set| Task::plan(&requests[set[0]]));
        let (tasks, states): (Vec<_>, Vec<_>) = planned.into_iter().unzip();
        let states = workers::run(builder, &tasks, states, &listener);
        builder.machine.still_wanted()?;
        let judged = batch.iter().zip(tasks.iter().zip(&states));
        let judged = judged.flat_map(|(set, judged)| set.iter().map(move |&at| (at, judged)));
        builder.machine.map(&Vec::from_iter(judged), |&(at, (task, state))| {
            results[at].get_or_init(|| task.conclude(&requests[at], state.clone()));
        });
    }
    let mut test_sets: Vec<_> = requests.iter().map(|request| request.test_set).collect();
    test_sets.sort_by_key(|test_set| std::ptr::from_ref(*test_set));
    test_sets.dedup_by_key(|test_set| std::ptr::from_ref(*test_set));
    if let Some(file) =
        test_sets.into_iter().find_map(TestSet::changed_file).or(builder.changed_file())
    {
        return Err(Error::Usage(format!(
            "{}: it changed while programs were being judged, so equal programs could get \
             different marks; run the command again",
            file.display()
        )));
    }
    Ok(results.into_iter().map(|result| result.into_inner().expect("each is in a set")).collect())
}

/// As [`judge_all`], for programs that belong to no student. Each goes by its path.
pub(crate) fn judge_files<'a>(
    test_set: &'a TestSet<'a>,
    programs: impl IntoIterator<Item = &'a Program>,
    listener: Listener<'_>,
) -> Result<Vec<SubmissionResult>, Error> {
    let request = |program: &'a Program| {
        let file = &program.path;
        Request { test_set, student: StudentId::new(file), file, program }
    };
    let requests: Vec<_> = programs.into_iter().map(request).collect();
    judge_all(test_set.exercise.builder, &requests, listener)
}
