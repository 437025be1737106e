//! Working side by side, with a count of how much is done.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Abort;
use crate::event::{Event, Listener};
use crate::machine::Machine;

pub(super) fn each_with_progress<T: Sync, R: Send>(
    machine: &Machine,
    items: &[T],
    listener: Listener<'_>,
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Abort> {
    let (done, total) = (AtomicUsize::new(0), items.len());
    listener(Event::Progress { done: 0, total });
    let results = machine.map(items, |item| {
        let result = work(item);
        listener(Event::Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
        result
    });
    machine.still_wanted().map(|()| results)
}
