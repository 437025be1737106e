//! Naming the bug behind each failure. Nothing here changes a verdict or a score.
//!
//! A slip of the output is known from the judged runs. For any other failure the deciding test is
//! run again (`inquiry`), and what the tools say is read (`reading`). Where nothing is sure,
//! nothing is said.

mod inquiry;
mod printed_answers;
mod reading;

use rookery_results::{Cause, SubmissionResult, words};

use self::inquiry::Inquiry;
pub(super) use self::printed_answers::printed_answers;
use super::progress::each_with_progress;
use crate::error::Error;
use crate::event::Listener;
use crate::program::Builder;
use crate::schedule::{Request, batches, equals};

/// `results` are those of `requests`.
pub(super) fn find(
    builder: &Builder,
    requests: &[Request<'_>],
    results: &mut [SubmissionResult],
    listener: Listener<'_>,
) -> Result<(), Error> {
    let mut sets = equals(requests);
    sets.retain(|set| {
        let result = &results[set[0]];
        result.deciding_test().is_some()
            && result.cause.as_ref().is_none_or(|it| it.kind.is_a_symptom())
    });
    for (batch, listener) in batches(&sets, listener) {
        let inquiries = batch
            .iter()
            .filter_map(|set| Some((set, Inquiry::new(&requests[set[0]], &results[set[0]])?)));
        let inquiries: Vec<_> = inquiries.collect();
        inquiries.iter().for_each(|(_, inquiry)| inquiry.announce());
        let findings =
            each_with_progress(&builder.machine, &inquiries, &listener, |(_, it)| it.finding())?;
        for ((set, inquiry), finding) in inquiries.iter().zip(findings) {
            // A step that fails here costs a cause and no more.
            let Ok(finding) = finding else { continue };
            for &at in *set {
                let result = &mut results[at];
                result.notes.extend(finding.lacked_checks.then(words::no_checks));
                let found = finding.clue.as_ref().map(|clue| Cause {
                    place: reading::own_place(
                        requests[at].program,
                        inquiry.plan.own_files(),
                        &clue.places,
                    ),
                    detail: clue.detail.clone(),
                    ..Cause::of(clue.kind, result.deciding_test().map(|test| &test.name))
                });
                result.cause = found.or(result.cause.take());
            }
        }
    }
    Ok(())
}
