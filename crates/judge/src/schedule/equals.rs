//! Requests for the same program, which is judged once for them all, and batches of those.

use indexmap::IndexMap;

use super::Request;
use crate::event::{Event, Listener};

/// How many programs are in hand at a time, which bounds memory and scratch space.
const BATCH: usize = 200;

/// The places of the requests, in sets that differ only in whose they are and how they were saved.
pub(crate) fn equals<'a>(requests: impl IntoIterator<Item = &'a Request<'a>>) -> Vec<Vec<usize>> {
    let mut sets: IndexMap<_, Vec<_>> = IndexMap::new();
    for (at, Request { test_set, program, .. }) in requests.into_iter().enumerate() {
        let has_names = test_set.exercise.heeds_names(program);
        let files = program
            .files
            .iter()
            .map(|it| (has_names.then_some(&it.name), &it.source.text, &it.renamed));
        let program = (program.extension(), files.collect::<Vec<_>>());
        sets.entry((std::ptr::from_ref(*test_set), program)).or_default().push(at);
    }
    sets.into_values().collect()
}

/// Each batch comes with a listener that tells its progress as that of the whole.
pub(crate) fn batches<'a>(
    sets: &'a [Vec<usize>],
    listener: Listener<'a>,
) -> impl Iterator<Item = (&'a [Vec<usize>], impl Fn(Event<'_>) + Sync)> {
    sets.chunks(BATCH).enumerate().map(move |(number, batch)| {
        let tell = move |event: Event<'_>| match event {
            Event::Progress { done, total } if sets.len() > BATCH => {
                let done = number * BATCH + batch.len() * done / total.max(1);
                listener(Event::Progress { done, total: sets.len() });
            }
            other => listener(other),
        };
        (batch, tell)
    })
}
