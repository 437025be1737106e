//! What an attempt still needs. That follows from the store and the course alone.

use rookery_homework::Receipt;
use rookery_results::Verdict;

use crate::app::App;
use crate::edition::Homework;
use crate::queue::{Class, Item, Job};
use crate::store::{Entry, Stage, StoreError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Samples,
    Verdict,
    Score,
    /// It has one, from a problem that has changed since.
    NewScore,
    /// A small failing input, and the line to change.
    Advice,
}

pub(super) fn need(homework: &Homework, entry: &Entry) -> Option<(Need, Class)> {
    let basis = homework.basis(&entry.attempt.problem)?;
    let is_slow = entry.verdict.or(entry.on_samples) == Some(Verdict::TimeLimitExceeded);
    Some(match entry.stage {
        _ if entry.on_samples.is_none() && homework.is_sealed(Receipt::now()) => {
            (Need::Samples, if entry.is_waiting() { Class::Verdict } else { Class::Again })
        }
        _ if entry.is_waiting() => (Need::Verdict, Class::Verdict),
        Stage::Received | Stage::Decided => {
            (Need::Score, if is_slow { Class::SlowScore } else { Class::Score })
        }
        _ if entry.basis != basis => (Need::NewScore, Class::Again),
        Stage::Scored if is_slow => (Need::Advice, Class::SlowAdvice),
        Stage::Scored => (Need::Advice, Class::Advice),
        Stage::Explained => return None,
    })
}

pub(super) fn item(entry: &Entry, class: Class) -> Item {
    Item::new(Job::Attempt(entry.attempt.number), &entry.attempt.student, class)
}

/// At the start, and for each new edition.
pub(crate) fn queue_what_is_lacking(app: &App) -> Result<(), StoreError> {
    for homework in &app.edition().homeworks {
        let entries = app.store.entries(homework.id())?;
        let needy = |it: &Entry| Some(item(it, need(homework, it)?.1));
        app.queue.push(entries.iter().filter(|it| it.stage < Stage::Scored).filter_map(needy));
        // A student's latest attempts are the likeliest to count.
        app.queue
            .push(entries.iter().rev().filter(|it| it.stage >= Stage::Scored).filter_map(needy));
        app.queue.push(homework.ledger.unjudged(None).into_iter().map(|it| {
            Item::new(
                Job::Downloads(homework.id().into(), it.student.clone()),
                &it.student,
                Class::Again,
            )
        }));
    }
    Ok(())
}
